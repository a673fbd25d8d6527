import random
from collections import Counter

import numpy as np
import polars as pl
import pytest

from kinfold.engines.search import ranking
from kinfold.engines.search.index import PassageIndex
from kinfold.engines.search.query import read_query
from kinfold.engines.search.ranking import rank
from kinfold.engines.search.terms import Thesaurus, phrase, tokenise
from kinfold.services.search.thesaurus import plain_thesaurus

WORDS = [
    "in",
    "no",
    "Event",
    "events",
    "the",
    "Café",
    "cafe\u0301",
    "1,000.50",
    "x_y",
    "ﬁne",
    "$",
    "it's",
    "契約",
]


def ranked(texts, words, most=10, **options):
    index = PassageIndex.in_memory(texts, plain_thesaurus())
    return rank(index, read_query(words, index), most, **options).numbers.tolist()


@pytest.mark.parametrize("seed", range(5))
def test_the_postings_agree_with_plain_counting(seed):
    chance = random.Random(seed)
    texts = [
        chance.choice([" ", "-", ",\n"]).join(chance.choices(WORDS, k=chance.randrange(7))) for _ in range(60)
    ]
    texts += texts[:10]
    thesaurus = Thesaurus("the in")
    thesaurus.relate(
        ["no event"], [" ".join(chance.choices(WORDS[:5], k=size)) for size in (2, 2, 3, 3, 4)], 1
    )
    wanted = Counter()
    for number, stems in enumerate(map(phrase, texts)):
        runs = (stems[at : at + size] for size in range(1, 5) for at in range(len(stems) - size + 1))
        for run in runs:
            if run in thesaurus.phrases or (len(run) == 1 and run[0] not in thesaurus.stop_words):
                wanted[" ".join(run), number] += 1
    index = PassageIndex.in_memory(texts, thesaurus)
    postings = index.postings(index.statistics.terms.to_list())
    assert {(term, at): n for term, own in postings.items() for at, n in zip(*own, strict=True)} == wanted


def test_no_texts_and_texts_without_words_find_nothing():
    assert ranked([], "refund") == ranked(["", "..."], "refund") == ranked(["A refund."], "the") == []
    assert tokenise(pl.Series(["", "a b", ""])).row.tolist() == [1, 1]


def test_jargon_finds_how_contracts_put_it():
    texts = [
        "Liability for taxes is the Buyer's.",
        "Total liability shall not exceed the fees.",
        "Caps and hats.",
    ]
    assert ranked(texts, "liability ceiling")[0] == 1


def test_without_rules_out_jargon_but_is_otherwise_wording():
    caps = [
        "Except for fraud, liability shall not exceed fees.",
        "Liability shall not exceed all fees paid by then.",
    ]
    assert (ranked(caps, "cap with carveouts")[0], ranked(caps, "cap without a carveout")[0]) == (0, 1)
    ends = ["We may terminate in May.", "We may terminate without notice."]
    assert ranked(ends, "terminate without notice")[0] == 1
    assert ranked(ends, "terminate, but not notice")[0] == 0


def test_a_quoted_phrase_must_be_there_even_if_its_words_are_common(monkeypatch):
    texts = [f"Goods {number} sold as agreed. It is so." for number in range(400)] + ["It comes AS-IS."]
    assert ranked(texts, '"as is"') == ranked(texts, "goods “as is”") == [400]
    assert ranked(texts, '"sold goods"') == []
    monkeypatch.setattr(ranking, "MOST_EXAMINED", 200)
    index = PassageIndex.in_memory(texts, plain_thesaurus())
    assert rank(index, read_query('goods "as is"', index), 5).is_cut_short


def test_says_how_much_of_the_query_it_found():
    index = PassageIndex.in_memory(
        ["Refunds are paid within ten days.", "Liability ends."], plain_thesaurus()
    )
    assert rank(index, read_query("When is my refund paid?", index), 5).coverage.tolist() == [1]
    query = read_query("refund for zebras", index)
    assert query.absent == ["zebras"] and 0 < rank(index, query, 5).coverage[0] < 0.5
    query = read_query("liabilty", index)
    assert query.absent == ["liabilty"] and rank(index, query, 5).numbers.tolist() == [1]


def test_the_best_passages_teach_the_words_that_the_query_lacks():
    others = [f"Filler number {number}." for number in range(20)]
    texts = [f"Escrow release: the agent holds source code, version {number}." for number in range(5)]
    texts += ["Escrow of purchase monies by lawyers.", "Escrow of source code by agents."]
    assert ranked([*texts, *others], "escrow release")[5:] == [6, 5]


def test_an_encoder_reorders_only_the_best_hundred():
    texts = ["rent " + "x " * number for number in range(130)]
    seen = []

    def longer_is_nearer(given):
        seen.append(len(given))
        angles = np.array([0, *(1 - len(text) / 400 for text in given[1:])])
        return np.c_[np.cos(angles), np.sin(angles)]

    plain, encoded = ranked(texts, "rent", 130), ranked(texts, "rent", 130, encoder=longer_is_nearer)
    assert seen == [101] and plain[100:] == encoded[100:] and plain[:100] != encoded[:100]
