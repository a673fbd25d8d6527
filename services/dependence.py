"""A dataset's repeated entity and its time, which both the rules and the graph must allow for."""

from collections.abc import Collection
from dataclasses import replace

import polars as pl

from ..core.errors import InputError, unknown
from ..core.records import Features
from ..core.settings import DatasetSettings
from ..engines.dependence import Dependence, EntitySearch, calendar_columns
from ..engines.frames import unnamed
from ..sources.tables.names import names_a_birth, period_rank

_LEAST_FILLED = 0.9
_LEAST_DATES, _LEAST_PERIODS = 3, 8
_SORTABLE_PERIOD = r"^(?:19|20)\d\d[-/ ]?(?:[WwMm]?\d\d|[Qq]\d)$"


def find_dependence(
    features: Features, settings: DatasetSettings, wanted: Collection[str] = ()
) -> Dependence:
    """`group` and `time` are taken as given. Without a target or a given time, dates are plain columns.

    wanted: columns that stay conditions, as those in `ingest.keep` do.
    """
    kept = {*settings.ingest.keep, *wanted}
    columns = features.columns
    time, calendar = None, []
    if settings.time is not None:
        time = _given_time(features, settings.time)
    elif features.target is not None:
        time = _own_time([column for column in columns.get_columns() if column.name not in kept])
    if time is not None:
        with_time = {time.name, *time.name.split(" and "), *calendar_columns(columns, time)}
        calendar = [
            each.name
            for each in columns.get_columns()
            if each.name not in kept and (each.name in with_time or _is_event(each))
        ]
    found = Dependence(features.groups)
    if settings.group is None and features.kind == "table":
        others = _without(columns, calendar)
        periods = [name for name in others.columns if period_rank(name) is not None]
        search = EntitySearch(others, features.keys, features.target, periods, kept)
        found = search.find(features.items.height, features.groups)
    return replace(found, time=time, calendar=calendar)


def without_barred(features: Features, dependence: Dependence) -> Features:
    """Without the columns that may not be conditions, and with the entity as the groups."""
    columns = _without(features.columns, [*dependence.identifiers, *dependence.calendar])
    return replace(features, columns=columns, groups=dependence.entity)


def _without(columns: pl.DataFrame, names: list[str]) -> pl.DataFrame:
    return pl.DataFrame([column for column in columns.get_columns() if column.name not in names])


def _given_time(features: Features, name: str) -> pl.Series:
    columns = {each.name: each for each in (*features.columns.get_columns(), *features.keys.get_columns())}
    if name not in columns:
        raise unknown("column for the time named", name, columns)
    if not _has_order(time := columns[name]):
        raise InputError(
            f"Column {name!r} cannot be the time, for its values have no order. "
            "Choose dates, numbers, or periods such as 2024-03."
        )
    return time


def _own_time(columns: list[pl.Series]) -> pl.Series | None:
    """The first date of an event; or else periods, such as a year and a month, that nearly every row has."""
    filled = [each for each in columns if each.count() >= _LEAST_FILLED * len(each)]
    for column in filled:
        is_dated = _is_event(column) or (column.dtype == pl.String and _has_order(column))
        if is_dated and unnamed(column).n_unique() >= _LEAST_DATES:
            return column
    ranked = {period_rank(each.name): each for each in filled[::-1] if each.dtype.is_integer()}
    parts = [ranked[rank] for rank in sorted(rank for rank in ranked if rank is not None)]
    if not parts:
        return None
    time = sum(unnamed(part).cast(pl.Int64) * 1000**place for place, part in enumerate(parts[::-1]))
    assert isinstance(time, pl.Series)
    return (
        time.alias(" and ".join(part.name for part in parts)) if time.n_unique() >= _LEAST_PERIODS else None
    )


def _is_event(column: pl.Series) -> bool:
    return column.dtype in (pl.Date, pl.Datetime) and not names_a_birth(column.name)


def _has_order(column: pl.Series) -> bool:
    if column.dtype != pl.String:
        return column.dtype.is_numeric() or column.dtype.is_temporal()
    return all(
        part.str.contains(_SORTABLE_PERIOD).all() for part in (unnamed(column).head(20), unnamed(column))
    )
