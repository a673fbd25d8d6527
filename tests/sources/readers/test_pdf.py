import io
import random
import string
import textwrap
import zlib

import pytest

from kinfold.core import limits
from kinfold.core.errors import InputError
from kinfold.sources.documents import open_document, read_document
from kinfold.sources.files import Allowance, in_memory, unpack
from kinfold.sources.readers.pages.nonsense import looks_like_nonsense
from kinfold.sources.readers.pages.ocr import tesseract
from tests.sources.makers import pdf, pdf_file, picture_of, read, scan_of, shown, stream, texts

needs_tesseract = pytest.mark.skipif(not tesseract(), reason="needs Tesseract")
WORDING = (
    "The carrier shall collect the goods from the depot on each working day, and shall bring them to the "
    "address on the note without undue delay. It shall keep the goods dry and out of the sun for as long as "
    "they are in its care, and shall report any damage to the shipper within 3 days of finding it."
)
LINES = [(100, 100 + 14 * n, line) for n, line in enumerate(textwrap.wrap(WORDING, 58))]
BODY = shown(LINES)
FORM = shown(
    [(72, 100, "The rent is"), (200, 100, "a month, and is paid to ____________."), (72, 130, "Pets:")]
)
FILLED = "The rent is $950 a month, and is paid to Oakmere. Pets: None"


def annotation(kind, x, y, width, entries):
    return f"<< /Type /Annot /Subtype /{kind} /Rect [{x} {788 - y} {x + width} {802 - y}] {entries} >>"


def annotated(content, *annotations, is_form=True):
    listed = " ".join(f"{5 + n} 0 R" for n in range(len(annotations)))
    form = f"/AcroForm << /Fields [{listed}] >>" * is_form
    return pdf_file([content], page=f"/Annots [{listed}]", catalog=form, more=annotations)


@pytest.mark.parametrize("is_form", [True, False])
def test_a_forms_values_stand_in_their_sentences(is_form):
    values = [(110, 130, "None"), (145, 100, "$950"), (345, 100, "Oakmere")]
    fields = [
        annotation("Widget", x, y, 50 + 20 * (x > 300), f"/FT /Tx /T (f{x}) /V ({v})") for x, y, v in values
    ]
    assert read("a.pdf", annotated(FORM, *fields, is_form=is_form)) == (FILLED, "")


def test_a_flattened_forms_values_stand_in_their_sentences():
    values = shown([(110, 130, "None"), (145, 101, "$950"), (346, 99, "Oakmere")])
    assert read("a.pdf", pdf_file([FORM + values]))[0].replace(" .", ".") == FILLED
    overlay = stream(values, "/Subtype /Form /BBox [0 0 612 792] /Resources << /Font << /F 3 0 R >> >>")
    assert read("a.pdf", pdf_file([FORM + "/I Do"], overlay))[0].replace(" .", ".") == FILLED


def test_ticks_and_choices_are_read_as_shown():
    data = annotated(
        shown([(90, 100, "Yes"), (190, 100, "No, in")]),
        annotation("Widget", 72, 100, 12, "/FT /Btn /T (a) /V /Off /AS /Off"),
        annotation("Widget", 172, 100, 12, "/FT /Btn /T (b) /V /Yes /AS /Yes"),
        annotation(
            "Widget", 240, 100, 60, "/FT /Ch /Ff 131072 /T (c) /V (UT) /Opt [[(OH)(Ohio)] [(UT)(Utah)]]"
        ),
    )
    assert read("a.pdf", data)[0] == "☐ Yes ☒ No, in Utah"


def test_boxes_that_are_drawn_are_read():
    boxes = "72 690 10 10 re S 172 690 10 10 re S 172 690 m 182 700 l S 172 700 m 182 690 l S"
    assert read("a.pdf", pdf_file([shown([(90, 100, "Yes"), (190, 100, "No")]) + boxes]))[0] == "☐ Yes ☒ No"


@pytest.mark.parametrize(
    ("kind", "entries", "more", "note"),
    [
        ("FreeText", "/Contents (No pets.)", " No pets.", ""),
        ("FreeText", "/Contents (No pets.) /F 2", "", "hidden text (page 1)"),
        ("Text", "/Contents (Too long?)", "", "comments (page 1)"),
        ("Stamp", "", "", "Not read: stamps (page 1)"),
        ("Ink", "", "", "Not read: handwriting (page 1)"),
        ("Link", "", "", ""),
    ],
)
def test_an_annotation_is_read_or_named(kind, entries, more, note):
    text, notes = read("a.pdf", annotated(BODY, annotation(kind, 100, 300, 200, entries), is_form=False))
    assert text == WORDING + more
    assert note in notes if note else not notes


