"""A finding says nothing false, and says it once."""

import polars as pl
import pytest

from kinfold.engines.templates.copies import Copy
from kinfold.engines.templates.pairs import pair_deviations, predecessors
from kinfold.engines.templates.peers import (
    PeerClauseType,
    PeerKeyTerm,
    PeerPassage,
    PeerProfile,
    PeerProvision,
    Peers,
)
from kinfold.engines.templates.word_encoding import WordEncoder
from kinfold.ontology.meaning import load_meaning


def changes(forms, old, new, declared=()):
    copies = [
        Copy.of(forms.clauses([["", text] for text in texts]), item_id)._replace(name=f"{item_id}.txt")
        for item_id, texts in enumerate((old, new), 1)
    ]
    baseline = predecessors(copies, {2: copies[0]}, declared, load_meaning())[2]
    return pair_deviations(baseline, copies[1], WordEncoder(load_meaning()))


@pytest.mark.parametrize(
    ("old", "new", "effect"),
    [
        ("two forty (240) days", "two hundred forty (240) days", ": its words and digits now agree."),
        ("4 days", "7 days", "by”."),
        ("4 days", "40 days", ": a far higher figure."),
        ("99.9% of a day", "99.5% of a day", "by”."),
        ("1/4 of a day", "1/20 of a day", "by”."),
    ],
)
def test_far_is_said_only_of_a_figure_that_is_far_off(forms, old, new, effect):
    text = "The mill shall not be late by {} with any load of flour."
    (found,) = changes(forms, [text.format(old)], [text.format(new)])
    assert found.reason.endswith(f"{effect} Compared with the earlier 1.txt.")


def test_only_a_declared_link_is_called_an_earlier_version(forms):
    old, new = ([f"The mill shall deliver within {days} days of an order."] for days in (4, 9))
    assert changes(forms, old, new, {2})[0].reason.endswith("its earlier version 1.txt.")


@pytest.mark.parametrize("header", ["Flour Order\n", "Flour Order, May 4, 2019 "])
def test_a_sentence_cut_by_a_page_header_loses_no_negation(forms, header):
    first = "The baker may end the order if the flour is damp or the sacks are torn on arrival."
    rest = "in this clause limits the right of the mill to be paid for flour that the baker has used."
    cut, whole = [f"{first} Nothing", *f"{header}{rest}".splitlines()], [f"{first} Nothing {rest}"]
    for old, new in ((cut, whole), (whole, cut)):
        assert [each.reason for each in changes(forms, old, new) if each.severity == "high"] == []
    assert "high" in [each.severity for each in changes(forms, cut, [f"{first} Something {rest}"])]


def test_instalments_that_follow_a_price_are_one_difference(forms):
    def texts(price, cap):
        return [
            f"The price of the oven is ${price:,}, which includes its carriage.",
            f"The baker shall pay ${price // 10:,} when the order is signed.",
            f"A further ${price // 5:,} falls due once the bricks have been laid.",
            f"The builder is never liable for more than ${cap:,} in all.",
        ]

    price, first, second, cap = changes(forms, texts(813_000, 50_000), texts(877_000, 100_000))
    assert "The same difference is in 2 more clauses." in price.reason
    assert max(first.stake, second.stake) < min(price.stake, cap.stake) / 5


def test_a_missing_clause_is_quoted_without_the_names_of_its_slots(forms):
    documents = [[*each, ["Deposit", f"The Customer shall lodge ${n + 3}00 with the bank as security."]]
                 for n, each in enumerate(forms.documents())]  # fmt: skip
    del documents[0][-1]
    (missing,) = forms.build(documents)[1]
    assert missing.redline[0].text == "The Customer shall lodge ____ with the bank as security."


def peers(*others):
    types = {"governing_law": PeerClauseType("governing law", None, True)}
    profiles = [PeerProfile(n, {"governing_law": 1}, 9, []) for n in range(10, 20)]
    return Peers([*profiles, *others], types, load_meaning(), (0.1, 0.8))


def test_a_press_release_lacks_no_clause():
    news = "Wexley Mills today announced a new bakery."
    texts = pl.DataFrame({"item_id": [1, 2, 2], "text": [news, news, "This Agreement binds the baker."]})
    lacking = {1: {"governing_law"}, 2: {"governing_law"}}
    assert peers().untraced(lacking, texts) == {1: set(), 2: {"governing_law"}}


@pytest.mark.parametrize(
    ("title", "count"),
    [("Exclusive Agency Agreement", 0), ("Non-Exclusive Agency Agreement", 1), ("Agency Agreement", 1)],
)
def test_a_burden_that_the_title_announces_is_no_finding(title, count):
    passage = PeerPassage(0.9, 2, "The mill appoints the baker as its exclusive agent.")
    provisions = {"exclusivity": PeerProvision(0.95, True, [passage])}
    own = PeerProfile(1, {}, 9, [PeerKeyTerm("title", title, None, None, 0)], provisions)
    assert len(peers(own).deviations(own)) == count


