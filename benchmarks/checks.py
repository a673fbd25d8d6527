"""How many planted breaks the checks hold and name, and how many ordinary weeks they hold.

`design` has the tables that the checks were designed on, and `check` those that were kept back.
A week is the next tenth of the rows, by date where there is one and else shuffled. Every version is written
as a CSV file and read by Kinfold's own reader; the later stages are not run.
"""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

import polars as pl

from benchmarks.harness import main, report
from kinfold.core.errors import InputError
from kinfold.core.settings import DatasetSettings
from kinfold.services.checks.completeness import cut_off, records_gone
from kinfold.services.checks.findings import Finding
from kinfold.services.checks.tables import compare_tables
from kinfold.services.intake.steps.records import Records, read_records
from kinfold.sources.connectors import open_source
from kinfold.sources.tables.records import Column

DESIGN = [
    "pool/design/*/*.csv",
    "clustering/*.csv",
    "classification/*.csv",
    "logistics/truck_orders/order_large.csv",
]
CHECK = ["pool/check/*/*.csv", "logistics/churn_telco.csv", "series/*/test.csv", "messy/nebraska_1033.xlsx"]
FACTORS = (10, 88, 100, 1000, 0.1, 0.01, 0.001)
NAMED_AS = {"retyped": {"retyped", "emptied"}}
"""A few words among many numbers are read as empty cells, so that is how they may be reported."""


def read(text: str) -> Records:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "feed.csv")).write_text(text, encoding="utf-8")
        return read_records(open_source(path), DatasetSettings(path=str(path)))


def findings(accepted: Records, text: str) -> list[Finding]:
    """What the ingest stage asks, without its store."""
    try:
        new = read(text)
    except InputError:
        return []
    return [
        *records_gone(accepted.height, new.height),
        *cut_off(new, accepted.columns, accepted.endings),
        *compare_tables(accepted.columns, new.columns),
    ]


def in_order(path: Path, seed: int) -> pl.DataFrame:
    """The table's cells as text."""
    columns = read_records(open_source(path), DatasetSettings(path=str(path))).columns
    rows = pl.DataFrame({column.name: column.values for column in columns})
    rows = rows.sample(fraction=1, shuffle=True, seed=seed)
    dates = [column.name for column in columns if column.type == "date"]
    return (rows.sort(dates[0], maintain_order=True) if dates else rows).cast(pl.String)


def cell_breaks(column: Column, random: Random) -> dict[str, pl.Expr]:
    cell, breaks = pl.col(column.name), {"emptied": pl.lit(None, pl.String)}
    if column.type == "number":
        breaks["retyped"] = cell.str.replace_many(list("0123456789"), list("ghjkmpqrwx"))
        breaks["rescaled"] = (
            (cell.cast(pl.Float64) * random.choice(FACTORS)).round_sig_figs(9).cast(pl.String)
        )
    if column.type in ("category", "flag"):
        codes = {
            value: f"K{n}"
            for n, value in enumerate(column.values.cast(pl.String).drop_nulls().unique().sort())
        }
        breaks["recoded"] = cell.replace(codes)
    return breaks


def planted(
    rows: pl.DataFrame, accepted: Records, random: Random
) -> Iterator[tuple[str, str, str | None, str]]:
    """Each break's kind, extent, column and file. It touches the whole table, or only the new week."""
    text, used = rows.write_csv(), [column for column in accepted.columns if column.role == "feature"]
    cut = random.randrange(len(text) // 30, len(text))
    while "\n" in text[cut - 1 : cut + 1]:
        cut -= 1
    yield "cut_off", "whole", None, text[:cut]
    yield "items_gone", "whole", None, rows.head(int(accepted.height * random.uniform(0.1, 0.45))).write_csv()
    yield "column_gone", "whole", (gone := random.choice(used).name), rows.drop(gone).write_csv()
    for kind in ("retyped", "rescaled", "emptied", "recoded"):
        able = [column for column in used if kind in cell_breaks(column, random)]
        for extent, first in (("whole", 0), ("week", accepted.height)) if able else ():
            column = random.choice(able)
            broken = pl.when(pl.int_range(pl.len()) >= first).then(cell_breaks(column, random)[kind])
            changed = rows.with_columns(broken.otherwise(column.name).alias(column.name))
            if not _same_values(changed[column.name], rows[column.name]):
                yield kind, extent, column.name, changed.write_csv()


def _same_values(one: pl.Series, other: pl.Series) -> bool:
    """Zeros stay what they are in any unit, and then nothing was broken."""
    numbers = [cells.cast(pl.Float64, strict=False) for cells in (one, other)]
    return one.equals(other) or (numbers[0].count() == one.count() > 0 and numbers[0].equals(numbers[1]))


def score(patterns: list[str]) -> Callable[[Path], None]:
    def part(data: Path) -> None:
        paths = sorted(path for pattern in patterns for path in (data / "tables").glob(pattern))
        tried, right, weeks = Counter(), Counter(), Counter()
        for seed, path in enumerate(paths):
            rows, random = in_order(path, seed), Random(seed)
            versions = [rows.head(rows.height * tenths // 10) for tenths in range(5, 11)]
            for earlier, later in pairwise(versions):
                accepted = read(earlier.write_csv())
                for text in (later.write_csv(), later[later.height - earlier.height :].write_csv()):
                    found = findings(accepted, text)
                    weeks.update({"all", *(finding.severity for finding in found)})
                    for finding in (each for each in found if each.severity == "held"):
                        print(f"  ordinary, but held: {path.stem}: {finding.sentence}")
            for kind, extent, name, text in planted(rows, accepted, random):
                held = [finding for finding in findings(accepted, text) if finding.severity == "held"]
                kinds = NAMED_AS.get(kind, {kind})
                is_right = any(each.kind in kinds and each.column_name == name for each in held)
                tried[kind, extent] += 1
                right[kind, extent] += is_right
                if not is_right:
                    print(f"  missed {kind} ({extent}): {path.stem}, {name}: {[each.kind for each in held]}")
        for kind, extent in sorted(tried):
            print(f"{kind} ({extent}): {right[kind, extent]} of {tried[kind, extent]}")
        print(f"{len(paths)} tables, {tried.total()} breaks, {weeks['all']} ordinary weeks")
        report("breaks held and rightly named", right.total() / tried.total(), at_least=0.95)
        report("ordinary weeks held", weeks["held"] / weeks["all"], at_most=0.01)
        report("ordinary weeks with a warning", weeks["warning"] / weeks["all"])

    return part


if __name__ == "__main__":
    main({"design": score(DESIGN), "check": score(CHECK)})
