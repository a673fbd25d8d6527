import numpy as np
import pandas as pd
import polars as pl
import pytest
from mlxtend.preprocessing import TransactionEncoder

from benchmarks.planted_rules import planted_table, table_features
from kinfold.core.errors import InputError
from kinfold.core.settings.rules import RulesSettings
from kinfold.engines import association_rules, frequent_itemsets
from kinfold.engines.bitsets import pack_rows
from kinfold.engines.rules import miner
from kinfold.engines.rules.discovery import discover_rules
from kinfold.engines.rules.mlxtend_miners import ALGORITHMS, estimate_search

NAMES = np.array(["^.*$", "gin", "a name too long to be stored inline", "lime", "tonic", "é", "ice"])
BASKETS = [NAMES[row].tolist() for row in np.random.default_rng(0).random((90, 7)) < 0.5] + [[]]


def remove_the_built_in_miner(monkeypatch):
    monkeypatch.delattr(miner, "grow_dense")
    monkeypatch.delattr(miner, "grow_sparse")


def as_set(frame):
    return {tuple(frozenset(x) if isinstance(x, list) else x for x in row) for row in frame.rows()}


@pytest.mark.parametrize("support", [0.1, None, 0.99])
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_mlxtend_alone_finds_the_same_itemsets_and_rules(algorithm, support, monkeypatch):
    itemsets, rules = frequent_itemsets(BASKETS, support), association_rules(BASKETS, support, 0.4)
    assert support == 0.99 or rules.height > 20
    remove_the_built_in_miner(monkeypatch)
    assert as_set(frequent_itemsets(BASKETS, support, algorithm=algorithm)) == as_set(itemsets)
    assert as_set(association_rules(BASKETS, support, 0.4, algorithm=algorithm)) == as_set(rules)


@pytest.mark.parametrize(("support", "target"), [(0.02, None), (None, None), (None, "then0")])
def test_mlxtend_alone_gives_the_stage_the_same_rules(support, target, monkeypatch):
    features = table_features(planted_table(6, rows=600, count=2)[0].drop("c0", "c1", "c2", "c3"), target)
    settings = {"max_conditions": 2, "min_support": support}
    expected = discover_rules(features, RulesSettings(**settings)).rules
    assert (expected["standing"] == "sound").any()
    remove_the_built_in_miner(monkeypatch)
    assert discover_rules(features, RulesSettings(**settings, algorithm="fpgrowth")).rules.equals(expected)


@pytest.mark.parametrize("seed", range(4))
def test_the_estimate_is_near_the_number_of_frequent_itemsets(seed):
    rng = np.random.default_rng(seed)
    held = rng.random((300, 40)) < np.sort(rng.random(40)) * 0.9
    frequent = held[:, held.sum(0) >= 30]
    actual = frequent_itemsets([np.flatnonzero(row) for row in held], 0.1).height
    estimate, _ = estimate_search(pack_rows(frequent.T), 30, 32, np.arange(frequent.shape[1]))
    assert actual > 10_000
    assert estimate == pytest.approx(actual, rel=0.25)


def one_hot_frames():
    encoder = TransactionEncoder().fit(BASKETS)
    dense = pd.DataFrame(encoder.transform(BASKETS), columns=encoder.columns_)
    matrix = encoder.transform(BASKETS, sparse=True)
    return {
        "pandas": dense,
        "pandas 0 and 1": dense.astype(int).set_axis(range(200, 200 + len(dense))),
        "pandas with gaps": dense.astype("boolean").where(dense),
        "sparse": pd.DataFrame.sparse.from_spmatrix(matrix, columns=encoder.columns_),
        "sparse floats": pd.DataFrame.sparse.from_spmatrix(matrix.astype(float), columns=encoder.columns_),
        "sparse, filled with True": dense.astype(pd.SparseDtype(bool, True)),
        "polars": pl.from_pandas(dense),
        "polars 0 and 1": pl.from_pandas(dense.astype("uint8")),
        "polars with gaps": pl.from_pandas(dense.astype("boolean").where(dense)),
    }


@pytest.mark.parametrize("kind", one_hot_frames())
def test_a_one_hot_frame_gives_what_its_baskets_give(kind):
    frame = one_hot_frames()[kind]
    assert as_set(frequent_itemsets(frame, 0.1)) == as_set(frequent_itemsets(BASKETS, 0.1))
    rules = association_rules(frame, 0.1, 0.4, algorithm="apriori")
    assert as_set(rules) == as_set(association_rules(BASKETS, 0.1, 0.4))


def test_numbers_as_column_names_stay_numbers():
    frame = pd.DataFrame([[True, False], [True, True]], columns=[7, 3])
    assert frequent_itemsets(frame, 0.9).rows() == [([7], 2, 1.0)]


@pytest.mark.parametrize("frame", [pd.DataFrame(), pl.DataFrame(), pl.DataFrame(schema={"gin": pl.Boolean})])
def test_an_empty_frame_has_no_itemsets(frame):
    assert frequent_itemsets(frame, 0.5).is_empty()


@pytest.mark.parametrize("library", [pd, pl])
@pytest.mark.parametrize("cells", [[0, 2], ["yes", "no"], [["gin"], ["tonic"]]])
def test_a_frame_that_is_not_one_hot_is_refused_by_its_column(library, cells):
    with pytest.raises(InputError, match="Column 'bought'"):
        frequent_itemsets(library.DataFrame({"gin": [True, False], "bought": cells}), 0.5)
