"""Rules on inputs of unusual shapes, through the stage and through Python, and their first compilation.

It needs no data: `python -m benchmarks.rule_shapes .`
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.harness import main, report, seconds
from kinfold.engines import association_rules, electre_tri, frequent_itemsets
from kinfold.storage import Workspace
from kinfold.tasks.chain import RunOptions, open_run, stage_named

_FIRST_CALLS = {
    "frequent_itemsets": "frequent_itemsets([['a', 'b'], ['a', 'c'], ['a', 'b', 'c']], 0.5)",
    "association_rules": "association_rules([['a', 'b'], ['a', 'c'], ['a', 'b', 'c']], 0.5, 0.5)",
    "electre_tri": "electre_tri([[1, 2], [3, 4]], [[2, 3]])",
}


def table(rows: int, columns: int, values: int, classes: int = 2) -> pl.DataFrame:
    """Numbers and categories in turn, a tenth of them tied to one of five factors, and an `outcome`."""
    random = np.random.default_rng(0)
    factors, made = random.normal(size=(5, rows)), {}

    def category(numbers: np.ndarray, count: int) -> pl.Series:
        return "v" + pl.Series(numbers.argsort().argsort() * count // rows).cast(pl.String)

    for index in range(columns):
        numbers = random.normal(size=rows) + 2 * factors[index % 5] * (index % 20 < 2)
        made[f"column_{index}"] = category(numbers, values) if index % 2 else numbers.round(2)
    return pl.DataFrame(made).with_columns(outcome=category(factors[0] + factors[1], classes))


def baskets(count: int, length: int, items: int) -> list[list[str]]:
    """The popularity of the items falls off as in Zipf's law."""
    random, weights = np.random.default_rng(0), 1 / np.arange(10, items + 10)
    drawn = random.choice(items, (count, length), p=weights / weights.sum())
    return [[f"article number {item}" for item in set(basket)] for basket in drawn.tolist()]


TABLES: dict[str, Callable[[], pl.DataFrame]] = {
    "12 rows": partial(table, 12, 3, 2),
    "3,000 rows of 2,000 columns": partial(table, 3000, 2000, 4),
    "200 rows of 2,000 columns": partial(table, 200, 2000, 4),
    "200,000 rows, 5,000 values a column": partial(table, 200_000, 12, 5000),
    "50,000 rows, 100 classes": partial(table, 50_000, 20, 30, 100),
}
BASKETS: dict[str, Callable[[], list[list[str]]]] = {
    "5 baskets": partial(baskets, 5, 3, 5),
    "3,000 baskets of 1,000 draws": partial(baskets, 3000, 1000, 20_000),
    "300,000 baskets of 100,000 items": partial(baskets, 300_000, 8, 100_000),
}


def stage(_: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name, make in TABLES.items():
            make().write_csv(source := Path(scratch, "table.csv"))
            report(f"{name}, s", _stage_seconds(source, None))
            report(f"{name}, with a target, s", _stage_seconds(source, "outcome"))
        for name, make in BASKETS.items():
            lines = pl.DataFrame({"item": make()}).with_row_index("order").explode("item")
            lines.write_csv(source := Path(scratch, "baskets.csv"))
            report(f"{name}, s", _stage_seconds(source, None, basket="order", item="item"))


def _stage_seconds(source: Path, target: str | None, **ingest: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(folder)
        workspace.settings_file.update("sample", {"path": str(source), "target": target, "ingest": ingest})
        with open_run(workspace, "sample", RunOptions()) as run:
            return [run.perform(stage_named(name)) for name in ("ingest", "describe", "rules")][-1].seconds


def python(_: Path) -> None:
    """With the support left to the miner."""
    for name, make in BASKETS.items():
        lists = make()
        for miner in (frequent_itemsets, association_rules):
            found = miner(lists).height
            report(f"{name}, {miner.__name__}, {found:,} found, s", seconds(partial(miner, lists)))
    for rows, criteria, profiles in ((3, 2, 1), (10_000, 2000, 2), (100_000, 5, 100)):
        values = np.random.default_rng(0).random((rows, criteria))
        bounds = np.linspace(0, 1, profiles + 2)[1:-1, None].repeat(criteria, axis=1)
        took = seconds(partial(electre_tri, values, bounds, None, 0.01, 0.05, 0.5))
        report(f"electre_tri, {rows:,} rows, {criteria:,} criteria, {profiles} profiles, s", took)


def cold(_: Path) -> None:
    """A new process with its imports: once with nothing compiled, and once more."""
    for name, call in _FIRST_CALLS.items():
        with tempfile.TemporaryDirectory() as cache:
            words = [sys.executable, "-c", f"from kinfold.engines import {name}; {call}"]
            start = partial(subprocess.run, words, env=os.environ | {"NUMBA_CACHE_DIR": cache}, check=True)
            report(f"{name}, the first time, s", seconds(start, 1))
            report(f"{name}, later, s", seconds(start, 1))


if __name__ == "__main__":
    main({part.__name__: part for part in (stage, python, cold)})
