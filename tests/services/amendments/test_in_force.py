from datetime import date

import pytest

from kinfold.services.ask import Facilitator
from kinfold.services.templates.queries.inputs import provisions_of
from tests.services.amendments.papers import CLAUSES, amendment, contract
from tests.storage.test_erasure import traces

CHANGED = (
    "SELECT term, value, status, original_value FROM key_terms "
    "WHERE name = 'master.txt' AND amended_by IS NOT NULL"
)
RENEWING = (
    "Term. This Agreement expires on March 1, 2090. It shall automatically renew for successive one-year "
    "periods unless either party gives notice at least 30 days before the end of the term."
)
NON_COMPETE = (
    "Non-Competition. During the Term and for two years thereafter, Customer shall not, directly or "
    "indirectly, engage in any business that competes with Supplier in the Territory."
)
EXPIRY, CAP, LAW = "2023-03-01", "100000 USD", "New York"


def changed(results):
    return {term: tuple(rest) for term, *rest in results.rows(CHANGED)}


def test_a_term_has_one_row_with_its_value_in_force_and_the_amending_passage(run):
    first = amendment(
        'Section 1 is replaced with: "This Agreement expires on March 1, 2030."',
        'In Section 2, "$100,000" is replaced with "$5,000,000".',
        'Section 3 is replaced with: "This Agreement is governed by the laws of the State of Texas."',
    )
    results = run(master=contract(), first=first)
    assert changed(results) == {
        "expiry_date": ("2030-03-01", "stated", EXPIRY),
        "liability_cap": ("5000000 USD", "stated", CAP),
        "governing_law": ("Texas", "stated", LAW),
    }
    passage = 'In Section 2, "$100,000" is replaced with "$5,000,000".'
    assert results.rows(
        "SELECT number, amended_by, amending_text, (SELECT text FROM clauses WHERE clause_id = k.clause_id) "
        "FROM key_terms k WHERE name = 'master.txt' AND term = 'liability_cap'"
    ) == [(5_000_000, "first.txt", passage, passage)]
    assert changed(run(master=contract())) == {}


CHANGES = {
    "Section 2 of the Agreement is hereby amended and restated in its entirety to read as follows:\n\n"
    "“2. Limitation of Liability. The total liability of Supplier shall not exceed $7,000.”": {
        "liability_cap": ("7000 USD", "stated", CAP)
    },
    "Section 2 is amended by deleting “$100,000” and inserting “$200,000”.": {
        "liability_cap": ("200000 USD", "stated", CAP)
    },
    "The cap on liability is increased from $100,000 to $300,000.": {
        "liability_cap": ("300000 USD", "stated", CAP)
    },
    "The term of the Agreement is hereby extended to June 30, 2026.": {
        "expiry_date": ("2026-06-30", "stated", EXPIRY)
    },
    "The term of the Agreement is extended by two years.": {"expiry_date": (None, "amended", EXPIRY)},
    "Section 2 is amended by doubling the sum in it.": {"liability_cap": (None, "amended", CAP)},
    "The first sentence of Section 3 is deleted.": {"governing_law": (None, "amended", LAW)},
    "In Section 2, “$90,000” is replaced with “$1”.": {"liability_cap": (None, "amended", CAP)},
    "Section 1 is replaced with: “This Agreement lasts as set out in Annex B.”": {
        "expiry_date": (None, "amended", EXPIRY)
    },
    "Section 3 is deleted in its entirety.": {"governing_law": (None, "not_found", LAW)},
    "Section 3 is deleted, but Section 1 continues. So does Section 2.": {
        "governing_law": (None, "not_found", LAW)
    },
    "Section 2(b.) is deleted.": {"liability_cap": (None, "amended", CAP)},
    "The section entitled “Governing Law” is amended to read: “This Agreement is governed by Ohio law.”": {
        "governing_law": ("Ohio", "stated", LAW)
    },
    "Sections 2 and 3 are amended to read as follows:\n\n“2. Liability. The total liability of Supplier "
    "shall not exceed $8.\n\n3. Law. This Agreement is governed by Utah law.”": {
        "liability_cap": ("8 USD", "stated", CAP),
        "governing_law": ("Utah", "stated", LAW),
    },
    'Section 1 is replaced with: "This Agreement expires on May 1, 2040." Section 3 is deleted.': {
        "expiry_date": ("2040-05-01", "stated", EXPIRY),
        "governing_law": (None, "not_found", LAW),
    },
    "Section 3 is amended by substituting the word “Utah” for the words “New York”.": {
        "governing_law": ("Utah", "stated", LAW)
    },
    "Section 2 is amended by deleting $100,000 and inserting in its place $400,000.": {
        "liability_cap": ("400000 USD", "stated", CAP)
    },
    "The parties agree to extend the term of the Agreement until May 9, 2027.": {
        "expiry_date": ("2027-05-09", "stated", EXPIRY)
    },
    "This Amendment is governed by the laws of the State of Ohio.": {},
    "Section 3 of the Security Agreement is deleted.": {},
    "Section 1 of Schedule A is deleted.": {},
    "The price of each unit is increased to $12.": {},
}


