"""Small files of each format, written from scratch."""

import io
import zipfile
import zlib
from email.message import EmailMessage

import pypdfium2 as pdfium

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

_NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def numbered(list_id, level):
    return f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list_id}"/></w:numPr>'


def level(depth, format_, text, more=""):
    shape = f'<w:start w:val="1"/><w:numFmt w:val="{format_}"/><w:lvlText w:val="{text}"/>'
    return f'<w:lvl w:ilvl="{depth}">{shape}{more}</w:lvl>'


def docx(body, prologue="", **parts):
    members = {f"word/{name}.xml": f"<w:{name} {_NAMESPACE}>{xml}</w:{name}>" for name, xml in parts.items()}
    document = f"{prologue}<w:document {_NAMESPACE}><w:body>{body}</w:body></w:document>"
    return zipped({"word/document.xml": document, **members})


def pdf(pages, trailer=""):
    """Each page is a list of (x, y from the top, text)."""
    shown = "BT /F 10 Tf {} {} Td ({}) Tj ET".format
    escapes = str.maketrans({"(": r"\(", ")": r"\)"})
    streams = ["\n".join(shown(x, 792 - y, text.translate(escapes)) for x, y, text in page) for page in pages]
    return _pdf_file(streams, trailer=trailer)


def scan_of(data):
    """The first page as a picture, without any text."""
    picture = pdfium.PdfDocument(data)[0].render(scale=3, grayscale=True)
    pixels = zlib.compress(bytes(picture.buffer)).hex()
    shape = f"/Width {picture.stride} /Height {picture.height} /ColorSpace /DeviceGray /BitsPerComponent 8"
    image = _stream(pixels + ">", f"/Subtype /Image {shape} /Filter [/ASCIIHexDecode /FlateDecode]")
    return _pdf_file(["612 0 0 792 0 0 cm /I Do"], image)


def _stream(content, entries=""):
    return f"<< {entries} /Length {len(content)} >>\nstream\n{content}\nendstream"


def _pdf_file(streams, image="null", trailer=""):
    kids = " ".join(f"{5 + 2 * n} 0 R" for n in range(len(streams)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(streams)} >>",
    ]
    objects += ["<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>", image]
    resources = "/MediaBox [0 0 612 792] /Resources << /Font << /F 3 0 R >> /XObject << /I 4 0 R >> >>"
    for stream in streams:
        objects += [
            f"<< /Type /Page /Parent 2 0 R {resources} /Contents {len(objects) + 2} 0 R >>",
            _stream(stream),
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
