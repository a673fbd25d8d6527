import random

import pytest

from kinfold.core.records import Clause
from kinfold.ontology.files import shipped
from kinfold.services.describe.actions.new_items import describe_clauses

COPY = ("licensee", "copy", "software", "must", True)


def outline(*lines):
    """Describes lines that are each indented by one space for each level."""
    clauses, above = [], {}
    for position, line in enumerate(lines):
        depth = len(line) - len(line.lstrip())
        above[depth] = position
        clauses.append(Clause("body", "", "", line.strip(), above.get(depth - 1), depth, 0, 0, None))
    return describe_clauses(shipped("contracts"), clauses)


def facts(*lines):
    """Those of the last line."""
    return outline(*lines).facts.filter(position=len(lines) - 1).drop("position").rows()


@pytest.mark.parametrize(
    "lead_in",
    [
        "Licensee shall not:",
        "The Licensee shall not -",
        "Fees are due. Except as allowed below, the Licensee agrees not to:",
        "Licensee shall not, without the consent of Licensor:",
        "Licensee will not at any time during the Term:",
        "Licensee shall not do any of the following:",
        "Licensee shall not, and shall not permit any third party to:",
        "Licensee shall not (and shall not allow others to):",
        "Licensee shall not, nor shall it:",
        "Licensee shall trust Licensor and shall not:",
        "In no event shall Licensee:",
        "If it is late, Licensee shall never:",
    ],
)
@pytest.mark.parametrize("item", ["copy the Software; or", "Directly or indirectly copy the Software."])
def test_a_prohibition_reaches_its_sub_clauses(lead_in, item):
    assert facts(lead_in, " frolic;", f" {item}") == [COPY]


@pytest.mark.parametrize(
    ("lines", "fact"),
    [
        (["Licensee shall:", " not copy the Software;"], COPY),
        (["Licensee undertakes:", " not to copy the Software;"], COPY),
        (["The Licensee:", " shall not copy the Software;"], COPY),
        (["Licensee shall:", " not:", "  copy the Software;"], COPY),
        (["Licensee shall not:", " without consent:", "  copy the Software;"], COPY),
        (["Licensee shall not copy:", " the Software;"], COPY),
        (["Licensee shall not:", "• frolic;", "• Copy the Software."], COPY),
        (["Licensee shall not: frolic; or copy the Software."], COPY),
        (["Licensee shall not without the consent of Licensor copy the Software."], COPY),
        (["Licensee shall trust Licensor and shall not copy the Software."], COPY),
        (["Licensee may:", " copy the Software."], ("licensee", "copy", "software", "may", False)),
        (["Licensee shall: (a) not frolic; (b) pay the fee."], ("licensee", "pay", "fee", "must", False)),
        (["The Software may not be:", " copied;"], (None, "copy", "software", "may", True)),
        (["Licensee shall not:", " Licensor shall pay the fee."], ("licensor", "pay", "fee", "must", False)),
    ],
)
def test_other_shapes_of_list(lines, fact):
    assert facts(*lines) == [fact]


@pytest.mark.parametrize(
    "lines",
    [
        ["Neither party shall:", " be liable for lost profits."],
        ["Neither party:", " shall be liable for lost profits."],
        ["In no event shall:", " a party be liable for lost profits."],
        ["Neither party shall be liable for:", " any lost profits;"],
    ],
)
def test_an_exclusion_never_comes_out_as_its_opposite(lines):
    assert facts(*lines) == [("party", "be liable for", "lost profits", "must", True)]
    terms = outline(*lines).terms.filter(kind="fact")["term"].to_list()
    assert terms == ["party must not be liable for lost profits"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Licensor may end it if:", " Licensee assigns the Agreement;"],
        ["It ends on any of the following events:", " Licensee assigns the Agreement;"],
        ["It ends if Licensee shall:", " copy the Software;"],
        ["Licensee shall not:", " use of the Software;"],
        ["Licensee shall not frolic.", " Copy the Software."],
        ["Licensee shall not:", "• frolic.", "Backups matter.", "Copy the Software."],
        ["Licensee shall not:", " frolic.", "Copy the Software."],
    ],
)
def test_what_inherits_nothing(lines):
    assert facts(*lines) == []


def test_one_wording_is_read_anew_under_each_lead_in(analyse, tmp_path):
    chance, wanted = random.Random(4), set()
    moods = {"shall": ("must", False), "shall not": ("must", True), "may": ("may", False)}
    (folder := tmp_path / "contracts").mkdir()
    for name in range(8):
        who, words = chance.choice(["Licensee", "Buyer"]), chance.choice(list(moods))
        (folder / f"{name}.txt").write_text(
            f"1. Use. {who} {words}:\n\n(a) copy the Software; and\n\n(b) be liable for lost profits.\n"
        )
        wanted |= {(f"{name}.txt", who.lower(), verb, *moods[words]) for verb in ("copy", "be liable for")}
    results = analyse(folder, {"describe.ontology": "contracts"}, until="describe")
    found = results.rows(
        "SELECT name, subject, relation, modality, negated FROM facts JOIN items USING (item_id)"
    )
    assert sorted(found) == sorted(wanted)
    assert results.value("SELECT count(*) FROM store.fragments WHERE part = 'predicate'") == 2
