"""Generated tables with known rules, for the rules benchmark and tests."""

import numpy as np
import polars as pl

from kinfold.core.hashing import content_id
from kinfold.core.records import Features

Rule = tuple[frozenset[str], str]


def noise_table(rows: int, columns: int, rng: np.random.Generator) -> dict[str, np.ndarray]:
    """Independent categories of 2 to 6 values, and two numbers."""
    table = {f"c{index}": rng.choice(list("abcdef")[: rng.integers(2, 7)], rows) for index in range(columns)}
    return table | {"x": rng.normal(size=rows).round(2), "y": rng.integers(0, 100, rows)}


def planted_table(seed: int, rows: int = 4000, count: int = 6) -> tuple[pl.DataFrame, list[Rule]]:
    """Noise in which `count` rules of one to three conditions hold 80% to 95% of the time.

    Each rule has columns of its own, except that every third shares the previous one's consequent column.
    """
    rng = np.random.default_rng(seed)
    table, rules = noise_table(rows, 8, rng), []
    for index in range(count):
        names = [f"if{index}_{place}" for place in range(rng.integers(1, 4))]
        most = {1: 8, 2: 5, 3: 3}[len(names)]
        table |= {
            name: rng.choice(list("abcdefgh")[: rng.integers(most - 1, most + 1)], rows) for name in names
        }
        outcome, value = (f"then{index - 1}", "b") if index % 3 == 2 else (f"then{index}", "a")
        table.setdefault(outcome, rng.choice(list("abcde")[: rng.integers(3, 6)], rows))
        applies = np.all([table[name] == "a" for name in names], axis=0)
        table[outcome][applies & (rng.random(rows) < rng.uniform(0.8, 0.95))] = value
        rules.append((frozenset(f"{name} = a" for name in names), f"{outcome} = {value}"))
    return pl.DataFrame(table), rules


def table_features(table: pl.DataFrame, target: str | None = None, group: str | None = None) -> Features:
    """What the rules stage would be given for a table that is already typed."""
    ids = pl.int_range(1, table.height + 1, eager=True)
    return Features(
        kind="table",
        items=pl.DataFrame(
            {
                "item_id": ids,
                "name": ids.cast(pl.String),
                "content_id": pl.Series([content_id(repr(row)) for row in table.rows()]),
            }
        ),
        columns=pl.DataFrame([column for column in table if column.name not in (target, group)]),
        terms=pl.DataFrame(schema={"row": pl.UInt32, "kind": pl.String, "term": pl.String}),
        target=table[target] if target else None,
        groups=table[group] if group else None,
    )
