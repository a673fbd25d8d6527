"""The endings of the files that may hold a document."""

DOCUMENT_ENDINGS = frozenset({
    "txt", "text", "md", "markdown", "pdf", "docx", "docm", "dotx", "dotm", "doc", "dot", "odt", "ott",
    "fodt", "wpd", "rtf", "html", "htm", "xhtml", "mht", "mhtml", "eml", "msg",
})  # fmt: skip
IMAGE_ENDINGS = frozenset({"png", "jpg", "jpeg", "tif", "tiff", "bmp", "gif", "webp"})
"""Read as scans among documents. They do not make a folder one of documents."""
MAIL_ENDINGS = ("eml", "msg")
DATABASE_ENDINGS = frozenset({"duckdb", "ddb", "db", "sqlite", "sqlite3", "db3"})