TERM = shown([(72, 100, "Pay in 1421 days.")])


@pytest.mark.parametrize(
    ("data", "text", "note"),
    [
        (pdf_file([TERM + "114 695 m 126 695 l S"]), "Pay in 21 days.", "struck-out"),
        (pdf_file([TERM + "114 690.5 m 126 690.5 l S"]), "Pay in 1421 days.", ""),
        (annotated(TERM, annotation("StrikeOut", 114, 100, 12, "")), "Pay in 21 days.", "struck-out"),
        (pdf_file([TERM + "114 689 24 12 re f"]), "Pay in [***] days.", "blacked-out"),
        (
            pdf_file([TERM + "1 g 114 689 24 12 re f 0 g " + shown([(114, 100, "90")])]),
            "Pay in 90 days.",
            "white",
        ),
        (pdf_file([shown([(72, 100, "Pay $750")]) + shown([(120, 96, "3")], 6)]), "Pay $750³", ""),
        (pdf_file(["0 0 612 792 re f 1 g " + TERM]), "Pay in 1421 days.", ""),
    ],
    ids=["struck", "underlined", "marked", "redacted", "typed over", "raised", "white on black"],
)
def test_what_is_drawn_over_text_changes_it(data, text, note):
    found, notes = read("a.pdf", data)
    assert found == text
    assert note in notes if note else not notes


@pytest.mark.parametrize(
    ("furniture", "note"),
    [
        ("q .7 .7 -.7 .7 200 550 cm BT /F 50 Tf (DRAFT) Tj ET Q", "watermark"),
        ("q .8 g BT /F 60 Tf 150 650 Td (COPY) Tj ET Q", "watermark"),
        ("q 0 1 -1 0 30 500 cm BT /F 8 Tf (Envelope 7) Tj ET Q", "sideways"),
        ("q 1 g " + shown([(100, 107, "Secret")]) + "Q", "hidden"),
        ("q 3 Tr " + shown([(100, 107, "Secret")]) + "Q", "hidden"),
        (shown([(700, 300, "Secret")]), "beyond the edge"),
    ],
    ids=lambda value: value[:12],
)
def test_furniture_stays_out_of_sentences(furniture, note):
    text, notes = read("a.pdf", pdf_file([shown(LINES[:2]) + furniture + "\n" + shown(LINES[2:])]))
    assert text == WORDING
    assert note in notes


@pytest.mark.parametrize("x", [50, 540])
@pytest.mark.parametrize("in_turn", [True, False])
def test_line_numbers_are_furniture(x, in_turn):
    numbers = [(x, 100 + 14 * n, str(n + 1)) for n in range(12)]
    lines = sorted(numbers + LINES, key=lambda line: (line[1], line[0])) if in_turn else numbers + LINES
    assert texts("a.pdf", pdf([lines])) == [WORDING]


def test_every_fifth_line_may_be_numbered():
    lines = textwrap.wrap(" ".join([WORDING] * 5), 58)
    placed = [(100, 100 + 14 * n, line) for n, line in enumerate(lines)]
    placed += [(60, 86 + 14 * n, str(n)) for n in range(5, len(lines), 5)]
    assert read("a.pdf", pdf([sorted(placed, key=lambda line: (line[1], line[0]))]))[0] == " ".join(lines)


def test_the_numbers_of_rows_are_no_line_numbers():
    rows = [
        (x, 100 + 14 * n, text) for n in range(1, 9) for x, text in ((50, str(n)), (100, "Pallet of tiles"))
    ]
    assert read("a.pdf", pdf([rows]))[0] == " ".join(f"{n} Pallet of tiles" for n in range(1, 9))


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize(
    "matrix", ["1 0 0 1 0 0", "0 1 -1 0 792 0", "-1 0 0 -1 612 792", "0 -1 1 0 -180 792"]
)
def test_a_turned_page_is_righted(rotation, matrix):
    assert texts("a.pdf", pdf_file([f"{matrix} cm {BODY}"], page=f"/Rotate {rotation}")) == [WORDING]


