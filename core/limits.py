"""How much input Kinfold takes. Each limit is well above real use; past one, the input is refused at once."""

MB = 1024 * 1024

DOCUMENT_BYTES = 256 * MB
DOCUMENT_CHARACTERS = 50_000_000
DOCUMENT_PAGES = 20_000
DRAWING_BYTES = 32 * MB
"""The instructions that draw one page of a PDF. PDFium needs up to 40 times as much memory."""
PICTURE_DOTS = 80_000_000
CLAUSES = 999_999
"""In one document: a clause's id leaves six digits for its position."""
MARKUP_BYTES = 256 * MB
"""One unpacked part of a DOCX file."""

TABLE_BYTES = 4096 * MB
COLUMNS = 10_000
CELL_EXPANSION = 50
"""How many times what its file holds a table's cells may number, once they are over `CELL_ALLOWANCE`."""
CELL_ALLOWANCE = 4_000_000
SHEET_ALLOWANCE = 16 * MB
"""What a part of an XLSX file may unpack to, however small it is."""

ARCHIVE_MEMBERS = 500_000
ARCHIVE_EXPANSION = 200
"""How many times its own size an archive may unpack to, once that is more than `ARCHIVE_ALLOWANCE`."""
ARCHIVE_ALLOWANCE = 256 * MB
NESTING = 4
"""Archives and e-mails inside each other."""


def megabytes(size: int) -> str:
    return f"{size / MB:,.0f} MB"