def test_each_kind_of_change_is_made_or_else_leaves_no_value(run):
    papers = {}
    for index, change in enumerate(CHANGES):
        buyer = f"Birch{chr(97 + index)} Retail LLC"
        papers |= {f"m{index}": contract(buyer=buyer), f"a{index}": amendment(change, buyer=buyer)}
    results = run(**papers)
    assert results.value("SELECT count(*) FROM amendments WHERE applied") == len(CHANGES)
    found = {
        change: {
            term: tuple(rest)
            for term, *rest in results.rows(CHANGED.replace("master", f"m{index}"))
            if term != "capped_party"
        }
        for index, change in enumerate(CHANGES)
    }
    assert found == CHANGES


@pytest.mark.parametrize(("which", "notice"), [("last", "90 days"), ("first", None)])
def test_a_sentence_is_replaced_only_if_it_is_the_one_that_the_new_words_fit(run, which, notice):
    renewal = RENEWING.partition("2090. ")[2].replace("30 days", "90 days")
    first = amendment(f"The {which} sentence of Section 1 is amended to read as follows: “{renewal}”")
    terms = changed(run(master=contract(RENEWING, *CLAUSES[1:]), first=first))
    assert terms["notice_period"][0] == notice
    assert ("expiry_date" in terms) == (notice is None)


@pytest.mark.parametrize("names", ["ab", "ba"])
def test_amendments_are_made_in_the_order_of_their_dates(run, names):
    first = amendment(
        "The term of the Agreement is extended by one year.",
        'In Section 2, "$100,000" is replaced with "$200".',
    )
    second = amendment(
        'Section 1 is replaced with: "This Agreement expires on May 1, 2031."',
        'In Section 2, "$200" is replaced with "$300".',
        day="April 4, 2024",
    )
    assert changed(run(master=contract(), **dict(zip(names, (first, second), strict=True)))) == {
        "expiry_date": ("2031-05-01", "stated", EXPIRY),
        "liability_cap": ("300 USD", "stated", CAP),
    }


def test_renewals_follow_the_change(run):
    calendar = (
        "SELECT term, date, status FROM key_terms WHERE name = 'master.txt' "
        "AND term IN ('next_renewal', 'notice_deadline') ORDER BY term"
    )
    master = contract(RENEWING, *CLAUSES[1:])
    results = run(master=master, first=amendment('In Section 1, "30 days" is replaced with "60 days".'))
    assert results.rows(calendar) == [
        ("next_renewal", date(2090, 3, 1), "derived"),
        ("notice_deadline", date(2089, 12, 31), "derived"),
    ]
    results = run(master=master, first=amendment("The term of the Agreement is extended by two years."))
    assert results.rows(calendar) == [("next_renewal", None, "amended"), ("notice_deadline", None, "amended")]


def test_provisions_are_struck_added_and_doubted(run):
    sql = (
        "SELECT DISTINCT amended_by, original_answer, citation FROM provisions "
        "WHERE name = 'master.txt' AND provision = 'non_compete'"
    )
    master = contract(*CLAUSES, NON_COMPETE)
    assert run(master=master).rows(sql) == [(None, None, "Section 4")]
    assert run(master=master, first=amendment("Section 4 is deleted.")).rows(sql) == []
    results = run(master=master, first=amendment("Section 4 is amended to cover Ohio only."))
    assert results.rows(sql.replace("citation", "doubtful")) == [("first.txt", "yes", True)]
    added = amendment(f'The following is added as Section 4: "4. {NON_COMPETE}"')
    assert run(master=contract(), first=added).rows(sql) == [
        ("first.txt", None, "Section 4, as amended by first.txt")
    ]


def test_a_restatement_and_its_own_amendment_replace_the_whole(run):
    restated = contract(
        "Term. This Agreement expires on March 1, 2027.",
        CLAUSES[1],
        "Prior Agreement. This Agreement supersedes the Supply Agreement dated March 1, 2020.",
        title="AMENDED AND RESTATED SUPPLY AGREEMENT",
        day="July 9, 2022",
    )
    first = amendment('In Section 2, "$100,000" is replaced with "$9".', cites=" dated July 9, 2022")
    assert changed(run(master=contract(), restated=restated, first=first)) == {
        "expiry_date": ("2027-03-01", "stated", EXPIRY),
        "liability_cap": ("9 USD", "stated", CAP),
        "governing_law": (None, "amended", LAW),
    }


