"""`check` and `similar` on documents that share a subject but no wording."""

import random
import zipfile

import pytest

SECTIONS = {
    "Term and Termination": "This Agreement runs until it is ended.",
    "Confidentiality": "Each party shall keep the Confidential Information secret.",
    "Limitation of Liability": "Neither party is liable for indirect damages.",
    "Governing Law": "This Agreement is governed by the laws of {law}.",
}


def contract(seed, law="Ohio", without=""):
    chance = random.Random(seed)

    def own_words():
        return " ".join("".join(chance.choices("bdgkmaeiou", k=7)) for _ in range(60)).capitalize()

    kept = [(heading, text.format(law=law)) for heading, text in SECTIONS.items() if heading != without]
    clauses = [
        f"{number}. {heading}. {text} {own_words()}." for number, (heading, text) in enumerate(kept, 1)
    ]
    return "\n\n".join(["SUPPLY AGREEMENT", *clauses])


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "contracts").mkdir()
    for seed in range(9):
        (folder / f"{seed}.txt").write_text(contract(seed))
    return folder


def test_a_new_file_meets_its_peers_as_it_would_in_a_run(kinfold, analyse, folder, tmp_path):
    analyse(folder, until="templates")
    (new := tmp_path / "new.txt").write_text(contract(99, "Texas", without="Limitation of Liability"))
    code, out, _ = kinfold("check", new)
    assert code == 0
    assert "Has no clause on limitation of liability;" in out
    assert "Its governing law is Texas;" in out

    kinfold("check", new, "-o", tmp_path / "redline.docx")
    assert b"no clause on limitation" in zipfile.ZipFile(tmp_path / "redline.docx").read("word/comments.xml")

    new.rename(folder / new.name)
    analyse(folder, until="templates")
    assert kinfold("check", new.name)[1] == out
    assert "Not compared: its wording" in out


def test_a_changed_copy_of_a_document_without_a_form_is_redlined_against_it(
    kinfold, analyse, folder, tmp_path
):
    opening = "This Agreement is made on {} between {} and Birch Ltd.\n\n1. Term"
    rider = "\n\n5. Resale. The Buyer shall {}resell the goods."
    text = contract(30).replace("1. Term", opening) + rider
    (folder / "old.txt").write_text(text.format("May 4, 2020", "Alder Tools Inc.", "not "))
    analyse(folder, until="templates")
    (new := tmp_path / "new.txt").write_text(
        text.format("June 4, 2021", "Cedar LLC", "").replace("Ohio", "Iowa")
    )
    out = kinfold("check", new)[1]
    for said in (
        "new.txt against old.txt",
        "Drops “not” after “Buyer shall”",
        "Party: “Cedar LLC” for “Alder Tools Inc.”",
        "Place: “Iowa” for “Ohio”",
        "Date: “June 4, 2021” for “May 4, 2020”",
    ):
        assert said in out
    new.write_text(text.format("May 9, 2020", "Alder Tools Inc.", "not "))
    assert "Changed: 1 date." in (out := kinfold("check", new)[1])
    assert "No deviations" not in out


def test_every_member_of_an_archive_is_checked(kinfold, analyse, folder, tmp_path):
    (folder / "odd.txt").write_text(odd := contract(40, without="Governing Law"))
    analyse(folder, until="templates")
    with zipfile.ZipFile(path := tmp_path / "batch.zip", "w") as archive:
        archive.writestr("same.txt", odd)
        archive.writestr("changed.txt", contract(3).replace("shall keep", "may keep"))
        archive.writestr("tool.exe", "MZ")
    out = kinfold("check", path)[1]
    assert "the very words of odd.txt" in out
    assert "Has no clause on governing law; 9 of 9 peers" in out
    assert "a duty becomes a choice" in out
    assert "Not checked: batch.zip/tool.exe" in out
    assert "a duty becomes a choice" in kinfold("check", path, "-o", tmp_path / "r.html")[1]
    assert sorted(each.name for each in tmp_path.glob("r*.html")) == ["r-1.html", "r-2.html"]


def test_a_document_in_another_language_gets_no_finding_that_needs_english(
    kinfold, analyse, folder, tmp_path
):
    words = "Der Lieferant liefert die Waren binnen dreißig Tagen, und es gilt das Recht des Staates Texas. "
    german = "SUPPLY AGREEMENT\n\n1. Governing Law. " + words * 9 + "\n\n2. Haftung. " + words * 9
    (folder / "de.txt").write_text(german, encoding="utf-8")
    result = analyse(folder)
    assert result.rows("SELECT name, language FROM items WHERE language <> 'en'") == [("de.txt", "de")]
    assert result.rows("SELECT term FROM key_terms WHERE name = 'de.txt'") == [("title",)]
    assert result.value("SELECT count(clause_type) FROM clauses WHERE name = 'de.txt'") == 0
    assert result.rows("FROM deviations") == []
    (new := tmp_path / "new.txt").write_text(german.replace("Waren", "Teile")[:900], encoding="utf-8")
    for given in (new, "de.txt"):
        out = kinfold("check", given)[1]
        assert "not in English" in out
        assert "no clause on" not in out


def test_what_was_not_read_is_said_wherever_the_document_is_shown(kinfold, analyse, folder, tmp_path):
    page = "".join(f"<p>{text}" for text in contract(20).split("\n\n")) + "<iframe src=rates.html></iframe>"
    (folder / "page.html").write_text(page)
    result, note = analyse(folder), "Not read: frames"
    assert note in result.value("SELECT string_agg(detail) FROM intake WHERE outcome = 'note'")
    assert "Read only in part: page.html." in result.value(
        "SELECT summary FROM store.stages WHERE stage = 'ingest'"
    )
    for given in (folder / "page.html", "page.html"):
        assert f"page.html: {note}" in kinfold("check", given)[1]
        assert f"page.html: {note}" in kinfold("compare", given, "1.txt")[1]
    kinfold("compare", "1.txt", "page.html", "-o", tmp_path / "r.html")
    assert note in (tmp_path / "r.html").read_text(encoding="utf-8")
