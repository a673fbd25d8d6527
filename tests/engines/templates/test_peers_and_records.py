from datetime import date, timedelta

import numpy as np
import polars as pl

from kinfold.engines.templates.peers import (
    PeerClauseType,
    PeerKeyTerm,
    PeerPassage,
    PeerProfile,
    PeerProvision,
    Peers,
)
from kinfold.engines.templates.record_profiles import basket_columns, profile_records
from kinfold.engines.templates.typical import most_typical, with_party_slots
from kinfold.ontology.meaning import load_meaning

TYPES = {
    "cap": PeerClauseType("limitation of liability", None, True),
    "term": PeerClauseType("term", None, True),
    "renewal": PeerClauseType("renewal", "term", True),
    "exclusivity": PeerClauseType("exclusivity", None, True),
    "notices": PeerClauseType("notices", None, False),
}


def profile(item_id, types=("term", "cap", "notices"), law="Ohio", months=None):
    months = months or 12 + item_id
    terms = [
        PeerKeyTerm("governing_law", law, None, None, 5),
        PeerKeyTerm("term", f"{months} months", months, "month", 1),
    ]
    return PeerProfile(item_id, {kind: position for position, kind in enumerate(types)}, 10, terms)


def test_findings_cite_the_peers():
    odd = profile(0, ["renewal", "exclusivity"], "Peru", 600)
    peers = Peers([odd, *map(profile, range(1, 21))], TYPES, load_meaning(), (0.1, 0.8))
    assert [
        (each.kind, each.severity, each.reason) for each in peers.deviations(odd, peers.lacking(odd))
    ] == [
        ("missing", "high", "Has no clause on limitation of liability; 20 of 20 peers have one."),
        ("added", "medium", "Has a clause on renewal; none of 20 peers has one."),
        ("added", "medium", "Has a clause on exclusivity; none of 20 peers has one."),
        ("changed", "medium", "Its governing law is Peru; 20 of 20 peers that state one have Ohio."),
        (
            "changed",
            "medium",
            "Its term is 600 months; 20 of 20 peers that state one have 13 months to 32 months.",
        ),
    ]
    assert peers.deviations(profile(3)) == []
    assert [clause.clause_type for clause in peers.usual_types()] == ["term", "cap", "notices"]


def test_an_absence_is_said_only_where_nothing_points_to_the_clause():
    types = {"limitation_of_liability": TYPES["cap"]}
    peers = Peers([profile(n, types) for n in range(1, 21)], types, load_meaning(), (0.1, 0.8))
    bare = profile(0, [])
    likely = bare._replace(provisions={"cap_on_liability": PeerProvision(0.4, False)})
    assert (peers.lacking(bare), peers.lacking(likely)) == (set(types), set())
    texts = pl.DataFrame({"item_id": [1, 2], "text": ["Lunch is free.", "Nobody pays for INDIRECT LOSS."]})
    assert peers.untraced({1: set(types), 2: set(types)}, texts) == {1: set(types), 2: set()}


def test_a_rare_burden_is_reported_with_a_passage_that_bears_it_out():
    def found(*texts, holders=0):
        passages = [PeerPassage(0.9, 4, text) for text in texts]
        bound = {"non_compete": PeerProvision(0.95, True, passages)}
        profiles = [profile(n)._replace(provisions=bound if n <= holders else {}) for n in range(11)]
        deviations = Peers(profiles, TYPES, load_meaning(), (0.1, 0.8)).deviations(profiles[0])
        return [(each.severity, each.reason, each.text) for each in deviations]

    bid, ban = "No bank need make a Competitive Bid.", "The Agent shall not compete with the Principal."
    assert found(bid, ban) == [("high", "Restricts a party from competing; none of 10 peers does.", ban)]
    assert found(bid) == found(ban, holders=6) == []


def test_three_peers_set_no_norm():
    odd = profile(0, [])
    assert Peers([odd, *map(profile, (1, 2, 3))], TYPES, load_meaning(), (0.1, 0.8)).deviations(odd) == []


