"""What a reader is told: the names of slots, the reasons, and where they stand."""

from random import Random

import pytest

from kinfold.core.templates import Deviation, Span
from kinfold.engines.templates.copies import Copy
from kinfold.engines.templates.deviation_marks import marked
from kinfold.engines.templates.reviewing import compare_documents, review
from kinfold.ontology.meaning import load_meaning

PEOPLE = ["Ines Varga", "Tom Okafor", "Mei Lund", "Raj Petrov", "Ada Quist"]


@pytest.mark.parametrize(
    ("text", "values", "name"),
    [
        ("We insure your {}, registration below.", ["Kia Rio", "Ford Puma", "Opel Astra"], "Vehicle"),
        ("It applies while the car is driven by you or by {}, at any hour.", PEOPLE, "Driver"),
        ("Besides you, the only named driver is {}.", PEOPLE, "Named driver"),
        ("We insure the {} heavy lorries on the list.", ["12", "17", "23"], "Number of heavy lorries"),
        (
            "Nothing else is paid under policy {} in any year.",
            ["AB-101", "AB-372", "AB-958"],
            "Policy number",
        ),
        ("Write to us at {} with any query.", ["a@x.org", "b@y.org", "c@z.org"], "Email address"),
        ("All goods are checked by {} before they leave.", PEOPLE, "Checked by"),
        ("I, {}, accept these terms.", PEOPLE, "Signatory"),
        ("The mill stands in the {} Ward of the town.", ["12", "17", "23"], "Ward number"),
        ("Name of consumer, {}", ["_____"], "Name of consumer"),
    ],
)
def test_a_slot_is_named_for_what_it_holds(forms, text, values, name):
    documents = [[*forms.document(n), ["Cover", text.format(values[n % len(values)])]] for n in range(15)]
    assert forms.build(documents)[0].clauses[-1].text == text.format(f"[{name}]")


@pytest.mark.parametrize(
    "mark",
    ["creat[ing] works", "[Drafting note: pick one]", "[email protected]", "[10.2. Deleting Messages]"],
)
def test_brackets_that_ask_for_nothing_are_no_slots(forms, mark):
    assert forms.build([[["Use", f"See {mark} for more."]]] * 3)[0].clauses[0].slots == []


def test_a_slot_is_not_named_after_one_copys_party(forms):
    text = 'We appoint {0} Trading Ltd ("{0}") as our agent for the coming season.'
    template, _ = forms.build([[["Agent", text.format(name)]] for name in ("Varga", "Okafor", "Lund")])
    assert template.clauses[0].slots[0].name == "Name in section 0"


def test_of_two_copies_neither_is_the_standard(forms):
    one, other = forms.documents(2)
    assert forms.build([one, other])[1] == []
    forms.reword(one, "shall not disclose", "shall disclose")
    del other[7]
    template, deviations = forms.build([one, other])
    assert {(each.item_id, each.against_id) for each in deviations} == {(2, 1)}
    assert [each.reason for each in deviations] == [
        "Adds “not” after “Customer shall”: this reverses the meaning. Compared with the other copy.",
        "Lacks the clause “Assignment”, which the other copy has.",
    ]
    assert {clause.heading: clause.role for clause in template.clauses}["Assignment"] == "optional"
    for clauses in map(forms.clauses, (one, other)):
        found = review(template, "again", clauses, Copy.of(clauses), load_meaning()).deviations
        assert {each.severity for each in found} <= {"low"}


def test_a_field_goes_by_its_caption_and_a_definition_by_its_term(forms):
    lines = [["", "Non-Competition"], ["", "Duration: 12 months"], ["", "“Area” means the county of sale."]]
    documents = [[*document, *map(list, lines)] for document in forms.documents()]
    forms.reword(documents[0], "12 months", "36 months")
    del documents[1][-1]
    changed, missing = sorted(forms.build(documents)[1], key=lambda each: each.item_id)
    assert changed.heading == "Non-Competition: Duration"
    assert missing.reason == "Lacks the definition of “Area”, which 19 of 20 copies have."


def test_a_period_without_its_unit_is_no_outlier(forms):
    ages = ["13", *["13 years", "16 years", "18 years"] * 5]
    documents = [[["Age", f"We do not serve children under {age}, wherever they live."]] for age in ages]
    assert [each for each in forms.build(documents)[1] if each.severity == "high"] == []


def compared(forms, old, new):
    old, new = (forms.clauses([["Use", text]]) for text in (old, new))
    (deviation,) = compare_documents("old", old, "new", new, load_meaning()).deviations
    return deviation.severity, deviation.reason


def test_a_limit_that_moves_is_neither_added_nor_lifted(forms):
    text = "You may {}use the maps and the data in them {}with our consent."
    assert compared(forms, text.format("", "only "), text.format("only ", ""))[0] == "medium"


def test_a_reason_only_counts_the_slight_changes_beside_a_grave_one(forms):
    text = "You shall {}copy the maps or the data in them {} the launch."
    assert compared(forms, text.format("not ", "before"), text.format("", "prior to")) == (
        "high",
        "Drops “not” after “You shall”: this reverses the meaning. There is 1 more change.",
    )


@pytest.mark.parametrize("kind", ["added", "changed"])
def test_marking_a_stretch_of_clauses_repeats_no_word(forms, kind):
    for seed in range(200):
        random = Random(seed)
        texts = [[f"w{clause}{word}" for word in range(5)] for clause in range(5)]
        first, last = sorted(random.choices(range(5), k=2))
        start, end = sorted(random.sample(range(6), 2))
        held = [words[:] for words in texts[first : last + 1]]
        del held[-1][end:], held[0][:start]
        headings = [f"H{index}" * (kind == "added" and random.random() < 0.5) for index in range(5)]
        lines = [" ".join(words) for words in held]
        lines[1:] = [f"{headings[first + n]}\n{line}".strip() for n, line in enumerate(lines[1:], 1)]
        text = ("\n" if kind == "added" else " ").join(lines)
        deviation = Deviation(1, 1, kind, "medium", "", "", text, None, first, None, [Span("added", text)])
        clauses = forms.clauses(list(zip(headings, map(" ".join, texts), strict=True)))
        rows = marked(clauses, [deviation])
        words = [(word, span.change) for row in rows for span in row.text for word in span.text.split()]
        assert words == [(word, "added" if word in text else "same") for each in texts for word in each]
        assert [row.deviation for row in rows if row.deviation] == [deviation]
