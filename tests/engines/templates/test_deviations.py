from random import Random

import pytest

from kinfold.core.edits import EditTemplateClause
from kinfold.engines.templates.copies import Copy
from kinfold.engines.templates.deviation_marks import marked
from kinfold.engines.templates.reviewing import compare_documents, review
from kinfold.ontology.meaning import load_meaning

CURFEW = ["Curfew", "Deliveries stop at dusk and resume only after the gates have been opened again."]


def found(deviations):
    return sorted((each.item_id, each.kind, each.severity) for each in deviations)


def test_a_template_has_named_typed_slots_and_no_deviations(forms):
    template, deviations = forms.build(forms.documents())
    assert deviations == []
    assert {clause.role for clause in template.clauses} == {"key"}
    assert template.clauses[0].text == (
        'This Agreement is made on [Agreement date] between [Supplier] (the "Supplier") '
        'and [Customer] (the "Customer").'
    )
    assert {slot.name: slot.type for clause in template.clauses for slot in clause.slots} == {
        "Agreement date": "date",
        "Supplier": "party",
        "Customer": "party",
        "Yearly fee": "money",
        "Address": "address",
    }


@pytest.mark.parametrize(
    ("old", "new", "severity", "said"),
    [
        ("shall not disclose", "shall disclose", "high", "Drops “not”"),
        ("It may use", "It may not use", "high", "reverses the meaning"),
        ("IS NOT LIABLE", "IS LIABLE", "high", "reverses the meaning"),
        ("shall provide", "may provide", "high", "a duty becomes a choice"),
        ("Neither party", "Either party", "high", "reverses the meaning"),
        ("non-exclusive", "exclusive", "high", "reverses the meaning"),
        ("INDIRECT", "DIRECT", "high", "opposite"),
        ("before the", "after the", "high", "opposite"),
        ("thirty (30) days", "ninety (90) days", "high", "a far higher figure"),
        ("thirty (30) days", "thirty (90) days", "high", "its words and digits disagree"),
        ("thirty (30) days", "thirty (30) months", "high", "a far higher figure"),
        ("The Customer shall not", "The Supplier shall not", "high", "another party"),
        ("thirty (30) days", "35 days", "medium", "Says “35 days” for “thirty (30) days”"),
        ("thirty (30) days", "thirty (30) business days", "medium", "business days"),
        ("reasonable care", "ordinary care", "medium", "Says “ordinary” for “reasonable”"),
        (" This duty lasts five years.", "", "medium", "Drops"),
        ("every dispute.", "every dispute. Hearings are held by telephone.", "medium", "Adds"),
        ("must be", "shall be", "low", "shall"),
        ("before the", "prior to the", "low", "the meaning is the same"),
        ("its rights", "its rights, including but not limited to rents,", "medium", "Adds"),
    ],
)
def test_severity_follows_meaning(forms, old, new, severity, said):
    documents = forms.documents()
    forms.reword(documents[3], old, new)
    _, deviations = forms.build(documents)
    assert found(deviations) == [(4, "changed", severity)]
    assert said in deviations[0].reason
    assert (
        "".join(text for change, text in deviations[0].redline if change != "removed") == deviations[0].text
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("authorized", "authorised"),
        ("non-exclusive license", "nonexclusive licence"),
        ("subcontractors", "subcontarctors"),
        ("thirty (30) days", "30 days"),
        ("five years", "60 months"),
        ("Section 2", "Section 7.1"),
        ("IS NOT LIABLE", "is not liable"),
    ],
)
def test_harmless_differences_are_no_deviation(forms, old, new):
    documents = forms.documents()
    forms.reword(documents[3], old, new)
    assert forms.build(documents)[1] == []


def test_a_role_renamed_throughout_is_no_deviation(forms):
    documents = forms.documents()
    documents[3] = [[heading, text.replace("Customer", "Client")] for heading, text in documents[3]]
    assert forms.build(documents)[1] == []


def test_only_the_outlier_of_a_slot_is_flagged(forms):
    documents = forms.documents()
    documents[5][2][1] = documents[5][2][1].replace(" within", ",000 within")
    (deviation,) = forms.build(documents)[1]
    assert (deviation.item_id, deviation.severity) == (6, "high")
    assert "far above the usual $2" in deviation.reason


def test_parties_that_change_places_are_flagged(forms):
    documents = forms.documents()
    payer, rest = documents[2][2][1].split(" shall pay ")
    payee, rest = rest.split(" a yearly")
    documents[2][2][1] = f"{payee} shall pay {payer} a yearly{rest}"
    assert found(forms.build(documents)[1]) == [(3, "changed", "high")]


