import random
import textwrap
from contextlib import suppress

import pytest

from kinfold.core.errors import InputError
from kinfold.sources.clauses import split_clauses
from kinfold.sources.documents import read_document
from kinfold.sources.files import OLD_OFFICE
from kinfold.sources.readers.pages.ocr import tesseract
from tests.sources.makers import (
    CONTRACT,
    compound_file,
    docx,
    level,
    mail,
    numbered,
    outline,
    paragraph,
    pdf,
    run,
    scan_of,
    texts,
    zipped,
)

PARAGRAPHS = CONTRACT.split("\n\n")
HYPHENS = [
    "A third-party claim ends on termination. Each third-",
    "party claim survives any notice of early or late termi-",
    "nation, and the right that it concerns remains non-",
    "exclusive for as long as the parties agree to it.",
]


def contract_pdf(per_page=6):
    lines = [(n, line) for n, text in enumerate(PARAGRAPHS) for line in textwrap.wrap(text, 70)]
    pages = []
    for first in range(0, len(lines), per_page):
        own = lines[first : first + per_page]
        body = [(72, 100 + 12 * row + 10 * (n - own[0][0]), line) for row, (n, line) in enumerate(own)]
        pages.append([(280, 760, f"- {len(pages) + 1} -"), (72, 40, "Haulage terms, second draft"), *body])
    return pdf(pages)


SAME = {
    "utf16.txt": CONTRACT.encode("utf-16"),
    "bom.txt": CONTRACT.replace("the goods", "the\xa0go\xadods").encode("utf-8-sig"),
    "a.md": (
        "# " + CONTRACT.replace("1. Services", "## 1. Services").replace("Duties.", "**Duties.**")
    ).encode(),
    "a.html": (
        "<nav>Home</nav><script>x()</script>" + "".join(f"<p>{text}</p>" for text in PARAGRAPHS)
    ).encode(),
    "a.rtf": ("{\\rtf1\\ansi " + "\\par\n".join(PARAGRAPHS) + "}").encode(),
    "rtf.doc": ("{\\rtf1\\ansi " + "\\par\\par\n".join(PARAGRAPHS) + "}").encode(),
    "a.docx": docx("".join(map(paragraph, PARAGRAPHS))),
    "a.PDF": contract_pdf(),
    "a.eml": mail(docx("".join(map(paragraph, PARAGRAPHS)))),
}


@pytest.mark.parametrize("name", SAME)
def test_every_format_gives_the_same_clauses(name):
    assert outline(read_document(name, SAME[name])) == outline(split_clauses(CONTRACT))


def test_word_changes_are_accepted_and_controls_tables_and_notes_are_read():
    changed = f"{run('Pay in ')}<w:del><w:r><w:delText>60</w:delText></w:r></w:del><w:ins>{run('30')}</w:ins>"
    cells = "".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in ("pallet", "12", "dry"))
    body = (
        paragraph(changed, "<w:rPr><w:del/></w:rPr>")
        + paragraph(run(" days.") + '<w:r><w:footnoteReference w:id="2"/></w:r>')
        + f"<w:sdt><w:sdtContent>{paragraph('Filled in.')}</w:sdtContent></w:sdt>"
        + paragraph(
            f"<w:moveFrom>{run('Moved away.')}</w:moveFrom>"
            "<w:r><w:rPr><w:vanish/></w:rPr><w:t>Hidden.</w:t></w:r>"
        )
        + f"<w:tbl><w:tr>{cells}</w:tr><w:tr><w:trPr><w:del/></w:trPr>{cells}</w:tr></w:tbl>"
    )
    notes = f'<w:footnote w:id="2">{paragraph("Working days.")}</w:footnote>'
    assert texts("a.docx", docx(body, footnotes=notes)) == [
        "Pay in 30 days.",
        "Working days.",
        "Filled in.",
        "pallet | 12 | dry",
    ]


def test_word_numbers_are_those_shown():
    levels = (
        level(0, "upperRoman", "Article %1.")
        + level(1, "decimal", "%1.%2", "<w:isLgl/>")
        + level(2, "lowerLetter", "(%3)")
    )
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    numbering = f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>' + "".join(
        f'<w:num w:numId="{n}"><w:abstractNumId w:val="0"/>{more}</w:num>'
        for n, more in ((1, ""), (2, restart))
    )
    styles = (
        f'<w:style w:styleId="Base"><w:pPr>{numbered(1, 1)}</w:pPr></w:style>'
        '<w:style w:styleId="Own"><w:basedOn w:val="Base"/></w:style>'
    )
    own, deleted = '<w:pStyle w:val="Own"/>', numbered(1, 1) + "<w:rPr><w:del/></w:rPr>"
    marks = [
        numbered(1, 0),
        own,
        numbered(1, 2),
        numbered(1, 2),
        deleted,
        own,
        numbered(1, 2),
        numbered(1, 0),
        own,
    ]
    body = "".join(
        paragraph("" if mark == deleted else "It shall hold.", mark) for mark in [*marks, numbered(2, 0)]
    )
    found = [c.number for c in read_document("a.docx", docx(body, numbering=numbering, styles=styles))]
    assert found == ["Article I", "1.1", "(a)", "(b)", "1.2", "(a)", "Article II", "2.1", "Article VII"]


def test_xml_entities_are_not_expanded(tmp_path):
    (other := tmp_path / "other.txt").write_text("outside")
    prologue = f'<!DOCTYPE d [<!ENTITY a "inside"><!ENTITY b SYSTEM "{other.as_uri()}">]>'
    assert texts("a.docx", docx(paragraph("It holds.&a;&b;"), prologue)) == ["It holds."]


