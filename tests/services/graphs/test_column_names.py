"""Polars reads some names as patterns, also in the methods of a Series."""

from datetime import date, timedelta
from decimal import Decimal

import numpy as np
import polars as pl
import pytest

from kinfold.engines import DecisionGraphClassifier, GeneticClustering, MarketClustering
from kinfold.tasks.chain import run_chain

NAMES = {"plain": "c{}", "pattern": "^{}x.*$"}


def patients(pattern):
    """Each column tells a part of the outcome."""
    rng = np.random.default_rng(0)
    signs = rng.random((6, 400)) < 0.3
    columns = [
        np.where(signs[0], "Éa", rng.choice(list("bcdef"), 400)),
        np.where(signs[1], "yes", "no"),
        signs[2],
        (5 * signs[3] + rng.random(400)).round(2),
        9 * signs[4] + rng.integers(0, 5, 400),
        [date(2024, 1, 1) + timedelta(200 * int(sign) + row % 30) for row, sign in enumerate(signs[5])],
    ]
    rows = pl.DataFrame(
        {pattern.format(n): pl.Series(cells).scatter(n, None) for n, cells in enumerate(columns)}
    )
    return rows, np.where(signs.sum(0) >= 3, "ill", "well")


@pytest.mark.parametrize("kind", [DecisionGraphClassifier, GeneticClustering, MarketClustering])
def test_an_estimator_ignores_what_columns_are_called(kind):
    found = []
    for pattern in NAMES.values():
        rows, labels = patients(pattern)
        rows = pl.DataFrame([*rows, pl.Series(pattern.format(6), [Decimal(1), Decimal(2)] * 200)])
        model = kind(random_state=0).fit(rows, labels)
        found.append(model.predict(rows) if hasattr(model, "graph_") else model.labels_)
    assert found[0].tolist() == found[1].tolist()


@pytest.mark.parametrize(
    "roles", [{}, {"target": 0}, {"target": 3}, {"target": 5}, {"target": 6, "group": 7}]
)
@pytest.mark.slow
def test_a_run_and_its_predictions_ignore_them_too(roles, workspace, kinfold, tmp_path):
    found = []
    for name, pattern in NAMES.items():
        (rows, labels), path = patients(pattern), tmp_path / f"{name}.csv"
        more = [pl.Series(pattern.format(6), labels), pl.Series(pattern.format(7), np.arange(400) % 100)]
        pl.DataFrame([*rows, *more]).write_csv(path)
        settings = {role: pattern.format(column) for role, column in roles.items()}
        workspace.settings_file.update(name, {"path": str(path), "graph.effort": 0.1, **settings})
        run_chain(workspace, name)
        code, output, _ = kinfold("predict", path, "--dataset", name, "--format", "csv")
        assert code == 0
        found.append(pl.read_csv(output.encode())["probability"].to_list())
    assert found[0] == found[1]
