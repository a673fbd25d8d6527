"""JSON text to Python's values, and such values to columns."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain, repeat
from typing import Any

import numpy as np
import polars as pl

from ...core.errors import InputError
from .cells import exact_numbers, stacked
from .frames import as_json
from .grids import check_shape

_BETWEEN = re.compile(r"[\s\x1e\ufeff,]*")
_LONG_DECIMAL = re.compile(r"[0-9][0-9.]{16}")
_LONE_SURROGATE = re.compile(r"\\u[dD][89abAB]..(?!\\u[dD][c-fC-F])|(?<!\\u[dD][89abAB]..)\\u[dD][c-fC-F]..")
_DEEPEST = 20
"""Objects inside each other become columns down to this depth."""
_NOTHING = type(None)


def json_values(text: str) -> Iterator[Any]:
    """Each value of a file that holds one or several, on lines of their own or not."""
    if "\\ud" in text or "\\uD" in text:
        text = _LONE_SURROGATE.sub(r"\\ufffd", text)
    decoder = json.JSONDecoder(
        object_pairs_hook=_object,
        parse_float=_fraction if _LONG_DECIMAL.search(text) else float,
        parse_constant=lambda _: None,
        strict=False,
    )
    end = 0
    while (start := _BETWEEN.match(text, end).end()) < len(text):  # pyright: ignore[reportOptionalMemberAccess]
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            line = 1 + text.rstrip().count("\n", 0, getattr(error, "pos", start))
            reason = getattr(error, "msg", "nested too deep, or a number is too long")
            raise InputError(f"Line {line} is not JSON ({reason}). Correct it, or export it again.") from None
        yield value


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key is numbered, like a repeated name in a header."""
    found = dict(pairs)
    if len(found) < len(pairs):
        found, copies = {}, {}
        for key, value in pairs:
            copies[key] = copies.get(key, 0) + 1
            found[key if copies[key] == 1 else f"{key}_{copies[key]}"] = value
    return found


def _fraction(digits: str) -> float | Decimal:
    number = float(digits)
    return number if len(digits) < 17 or "e" in digits.lower() or repr(number) == digits else Decimal(digits)


def columns_of(
    records: Sequence[dict[str, Any]], nested: dict[str, None], prefix: str = "", depth: int = 0
) -> dict[str, pl.Series]:
    """An inner object's fields are named `outer.inner`. `nested` collects the columns that hold JSON text."""
    keys = dict.fromkeys(chain.from_iterable(records))
    columns: dict[str, pl.Series] = {}
    check_shape(len(records), len(keys), sum(map(len, records)))
    for key in keys:
        values = list(map(dict.get, records, repeat(key)))
        kinds = set(map(type, values)) - {_NOTHING}
        inner = {}
        if dict in kinds and depth < _DEEPEST:
            objects = [value if type(value) is dict else {} for value in values]
            inner = columns_of(objects, nested, f"{prefix}{key}.", depth + 1)
            values = [None if type(value) is dict else value for value in values]
            kinds.remove(dict)
        own = {prefix + key: _column(values, kinds, nested, prefix + key)} if kinds or not inner else {}
        for name, cells in (own | inner).items():
            columns[f"{name}_2" if name in columns else name] = cells
        check_shape(len(records), len(columns), 1000 * len(records))
    return columns


def _column(values: list[Any], kinds: set[type], nested: dict[str, None], name: str) -> pl.Series:
    if kinds == {list} and {list, dict}.isdisjoint(map(type, chain.from_iterable(filter(None, values)))):
        lists = [value and [None if item is None else _text(item) for item in value] for value in values]
        return pl.Series(lists, dtype=pl.List(pl.String))
    if kinds & {list, dict}:
        nested[name] = None
        values = [as_json(value) if type(value) in (list, dict) else value for value in values]
        kinds = set(map(type, values)) - {_NOTHING}
    if kinds <= {str} or kinds == {bool}:
        return pl.Series(values, dtype=pl.Boolean if bool in kinds else pl.String)
    if kinds <= {int, float, Decimal}:
        return _numbers(values, kinds)
    is_number = [type(value) in (int, float, Decimal) for value in values]
    numbers = [value for value, own in zip(values, is_number, strict=True) if own]
    words = [None if v is None else _text(v) for v, own in zip(values, is_number, strict=True) if not own]
    both = stacked([pl.Series(words, dtype=pl.String), _numbers(numbers, kinds - {str, bool})])
    return both.gather(np.argsort(np.argsort(is_number, kind="stable")))


def _text(value: Any) -> str:
    return value if type(value) is str else f"{value:f}" if type(value) is Decimal else json.dumps(value)


def _numbers(values: list[Any], kinds: set[type]) -> pl.Series:
    largest = max(map(abs, filter(None, values)), default=0)
    if kinds == {int} and largest < 2**63:
        return pl.Series(values, dtype=pl.Int64)
    if Decimal not in kinds and (largest < 2**53 or int not in kinds):
        numbers = pl.Series(values, dtype=pl.Float64)
        return (
            numbers if math.isfinite(largest) else numbers.set(numbers.is_infinite().fill_null(False), None)
        )
    digits = pl.Series([None if v is None else f"{Decimal(str(v)):f}" for v in values], dtype=pl.String)
    return digits if kinds == {int} else exact_numbers(digits)
