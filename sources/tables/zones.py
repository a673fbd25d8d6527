"""Times with a zone. A table's times are all given on one clock, whatever the machine's own zone is."""

import re
from collections.abc import Collection

import polars as pl

from .records import Column

UTC = "UTC"
_HABIT = "zone "
_OFFSET = re.compile(r"([-+])(\d\d):?(\d\d)?")
_MINUTE = 60_000_000


def _minutes(zone: str) -> int:
    found = _OFFSET.search(zone)
    return int(f"{found[1]}1") * (60 * int(found[2]) + int(found[3] or 0)) if found else 0


def written_zone(zones: pl.Series) -> tuple[str | None, pl.Series]:
    """The one zone that all cells name, or else UTC; and each cell's offset from UTC, in microseconds."""
    offsets = {zone: _minutes(zone) * _MINUTE for zone in zones.drop_nulls().unique()}
    distinct = set(offsets.values())
    shared = distinct.pop() if len(distinct) == 1 else 0
    hours, minutes = divmod(abs(shared) // _MINUTE, 60)
    name = f"{'-' if shared < 0 else '+'}{hours:02}:{minutes:02}" if shared else UTC
    return name if offsets else None, zones.replace_strict(offsets, default=shared, return_dtype=pl.Int64)


def zone_habits(columns: list[Column]) -> set[str]:
    return {_HABIT + column.zone for column in columns if column.zone}


def set_one_clock(columns: list[Column], habits: Collection[str]) -> None:
    """Turns the zoned columns from UTC to the dataset's zone, or else the one that they share."""
    zoned = [column for column in columns if column.zone]
    known = {habit.removeprefix(_HABIT) for habit in habits if habit.startswith(_HABIT)}
    zones = known or {str(column.zone) for column in zoned}
    zone = zones.pop() if len(zones) == 1 else UTC
    for column in zoned:
        if _OFFSET.fullmatch(zone):
            column.values = column.values.dt.offset_by(f"{_minutes(zone)}m")
        else:
            column.values = column.values.dt.convert_time_zone(zone).dt.replace_time_zone(None)
        column.zone = zone
        column.notes.append(f"The times are in {UTC + zone if _OFFSET.fullmatch(zone) else zone}.")
