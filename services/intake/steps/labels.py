"""Giving documents the columns of a labels table."""

import unicodedata
from collections import Counter
from pathlib import PurePosixPath

import polars as pl

from ....core.errors import InputError
from ....core.phrases import listed, plural
from ....core.settings import DatasetSettings
from ....sources.connectors import Source
from ....sources.tables.cells import text_of
from ....sources.tables.records import Ending, RawTable
from ..queries.items import Intake
from .records import Records, notes_on, read_untyped, typed_columns


def read_labels(source: Source, names: list[str], settings: DatasetSettings) -> Records:
    """One row for each of the documents, empty where the table has none."""
    table, intake, endings = read_untyped(source, settings.ingest.model_copy(update={"kind": "table"}))
    key, rows = _match(table, names, settings.id, source.name)
    picked = pl.Series([rows.get(n) for n in range(len(names))], dtype=pl.UInt32)
    notes = [f"Matched to documents by {key} (--id)."]
    if unlabelled := [name for n, name in enumerate(names) if n not in rows]:
        notes.append(f"No row for {plural(len(unlabelled), 'document')}: {listed(unlabelled, 5)}.")
    if unused := table.height - len(set(rows.values())):
        notes.append(f"No document for {plural(unused, 'row')}.")
    matched = RawTable(
        {name: cells.gather(picked) for name, cells in table.columns.items()}, notes, table.separator
    )
    ignored = [*settings.ignore, *([key] if key not in (settings.target, settings.group) else [])]
    columns = typed_columns(matched, settings.model_copy(update={"id": None, "ignore": ignored}))
    intake = [Intake(row.source, "note", f"Labels: {row.detail}") for row in intake]
    # The rows are in the order of the documents now, so nothing can be told from the last of them.
    cut: dict[str, Ending] = {name: ending for name, ending in endings.items() if ending == "short"}
    return Records(columns, len(names), intake + notes_on(source.name, matched, columns), cut)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().replace("\\", "/").removeprefix("./").casefold()


def _match(table: RawTable, names: list[str], given: str | None, source: str) -> tuple[str, dict[int, int]]:
    """The column that names most documents, and each document's row in it."""
    spellings = _spellings(names)
    best: tuple[str, list[int | None]] = ("", [])
    for column in [given] if given in table.columns else table.columns:
        documents = [_document_named(cell, spellings) for cell in text_of(table.columns[column])]
        if len(set(documents) - {None}) > len(set(best[1]) - {None}):
            best = column, documents
    key, documents = best
    if not key:
        raise InputError(
            f"No column of {source} names the documents. Add one with file names such as {names[0]!r}."
        )
    rows: dict[int, int] = {}
    for row, document in enumerate(documents):
        if document is None or (first := rows.setdefault(document, row)) == row:
            continue
        if any(cells[first] != cells[row] for name, cells in table.columns.items() if name != key):
            raise InputError(f"{source} has differing rows for {names[document]!r}. Keep one.")
    return key, rows


def _spellings(names: list[str]) -> dict[str, int]:
    """Each document by its path and, if no other shares it, its file name, with or without the ending."""
    paths = [PurePosixPath(_folded(name)) for name in names]
    short = [{path.name, path.stem, str(path.parent / path.stem)} for path in paths]
    users = Counter(spelling for own in short for spelling in own)
    found = {spelling: n for n, own in enumerate(short) for spelling in own if users[spelling] == 1}
    return found | {str(path): n for n, path in enumerate(paths)}


def _document_named(cell: str | None, spellings: dict[str, int]) -> int | None:
    """A longer path, such as one from the labels' own folder, matches by its end."""
    name = _folded(cell or "")
    while name and name not in spellings:
        name = name.partition("/")[2]
    return spellings.get(name)
