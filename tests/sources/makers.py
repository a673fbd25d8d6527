"""Small files of each format, written from scratch."""

import io
import struct
import zipfile
import zlib
from email.message import EmailMessage

import pypdfium2 as pdfium

from kinfold.sources.documents import document_text, read_document
from kinfold.sources.formats import ReadOptions

CONTRACT = """HAULAGE AGREEMENT

This Agreement is made on 4 May 2026 between Carrier and Shipper.

1. Services

1.1 Collection. The Carrier shall collect the goods from the depot on each working day, and \
shall bring them to the address on the note without undue delay.

1.2 Duties. The Carrier shall:

(a) keep the goods dry and out of the sun for as long as they are in its care; and

(b) report any damage as Section 2 requires.

2. Notices. Notices under Section 1.2 must be in writing, and take effect \
(a) on delivery or (b) two days after they are posted to the other party.

IN WITNESS WHEREOF the parties have signed.

By: ________"""

_NAMESPACE = " ".join(
    f'xmlns:{prefix}="http://schemas.openxmlformats.org/{path}"'
    for prefix, path in {
        "w": "wordprocessingml/2006/main",
        "m": "officeDocument/2006/math",
        "r": "officeDocument/2006/relationships",
        "a": "drawingml/2006/main",
        "mc": "markup-compatibility/2006",
    }.items()
)


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def numbered(list_id, level):
    return f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list_id}"/></w:numPr>'


def level(depth, format_, text, more=""):
    shape = f'<w:start w:val="1"/><w:numFmt w:val="{format_}"/><w:lvlText w:val="{text}"/>'
    return f'<w:lvl w:ilvl="{depth}">{shape}{more}</w:lvl>'


def docx(body, prologue="", files=None, **parts):
    members = {f"word/{name}.xml": f"<w:{name} {_NAMESPACE}>{xml}</w:{name}>" for name, xml in parts.items()}
    document = f"{prologue}<w:document {_NAMESPACE}><w:body>{body}</w:body></w:document>"
    return zipped({"word/document.xml": document, **members, **(files or {})})


def shown(lines, size=10):
    """Each line is (x, y from the top, text). A character is 6 points wide."""
    escapes = str.maketrans({"(": r"\(", ")": r"\)"})
    return "".join(
        f"BT /F {size} Tf {x} {792 - y} Td ({text.translate(escapes)}) Tj ET\n" for x, y, text in lines
    )


def pdf(pages, trailer=""):
    return pdf_file([shown(page) for page in pages], trailer=trailer)


def picture_of(data, turn=0):
    """The first page, as a scanner sees it."""
    return pdfium.PdfDocument(data)[0].render(scale=3, grayscale=True, rotation=turn).to_pil()


def scan_of(data, turn=0, over="", **entries):
    """The first page as a picture, with no text but what is drawn `over` it."""
    picture = picture_of(data, turn)
    pixels = zlib.compress(picture.tobytes()).hex()
    shape = f"/Width {picture.width} /Height {picture.height} /ColorSpace /DeviceGray /BitsPerComponent 8"
    image = stream(pixels + ">", f"/Subtype /Image {shape} /Filter [/ASCIIHexDecode /FlateDecode]")
    width, height = picture.width // 3, picture.height // 3
    size = f"0 0 {width} {height}"
    return pdf_file([f"q {width} 0 0 {height} 0 0 cm /I Do Q {over}"], image, size=size, **entries)


def stream(content, entries=""):
    return f"<< {entries} /Length {len(content)} >>\nstream\n{content}\nendstream"


def pdf_file(streams, image="null", trailer="", page="", catalog="", font="", more=(), size="0 0 612 792"):
    """The objects in `more` are numbered from 5."""
    kids = " ".join(f"{5 + len(more) + 2 * n} 0 R" for n in range(len(streams)))
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(streams)} >>",
        f"<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding {font} >>",
        image,
        *more,
    ]
    resources = f"/MediaBox [{size}] /Resources << /Font << /F 3 0 R >> /XObject << /I 4 0 R >> >>"
    for content in streams:
        objects += [
            f"<< /Type /Page /Parent 2 0 R {resources} {page} /Contents {len(objects) + 2} 0 R >>",
            stream(content),
        ]
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    end = f"xref\n0 {size}\n{table}trailer\n<< /Size {size} /Root 1 0 R {trailer} >>"
    end += f"\nstartxref\n{len(text)}\n%%EOF"
    return (text + end).encode("cp1252")


def mail(attachment=None):
    message = EmailMessage()
    message["From"], message["Subject"] = "sender@example.com", "Signed copy"
    message.set_content("Grüße, see the file.", charset="iso-8859-1")
    message.add_alternative("<p>Grüße, see the file.</p>", subtype="html")
    if attachment:
        message.add_attachment(attachment, "application", "octet-stream", filename="deal.docx")
    return message.as_bytes()


def outline(clauses):
    return [(c.role, c.depth, c.number, c.heading, c.text) for c in clauses]


def texts(name, data):
    return [" ".join(filter(None, [c.number, c.heading, c.text])) for c in read_document(name, data)]


def read(name, data):
    """The text on one line, and the notes."""
    text, _, notes = document_text(name, data, ReadOptions())
    return " ".join(text.split()), " ".join(notes)


def compound_file(tree):
    """Office's old container. A folder is a dict, and a stream is bytes and shorter than 4,096."""
    entries, small, small_chain = [], bytearray(), []

    def add(name, content, following):
        entries.append(None)
        at, child, start = len(entries) - 1, -1, len(small) // 64
        if isinstance(content, dict):
            for inner in content.items():
                child = add(*inner, child)
        elif blocks := -(-len(content) // 64):
            small.extend(content.ljust(64 * blocks, b"\0"))
            small_chain.extend([*range(start + 1, start + blocks), -2])
        kind, size = (1, 0) if isinstance(content, dict) else (2, len(content))
        entries[at] = [name, kind, following, child, start if size else -2, size]
        return at

    def sectors(data):
        return -(-len(data) // 512)

    add("Root Entry", tree, -1)
    small_table = struct.pack(f"<{len(small_chain)}i", *small_chain)
    sizes = sectors(small), sectors(small_table), -(-len(entries) // 4)
    starts = 1, 1 + sizes[0], 1 + sizes[0] + sizes[1]
    entries[0][1], entries[0][4:] = 5, (starts[0], len(small))
    folder = b"".join(
        struct.pack("<64sHBBiii36xiQ", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, -1, *rest)
        for name, kind, *rest in entries
    )
    chains = [n for at, size in zip(starts, sizes, strict=True) for n in [*range(at + 1, at + size), -2]]
    table = struct.pack(f"<{len(chains) + 1}i", -3, *chains).ljust(512, b"\xff")
    fields = 62, 3, 0xFFFE, 9, 6, 1, starts[2], 4096, starts[1], sizes[1], -2, 0, 0
    header = struct.pack("<8s16x5H10x2i4x6i", bytes.fromhex("d0cf11e0a1b11ae1"), *fields).ljust(512, b"\xff")
    parts = (bytes(small), small_table, folder)
    return header + table + b"".join(part.ljust(512 * sectors(part), b"\0") for part in parts)
