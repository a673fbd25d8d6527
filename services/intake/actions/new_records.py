"""Reading a file of new records the way that a dataset's own were read."""

from pathlib import Path
from typing import Any

import polars as pl

from ....core.errors import InputError
from ....core.phrases import listed
from ....core.settings.ingest import IngestSettings
from ....sources.connectors import open_source
from ....sources.tables.cells import RECALCULATE, text_of
from ....sources.tables.derived import derive
from ....sources.tables.names import stored_name
from ....sources.tables.records import ITEMS, Column, RawTable
from ....sources.tables.types import type_columns
from ....storage import Store
from ...describe.queries.features import analysed_columns
from ..queries.items import column_types, load_derivations, load_habits
from ..queries.own_values import known_values, number_extents
from ..steps.records import as_baskets, read_untyped

_WANTED: dict[str, Any] = {
    "number": "number",
    "date": "date",
    "category": "verbatim",
    "flag": "verbatim",
    "text": "text",
}
_FLAGS = dict.fromkeys(["true", "t", "yes", "y", "1"], True) | dict.fromkeys(
    ["false", "f", "no", "n", "0"], False
)
_BITS = {"yes": "1", "y": "1", "true": "1", "no": "0", "n": "0", "false": "0"}


def read_new_records(store: Store, path: str | Path) -> pl.DataFrame:
    """Those of the dataset's columns that the file has, under the dataset's names, types and spellings."""
    path = Path(path)
    if not path.exists():
        raise InputError(f"There is no file {path}.")
    types, habits = column_types(store), load_habits(store)
    table, settings = _untyped(store, path)
    table.columns = {name: table.columns[name] for name in types if name in table.columns}
    wanted = {name: _WANTED[types[name]] for name in table.columns if types[name] in _WANTED}
    extents = number_extents(store, [name for name in wanted if wanted[name] == "number"])
    for name, extent in extents.items():
        if extent == (0, 1) and table.columns[name].dtype in (pl.String, pl.Boolean):
            table.columns[name] = _as_bits(table.columns[name].alias("cells").cast(pl.String))
    settings = settings.model_copy(update={"types": wanted})
    columns = type_columns(table, settings, habits=habits.conventions, extents=extents)
    analysed = analysed_columns(store)
    if formulas := [column.name for column in columns if column.uncalculated and column.name in analysed]:
        raise InputError(f"{path.name}: formulas in {listed(formulas)} were never calculated. {RECALCULATE}")
    known = known_values(store, {column.name: types[column.name] for column in columns})
    cells = {column.name: _like(column, known[column.name]) for column in columns}
    for name, derivation in load_derivations(store).items():
        if name not in cells and cells.keys() >= set(derivation.inputs):
            computed = RawTable({name: derive(name, derivation, cells, table.height)})
            [column] = type_columns(computed, IngestSettings(types={name: _WANTED[types[name]]}))
            cells[name] = _like(column, known_values(store, {name: types[name]})[name])
    return pl.DataFrame(cells)


def read_as_written(store: Store, path: Path) -> dict[str, pl.Series]:
    """Every column of a file of new records, as text. Those of the dataset have its names."""
    table, settings = _untyped(store, path)
    if settings.kind == "baskets":
        return {}
    verbatim = settings.model_copy(update={"types": dict.fromkeys(table.columns, "verbatim")})
    return {column.name: column.values for column in type_columns(table, verbatim)}


def _untyped(store: Store, path: Path) -> tuple[RawTable, IngestSettings]:
    types, own = column_types(store), IngestSettings.model_validate_json(load_habits(store).settings)
    kind = "baskets" if types.get(ITEMS) == "items" else "table"
    footer_rows = 0 if own.footer_rows == 0 else None
    settings = IngestSettings(kind=kind, encoding=own.encoding, missing=own.missing, footer_rows=footer_rows)
    table = _baskets(path, settings, own) if kind == "baskets" else _table(path, settings, own, list(types))
    return table, settings


def _as_bits(cells: pl.Series) -> pl.Series:
    """Yes and no as 1 and 0. Not `f`, which in a column of 0 and 1 may as well be female."""
    bits = cells.str.strip_chars().str.to_lowercase().replace_strict(_BITS, default=None)
    return bits.fill_null(cells)


def _table(path: Path, settings: IngestSettings, own: IngestSettings, names: list[str]) -> RawTable:
    """From the dataset's sheet, if the file has one of that name."""
    try:
        table = read_untyped(open_source(path), settings.model_copy(update={"sheet": own.sheet}), names).table
    except InputError:
        if own.sheet is None:
            raise
        table = read_untyped(open_source(path), settings, names).table
    ours = {name.casefold(): name for name in names}
    table.columns = {
        ours.get(stored_name(name, table.columns).casefold(), name): cells
        for name, cells in table.columns.items()
    }
    if table.columns.keys().isdisjoint(names):
        raise InputError(f"{path.name} has none of the dataset's columns: {listed(names)}.")
    table.columns |= {name: text_of(cells) for name, cells in table.columns.items() if cells.dtype == pl.List}
    return table


def _baskets(path: Path, settings: IngestSettings, own: IngestSettings) -> RawTable:
    """Order lines if the dataset came so and the file has their columns; else one basket a line."""
    if own.basket and own.item:
        as_table = settings.model_copy(update={"kind": "table"})
        try:
            return as_baskets(
                read_untyped(open_source(path), as_table, [own.basket, own.item]).table, own, []
            )
        except InputError:
            pass
    table = read_untyped(open_source(path), settings).table
    lists = [cells for cells in table.columns.values() if cells.dtype == pl.List]
    if not lists:
        raise InputError(f"{path.name} holds no baskets. Write one a line, with commas between items.")
    return RawTable({ITEMS: lists[0]})


def _like(column: Column, known: pl.Series) -> pl.Series:
    values = column.values
    if known.dtype == pl.Boolean:
        return values.str.to_lowercase().replace_strict(_FLAGS, default=None, return_dtype=pl.Boolean)
    if known.dtype == pl.String:
        if column.type == "items":
            spelled = _spellings(values.explode(), known)
            return values.list.eval(pl.element().replace(spelled)).list.unique().list.sort()
        spelled = _spellings(values, known)
        return values.replace(spelled) if spelled else values
    exact = values.cast(known.dtype, strict=False)
    return exact if exact.cast(values.dtype).equals(values) else values


def _spellings(values: pl.Series, known: pl.Series) -> dict[str, str]:
    """For each value that differs from a known one only in letter case or by lost leading zeros, that one."""
    strangers = set(values.drop_nulls().unique().to_list()).difference(spellings := known.to_list())
    folded = {spelling.lower(): spelling for spelling in spellings} if strangers else {}
    folded = {code.lstrip("0"): code for code in folded if code.isdecimal()} | folded
    return {value: folded[value.lower()] for value in strangers if value.lower() in folded}
