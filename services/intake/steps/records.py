"""Reading a source of records: one table, several with the same columns, or a database."""

import re
import shlex
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import polars as pl

from ....core import limits
from ....core.errors import InputError
from ....core.phrases import listed, plural
from ....core.settings import DatasetSettings
from ....core.settings.ingest import IngestSettings
from ....sources.connectors import Database, FileSource, Source
from ....sources.endings import DATABASE_ENDINGS
from ....sources.files import entries, suffix
from ....sources.kinds import TABLE_ENDINGS, is_about_the_data
from ....sources.tables.baskets import group_order_lines
from ....sources.tables.cells import CELL, RECALCULATE, stacked, text_of
from ....sources.tables.derived import derivations, derive, giving_away
from ....sources.tables.formats import read_raw_table
from ....sources.tables.frames import from_frame
from ....sources.tables.names import stored_name
from ....sources.tables.records import Column, ColumnRole, Ending, RawTable
from ....sources.tables.roles import assign_roles, chosen_roles
from ....sources.tables.types import type_columns
from ..queries.items import Intake

GIVES_AWAY = "Left out of the analysis, because it would give the target away (ingest.keep)."
_LEFT_OUT: dict[ColumnRole, str] = {
    "identifier": "Left out of the analysis as an identifier (ingest.keep).",
    "constant": "Left out of the analysis as constant.",
    "empty": "Left out of the analysis as empty.",
}


@dataclass
class Records:
    """endings: how each text file ended, by name."""

    columns: list[Column]
    height: int
    intake: list[Intake]
    endings: dict[str, Ending] = field(default_factory=dict)


class Untyped(NamedTuple):
    table: RawTable
    intake: list[Intake]
    endings: dict[str, Ending]


def read_records(source: Source, settings: DatasetSettings) -> Records:
    """The source's typed columns, each with its role."""
    return as_records(source.name, read_untyped(source, settings.ingest), settings)


def as_records(source: str, untyped: Untyped, settings: DatasetSettings) -> Records:
    table = replace(untyped.table, columns=dict(untyped.table.columns))
    if settings.ingest.basket or settings.ingest.item:
        table = as_baskets(
            table, settings.ingest, [name for name in (settings.target, settings.group) if name]
        )
        settings = settings.model_copy(update={"id": next(iter(table.columns)), "ignore": []})
    columns = typed_columns(table, settings)
    return Records(columns, table.height, untyped.intake + notes_on(source, table, columns), untyped.endings)


def as_baskets(lines: RawTable, settings: IngestSettings, kept: list[str]) -> RawTable:
    if not (settings.basket and settings.item) or settings.basket == settings.item:
        raise InputError("Order lines need both --basket and --item, each with its own column.")
    table = group_order_lines(lines, settings.basket, settings.item, kept)
    if not table.height:
        raise InputError(f"No row has a value in both {settings.basket!r} and {settings.item!r}.")
    return table


def typed_columns(table: RawTable, settings: DatasetSettings) -> list[Column]:
    derived = derivations(settings.derived, table.columns)
    chosen = chosen_roles([*table.columns, *derived], settings)
    lists = [name for name, cells in table.columns.items() if cells.dtype == pl.List]
    if len(lists) == 1 and (settings.ingest.kind == "baskets" or len(table.columns.keys() - chosen) <= 2):
        table.columns = {"items" if name in lists else name: cells for name, cells in table.columns.items()}
    else:
        table.columns |= {name: text_of(table.columns[name]) for name in lists}
        table.notes += [f"{', '.join(lists)}: Read each list as one text, with commas."] if lists else []
    exact = {
        name: "verbatim"
        for name, cells in table.columns.items()
        if chosen.get(name) == "id" and _is_worded(cells)
    }
    reading = settings.ingest.model_copy(update={"types": exact | settings.ingest.types})
    columns = type_columns(table, reading, whole=chosen)
    for name, derivation in derived.items():
        table.columns[name] = derive(name, derivation, {c.name: c.values for c in columns}, table.height)
        [column] = type_columns(RawTable({name: table.columns[name]}), reading, whole=chosen)
        columns.append(replace(column, derivation=derivation))
    telling = set(giving_away(settings.target, derived)) - {*chosen, *settings.ingest.keep}
    for column in columns:
        if column.name in telling:
            chosen[column.name] = "ignored"
            column.notes.append(GIVES_AWAY)
    assign_roles(
        columns, chosen, [*settings.ingest.keep, *(n for n, t in reading.types.items() if t == "number")]
    )
    for column in columns:
        if column.role == "target" and not column.values.count():
            remedy = (
                f"Its formulas were never calculated. {RECALCULATE}"
                if column.uncalculated
                else "Choose another with --target."
            )
            raise InputError(f"The target {column.name!r} is empty. {remedy}")
        if (name := stored_name(column.name, table.columns)) != column.name:
            column.notes.append(f"This is the source's {column.name}; item_id is Kinfold's own column.")
            column.name = name
    return columns


