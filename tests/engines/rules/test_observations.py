import numpy as np
import polars as pl

from kinfold.core.records import Features
from kinfold.engines.rules.observations import independent_observations
from kinfold.engines.rules.terms import number_terms


def documents(descriptors):
    terms = pl.DataFrame({"term": descriptors}).with_row_index("row").explode("term")
    items = pl.DataFrame({"content_id": np.arange(len(descriptors))})
    terms = terms.with_columns(pl.col("term").cast(pl.String), kind=pl.lit("word"), weight=1.0)
    return Features("documents", items, pl.DataFrame(), terms.sample(fraction=1, shuffle=True, seed=0))


def test_many_copies_of_forms_that_share_wording_give_one_observation_a_form():
    rng = np.random.default_rng(0)
    forms = [rng.choice(500, 250, replace=False) for _ in range(40)]
    features = documents([forms[n % 40][rng.random(250) > 0.01].tolist() for n in range(12_000)])
    assert sorted(independent_observations(features, number_terms(features)) % 40) == list(range(40))
