import duckdb
import numpy as np
import pytest

from kinfold.ontology.files import shipped
from kinfold.services.describe.actions.new_items import features_of_new
from kinfold.services.provisions.steps.weights import WEIGHTS, shipped_models

SAYINGS = [
    ("non_compete", "yes", "The Provider shall not market any service that competes with the Services."),
    ("non_compete", "no", "Nothing herein precludes the Provider from serving competitors of the Client."),
    ("non_compete", "no", "Non-Competition. Neither party is barred from competing with the other."),
    ("non_compete", "no", "Each party remains free to compete."),
    ("exclusivity", "yes", "The Client appoints the Provider as its exclusive supplier of meals in Wales."),
    ("exclusivity", "yes", "The Provider grants the Client an exclusive licence to sell the Recipes."),
    ("exclusivity", None, "The Provider grants the Client a non-exclusive licence to use the Recipes."),
    ("exclusivity", None, "The courts of Wales have exclusive jurisdiction."),
    ("exclusivity", "no", "This Agreement does not confer any exclusivity on the Provider."),
    ("assignment_restriction", "yes", "Neither party may assign this Agreement without written consent."),
    ("assignment_restriction", "yes", "No assignment of this Agreement shall be made without consent."),
    ("assignment_restriction", "no", "The Client may assign this Agreement without the Provider's consent."),
    (
        "most_favored_nation",
        "yes",
        "The Provider shall not give any other customer a lower price than the Client.",
    ),
    ("uncapped_liability", "yes", "The Provider's liability for spoiled food is unlimited."),
    ("cap_on_liability", "no", "The Provider's liability for spoiled food is unlimited."),
    ("audit_rights", "yes", "The Client may audit the books and records of the Provider on notice."),
    ("audit_rights", "no", "The Client is not entitled to audit the Provider."),
    ("first_refusal", "no", "The Client has no right of first refusal."),
    (
        "termination_for_convenience",
        "yes",
        "The Client may terminate this Agreement at any time on 90 days notice.",
    ),
    (
        "termination_for_convenience",
        None,
        "The Client may terminate this Agreement if the Provider is in breach.",
    ),
]
SECRET = (
    "Confidentiality. The Client may disclose Confidential Information only to employees who need to know it."
)
RESTRAINTS = (
    "Restrictions. During the Term the Provider shall not:\n\n(a) park in the yard;\n\n"
    "(b) solicit or hire any employee of the Client; or\n\n(c) smoke indoors."
)


def test_a_provision_is_what_a_sentence_says_and_not_its_topic(write, run):
    for index, (_, _, text) in enumerate(SAYINGS):
        write(index, text)
    found = {row[:2]: row[2] for row in run().rows("SELECT name, provision, answer FROM provisions")}
    said = [(name, found.get((f"{index}.txt", name)), text) for index, (name, _, text) in enumerate(SAYINGS)]
    assert said == SAYINGS


def test_a_denial_with_an_exception_or_beside_a_yes_is_no_answer_of_no(write, run):
    write("partly", "The Client may assign this Agreement without consent only to an affiliate.")
    write("both", "The Provider may not assign this Agreement without consent.", SAYINGS[11][2])
    results = run()
    assert results.rows("FROM provisions WHERE answer = 'no'") == []
    assert results.rows("SELECT citation FROM provisions WHERE name = 'both.txt'") == [("Section 1",)]


def test_an_item_is_read_and_quoted_with_its_lead_in(write, run):
    write("a", "Fees. The Client shall pay £5 – “promptly”.", RESTRAINTS)
    [(citation, text, words, number)] = run().rows(
        "SELECT citation, provisions.text, words, number FROM provisions JOIN clauses USING (clause_id) "
        "WHERE provision = 'no_solicit_of_employees'"
    )
    assert (citation, number) == ("Section 2(b)", "(b)")
    assert text == "During the Term the Provider shall not: solicit or hire any employee of the Client; or"
    assert {"employee", "hire"} <= set(words)
    assert not {"the", "of"} & set(words)


def test_provisions_give_clause_types_and_descriptor_terms(write, run):
    write("bound", SAYINGS[0][2])
    write("free", SAYINGS[2][2])
    results = run()
    assert results.rows("SELECT name FROM clauses WHERE clause_type = 'non_compete'") == [("bound.txt",)]
    terms = (
        "SELECT name, term FROM descriptors WHERE kind = 'provision' AND term LIKE 'non-compete%' ORDER BY 1"
    )
    assert results.rows(terms) == [("bound.txt", "non-compete"), ("free.txt", "non-compete: no")]


