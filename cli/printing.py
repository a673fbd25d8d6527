"""Printing. Results go to standard output, all else to standard error, and users' text stays text."""

import re
import sys
from collections.abc import Iterable, Sequence
from numbers import Number
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import Console

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_PIPED_WIDTH = 100_000


def harmless(text: str) -> str:
    """Text without the control characters that could steer a terminal."""
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))


def console(*, stderr: bool = False) -> "Console":
    """A console that reads no markup in strings, and wraps lines only on a terminal."""
    from rich.console import Console

    width = None if (sys.stderr if stderr else sys.stdout).isatty() else _PIPED_WIDTH
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def say(text: str = "", style: str | None = None) -> None:
    console().print(harmless(text), style=style, soft_wrap=True)


def note(text: str) -> None:
    print(harmless(text), file=sys.stderr, flush=True)


def print_table(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    from rich import box
    from rich.table import Table

    rows = list(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, name in enumerate(columns):
        numeric = any(isinstance(row[index], Number) for row in rows[:100])
        table.add_column(harmless(name), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(_cell, row))
    console().print(table)


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.4f}".rstrip("0").rstrip(".") if 1 <= abs(value) < 1e16 else f"{value:.4g}"
    if isinstance(value, list):
        return ", ".join(map(_cell, value))
    return "" if value is None else harmless(str(value))