def test_a_restatement_outside_its_predecessors_form_is_redlined_against_it(run):
    restated = contract(
        CLAUSES[1].replace("$100,000", "$900,000"),
        "Prior Agreement. This Agreement supersedes the Supply Agreement dated March 1, 2020.",
        "Packing. Supplier shall pack each tool in a wooden crate, and mark the crate with its weight.",
        "Returns. Customer may send back any blunt saw or chisel, and is then credited with its price.",
        title="AMENDED AND RESTATED SUPPLY AGREEMENT",
        day="July 9, 2022",
    )
    results = run("templates", master=contract(), restated=restated)
    assert results.rows("SELECT DISTINCT form_id FROM assignments") == [(None,)]
    name, against, reason = results.rows("SELECT name, against, reason FROM deviations LIMIT 1")[0]
    assert (name, against) == ("restated.txt", "master.txt")
    assert reason.startswith("Says “$900,000” for “$100,000”")


def test_a_doubtful_link_changes_nothing_until_it_is_confirmed_and_a_correction_comes_last(run, kinfold):
    first = amendment("Section 2 is amended by doubling the sum in it.", cites=" dated May 5, 2018")
    results = run("cluster", master=contract(), first=first)
    assert changed(results) == {}
    assert kinfold("edit", "link", "first.txt", "master.txt", "--later")[0] == 0
    assert changed(results)["liability_cap"] == (None, "amended", CAP)
    assert kinfold("edit", "key-term", "master.txt", "liability_cap", "$200,000", "--later")[0] == 0
    assert results.rows(
        "SELECT value, corrected FROM key_terms WHERE name = 'master.txt' AND term = 'liability_cap'"
    ) == [("200000 USD", True)]


def test_a_deleted_amendment_leaves_none_of_its_words_in_the_agreement(run, workspace):
    first = amendment(
        'Section 2 is replaced with: "The total liability shall not exceed the Zanzibarite fees."'
    )
    assert changed(run("graph", master=contract(), first=first))["liability_cap"][0] == "the Zanzibarite fees"
    assert "store.amended_terms" in traces(workspace)
    run("graph", master=contract())
    assert traces(workspace) == set()


def test_an_amendment_waits_for_its_effective_date_and_a_gap_is_named(run, monkeypatch):
    text = amendment("This Amendment is effective as of March 1, 2091.", "Section 3 is deleted.")
    results = run(master=contract(), second=f"Second {text}")
    assert changed(results) == {}
    assert results.rows("SELECT applied, reason LIKE '%nothing until 2091-03-01.' FROM amendments") == [
        (True, True)
    ]

    class Later(date):
        today = staticmethod(lambda: date(2091, 3, 1))

    for module in ("due", "steps.linking"):
        monkeypatch.setattr(f"kinfold.services.amendments.{module}.date", Later)
    results = run(master=contract(), second=f"Second {text}")
    assert changed(results) == {"governing_law": (None, "not_found", LAW)}
    assert results.rows("SELECT reason LIKE '%Amendment 1 is not linked%' FROM amendments") == [(True,)]


def test_a_question_counts_an_applied_amendment_as_part_of_its_contract(run, workspace):
    change = 'Section 3 is replaced with: "This Agreement is governed by the laws of the State of Texas."'
    run(master=contract(), first=amendment(change))
    answer = Facilitator(workspace).ask("Which contracts are under Texas law?", *workspace.datasets())
    assert [row[0] for row in answer.rows] == ["master.txt"]


def test_a_list_by_wording_has_the_amendment_that_its_sentence_counts(run, workspace):
    change = 'Section 3 is replaced with: "This Agreement is governed by the laws of the State of Texas."'
    run(master=contract(), first=amendment(change))
    answer = Facilitator(workspace).ask('Which contracts mention "State of Texas"?', *workspace.datasets())
    assert answer.text.startswith("There is 1 contract")
    assert [row[0] for row in answer.rows] == ["first.txt"]


def test_a_change_that_is_not_understood_puts_all_that_it_names_in_doubt(run, workspace):
    master = contract(*CLAUSES, f"Conduct.\n\n(a) Customer shall pay on time.\n\n(b) {NON_COMPETE}")
    change = "Section 4 is amended by deleting subsection (b) thereof and by amending Section 4(a) likewise."
    results = run(master=master, first=amendment(change))
    sql = "SELECT DISTINCT doubtful FROM provisions WHERE name = 'master.txt' AND provision = 'non_compete'"
    assert results.rows(sql) == [(True,)]
    item_id = results.value("SELECT item_id FROM items WHERE name = 'master.txt'")
    with workspace.results() as store:
        assert not provisions_of(store, [item_id], ["non_compete"])[item_id]["non_compete"].stands
