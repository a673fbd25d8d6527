import re
from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd
import polars as pl
import pytest
from mlxtend import frequent_patterns
from mlxtend.preprocessing import TransactionEncoder
from scipy.stats import binomtest, fisher_exact, hypergeom

from kinfold.core.errors import InputError
from kinfold.engines import association_rules, frequent_itemsets
from kinfold.engines.bitsets import pack_rows
from kinfold.engines.rules.baskets import BitBaskets
from kinfold.engines.rules.class_rules import class_rules
from kinfold.engines.rules.fisher import fisher_test
from kinfold.engines.rules.miner import Budget, mine


def random_baskets(seed):
    rng = np.random.default_rng(seed)
    rows, items = rng.choice([1, 7, 64, 65, 300]), rng.integers(2, 13)
    held = rng.random((rows, items)) < rng.random(items) ** rng.choice([0.5, 2])
    held[:, 0] |= held[:, 1]
    held[0, 0] = True
    baskets = [[f"item {item}" for item in rng.permutation(np.flatnonzero(row))] for row in held]
    return [basket + basket[:2] for basket in baskets], float(rng.choice([0.013, 0.107, 0.41]))


def oracle(baskets, support):
    encoder = TransactionEncoder().fit(baskets)
    table = pd.DataFrame(encoder.transform(baskets), columns=encoder.columns_)
    return frequent_patterns.apriori(table, support, use_colnames=True)


def expected_counts(baskets, support):
    found = oracle(baskets, support)
    return {items: round(share * len(baskets)) for share, items in found.itertuples(index=False)}


def counts(frame):
    found = {frozenset(items): count for items, count in frame.select("items", "count").rows()}
    assert len(found) == frame.height
    return found


@pytest.mark.parametrize("seed", range(40))
def test_itemsets_equal_mlxtends(seed):
    baskets, support = random_baskets(seed)
    expected = expected_counts(baskets, support)
    for algorithm in ("auto", "dense", "sparse"):
        assert counts(frequent_itemsets(baskets, support, algorithm=algorithm)) == expected
        for longest in (1, 2, 3):
            short = frequent_itemsets(baskets[::-1] * 2, support, algorithm=algorithm, max_length=longest)
            assert counts(short) == {items: 2 * n for items, n in expected.items() if len(items) <= longest}


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("longest", [None, 2])
def test_closed_and_maximal_itemsets_follow_their_definitions(seed, longest):
    baskets, support = random_baskets(seed)
    every = expected_counts(baskets, support)
    singles = {item for items in every for item in items}
    short = {items: n for items, n in every.items() if len(items) <= (longest or 99)}
    above = {items: [every.get(items | {item}, 0) for item in singles - items] for items in short}
    closed = frequent_itemsets(baskets, support, kind="closed", max_length=longest)
    maximal = frequent_itemsets(baskets, support, kind="maximal", max_length=longest)
    assert counts(closed) == {items: n for items, n in short.items() if n not in above[items]}
    assert counts(maximal) == {items: n for items, n in short.items() if not any(above[items])}


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("widest", [1, 3])
def test_rules_are_every_confident_split(seed, widest):
    baskets, support = random_baskets(seed)
    every = expected_counts(baskets, support)
    expected = {
        (items - set(right), frozenset(right), count)
        for items, count in every.items()
        for size in range(1, min(widest + 1, len(items)))
        for right in combinations(items, size)
        if len(items) <= 5 and 10 * count >= 7 * every[items - set(right)]
    }
    rules = association_rules(baskets, support, 0.7, max_consequent=widest, max_length=5)
    assert rules.height == len(expected)
    assert {(frozenset(left), frozenset(right), n) for left, right, n, *_ in rules.rows()} == expected


