"""Choosing between a decimal point and a decimal comma, and between day-first and month-first."""

from collections.abc import Mapping

import polars as pl

from ...core.errors import InputError
from .records import ColumnRequest

CONVENTION_NOTES = {
    ".": "Read commas as thousands marks (ingest.decimal).",
    ",": "Read with a decimal comma (ingest.decimal).",
    "day-first": "Read dates day-first (ingest.date_order).",
    "month-first": "Read dates month-first (ingest.date_order).",
}


class Ambiguous(InputError):
    """The cells fit two conventions. `usual` is the one to take when nothing else decides, if any is safe."""

    def __init__(self, message: str, usual: str | None) -> None:
        super().__init__(message)
        self.usual = usual


def choose_convention(
    kind: str, readings: Mapping[str, pl.Series], spellings: pl.Series, request: ColumnRequest
) -> str | None:
    """The convention that the cells fit; None when it makes no difference."""
    (one, first), (other, second) = readings.items()
    only_first, only_second = first.is_not_null() & second.is_null(), second.is_not_null() & first.is_null()
    differing = spellings.filter(first != second)
    if only_first.any() and only_second.any():
        if differing.is_empty():
            return None
        raise InputError(
            f"Column {request.name!r} mixes two ways to write {kind}s, as in "
            f"{spellings.filter(only_first)[0]!r} and {spellings.filter(only_second)[0]!r}, "
            f"so {differing[0]!r} is unclear. Write them all one way."
        )
    if only_first.any() or only_second.any():
        return one if only_first.any() else other
    if differing.is_empty():
        return None
    if len(chosen := request.conventions.intersection(readings)) == 1:
        return next(iter(chosen))
    if kind == "number" and (stored := first.filter(spellings.is_null()).drop_nulls().abs()).len() > 2:
        # The two readings are a thousand times apart, and the stored numbers show which size is meant.
        near = stored.sort()[[0, -1]] * pl.Series([0.2, 5])
        is_near = {
            mark: read.filter(first != second).abs().is_between(*near).all()
            for mark, read in readings.items()
        }
        if is_near[one] != is_near[other]:
            return one if is_near[one] else other
    if (
        kind == "number"
        and request.separator not in (",", None)
        and spellings.str.contains("^[1-9][0-9]{2}$").any()
    ):
        # Beside 850, 1.230 is more than a thousand: a column with three decimals would have 850.000.
        return "." if "," in differing[0] else ","
    raise _doubt(kind, differing, request)


def _doubt(kind: str, differing: pl.Series, request: ColumnRequest) -> Ambiguous:
    example = differing[0]
    if kind == "date":
        return Ambiguous(
            f"Every date in column {request.name!r}, such as {example!r}, fits both day-first and "
            "month-first. Decide with --set ingest.date_order=day-first (or month-first).",
            "day-first" if example.count(".") == 2 else None,
        )
    is_dollars = request.separator is None and example.lstrip("-(").startswith(("$", "£"))
    english = request.separator == "," or is_dollars or (request.separator != ";" and "," not in example)
    return Ambiguous(
        f"In column {request.name!r}, {example!r} may have a decimal mark or a thousands mark. "
        "Give the decimal mark with --set ingest.decimal=. (or a comma).",
        "." if english else None,
    )
