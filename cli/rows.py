"""A command's rows, in the format that the user asks for."""

import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from .printing import note, print_table

if TYPE_CHECKING:
    import polars as pl

MOST_TABLE_ROWS = 1000

FormatOption = Annotated[
    Literal["table", "csv", "json"], typer.Option("--format", help="How to print the rows.")
]


def print_first(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """As a table. Give one row more than `MOST_TABLE_ROWS`, if there is one, and the cut is noted."""
    print_table(columns, rows[:MOST_TABLE_ROWS])
    if len(rows) > MOST_TABLE_ROWS:
        note(f"These are the first {MOST_TABLE_ROWS:,} rows. For all of them, add: --format csv")


def write_rows(frames: "Iterable[pl.DataFrame]", format_: Literal["csv", "json"]) -> None:
    from ..services.writers.tables import write_csv, write_json

    {"csv": write_csv, "json": write_json}[format_](frames, sys.stdout.buffer)
