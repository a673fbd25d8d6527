"""`check` and `similar` on documents that share a subject but no wording."""

import random
import zipfile

import pytest

from kinfold.services.describe.queries import similar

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


def test_a_stored_clause_is_read_with_its_lead_in(analyse, workspace, folder):
    lines = [
        "LICENSE AGREEMENT",
        "1. Licensee shall not:",
        "(a) copy the Software; or",
        "(b) sell the Software.",
    ]
    (folder / "licence.txt").write_text("\n\n".join(lines))
    analysis = analyse(folder, {"describe.ontology": "contracts"}, until="describe")
    item_id = analysis.value("SELECT item_id FROM items WHERE name = 'licence.txt'")
    with workspace.results() as store:
        _, facts = similar.concepts_and_facts(store, similar.typed_clauses(store, [item_id], [], 1, 10))
    assert facts.filter(relation="copy").select("object", "negated").rows() == [("software", True)]