def test_nda_questions_are_asked_of_ndas_and_of_confidentiality_clauses(write, run):
    survives, others = "These obligations survive termination of this Agreement.", [SAYINGS[7][2]] * 6
    write("nda", survives, *others, title="NON-DISCLOSURE AGREEMENT")
    write("services", survives, SECRET, *others)
    found = run().rows(
        "SELECT name, provision FROM provisions WHERE answer = 'yes' AND provision LIKE 'nda%'"
    )
    assert {("nda.txt", "nda_survival"), ("services.txt", "nda_employees_allowed")} <= set(found)
    assert ("services.txt", "nda_survival") not in found


@pytest.mark.parametrize(
    ("ontology", "found"),
    [("contracts", ["insurance", "non_compete"]), ("motor-insurance", ["non_compete"]), ("general", [])],
)
def test_each_ontology_finds_its_own_provisions(write, run, ontology, found):
    write("a", SAYINGS[0][2], "The Supplier shall maintain liability insurance of at least $1,000,000.")
    assert run(ontology).rows("SELECT DISTINCT provision FROM provisions ORDER BY 1") == [*zip(found)]


def test_candidates_are_the_best_twenty_and_hold_the_provisions(write, run):
    write("a", *(f"The Client may audit the records of depot {number}." for number in range(30)))
    results = run()
    assert results.value("SELECT count(*) FROM provision_candidates WHERE provision = 'audit_rights'") == 20
    assert results.value("SELECT min(probability) FROM provision_candidates") >= 0.01
    assert results.value("SELECT count(*) FROM provisions") == results.value(
        "SELECT count(*) FROM provision_candidates WHERE stands"
    )


def test_a_documents_answers_depend_on_no_other_and_leave_with_it(write, run, folder, workspace):
    rows = "SELECT * EXCLUDE (item_id, clause_id) FROM provision_candidates WHERE name = 'a.txt' ORDER BY ALL"
    write("a", SAYINGS[0][2], RESTRAINTS)
    alone = run().rows(rows)
    write("0", SAYINGS[4][2])
    write("b", SAYINGS[9][2], SECRET)
    assert run(force=["describe"]).rows(rows) == alone
    with workspace.results() as store:
        new = features_of_new(workspace, store, folder / "a.txt").terms.filter(kind="provision")["term"]
    assert {"non-compete", "no soliciting of employees"} <= set(new)
    (folder / "a.txt").unlink()
    run()
    with duckdb.connect(workspace.state_path, read_only=True) as state:
        for table in ("sentences", "provision_candidates"):
            assert not state.sql(f"FROM store.{table} ANTI JOIN store.wordings USING (wording_id)").fetchall()


def test_a_document_with_no_sentence_has_no_provision(folder, run):
    (folder / "a.txt").write_text("SUPPLY AGREEMENT\n")
    (folder / "b.txt").write_text("1. ...\n\n2. ???\n\n3. 12345\n")
    assert run().rows("FROM provisions") == []


def test_the_weights_are_plain_credited_data_for_each_shipped_provision():
    asked = {name: asked_of for asked_of, model in shipped_models().items() for name in model.provisions}
    assert asked == {name: entry.asked_of for name, entry in shipped("contracts").provisions.items()}
    assert len(asked) == 54
    assert sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 10_000_000
    for file in WEIGHTS.iterdir():
        with np.load(file, allow_pickle=False) as arrays:
            assert "CC BY 4.0" in str(arrays["credit"])


def test_rules_relate_provisions_but_not_two_on_one_topic(write, run):
    renews = (
        "This Agreement renews automatically for successive one year terms unless either party gives "
        "notice of non-renewal 60 days before the end of the term."
    )
    audits = "The Client may audit the books and records of the Provider on notice."
    chance = np.random.default_rng(0)
    for index in range(60):
        filler = [" ".join("".join(chance.choice(list("abdegilmnoprstu"), 6)) for _ in range(90)) + "."]
        write(index, *filler, *([renews, audits] if index < 24 else [renews] if index < 27 else []))
    rules = run(until="rules").rows("SELECT antecedent || consequent, standing FROM rules")
    sound = [" ".join(sides) for sides, standing in rules if standing == "sound"]
    assert sound
    assert all("provision: audit rights" in each and "clause" not in each for each in sound)


def test_an_exception_needs_a_restriction(write, run):
    leave = (
        "Competition. Nothing in this Agreement shall prevent or restrict the Provider from owning less than "
        "five percent (5%) of the outstanding stock of a publicly traded competitor of the Client."
    )
    ban = (
        "Non-Competition. During the Term the Provider shall not, directly or indirectly, engage in any "
        "business that competes with the Client in the Territory."
    )
    write("free", leave)
    write("bound", ban, leave)
    found = run().rows("SELECT name FROM provisions WHERE provision = 'competitive_restriction_exception'")
    assert found == [("bound.txt",)]