def test_the_typical_wording_is_what_the_others_say():
    texts = [
        "Lunch is served at noon.",
        "Notices shall be written.",
        "Notices shall be posted.",
        "All notices get written.",
    ]
    assert most_typical([(text, item_id) for item_id, text in enumerate(texts)]) == (texts[1], 1)


def test_outlying_records_name_their_fields():
    random = np.random.default_rng(0)
    weight = np.r_[random.uniform(9, 11, 50), random.uniform(90, 110, 50)]
    weight[7] = 100
    days = [date(2026, 1, 1) + timedelta(row % 20) for row in range(99)]
    columns = pl.DataFrame(
        {
            "row": weight,
            "^value$": ["van"] * 50 + ["truck"] * 49 + ["van"],
            "day": [date(1999, 1, 1), *days],
            "x": [None, float("inf")] * 50,
            "paid": [True, False, None, True] * 25,
        }
    )
    typical, outlying = profile_records(columns, pl.Series([1] * 50 + [2] * 50))
    assert outlying.select("row", "field").rows() == [(0, "day"), (7, "row"), (99, "^value$")]
    assert outlying["reason"][2] == "^value$ is van, where 49 of 50 in its cluster have truck"
    assert typical.filter(field="^value$").select("value", "share").rows() == [("van", 1.0), ("truck", 0.98)]
    assert 95 < float(typical.filter(field="row")["value"][1]) < 105
    assert typical.filter(cluster_id=2)["row"][0] in range(50, 99)


def test_a_record_alone_in_its_cluster_is_held_against_the_table():
    _, outlying = profile_records(pl.DataFrame({"kg": [*range(30), 5000]}), pl.Series([1] * 30 + [2]))
    assert outlying["reason"].to_list() == ["kg is 5000, where most of the table has 3 to 27"]


def test_baskets_become_a_size_and_flags():
    terms = pl.DataFrame(
        {"row": [0, 0, 1, 2], "term": ["tea", "jam", "tea", "tea"]}, {"row": pl.UInt32, "term": pl.String}
    )
    assert basket_columns(terms, pl.Series([1, 1, 1, 1])).to_dict(as_series=False) == {
        "number of items": [2, 1, 1, 0],
        "has tea": [True, True, True, False],
    }


def test_an_amendment_need_not_repeat_the_usual_clauses():
    peers = Peers(list(map(profile, range(1, 21))), TYPES, load_meaning(), (0.1, 0.8))
    for title, missing in [("SECOND AMENDMENT TO LEASE", 0), ("Amended and Restated Lease", 2)]:
        assert (
            len(peers.lacking(PeerProfile(0, {}, 3, [PeerKeyTerm("title", title, None, None, 0)]))) == missing
        )


def test_one_wordy_document_does_not_set_the_typical_wording():
    own = [(f"Orla Bank settles every ledger balance {when}.", 1) for when in ("daily", "weekly", "yearly")]
    others = [("The buyer pays each invoice.", 2), ("The client pays each invoice promptly.", 3)]
    assert most_typical(own + others) == others[0]


def test_typical_wording_hides_the_short_names_of_parties():
    text = "Wexley shall give General Tools notice. General terms bind WEXLEY MEDIA, INC. too."
    assert with_party_slots(text, ["General Tools Ltd", "Wexley Media, Inc."], {"general"}) == (
        "[Party 1] shall give [Party 2] notice. General terms bind [Party 1] too.",
        ["Party 1", "Party 2"],
    )


def test_a_wide_table_has_no_more_outlying_records_than_a_narrow_one():
    random = np.random.default_rng(0)
    numbers, flags = random.normal(size=(150, 2000)), random.random((150, 500)) < 0.02
    numbers[7, 11] = 30
    table = pl.DataFrame(
        [*pl.DataFrame(numbers), *(pl.Series(f"flag {n}", each) for n, each in enumerate(flags.T))]
    )
    outlying = profile_records(table, pl.Series(np.arange(150) % 5)).outlying
    assert outlying.select("row", "field").rows() == [(7, "column_11")]