def test_missing_added_and_optional_clauses(forms):
    documents = forms.documents()
    del documents[0][5]
    documents[1].insert(4, CURFEW)
    for document in documents[10:18]:
        document.append(["Audit", "The books are open to inspection on every working morning of the year."])
    template, deviations = forms.build(documents)
    assert found(deviations) == [(1, "missing", "high"), (2, "added", "medium")]
    others = [(each.heading, each.role, each.share) for each in template.clauses if each.role != "key"]
    assert others == [("Curfew", "anomalous", 0.05), ("Audit", "optional", 0.4)]


def test_a_missing_section_is_one_deviation(forms):
    items = [
        ["", f"the loss of {what} kept on the premises;"]
        for what in ("cash or cheques", "plans and drawings")
    ]
    documents = forms.documents()
    for document in documents[1:]:
        document += [["Exclusions", "No cover is given for any of these things:"], *items]
    (deviation,) = forms.build(documents)[1]
    assert (
        deviation.reason
        == "Lacks the clause “Exclusions” with 2 more paragraphs, which 19 of 20 copies have."
    )


def test_a_document_that_lacks_much_gets_one_finding(forms):
    random, documents = Random(0), forms.documents()
    words = sorted(
        {word for _, text in documents[0] for word in text.split() if word.islower() and word.isalpha()}
    )
    more = [[f"Rider {letter}", " ".join(random.sample(words, 12)) + "."] for letter in "ABCDEFGHJKLM"]
    (deviation,) = forms.build([documents[0], *(document + more for document in documents[1:])])[1]
    assert (deviation.kind, deviation.severity) == ("missing", "high")
    assert "of the standard wording, in 12 places, under “Rider A”, " in deviation.reason


def test_a_common_other_wording_is_an_alternative_that_hides_nothing(forms):
    documents = forms.documents()
    for document in documents[:7]:
        forms.reword(document, "its courts decide", "an arbitrator in Dublin settles")
    forms.reword(documents[0], "is governed", "is not governed")
    template, deviations = forms.build(documents)
    (alternative,) = template.clauses[-1].alternatives
    assert "an arbitrator" in alternative.text
    assert alternative.share == 0.3
    assert [each for each in found(deviations) if each[2] != "low"] == [(1, "changed", "high")]


@pytest.mark.parametrize("seed", range(15))
def test_clauses_match_across_moving_splitting_and_joining(forms, seed):
    random, documents = Random(seed), forms.documents()
    forms.reword(documents[7], "shall not disclose", "shall disclose")
    for document in documents:
        at = random.randrange(1, len(document) - 1)
        heading, text = document[at]
        words, way = text.split(), random.choice(["move", "split", "join"])
        if way == "move":
            document.insert(random.randrange(1, len(document)), document.pop(at))
        elif way == "split":
            cut = random.randrange(2, len(words) - 1)
            document[at : at + 1] = [[heading, " ".join(words[:cut])], ["", " ".join(words[cut:])]]
        else:
            document[at : at + 2] = [[heading, f"{text} {document[at + 1][1]}"]]
    template, deviations = forms.build(documents)
    assert found(deviations) == [(8, "changed", "high")]
    assert [clause.heading for clause in template.clauses] == [heading for heading, _ in forms.document(0)]


def test_ids_last_when_copies_arrive(forms):
    documents = forms.documents(30)
    forms.reword(documents[3], "shall not disclose", "shall disclose")
    del documents[4][3]
    (few, early), (many, late) = forms.build(documents[:12]), forms.build(documents)
    assert {each.deviation_id for each in early} == {each.deviation_id for each in late}
    assert len(early) == 2
    assert [each.clause_key for each in few.clauses] == [each.clause_key for each in many.clauses]


def test_a_key_lasts_when_the_usual_wording_shifts(forms):
    before, _ = forms.build(forms.documents(5))
    documents = forms.documents()
    for document in documents[5:]:
        forms.reword(document, "every dispute", "each quarrel")
    after, _ = forms.build(documents, earlier={each.clause_key: each.wording for each in before.clauses})
    assert "each quarrel" in after.clauses[-1].text
    assert after.clauses[-1].clause_key == before.clauses[-1].clause_key


def test_edits_move_reword_and_drop(forms):
    documents = forms.documents()
    del documents[0][3]
    keys = {clause.heading: clause.clause_key for clause in forms.build(documents)[0].clauses}
    law = "This Agreement is governed by the laws of [Country], and its courts may decide every dispute."
    edits = [
        EditTemplateClause(template_id=1, clause_key=keys["Law"], position=1, text=law),
        EditTemplateClause(template_id=1, clause_key=keys["Licence"], drop=True),
        EditTemplateClause(template_id=1, clause_key=12345, drop=True),
    ]
    template, deviations = forms.build(documents, edits=edits)
    assert (template.clauses[1].text, template.clauses[1].clause_key) == (law, keys["Law"])
    assert (template.clauses[-1].heading, template.clauses[-1].role) == ("Licence", "dropped")
    assert {(each.heading, each.kind, each.severity) for each in deviations} == {
        ("Law", "changed", "medium"),
        ("Licence", "added", "low"),
    }