def test_measures_equal_mlxtends_and_scipys():
    baskets = [list(np.flatnonzero(row)) for row in np.random.default_rng(1).random((120, 4)) < 0.5]
    theirs = frequent_patterns.association_rules(oracle(baskets, 0.05), len(baskets), min_threshold=0)
    theirs = {(row["antecedents"], row["consequents"]): row for _, row in theirs.iterrows()}
    rules = association_rules(baskets, 0.05, 0, measures="all")
    assert rules.height > 20
    for rule in rules.iter_rows(named=True):
        other = theirs[frozenset(rule["antecedent"]), frozenset(rule["consequent"])]
        for name in ("support", "confidence", "lift", "leverage", "conviction", "jaccard", "kulczynski"):
            assert rule[name] == pytest.approx(other[name])
        assert rule["zhang"] == pytest.approx(other["zhangs_metric"])
        left, right = (np.array([set(rule[side]) <= set(b) for b in baskets]) for side in rules.columns[:2])
        test = fisher_exact(pd.crosstab(left, right), alternative="greater")
        assert (rule["odds_ratio"], rule["fisher"]) == pytest.approx((test.statistic, test.pvalue))
        assert rule["phi"] == pytest.approx(np.corrcoef(left, right)[0, 1])
        interval = binomtest(rule["count"], int(left.sum())).proportion_ci(method="wilson")
        assert (rule["confidence_low"], rule["confidence_high"]) == pytest.approx(tuple(interval))


@pytest.mark.parametrize("rows", [1, 9, 400, 50_000])
def test_fishers_test_equals_scipys(rows):
    rng = np.random.default_rng(rows)
    first, second = rng.integers(0, rows + 1, (2, 200))
    near = first * second / rows + rng.normal(size=200) * rows**0.5
    both = np.clip(near.round(), np.maximum(first + second - rows, 0), np.minimum(first, second))
    expected = hypergeom.sf(both - 1, rows, first, second)
    assert fisher_test(both, first, second, rows) == pytest.approx(expected, rel=1e-6, abs=1e-290)


def test_a_support_exactly_on_the_threshold_counts():
    for count in range(1, 101):
        assert frequent_itemsets([["a"]] * count + [[]] * (100 - count), count * 0.01).height == 1


def test_a_rule_that_always_holds_has_infinite_conviction_and_no_measure_is_nan():
    rules = association_rules([["a", "b", "c"], ["b", "c"], ["c"]], 0.3, 1, measures="all")
    assert rules["conviction"].is_infinite().all()
    assert not rules.select(pl.col(pl.Float64).is_nan().any()).to_numpy().any()


@pytest.mark.parametrize(
    ("first", "second", "dtype"),
    [
        (3, 0, pl.UInt8),
        (-5, 2**60, pl.Int64),
        ("é", "a long name, not stored inline", pl.String),
        ("a", "b", pl.Categorical),
        (1.5, 2.5, pl.Float64),
    ],
)
def test_any_list_series_is_read(first, second, dtype):
    lists = pl.Series([[second], [first, None, second], None, [], [first]], dtype=pl.List(dtype))
    expected = {frozenset([first]): 2, frozenset([second]): 1, frozenset([first, second]): 1}
    assert counts(frequent_itemsets(pl.concat([lists[1:3], lists[3:]]), 0.25)) == expected
    assert counts(frequent_itemsets(lists[3:], 0.25)) == {frozenset([first]): 1}


@pytest.mark.parametrize(("distinct", "width"), [(50, 12), (50, 13), (9000, 5), (70_000, 5)])
def test_texts_of_any_length_and_number_are_told_apart(distinct, width):
    names = [str(number).zfill(width) for number in range(distinct)]
    found = frequent_itemsets([[name] for name in names + names[::7] + ["", ""]], 1.5 / distinct / 1.2)
    assert sorted(found["items"].explode()) == ["", *names[::7]]
    assert set(found["count"]) == {2}