def titled(item_id, title, types=("governing_law",), length=60, **passages):
    provisions = {
        n: PeerProvision(0.95, True, [PeerPassage(0.9, 2, t) for t in ts]) for n, ts in passages.items()
    }
    terms = [PeerKeyTerm("title", title, None, None, 0)]
    return PeerProfile(item_id, dict.fromkeys(types, 1), length, terms, provisions)


def among_supply_agreements(own):
    types = {"governing_law": PeerClauseType("governing law", None, True)}
    others = [titled(n, "Flour Supply Agreement" if n % 2 else "Supply Contract") for n in range(10, 16)]
    group = Peers([own, *others], types, load_meaning(), (0.1, 0.8))
    return group.deviations(own, group.lacking(own))


@pytest.mark.parametrize(
    ("title", "length", "severity"),
    [("Yeast Supply Agreement", 50, "high"), ("Oven Lease", 50, "medium"), ("Supply Agreement", 8, "low")],
)
def test_only_a_full_contract_of_its_peers_kind_is_gravely_faulted(title, length, severity):
    (found,) = among_supply_agreements(titled(1, title, (), length))
    assert found.severity == severity
    assert found.reason.endswith("“supply agreement”.") == ("Supply" in title)


def test_a_burden_is_quoted_by_the_passage_that_imposes_it():
    duty = "The baker shall purchase at least 900 sacks each year."
    others = [
        "“Target” shall mean that the baker will buy a minimum of 900 sacks.",
        "The baker shall pay for insurance of at least $1,000,000.",
        "The mill shall deliver at least once a week.",
    ]
    (found,) = among_supply_agreements(titled(1, "Supply Agreement", minimum_commitment=[*others, duty]))
    assert (found.text, found.issue) == (duty, "Minimum commitment")
    assert among_supply_agreements(titled(1, "Supply Agreement", minimum_commitment=others[:2])) == []


def test_one_passage_is_one_finding():
    ban = ["The baker shall not purchase from any other mill, nor sell products that compete with the flour."]
    assert len(among_supply_agreements(titled(1, "Supply Agreement", non_compete=ban, exclusivity=ban))) == 1


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("The baker shall have an annual salary of {} for his work.", "$20,000", "$90,000"),
        ("The baker shall be granted {} shares of the mill.", "2,000", "9,000"),
        ("Each loan shall be in a multiple of {} and no other sum.", "$20,000", "$90,000"),
        ("The mill shall take notices at {} rue des Moulins in Paris.", "12", "59"),
        ("The mill shall take orders until 10:{} on each working day.", "15", "50"),
    ],
)
def test_a_particular_ranks_below_a_term(forms, text, old, new):
    term = "The mill shall never owe the baker more than {} in all."
    before, after = [term.format("$30,000"), text.format(old)], [term.format("$70,000"), text.format(new)]
    first, *others = changes(forms, before, after)
    assert "“$70,000” for “$30,000” after “The mill shall never owe the baker more than”" in first.reason
    assert all(each.stake < first.stake / 2 for each in others)


def test_a_negation_that_moves_reverses_nothing(forms):
    old = "Neither the mill nor any of its agents is in default under a lease of the land or the ovens."
    (found,) = changes(forms, [old], ["The mill is not in default under a lease of the land or the ovens."])
    assert "reverses" not in found.reason
    choice = "The baker may choose whether {}the flour is sifted at the mill."
    assert "high" not in [d.severity for d in changes(forms, [choice.format("or not ")], [choice.format("")])]


def test_a_borrowers_next_facility_follows_its_last_whoever_lends():
    def facility(item_id, *parties):
        terms = [("agreement_date", f"202{item_id}-01-01"), *(("party", party) for party in parties)]
        return Copy(item_id, [], [], [], [], terms)

    copies = [
        facility(1, "Wexley Mills Ltd", "Harbour Bank"),
        facility(2, "Oakden Ovens Ltd", "Harbour Bank"),
        facility(3, "Wexley Mills Ltd", "Upland Bank"),
    ]
    found = predecessors(copies, {}, (), load_meaning())
    assert {item: baseline.copy.item_id for item, baseline in found.items()} == {3: 1}


def test_no_reason_has_the_name_of_a_slot(forms):
    deposit = "The Customer shall lodge {} with the bank as security for the goods."
    documents = [
        [*each, ["Deposit", deposit.format(f"${n + 30}0")]] for n, each in enumerate(forms.documents())
    ]
    documents[0][-1][1] = deposit.format("$90,000")
    documents[1][-1][1] = "The Customer shall act as security for the goods."
    reasons = sorted(each.reason for each in forms.build(documents)[1])
    assert len(reasons) == 2
    assert "Says “$90,000” after “The Customer shall lodge”: far above the usual" in reasons[0]
    assert "[" not in "".join(reasons)
