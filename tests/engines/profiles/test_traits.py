import numpy as np
import polars as pl
import pytest

from kinfold.engines.profiles.conditions import candidates
from kinfold.engines.profiles.sample import ItemTable
from kinfold.engines.profiles.traits import find_traits, measured

NO_TERMS = pl.DataFrame(schema={"row": pl.UInt32, "kind": pl.String, "term": pl.String, "weight": pl.Float32})


def test_only_traits_that_differ_are_listed_with_figures_that_show_it():
    random, inside = np.random.default_rng(0), np.arange(1800) % 3 == 0
    columns = pl.DataFrame(
        {
            "weight": random.normal(100, 10, 1800) + 50 * inside,
            "value": random.normal(2000, 500, 1800),
            "colour": random.choice(["red", "green", "blue"], 1800),
            "stops": 1 + (random.random(1800) < np.where(inside, 0.4, 0.04)) * random.integers(1, 3, 1800),
        }
    )
    table = ItemTable.of(1800, columns.get_columns(), NO_TERMS)
    (traits,) = find_traits(table, candidates(table, inside.astype(int)), inside[None], np.ones(1800))
    assert [(trait.trait, trait.measure) for trait in traits] == [
        ("high weight", "median"),
        ("high stops", "mean"),
    ]
    assert (traits[1].inside, traits[1].overall) == pytest.approx(
        (columns["stops"].filter(inside).mean(), columns["stops"].mean())
    )


def test_the_ordinary_majority_is_not_called_low_and_its_figures_are_those_of_all_items():
    random = np.random.default_rng(0)
    level, inside = np.append(random.normal(101, 12, 740), random.normal(140, 30, 260)), np.arange(1000) < 740
    table = ItemTable.of(1000, [pl.Series("TT4", level)], NO_TERMS)
    rows = np.arange(0, 1000, 3)
    sample, members = table.take(rows), np.array([inside, ~inside])
    traits = find_traits(sample, candidates(sample, inside[rows].astype(int)), members[:, rows], np.ones(334))
    (most,), (rest,) = measured(traits, table, map(np.flatnonzero, members))
    assert (most.trait, rest.trait) == ("typical TT4", "high TT4")
    assert (most.inside, most.overall) == (np.median(level[inside]), np.median(level))
