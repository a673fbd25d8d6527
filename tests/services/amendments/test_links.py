import pytest

from tests.ontology.reading import terms
from tests.services.amendments.papers import CLAUSES, amendment, contract

LINKS = "SELECT name[:-5], amends[:-5], kind, applied FROM amendments ORDER BY ALL"


def test_an_amendment_is_linked_by_date_parties_and_title(run):
    results = run(
        master=contract(),
        other_buyer=contract(buyer="Cedar Stores Ltd"),
        other_title=contract("Pledge. Customer pledges its stock.", title="SECURITY AGREEMENT"),
        first=amendment(),
        orphan=amendment(buyer="Dogwood Farms LLC"),
    )
    assert results.rows(LINKS) == [("first", "master", "amendment", True)]


def test_a_link_is_doubtful_if_the_date_differs_or_several_fit(run):
    assert run(master=contract(), first=amendment(cites=" dated May 5, 2018")).rows(LINKS) == [
        ("first", "master", "amendment", False)
    ]
    results = run(master=contract(), twin=contract("Price. Customer shall pay $5."), first=amendment())
    assert results.rows(LINKS) == [
        ("first", "master", "amendment", False),
        ("first", "twin", "amendment", False),
    ]


def test_an_original_that_arrives_later_is_linked_and_so_is_its_copy(run):
    assert run(first=amendment()).rows(LINKS) == []
    results = run(first=amendment(), master=contract(), copy=contract())
    assert results.rows(LINKS) == [
        ("first", "copy", "amendment", True),
        ("first", "master", "amendment", True),
    ]


def test_restatements_and_versions_follow_their_predecessor(run):
    restates = "Prior Agreement. This Agreement supersedes the Supply Agreement dated June 1, 2021."
    results = run(
        one=contract(),
        two=contract(*CLAUSES, "Audit. Customer may audit Supplier.", day="June 1, 2021"),
        three=contract(restates, title="AMENDED AND RESTATED SUPPLY AGREEMENT", day="July 9, 2022"),
        order=contract(title="PURCHASE ORDER AGREEMENT"),
        next_order=contract(title="PURCHASE ORDER AGREEMENT", day="June 1, 2021"),
    )
    assert results.rows(LINKS) == [("three", "two", "restatement", True), ("two", "one", "version", True)]


@pytest.mark.parametrize(
    ("opening", "title", "day"),
    [
        (
            'AMENDMENT NO. 2 TO CREDIT AGREEMENT Amendment No. 2, dated August 10, 1999 (the "Amendment"), '
            "to Credit Agreement dated August 19, 1998 by and between Alder Inc. and Birch LLC.",
            "AMENDMENT NO. 2 TO CREDIT AGREEMENT",
            "1999-08-10",
        ),
        (
            "This First Amendment to the Lease dated May 1, 2005 is made on June 2, 2008.",
            "First Amendment to the Lease",
            "2008-06-02",
        ),
        (
            "This Addendum changes that certain Supply Agreement dated March 1, 2020.",
            "Addendum",
            None,
        ),
    ],
)
def test_an_amendment_has_its_own_title_and_date(opening, title, day):
    found = terms(preamble=opening)
    assert (found["title"][0], found["agreement_date"][0]) == (title, day)


def test_a_person_corrects_a_link(run, kinfold):
    papers = {"master": contract(), "first": amendment(cites=" dated May 5, 2018")}
    results = run("cluster", **papers)
    code, output, _ = kinfold("edit", "link", "first.txt", "master.txt", "--later")
    assert code == 0
    assert "Linked first.txt to master.txt as its amendment." in output
    assert results.rows("SELECT applied, corrected FROM amendments") == [(True, True)]
    for words, error in ((("master.txt", "first.txt"), "Remove that link"), (("first.txt",) * 2, "itself")):
        code, _, errors = kinfold("edit", "link", *words, "--later")
        assert code == 2
        assert error in " ".join(errors.split())
    assert run("cluster", renamed=papers["master"], first=papers["first"]).rows(LINKS) == [
        ("first", "renamed", "amendment", True)
    ]
    assert kinfold("edit", "link", "first.txt", "", "--later")[0] == 0
    assert results.rows(LINKS) == []
