"""Tables of unusual shapes, through `kinfold run`, `kinfold predict` and the estimators."""

import os
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
import polars as pl

from benchmarks.harness import main, report, seconds, timed_process
from benchmarks.scale import mixed_table, run
from kinfold import engines
from kinfold.storage import Workspace

_FITS = {
    "MarketClustering": "MarketClustering().fit(rows)",
    "GeneticClustering": "GeneticClustering(6).fit(rows[:, :11].fill_null(50))",
    "DecisionGraphClassifier": "DecisionGraphClassifier().fit(rows.drop('outcome'), rows['outcome'])",
}


def wide(random: np.random.Generator) -> pl.DataFrame:
    """2,000 rows of 2,000 columns: a fifth are categories, and a tenth of the numbers tell five groups."""
    group = random.integers(0, 5, 2000)
    numbers = random.normal(size=(1600, 2000))
    numbers[:160] += random.normal(size=(160, 5))[:, group]
    columns = {f"level_{index}": values.round(2) for index, values in enumerate(numbers)}
    columns |= {f"site_{index}": random.choice(["north", "south", "east"], 2000) for index in range(400)}
    return _with_outcome(columns, 2 * (numbers[0] + numbers[900]), random)


def many_values(random: np.random.Generator) -> pl.DataFrame:
    """200,000 rows with three columns of 50,000 categories, some far more common than others."""
    codes = (50_000 * random.random((3, 200_000)) ** [[1], [2], [6]]).astype(int)
    columns = {
        name: np.char.add(name, own.astype(str))
        for name, own in zip(["street", "maker", "article"], codes, strict=True)
    }
    columns |= {name: random.lognormal(3, 1, 200_000).round(2) for name in ["weight", "price"]}
    return _with_outcome(columns, 3 * (codes[2] < 3) + np.log(columns["weight"]) - 4, random)


def few_rows(random: np.random.Generator) -> pl.DataFrame:
    """15 rows of 40 columns."""
    columns = {f"score_{index}": random.normal(size=15).round(2) for index in range(40)}
    return _with_outcome(columns, 9 * columns["score_0"], random)


def all_text(random: np.random.Generator) -> pl.DataFrame:
    """10,000 rows of three notes, each 20 words long and on one of eight topics."""
    words = np.array(["".join(letters) for letters in random.choice(list("aeioubdklmnrst"), (8000, 7))])
    topic = random.integers(0, 8, 10_000)
    drawn = (1000 * (topic[:, None] + random.random((3, 10_000, 20)) ** 3)).astype(int)
    columns = {f"note_{index}": np.array([*map(" ".join, words[own])]) for index, own in enumerate(drawn)}
    return _with_outcome(columns, 4.0 * (topic < 3) - 2, random)


def all_distinct(random: np.random.Generator) -> pl.DataFrame:
    """100,000 rows of codes, moments and long fractions, in which no value occurs twice."""
    rows, columns = 100_000, {}
    for index in range(4):
        columns[f"token_{index}"] = np.array([random.bytes(8).hex() for _ in range(rows)])
        columns[f"seen_{index}"] = (1_600_000_000_000 + 977_000 * random.permutation(rows)).astype("M8[ms]")
        columns[f"reading_{index}"] = random.normal(size=rows)
    return _with_outcome(columns, 2 * columns["reading_0"], random)


SHAPES = (wide, many_values, few_rows, all_text, all_distinct)


def _with_outcome(
    columns: dict[str, np.ndarray], odds: np.ndarray, random: np.random.Generator
) -> pl.DataFrame:
    return pl.DataFrame(columns | {"outcome": np.where(random.logistic(size=len(odds)) < odds, "yes", "no")})


def commands(_: Path) -> None:
    """`predict` is given the first 1,000 rows."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        mixed_table(1500).write_csv(folder / "warm.csv")
        run(Workspace(folder / "warm"), folder / "warm.csv", "--target", "outcome")
        for shape in SHAPES:
            name, table = shape.__name__, shape(np.random.default_rng(0))
            table.write_csv(folder / f"{name}.csv")
            table.head(1000).drop("outcome").write_csv(folder / "new.csv")
            workspace = Workspace(folder / name)
            report(f"{name}: run, s", run(workspace, folder / f"{name}.csv", "--target", "outcome")[0])
            predict = ["-m", "kinfold.cli", "predict", folder / "new.csv", "--workspace", workspace.root]
            report(f"{name}: predict, s", timed_process([sys.executable, *predict, "--format", "csv"])[0])


def estimators(_: Path) -> None:
    """Fits in a running process. `GeneticClustering` takes the numbers only."""
    for shape in SHAPES:
        table = shape(np.random.default_rng(0))
        rows, numbers = table.drop("outcome"), table.select(pl.selectors.float())
        fits: dict[str, Callable[[], object]] = {
            "MarketClustering": partial(engines.MarketClustering().fit, rows),
            "DecisionGraphClassifier": partial(engines.DecisionGraphClassifier().fit, rows, table["outcome"]),
        }
        if numbers.width:
            fits["GeneticClustering"] = partial(engines.GeneticClustering(5).fit, numbers)
        for name, fit in fits.items():
            report(f"{shape.__name__}: {name}, s", seconds(fit, 2))


def first_use(_: Path) -> None:
    """A new process on 1,000 rows: with nothing compiled yet, and then again."""
    with tempfile.TemporaryDirectory() as scratch:
        mixed_table(1000).write_csv(source := Path(scratch) / "table.csv")
        reading = f"import polars; rows = polars.read_csv({str(source)!r})"
        jobs: dict[str, list[object]] = {
            name: ["-c", f"{reading}; from kinfold.engines import {name}; {fit}"]
            for name, fit in _FITS.items()
        }
        command = ["-m", "kinfold.cli", "run", source, "--target", "outcome", "--workspace"]
        for name in [*jobs, "run"]:
            with patch.dict(os.environ, NUMBA_CACHE_DIR=str(Path(scratch) / name)):
                for state in ("cold", "warm"):
                    words = jobs.get(name, [*command, Path(scratch) / state])
                    report(f"{name}, {state}, s", timed_process([sys.executable, *words])[0])


if __name__ == "__main__":
    main({"commands": commands, "estimators": estimators, "first_use": first_use})
