"""Reading the tables that go with orders: the fleet, the distances, the places."""

from pathlib import Path

import polars as pl

from ....core.errors import InputError
from ....core.settings.ingest import IngestSettings
from ....core.settings.loads import MEASURES, Truck, as_truck
from ....sources.connectors import open_source
from ....sources.tables.types import type_columns
from ...intake.steps.records import read_untyped
from .headers import likeliest, only_means, scale, suggesting, unit_in, words

Table = dict[str, pl.Series]

_COUNTS = [["number"], ["fleet", "size"]]


def read_table(path: Path) -> Table:
    if not path.is_file():
        raise InputError(f"There is no file {path}. Correct its path in the loads settings.")
    settings = IngestSettings(kind="table")
    table = read_untyped(open_source(path, settings), settings).table
    return {column.name: column.values for column in type_columns(table, settings)}


def as_text(cells: pl.Series) -> pl.Series:
    """Names and codes as text, whatever type they were read as."""
    text = cells.cast(pl.String)
    return text.str.strip_suffix(".0") if cells.dtype.is_float() else text


def as_key(cells: pl.Series) -> pl.Series:
    """What a name is matched by: letter case, spacing and the leading zeros of a number do not count."""
    text = as_text(cells).str.to_lowercase().str.replace_all(r"\s+", " ").str.strip_chars()
    return text.str.replace(r"^0+([0-9]+)$", "$1")


def numeric(table: Table) -> list[str]:
    return [name for name, cells in table.items() if cells.dtype.is_numeric() and cells.count()]


def read_fleet(path: Path) -> list[Truck]:
    table = read_table(path)
    fields = _truck_fields(table)[0]
    if not fields.keys() & MEASURES.values():
        raise InputError(f"{path.name} gives no capacity. Name a column {' or '.join(MEASURES.values())}.")
    rows = pl.DataFrame(fields).drop_nulls("name").iter_rows(named=True)
    try:
        return [as_truck(row) for row in rows]
    except ValueError as error:
        raise InputError(f"{path.name}: {error}.") from None


def unused_fleet_columns(path: Path) -> Table:
    table = read_table(path)
    used = _truck_fields(table)[1]
    return {name: cells for name, cells in table.items() if name not in used}


def _truck_fields(table: Table) -> tuple[Table, set[str]]:
    """The fleet's columns under the names, and in the units, of `Truck`; and what they were called."""
    costs = suggesting("cost", numeric(table))
    counts = [name for name in numeric(table) if only_means("count", name) or words(name) in _COUNTS]
    shifts = [name for name in numeric(table) if only_means("shift", name) and name not in counts]
    figures = [name for name in numeric(table) if name not in costs + counts + shifts]
    worded = [name for name in table if name not in numeric(table)]
    named_by = likeliest("name", worded) or likeliest("name", figures) or next(iter(table))
    fields, used = {"name": as_text(table[named_by])}, {named_by, *costs}
    for name in [name for name in counts if name != named_by][:1]:
        fields["count"] = table[name]
        used.add(name)
    for name in shifts[:1]:
        fields["max_hours"] = table[name] * scale("time", name, unit_in("time", name) or "h") / 60
        used.add(name)

    def converted(role: str, quantity: str) -> pl.Series | None:
        if name := likeliest(role, figures):
            used.add(name)
        return table[name] * scale(quantity, name) if name else None

    if likeliest("length", figures) and (width := converted("width", "length")) is not None:
        length = converted("length", "length")
        fields["area_m2"] = (width * length).round(6)
        if (height := converted("height", "length")) is not None:
            fields["volume_m3"] = (width * length * height).round(6)
    for role, field in [*MEASURES.items(), ("speed", "speed_kmh")]:
        if (values := converted(role, role)) is not None:
            fields[field] = values
    for name in costs:
        if unit := unit_in("distance", name):
            fields["cost_per_km"] = table[name] / scale("distance", name, unit)
        elif {"fixed", "load", "trip", "flat"}.intersection(words(name)):
            fields["cost_per_load"] = table[name].fill_null(0)
        else:
            raise InputError(
                f"The fleet's column {name!r} is not a cost for a distance or a trip. "
                "Name it cost_per_km, cost_per_mile or cost_per_load, or take it out."
            )
    if "cost_per_load" in fields:
        fields.setdefault("cost_per_km", pl.zeros(len(fields["name"]), eager=True))
    return fields, used


def distance_columns(table: Table) -> tuple[str, str, str] | None:
    """The columns from, to and distance, if the table has a row for each pair of places."""
    distance = likeliest("distance", numeric(table))
    others = [name for name in table if name != distance]
    start = likeliest("origin", others)
    end = likeliest("destination", [name for name in others if name != start])
    if distance and start and end:
        return start, end, distance
    return (others[0], others[1], distance) if distance and len(others) == 2 else None


def is_matrix(table: Table) -> bool:
    """Whether the first column names the places that the other columns are named after."""
    first, *others = table
    return bool(others) and as_key(pl.Series(others)).is_in(as_key(table[first]).implode()).any()


def read_distances(path: Path, unit: str | None) -> pl.DataFrame:
    """`start`, `end` (both keys) and `km`. A pair that is given one way only holds for the other way too."""
    table = read_table(path)
    first, *others = table
    if is_matrix(table):
        factor = scale("distance", first, unit)
        parts = [
            (
                table[first],
                pl.repeat(name, len(table[first]), eager=True),
                table[name].cast(pl.Float64, strict=False) * factor,
            )
            for name in others
        ]
    elif columns := distance_columns(table):
        start, end, distance = columns
        parts = [
            (table[start], table[end], table[distance].cast(pl.Float64) * scale("distance", distance, unit))
        ]
    else:
        raise InputError(f"{path.name} is no distance table. Give it the columns from, to and distance_km.")
    pairs = pl.concat(pl.DataFrame({"start": as_key(a), "end": as_key(b), "km": km}) for a, b, km in parts)
    pairs = pairs.drop_nulls().unique(maintain_order=True)
    for start, end, _ in (
        pairs.filter((pl.len().over("start", "end") > 1) | (pl.col("km") < 0)).head(1).rows()
    ):
        raise InputError(f"{path.name} needs one distance from {start} to {end}, of 0 or more. Correct it.")
    backwards = pairs.select(start="end", end="start", km="km")
    return pl.concat([pairs, backwards.join(pairs, on=["start", "end"], how="anti")])


def coordinate_columns(table: Table) -> tuple[str, str] | None:
    latitude, longitude = likeliest("latitude", numeric(table)), likeliest("longitude", numeric(table))
    return (latitude, longitude) if latitude and longitude else None


def read_places(path: Path) -> pl.DataFrame:
    """`key`, `latitude` and `longitude` of each place."""
    table = read_table(path)
    columns = coordinate_columns(table)
    others = [name for name in table if name not in (columns or ())]
    if not columns or not others:
        raise InputError(
            f"{path.name} is no table of places. Give it the columns place, latitude and longitude."
        )
    latitude, longitude = (table[name].cast(pl.Float64) for name in columns)
    key = as_key(table[likeliest("name", others) or others[0]])
    places = pl.DataFrame({"key": key, "latitude": latitude, "longitude": longitude}).drop_nulls().unique()
    for twice in places.filter(pl.len().over("key") > 1)["key"].sort().head(1):
        raise InputError(f"{path.name} has {twice} in two positions. Keep one, or name them differently.")
    return places