def _is_worded(cells: pl.Series) -> bool:
    return (
        cells.dtype in (pl.String, CELL)
        and not text_of(cells).str.contains(r"^\s*[1-9][0-9]{0,14}\s*$|^0$").all()
    )


def notes_on(source: str, table: RawTable, columns: list[Column]) -> list[Intake]:
    """Each note once, with all the columns that it is about."""
    about = defaultdict(list)
    for column in columns:
        is_left_out = column.role in _LEFT_OUT and not column.uncalculated
        for note in column.notes + ([_LEFT_OUT[column.role]] if is_left_out else []):
            about[note].append(column.name)
    for column in columns:
        if column.role != "empty" and column.type != "items":
            about[f"Typed as {column.type} (ingest.types)."].append(column.name)
    notes = table.notes + [f"{', '.join(names)}: {note}" for note, names in about.items()]
    return [Intake(source, "note", note) for note in notes]


def read_untyped(source: Source, settings: IngestSettings, expected: Collection[str] = ()) -> Untyped:
    """All the source's tables as one. Among several files, one that cannot be read is skipped."""
    if isinstance(source, Database):
        tables, intake = {source.name: from_frame(source.frame)}, []
    elif settings.table or settings.query:
        raise InputError(f"--table and --query are for a database, which {source.name} is not.")
    else:
        tables, intake = _read_files(source, settings, expected)
    for name, table in tables.items():
        size = f"{plural(table.height, 'row')}, {plural(len(table.columns), 'column')}"
        intake += [Intake(name, "read", size), *(Intake(name, "note", note) for note in table.notes)]
    if not any(table.height for table in tables.values()):
        failed = [f"{row.source}: {row.detail}" for row in intake if row.outcome == "skipped"]
        raise InputError(
            failed[0] if failed and not tables else f"{source.name} has no rows under its header."
        )
    endings: dict[str, Ending] = {name: table.ending for name, table in tables.items() if table.ending}
    filled = {name: table for name, table in tables.items() if table.height}
    return Untyped(_stacked(source, filled), intake, endings)


def _read_files(
    source: FileSource, settings: IngestSettings, expected: Collection[str]
) -> tuple[dict[str, RawTable], list[Intake]]:
    tables, damaged, passed = {}, [], []
    alone = source.is_one_file
    found = [entry for file in source.files for entry in entries(file, alone)]
    endings = TABLE_ENDINGS | {"zip"}
    if not any(suffix(entry.name) in TABLE_ENDINGS for entry in found):
        endings |= {"txt", *([suffix(source.name)] if alone and settings.kind else [])}
    for entry in found:
        if suffix(entry.name) in DATABASE_ENDINGS:
            passed.append(Intake(entry.name, "skipped", "A database is read by itself: give its own path."))
        elif suffix(entry.name) not in endings or (
            len(found) > 1 and is_about_the_data(entry.name) and suffix(entry.name) == "txt"
        ):
            passed.append(Intake(entry.name, "skipped", "It is not a table."))
        else:
            try:
                tables[entry.name] = read_raw_table(
                    entry.name, entry.read(limits.TABLE_BYTES), settings, expected
                )
            except InputError as error:
                damaged.append(Intake(entry.name, "skipped", str(error)))
    return tables, damaged + passed


def _stacked(source: Source, tables: dict[str, RawTable]) -> RawTable:
    """Columns are matched by name, in any order and letter case."""
    first, *others = tables.values()
    if not others:
        return replace(first, notes=[])
    folded = [{name.lower(): cells for name, cells in table.columns.items()} for table in tables.values()]
    if any(table.keys() != folded[0].keys() for table in folded):
        raise InputError(_differing(source, list(tables), [set(table) for table in folded]))
    columns = {name: stacked([table[name.lower()] for table in folded]) for name in first.columns}
    return RawTable(columns, [], first.separator)


def _differing(source: Source, names: list[str], columns: list[set[str]]) -> str:
    odd = next(n for n, own in enumerate(columns) if own != columns[0])
    difference = (
        f"{names[0]} and {names[odd]} have different columns: {listed(sorted(columns[0] ^ columns[odd]), 3)}"
    )
    is_folder = isinstance(source, FileSource) and not source.is_one_file
    folder = source.address.rstrip("/") if is_folder else Path(source.name).stem
    commands = [
        f"kinfold run {shlex.quote(f'{folder}/{name}')} --dataset {_dataset_name(name)}"
        for name in names[:20]
    ]
    advice = "Run each by itself" if is_folder else "Unpack it, and run each by itself"
    more = "; and so on" if len(names) > len(commands) else ""
    return f"The tables in {source.name} differ ({difference}). {advice}: {'; '.join(commands)}{more}"


def _dataset_name(file: str) -> str:
    return re.sub(r"[^a-z0-9]+", "_", Path(file).stem.lower()).strip("_") or "table"
