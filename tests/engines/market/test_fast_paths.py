from collections import Counter

import numpy as np
import polars as pl
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.metrics import adjusted_rand_score

from kinfold.core.hashing import content_id
from kinfold.engines.market import relevance
from kinfold.engines.market.agglomeration import NeighbourGraph, merge_cheapest
from kinfold.engines.market.fitting import priority_sample
from kinfold.engines.market.levels import agreement
from kinfold.engines.market.neighbours import NeighbourIndex, link
from kinfold.engines.market.records import TERM_IDS, term_block


@pytest.mark.parametrize("count", [1, 3, 31, 33, 500])
@pytest.mark.parametrize("values", [3, 200])
def test_the_nearest_are_those_of_a_full_sort_even_with_ties(count, values):
    random = np.random.default_rng(count)
    points, others = (random.integers(values, size=(size, 4)).astype(np.float32) for size in (count, 300))
    distances = ((others[:, None] - points) ** 2).sum(axis=2)
    for wanted in (1, 5, 11, count):
        found, apart = NeighbourIndex(points).nearest(others, wanted)
        assert (found == np.argsort(distances, axis=1, kind="stable")[:, :wanted]).all()
        assert (apart == np.sort(distances, axis=1)[:, :wanted]).all()


def test_both_ends_of_a_link_agree():
    links = link(np.random.default_rng(0).normal(size=(300, 30)).astype(np.float32), np.arange(1.0, 301))
    between = links.between(np.arange(300))
    assert between.sum() > 0
    assert (between == between.T).all()


@pytest.mark.parametrize("seed", range(3))
def test_without_links_the_cheapest_merges_are_wards(seed):
    points = np.random.default_rng(seed).normal(size=(200, 3)).astype(np.float32)
    labels, _ = merge_cheapest(NeighbourGraph(points, np.ones(200), link(points, np.ones(200)), 0.0, 0.0), 7)
    assert adjusted_rand_score(labels, fcluster(linkage(points, "ward"), 7, "maxclust")) == 1


def test_agreement_is_the_adjusted_rand_index():
    random = np.random.default_rng(0)
    one = random.integers(5, size=20_000)
    other = np.where(random.random(len(one)) < 0.3, random.integers(8, size=len(one)), one)
    assert agreement(one, other, np.ones(len(one))) == pytest.approx(
        adjusted_rand_score(one, other), abs=1e-3
    )


def test_exemplars_stand_for_all_records_and_include_the_heavy():
    random = np.random.default_rng(0)
    hashes = np.concatenate([random.integers(1, 1 << 62, 30_000), np.zeros(10_000, dtype=int)]).astype(
        np.uint64
    )
    rows, mass = priority_sample(hashes, np.ones(len(hashes)), 1000, 0)
    assert len(set(hashes[rows])) == 1000
    assert mass[hashes[rows] == 0] == [10_000]
    assert mass.sum() == pytest.approx(40_000, rel=0.1)


@pytest.mark.parametrize("coded", [False, True])
def test_a_block_of_terms_sums_each_records_lines(coded):
    random = np.random.default_rng(0)
    rows, terms, weights = (
        random.integers(0, 30, 400),
        random.choice(list("abcdefg"), 400),
        random.random(400),
    )
    column = pl.Series(terms, dtype=pl.Enum([*"gfedcba", "unused"]) if coded else pl.String)
    block, plain = term_block(rows, column, weights, 31), Counter()
    for row, term, weight in zip(rows, terms, weights, strict=True):
        plain[row, content_id(term) % TERM_IDS] += weight
    cells = block.tocoo()
    assert dict(zip(zip(cells.row, cells.col, strict=True), cells.data, strict=True)) == pytest.approx(plain)
    assert block.has_canonical_format


def test_columns_tell_as_much_in_blocks_as_at_once(monkeypatch):
    random = np.random.default_rng(0)
    cells = (random.integers(0, 3, (300, 1)) + (random.random((300, 23)) < np.linspace(0, 1, 23))) % 4
    at_once = relevance._explained(cells, np.ones(300))
    monkeypatch.setattr(relevance, "COLUMNS_AT_ONCE", 5)
    assert relevance._explained(cells, np.ones(300)) == pytest.approx(at_once, rel=1e-4)
    assert relevance._explained(cells[:, ::-1], np.ones(300))[::-1] == pytest.approx(at_once, rel=1e-4)