def test_pdf_clauses_keep_their_pages():
    assert [(c.number, c.page) for c in read_document("a.pdf", contract_pdf()) if c.heading] == [
        ("1", 1),
        ("1.1", 1),
        ("1.2", 2),
        ("2", 2),
    ]


def test_pdf_table_rows_at_the_edge_of_pages_are_no_running_lines():
    pages = [
        [(72, 60 + 30 * row, f"Zone {page}{row} costs {row + 7}0") for row in range(20)]
        for page in range(1, 5)
    ]
    assert " ".join(texts("a.pdf", pdf(pages))).count("Zone") == 80


def test_pdf_hyphens_at_line_ends_are_mended_and_real_ones_kept():
    (text,) = texts("a.pdf", pdf([[(72, 100 + 12 * n, line) for n, line in enumerate(HYPHENS)]]))
    assert "Each third-party claim" in text
    assert "late termination, and" in text
    assert "non-exclusive" in text


@pytest.mark.parametrize("across", [False, True])
def test_two_columns_are_read_in_turn(across):
    wording = " ".join(f"the {n}th load goes out on time and" for n in range(4, 28)) + " that is all."
    lines = textwrap.wrap(wording, 36)
    half = (len(lines) + 1) // 2
    placed = [(72 + 250 * (n // half), 100 + 12 * (n % half), line) for n, line in enumerate(lines)]
    placed.sort(key=lambda line: line[1] if across else 0)
    assert texts("a.pdf", pdf([[(250, 60, "CARRIAGE AGREEMENT"), *placed]])) == [
        "CARRIAGE AGREEMENT",
        wording,
    ]


@pytest.mark.skipif(not tesseract(), reason="needs Tesseract")
def test_a_scan_is_recognised():
    clauses = read_document("a.pdf", scan_of(contract_pdf(per_page=7)))
    assert "collect the goods from the depot" in " ".join(c.text for c in clauses)
    assert "Collection" in [c.heading for c in clauses]


def test_without_tesseract_a_scan_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"scan.*install Tesseract"):
        read_document("a.pdf", scan_of(contract_pdf()))


def test_html_lists_are_numbered_as_shown():
    page = '<ol start="3"><li>It is due:<ol type="a"><li>in cash;<li hidden>never;'
    page += "<li>on time.</ol><li>It ends.</ol>"
    assert texts("a.html", page.encode()) == ["3 It is due:", "a in cash;", "b on time.", "4 It ends."]


def test_html_follows_its_declared_encoding():
    assert texts("a.html", '<meta charset="windows-1250"><p>částka.'.encode("cp1250")) == ["částka."]


def test_markdown_keeps_redactions_and_drops_markup():
    text = "Pay [***] and [***] to *the* [bank](https://example.com) of <name>."
    assert texts("a.md", text.encode()) == ["Pay [***] and [***] to the bank of <name>."]


def test_markdown_saved_as_text_loses_its_broken_bold_marks():
    text = "Terms of Use\n\n**1.** **Use.** Be kind.\n\n**2.** ** Security**. We lock it, at 2**8 bits.\\*\\*"
    clauses = read_document("a.txt", text.encode())[1:]
    assert [(c.number, c.heading, c.text) for c in clauses] == [
        ("1", "Use", "Be kind."),
        ("2", "Security", "We lock it, at 2**8 bits.**"),
    ]


def test_accents_are_composed():
    assert texts("a.txt", "It goes to Ko\u0308ln.".encode()) == ["It goes to Köln."]


def test_rtf_list_numbers_are_shown_and_deletions_are_not():
    data = rb"{\rtf1\ansi{\listtext 1.\tab}It costs {\deleted 9}5 \'80.\par{\listtext 2.\tab}It ends.\par}"
    assert texts("a.rtf", data) == ["1 It costs 5 €.", "2 It ends."]


def test_an_email_has_its_subject_and_one_body():
    assert texts("a.eml", mail()) == ["Signed copy", "From: sender@example.com", "Grüße, see the file."]


LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >> /ID [<00> <00>]"


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("a.pdf", b"%PDF-1.4 and no more", "damaged"),
        ("a.pdf", pdf([[(72, 72, "Secret")]], LOCK), "encrypted"),
        ("a.docx", SAME["a.docx"][:200], "damaged"),
        ("a.docx", OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.docx", zipped({"other.txt": "x"}), "not a Word document"),
        ("a.doc", OLD_OFFICE + bytes(600), "damaged"),
        ("a.txt", bytes(range(256)) * 9, "not text"),
        ("a.txt", b"", "empty"),
        ("a.png", b"x", "damaged"),
        ("a.mp3", b"x", "kind is unknown"),
        ("a.doc", compound_file({"Workbook": b"x"}), "not a Word document"),
        ("a.doc", compound_file({"WordDocument": bytes(11) + b"\1"}), "encrypted"),
        ("a.doc", b'<?xml version="1.0"?><lease><rent>5</rent></lease>', "XML of a kind"),
        ("a.rtf", b"{\\rtf1" + b"{" * 100_000, "nested too deeply"),
        ("a.html", b"<div>" * 500_000, "nested too deeply"),
        ("a.html", b"<div>" * 5000 + b"x", "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused_with_their_reason(name, data, reason):
    with pytest.raises(InputError, match=reason):
        read_document(name, data)


@pytest.mark.parametrize("name", SAME)
def test_a_corrupted_file_is_read_or_refused_but_never_crashes(name):
    generator = random.Random(name)
    for _ in range(40):
        data = bytearray(SAME[name])
        for _ in range(generator.choice([1, 5, 30])):
            data[generator.randrange(len(data))] = generator.randrange(256)
        with suppress(InputError):
            assert read_document(
                name, bytes(data[: generator.choice([None, generator.randrange(len(data))])])
            )