def test_a_page_that_unpacks_past_the_limit_is_refused():
    packed = zlib.compress(b" " * (limits.DRAWING_BYTES + 1)).hex() + ">"
    form = stream(packed, "/Subtype /Form /BBox [0 0 9 9] /Filter [/ASCIIHexDecode /FlateDecode]")
    with pytest.raises(InputError, match="unpacks to more than 32 MB"):
        read("a.pdf", pdf_file([BODY + "/I Do"], form))


@pytest.mark.parametrize("pinned", [False, True])
def test_attached_files_are_documents(pinned):
    named = "<< /Type /Filespec /F (rider.txt) /EF << /F 5 0 R >> >>"
    entry = (
        {"page": f"/Annots [{annotation('FileAttachment', 9, 9, 9, f'/FS {named}')}]"}
        if pinned
        else {"catalog": f"/Names << /EmbeddedFiles << /Names [(r) {named}] >> >>"}
    )
    data = pdf_file([BODY], more=[stream("No pets.", "/Type /EmbeddedFile")], **entry)
    found = {own.name: own.load() for own in unpack(in_memory("a.pdf", data), Allowance.of(1), 0)}
    assert found == {"a.pdf": data, "a.pdf/rider.txt": b"No pets."}
    assert "Only a.pdf was read, and not a.pdf/rider.txt." in open_document("a.pdf", data).notes


@needs_tesseract
@pytest.mark.parametrize("turn", [90, 180])
def test_a_turned_scan_is_righted(turn):
    assert read("a.pdf", scan_of(pdf([LINES]), turn))[0] == WORDING


STAMPS = [
    (20, 20 + 12 * n, f"Filed under seal, and subject to the order of the court, part {n}.") for n in range(3)
]


@needs_tesseract
def test_a_scan_is_read_whatever_is_stamped_or_typed_on_it():
    typed = annotation("FreeText", 100, 300, 200, "/Contents (No pets.)")
    text, notes = read("a.pdf", scan_of(pdf([LINES]), over=shown(STAMPS), page=f"/Annots [{typed}]"))
    assert text == " ".join([*(text for *_, text in STAMPS), WORDING, "No pets."])
    assert "Read with Tesseract (page 1)" in notes


def test_a_scanners_own_text_is_trusted():
    assert read("a.pdf", scan_of(pdf([LINES]), over=f"3 Tr {BODY}")) == (WORDING, "")


WRONG_TABLE = stream(
    "begincmap 1 begincodespacerange <00> <ff> endcodespacerange "
    "2 beginbfrange <61> <6d> <006e> <6e> <7a> <0061> endbfrange endcmap"
)


@needs_tesseract
def test_a_page_whose_text_layer_is_nonsense_is_recognised():
    text, notes = read("a.pdf", pdf_file([BODY], font="/ToUnicode 5 0 R", more=[WRONG_TABLE]))
    assert text == WORDING
    assert "nonsense (page 1)" in notes


def test_without_tesseract_such_pages_are_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"nonsense.*install Tesseract"):
        read("a.pdf", pdf_file([BODY], font="/ToUnicode 5 0 R", more=[WRONG_TABLE]))
    picture = stream(
        "00>", "/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /Filter /ASCIIHexDecode"
    )
    found = open_document("a.pdf", pdf_file(["612 0 0 792 0 0 cm /I Do", BODY], picture))
    assert [(clause.text, clause.page) for clause in found.clauses] == [(WORDING, 2)]
    assert found.notes[0].startswith("Not read: scanned pages (page 1). To read scans, install Tesseract")


@pytest.mark.parametrize("seed", range(10))
def test_shuffled_letters_are_nonsense(seed):
    letters = string.ascii_lowercase
    table = str.maketrans(letters, "".join(random.Random(seed).sample(letters, 26)))
    assert looks_like_nonsense(WORDING.translate(table))


@needs_tesseract
def test_a_picture_file_is_read_page_by_page():
    first, second = picture_of(pdf([LINES])), picture_of(pdf([[(100, 100, "Nothing else is agreed here.")]]))
    first.save(file := io.BytesIO(), "TIFF", save_all=True, append_images=[second])
    clauses = read_document("a.tif", file.getvalue())
    assert (clauses[0].text[: len(WORDING)], clauses[-1].page) == (WORDING, 2)