def test_a_standard_outweighs_any_number_of_copies(forms):
    standard = forms.reword(forms.document(99), "thirty (30) days", "ten days")
    _, deviations = forms.build(forms.documents(), standard=Copy.of(forms.clauses(standard)))
    assert found(deviations) == [(item_id, "changed", "high") for item_id in range(1, 21)]


def test_a_review_finds_what_the_build_found(forms):
    documents = forms.documents()
    forms.reword(documents[0], "shall provide", "may provide").insert(3, CURFEW)
    del documents[0][6]
    template, deviations = forms.build(documents)
    clauses = forms.clauses(documents[0])
    redline = review(template, "a", clauses, Copy.of(clauses, 1), load_meaning())
    assert len(deviations) == 3
    again = [repr(each).replace("only 1 other copy", "no other copy") for each in redline.deviations]
    assert sorted(again) == sorted(map(repr, deviations))


def test_stored_deviations_are_laid_over_split_and_joined_clauses(forms):
    documents = forms.documents()
    document = forms.reword(
        forms.reword(documents[0], "It may use", "It must use"), "of Ireland", "of Ireland alone"
    )
    first, second = document[1][1].split(". It ")
    document[7:9] = [[document[7][0], f"{document[7][1]} {document[8][1]}"]]
    document[1:2] = [["Services", f"{first}."], ["", f"It {second}"]]
    document[4:5] = [CURFEW, ["", "The gatekeeper keeps a list of those who come late."]]
    _, deviations = forms.build(documents)
    rows = marked(forms.clauses(document), deviations)
    assert [row.deviation.kind for row in rows if row.deviation] == ["changed", "missing", "added", "changed"]
    texts = ["".join(text for change, text in row.text if change != "removed") for row in rows]
    assert " ".join(filter(None, texts)) == " ".join(text for _, text in document)


def test_a_comparison_holds_both_documents(forms):
    old, new = forms.document(1), [*forms.document(2), CURFEW]
    del new[4]
    redline = compare_documents("old", forms.clauses(old), "new", forms.clauses(new), load_meaning())
    for document, unwanted in ((old, "added"), (new, "removed")):
        texts = ["".join(text for change, text in row.text if change != unwanted) for row in redline.clauses]
        assert list(filter(None, texts)) == [text for _, text in document]


@pytest.mark.parametrize(
    "documents", [[[], []], [[["", "***"]], [["Only a heading", ""]]], [[["", "契約 一"]]] * 3]
)
def test_documents_with_next_to_nothing_have_no_grave_deviations(forms, documents):
    assert [each for each in forms.build(documents)[1] if each.severity != "low"] == []


def test_dotted_initials_are_one_word(forms):
    documents = [
        [*each, ["Audit", f"Once a year a {name} may audit the books of the other side."]]
        for each, name in zip(
            forms.documents(), [*(f"Firm{c} Ltd" for c in "abcdefghijklmnopqrs"), "Lepic S.A."], strict=True
        )
    ]
    for index, document in enumerate(documents):
        forms.reword(document, "of Ireland", "of the US" if index else "of the U.S.")
    assert forms.build(documents)[1] == []


def test_taking_out_a_drafting_note_is_slight(forms):
    note = ["", "[Drafting note: the Customer must not sign before it has chosen one of the two options.]"]
    documents = forms.documents()
    assert found(forms.build([documents[0], *([*each, note] for each in documents[1:])])[1]) == [
        (1, "missing", "low")
    ]


def test_a_reworded_clause_is_one_change(forms):
    documents = forms.documents()
    documents[0][7] = [
        "Transfer",
        "Advance authorization by the other side is needed for a transfer of rights.",
    ]
    assert found(forms.build(documents)[1]) == [(1, "changed", "medium")]


@pytest.mark.parametrize(
    "line", ["HULL NO. 3617", "Exhibit 10.2", "Grade | A | B | 2019", "ACME TOOLS, INC."]
)
def test_headers_and_table_rows_are_no_clauses(forms, line):
    documents = forms.documents()
    assert forms.build([documents[0], *([*each, ["", line]] for each in documents[1:])])[1] == []
    assert forms.build([[*documents[0], ["", line]], *documents[1:]])[1] == []