@pytest.mark.parametrize("baskets", [[], [[]], [[], []], [["a"], ["b"]]])
def test_nothing_frequent_gives_empty_frames(baskets):
    assert frequent_itemsets(baskets, 0.9).shape == (0, 3)
    assert association_rules(baskets, 0.9, 0.5).shape == (0, 8)
    assert association_rules(baskets).is_empty()


@pytest.mark.parametrize(
    ("baskets", "support"), [(["milk"], 0.5), ([["a", 1]], 0.5), ([["a"]], 0), ([["a"]], 5), ([1], 0.5)]
)
def test_bad_input_is_refused(baskets, support):
    with pytest.raises(InputError):
        frequent_itemsets(baskets, support)


@pytest.mark.parametrize("algorithm", ["auto", "apriori"])
@pytest.mark.parametrize("find", [frequent_itemsets, association_rules])
def test_a_support_that_would_exhaust_memory_is_refused_with_one_that_works(find, algorithm):
    find = partial(find, algorithm=algorithm)
    baskets = [list(np.flatnonzero(row)) for row in np.random.default_rng(0).random((200, 50)) < 0.7]
    with pytest.raises(InputError, match="which works") as refusal:
        find(baskets, 0.01, memory_gb=0.005)
    offered = float(re.findall(r"Use ([\d.]+),", str(refusal.value))[0])
    assert find(baskets, offered, memory_gb=0.005).height > 50
    assert 0 < find(baskets, memory_gb=0.005).estimated_size() < 5e6


def test_items_that_are_in_every_basket_cannot_exhaust_memory():
    with pytest.raises(InputError, match="max_length"):
        frequent_itemsets([list(range(60))] * 3, 1, memory_gb=0.01)
    assert frequent_itemsets([list(range(19))] * 3).height == 2**19 - 1


@pytest.mark.parametrize("algorithm", ["dense", "sparse", "fpgrowth"])
def test_items_of_one_family_are_never_joined(algorithm):
    held = np.random.default_rng(2).random((8, 130)) < 0.5
    baskets, family = BitBaskets(pack_rows(held), 130), np.arange(8) // 2
    tree = mine(baskets, 1, Budget(10_000), family=family, max_length=3, algorithm=algorithm)
    nodes, codes = tree.of_length(3)
    assert len(nodes) == 32
    assert tree.nodes.support[nodes].tolist() == held[codes].all(axis=1).sum(axis=1).tolist()


def test_class_rules_find_the_conjunction_behind_a_class():
    held = np.random.default_rng(3).random((10, 500)) < 0.5
    positive = held[2] & held[7]
    rules = class_rules(pack_rows(held), pack_rows(np.stack([positive, ~positive, held[0] & ~held[0]])))
    assert rules[0] == ((2, 7), 0, positive.sum(), positive.sum())


@pytest.mark.parametrize("seed", range(6))
def test_taking_some_baskets_equals_packing_them_anew(seed):
    rng = np.random.default_rng(seed)
    held = rng.random((9, rows := rng.choice([1, 64, 65, 700]))) < rng.random((9, 1)) ** 2 * 1.3
    taken = np.flatnonzero(rng.random(rows) < rng.random())
    assert np.array_equal(BitBaskets(pack_rows(held), rows).take(taken).bits, pack_rows(held[:, taken]))


def test_short_baskets_of_very_many_items_are_counted_as_on_bitsets():
    rng = np.random.default_rng(0)
    baskets = rng.integers(0, 4000, (3000, 3)).tolist()
    baskets += baskets[:400]
    sparse, dense = (frequent_itemsets(baskets, 2 / 3400, algorithm=way) for way in ("sparse", "dense"))
    assert counts(sparse) == counts(dense)
    assert sparse.filter(pl.col("items").list.len() == 3).height >= 390


def test_the_default_support_finds_its_way_among_items_that_nearly_all_baskets_have():
    held = np.random.default_rng(0).random((1000, 60)) < 0.985
    assert frequent_itemsets([np.flatnonzero(row) for row in held]).height > 10_000
