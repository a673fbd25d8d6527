"""What each column is for, and which of its values may set a scale."""

import numpy as np
import polars as pl

from ...core.errors import InputError, unknown
from ...core.parallel import map_threads
from ...core.phrases import figure, listed, plural
from ...core.settings import DatasetSettings
from .categories import are_all_different, sample_of
from .names import names_a_category, names_a_key, subject_rank
from .records import Column, ColumnRole

_FEW_VALUES = 50
"""A key with no more values than this, such as a carrier's, is a category."""


def chosen_roles(names: list[str], settings: DatasetSettings) -> dict[str, ColumnRole]:
    """The roles that the settings give, checked against the table's columns."""
    given: list[tuple[str | None, ColumnRole]] = [(name, "ignored") for name in settings.ignore]
    given.extend([(settings.group, "group"), (settings.id, "id"), (settings.target, "target")])
    for name in [*(name for name, _ in given), *settings.ingest.types, *settings.ingest.keep]:
        if name is not None and name not in names:
            raise unknown("column", name, names)
    if settings.target is not None and settings.target in (settings.id, settings.group, *settings.ignore):
        raise InputError(
            f"Column {settings.target!r} is the target, so it cannot be the id, the group or ignored."
        )
    return {name: role for name, role in given if name is not None}


def assign_roles(columns: list[Column], chosen: dict[str, ColumnRole], keep: list[str]) -> None:
    """Also turns the numbers of a key that stays in the analysis into categories."""
    distinct = dict(map_threads(lambda column: (column.name, _count_distinct(column.values)), columns))
    for column in columns:
        column.role = chosen.get(column.name) or _own_role(column, distinct[column.name], column.name in keep)
    if "group" not in chosen.values():
        _adopt_group([c for c in columns if c.name not in chosen and c.name not in keep], distinct)
    scaled = []
    for column in columns:
        if column.type != "number" or column.name in keep:
            continue
        if column.role == "feature" and (
            _is_key(column) or _numbers_categories(column, distinct[column.name])
        ):
            column.values, column.type = column.values.cast(pl.String), "category"
        elif column.role in ("feature", "target") and distinct[column.name] >= 10:
            scaled.append(column)
    map_threads(_mark_extremes, scaled)


def _count_distinct(values: pl.Series) -> int:
    """Exact, but for fractions and dates, of which it only matters that there are many."""
    if values.dtype.is_float() or values.dtype.is_temporal() or values.dtype == pl.List:
        seen = sample_of(values).n_unique()
        if seen >= 10:
            return seen
    filled = values.drop_nulls()
    return (filled.hash() if filled.dtype == pl.String and are_all_different(filled) else filled).n_unique()


def _is_key(column: Column) -> bool:
    return names_a_key(column.name) and (column.type == "category" or column.values.dtype.is_integer())


def _numbers_categories(column: Column, distinct: int) -> bool:
    return names_a_category(column.name) and column.values.dtype.is_integer() and distinct <= 4 * _FEW_VALUES


def _own_role(column: Column, distinct: int, kept: bool) -> ColumnRole:
    filled = column.values.count()
    if column.type == "items":
        return "feature"
    if not filled:
        return "empty"
    if distinct == 1 and len(column.values) > 1:
        return "constant"
    if kept:
        return "feature"
    if _is_key(column):
        is_identifier = distinct > 0.5 * filled or distinct > max(_FEW_VALUES, filled / 20)
    elif column.type == "category":
        is_identifier = filled >= 10 and distinct >= 0.9 * filled
    else:
        is_identifier = distinct == len(column.values) and _counts_rows(column)
    return "identifier" if is_identifier else "feature"


def _counts_rows(column: Column) -> bool:
    """Whole numbers, all different, that count from 0 or 1, or have no name; or that are dealt out."""
    if not column.values.dtype.is_integer():
        return False
    numbers = column.values.to_numpy()
    gapless = int(numbers.max()) - int(numbers.min()) == len(numbers) - 1
    unnamed = column.name.lower() in ("column_1", "unnamed: 0", "index", "#", "no", "no.", "row", "nr")
    return (gapless and (unnamed or (len(numbers) >= 10 and numbers.min() in (0, 1)))) or _are_dealt(numbers)


def _are_dealt(numbers: np.ndarray) -> bool:
    """Whether so many measurements would have repeated a value; or are long, of one length, and in order."""
    if len(numbers) < 100:
        return False
    low, high = int(numbers.min()), int(numbers.max())
    expected_repeats = len(numbers) ** 2 / (2 * (high - low + 1))
    is_long = low >= 1000 and len(str(low)) == len(str(high))
    return expected_repeats >= 10 or (is_long and bool((np.diff(numbers) > 0).all()))


def _adopt_group(columns: list[Column], distinct: dict[str, int]) -> None:
    """Rows that repeat one patient or order are not separate evidence."""
    candidates = []
    for column in columns:
        count, filled = distinct[column.name], column.values.count()
        rank = subject_rank(column.name)
        named = _is_key(column) or (rank is not None and column.type == "category" and count > _FEW_VALUES)
        if not named or count < 10 or count > 0.95 * filled or filled < 0.9 * len(column.values):
            continue
        if rank is not None and (count > _FEW_VALUES or filled <= 100 * count):
            candidates.append((0, rank, column))
        elif column.role == "identifier" and column.values.rle_id()[-1] < 1.1 * count:
            candidates.append((1, -count, column))
    if candidates:
        *_, column = min(candidates, key=lambda candidate: candidate[:2])
        column.role = "group"
        column.notes.append(
            f"Adopted as the group: its {distinct[column.name]:,} values repeat over "
            f"{column.values.count():,} rows, and rows that share one are not separate evidence "
            "(--group, or ingest.keep)."
        )


def _mark_extremes(column: Column) -> None:
    ordered = np.sort(column.values.drop_nulls().cast(pl.Float64).to_numpy())
    end, start = _ordinary_count(ordered), len(ordered) - _ordinary_count(-ordered[::-1])
    if start or end < len(ordered):
        column.low, column.high = float(ordered[start]), float(ordered[end - 1])
        extremes = np.concatenate([ordered[end:][::-1], ordered[:start]])
        named = listed([figure(value) for value in dict.fromkeys(extremes.tolist())], 3)
        column.notes.append(
            f"{plural(len(extremes), 'extreme value')} ({named}) kept, but only "
            f"{figure(column.low)} to {figure(column.high)} sets scales and bins (ingest.keep)."
        )


def _ordinary_count(ordered: np.ndarray) -> int:
    """How many ascending values come before a gap wider than all the rest, or far beyond the middle 98%."""
    size = len(ordered)
    twentieth, hundredth = max(1, size // 20), max(1, size // 100)
    low, high = ordered[hundredth], ordered[-1 - hundredth]
    count = int(np.searchsorted(ordered, high + 3 * (high - low), side="right")) if high > low else size
    tail = ordered[-1 - twentieth :]
    spans = tail[:-1] - ordered[twentieth]
    gaps = np.flatnonzero((np.diff(tail) > 2 * spans) & (spans > 0) & (tail[:-1] > ordered[size // 2]))
    return min(count, size - twentieth + int(gaps[0])) if len(gaps) else count
