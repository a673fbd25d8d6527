import base64
import io
import struct
from email.message import EmailMessage

import compressed_rtf
import pytest
from PIL import Image

from kinfold.sources.documents import open_document
from kinfold.sources.files import Allowance, in_memory, unpack
from tests.sources.makers import compound_file, docx, paragraph, pdf, read

DEAL = docx(paragraph("It holds."))


def parts(name, data):
    return {entry.name: entry.load() for entry in unpack(in_memory(name, data), Allowance.of(1), 0)}


def message(body="See the file."):
    (own := EmailMessage()).set_content(body)
    return own


def test_the_alternative_that_a_mail_program_shows_is_read():
    own = message("The rent is 8090.")
    own.add_alternative("<p>The rent is <s>80</s>90.", subtype="html")
    assert read("a.eml", own.as_bytes())[0] == "The rent is 90."


@pytest.mark.parametrize(
    ("option", "text"), [("; delsp=yes", "> termination. Yes"), ("", "> termi nation. Yes")]
)
def test_flowed_lines_are_joined(option, text):
    data = f"Content-Type: text/plain; format=flowed{option}\r\n\r\n> termi \r\n> nation.\r\nYes"
    assert read("a.eml", data.encode())[0] == text


@pytest.mark.parametrize(
    ("name", "type_", "content", "kept"),
    [
        ("Deal v2.1", "application/octet-stream", DEAL, "Deal v2.1.docx"),
        ("Acme Inc. lease", "application/pdf", pdf([[(72, 72, "It holds.")]]), "Acme Inc. lease.pdf"),
        ("deal.docx", "application/pdf", DEAL, "deal.docx"),
    ],
    ids=["version", "stop", "wrong type"],
)
def test_an_attachment_gets_the_ending_of_its_kind(name, type_, content, kept):
    (own := message()).add_attachment(content, *type_.split("/"), filename=name)
    assert read(kept, parts("a.eml", own.as_bytes())[f"a.eml/{kept}"])[0] == "It holds."


def test_an_attached_text_keeps_its_encoding():
    (own := message()).add_attachment("Plzeň pays.", charset="iso-8859-2", filename="b.txt")
    assert read("b.txt", parts("a.eml", own.as_bytes())["a.eml/b.txt"]) == ("Plzeň pays.", "")


def test_an_encoded_message_inside_another_is_read():
    inner = base64.encodebytes(message("It holds. " * 20).as_bytes())
    data = (
        b"Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: message/rfc822\n"
        b"Content-Transfer-Encoding: base64\n\n" + inner + b"--b--\n"
    )
    assert read("b.eml", parts("a.eml", data)["a.eml/attachment.eml"])[0] == ("It holds. " * 20).strip()


def test_a_picture_in_the_body_is_a_document_if_it_could_be_a_page():
    own = message()
    for name, side in (("logo.png", 90), ("page.png", 900)):
        Image.new("L", (side, side)).save(picture := io.BytesIO(), "PNG")
        own.add_attachment(picture.getvalue(), "image", "png", filename=name, disposition="inline")
    assert [*parts("a.eml", own.as_bytes())] == ["a.eml", "a.eml/page.png"]


def test_one_part_alone_is_checked_and_the_others_are_named():
    (own := message("Hi.")).add_attachment(DEAL, "application", "octet-stream", filename="b.docx")
    assert open_document("a.eml", own.as_bytes()).notes == ["Only a.eml/b.docx was read, and not a.eml."]


def properties(header=32, numbers=(), **texts):
    table = bytes(header) + b"".join(struct.pack("<2xH4xQ", *own) for own in numbers)
    streams = {f"__substg1.0_{tag[1:]}001F": text.encode("utf-16-le") for tag, text in texts.items()}
    return {"__properties_version1.0": table, **streams}


def test_an_outlook_message_is_read_with_its_attachments():
    sent = (0x0039, 133_485_408_000_000_000)
    inner = properties(24, p0037="Earlier") | {
        "__substg1.0_10090102": compressed_rtf.compress(rb"{\rtf1 Rent is {\strike 8}9.}")
    }
    data = compound_file(
        properties(
            32, [sent, (0x3FDE, 1250)], p0037="Lease", p0C1A="Lettings", p5D01="a@example.com", p1000="x"
        )
        | {
            "__substg1.0_10130102": "<p>Plzeň pays.".encode("cp1250"),
            "__attach_version1.0_#00000000": properties(8, p3707="b.docx") | {"__substg1.0_37010102": DEAL},
            "__attach_version1.0_#00000001": properties(8, p3001="Earlier") | {"__substg1.0_3701000D": inner},
        }
    )
    assert {name: read(name, content)[0] for name, content in parts("a.msg", data).items()} == {
        "a.msg": "# Lease From: Lettings <a@example.com> | Date: Mon, 01 Jan 2024 00:00:00 +0000 Plzeň pays.",
        "a.msg/b.docx": "It holds.",
        "a.msg/Earlier.eml": "# Earlier Rent is 9.",
    }
