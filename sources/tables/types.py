"""Giving each column its type, from all of its cells."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import polars as pl

from ...core.errors import InputError
from ...core.parallel import map_threads
from ...core.phrases import plural
from ...core.settings.ingest import IngestSettings
from . import figures
from .categories import (
    ERRORS,
    are_all_different,
    as_flags,
    in_one_case,
    is_free_text,
    sample_of,
    tidied,
    unguarded,
)
from .cells import CELL, RECALCULATE, UNCALCULATED, exact_numbers, simplest, text_of
from .conventions import Ambiguous
from .figure_columns import Spellings, as_dates, as_figures, counts_days
from .names import names_a_code, names_a_key
from .records import Column, ColumnRequest, RawTable
from .remarks import examples
from .zones import set_one_clock

_SHORT = 5000
"""In a column of no more cells, trying a sample first saves nothing."""


def type_columns(
    table: RawTable,
    settings: IngestSettings,
    whole: Collection[str] = (),
    habits: Collection[str] = (),
    extents: Mapping[str, tuple[float, ...]] | None = None,
) -> list[Column]:
    """A column that fits two conventions follows the settings, else the other columns, else `habits`."""
    given = frozenset(filter(None, [settings.decimal, settings.date_order]))
    requests = [
        ColumnRequest(
            name,
            settings.types.get(name),
            name in whole,
            given,
            settings.missing,
            table.separator,
            (extents or {}).get(name, ()),
        )
        for name in table.columns
    ]
    attempts = map_threads(_attempt, table.columns.values(), requests)
    shown = frozenset(a.convention for a in attempts if isinstance(a, Column) and a.convention)
    columns = []
    for cells, request, attempt in zip(table.columns.values(), requests, attempts, strict=True):
        usual = [attempt.usual] if isinstance(attempt, Ambiguous) and attempt.usual else []
        for conventions in (shown, habits, usual):
            if isinstance(attempt, Ambiguous):
                attempt = _attempt(cells, replace(request, conventions=frozenset(conventions)))
        if isinstance(attempt, Ambiguous):
            if not request.whole:
                raise InputError(str(attempt))
            attempt = type_column(cells, replace(request, wanted="category"))
        columns.append(attempt)
    set_one_clock(columns, habits)
    for column in columns:
        column.values = figures.days_if_possible(figures.whole_if_possible(column.values))
    return columns


def _attempt(cells: pl.Series, request: ColumnRequest) -> Column | Ambiguous:
    try:
        return type_column(cells, request)
    except Ambiguous as doubt:
        return doubt


def type_column(cells: pl.Series, request: ColumnRequest) -> Column:
    """Moments that had a zone are left in UTC."""
    cells = simplest(cells)
    if cells.dtype == pl.List:
        return _items(cells, request)
    if cells.dtype == CELL and request.wanted in (None, "number", "date"):
        return _interpret(Spellings(text_of(cells), _ones(cells), cells.struct.unnest()), request)
    if cells.dtype not in (pl.String, CELL) and (column := _already_typed(cells, request)):
        return column
    cells = text_of(cells)
    return read_plainly(cells, request) or read_spellings(cells, request)


def _ones(cells: pl.Series) -> pl.Series:
    return pl.repeat(1, len(cells), eager=True)


def _already_typed(cells: pl.Series, request: ColumnRequest) -> Column | None:
    """Only the settings, or a name such as `zip` or `order_date`, make anything else of such a column."""
    kind = "flag" if cells.dtype == pl.Boolean else "date" if cells.dtype.is_temporal() else "number"
    if request.wanted not in (None, kind) or (
        kind == "number" and not request.wanted and names_a_code(request.name)
    ):
        return None
    column = Column(request.name, cells, kind)
    if request.missing and (is_blank := text_of(cells).is_in(request.missing).fill_null(False)).any():
        column.values = cells.clone().scatter(is_blank.arg_true(), None)
        column.notes.append(
            f"Read {examples(text_of(cells.filter(is_blank)), 3)} as no value (ingest.missing)."
        )
    if kind == "number" and not request.wanted and counts_days(cells, request.name):
        return as_dates(Spellings(text_of(column.values), _ones(cells)), request) or column
    if isinstance(cells.dtype, pl.Datetime) and cells.dtype.time_zone:
        column.zone = cells.dtype.time_zone
        column.values = column.values.dt.convert_time_zone("UTC").dt.replace_time_zone(None)
    return column


def read_plainly(cells: pl.Series, request: ColumnRequest) -> Column | None:
    """The fast path: numbers and dates that a program wrote, with nothing to guess."""
    sample = sample_of(cells, 100)
    kinds = [request.wanted] if request.wanted else [] if names_a_code(request.name) else ["date", "number"]
    if sample.is_empty() or request.missing:
        return None
    if "date" in kinds and (moments := figures.iso_moments(cells, sample[0])) is not None:
        return Column(request.name, moments, "date")
    if "number" not in kinds or (not request.wanted and counts_days(cells, request.name)):
        return None
    if len(cells) > _SHORT and not sample.str.contains(figures.PLAIN_NUMBER).all():
        return None
    if not cells.str.contains(figures.PLAIN_NUMBER).all():
        return None
    shows_point = sample.str.contains(r"\.(?:[0-9]{1,2}|[0-9]{4,})$|^-?(?:0|[0-9]{4,})\.").any()
    if shows_point or not cells.str.contains(".", literal=True).any():
        return Column(request.name, exact_numbers(cells), "number", convention="." if shows_point else None)
    return None


def read_spellings(cells: pl.Series, request: ColumnRequest) -> Column:
    """The general path, which reads each distinct spelling once."""
    if are_all_different(cells):
        return _interpret(Spellings(cells, _ones(cells)), request)
    spellings, counts = cells.drop_nulls().alias("spelling").value_counts().sort("spelling")
    if spellings.is_empty():
        return Column(request.name, cells, "category")
    column = _interpret(Spellings(spellings.alias(""), counts), request)
    if column.values.dtype == pl.String and column.values.equals(spellings):
        return replace(column, values=cells)
    return replace(column, values=column.values.gather(cells.cast(pl.Enum(spellings)).to_physical()))


def _interpret(cells: Spellings, request: ColumnRequest) -> Column:
    written, notes = cells.text, []
    if (text := unguarded(written)) is not written:
        guarded = examples(written.filter(written != text), 1)
        notes.append(f"Read {guarded} without the marks that guard against formulas.")
    text = tidied(text, request.missing)
    if request.missing is None and text.count() < 5 and text.is_in([".", "..", "-", "–", "—"]).all():
        text = text.clear(len(text))
    blanked = pl.DataFrame({"cell": written, "count": cells.counts}).filter(text.is_null())
    blanked = blanked.with_columns(pl.col("cell").str.strip_chars()).filter(pl.col("cell") != "")
    stored = cells.stored
    if stored is not None:
        stored = stored.select(pl.when(text.is_not_null()).then(pl.all()).name.keep())
    cells = Spellings(text, cells.counts, stored)
    column = as_figures(cells, request, notes) or _as_words(cells, request)
    column.uncalculated = int(blanked.filter(cell=UNCALCULATED)["count"].sum())
    column.notes[:0] = notes + _blank_notes(blanked, column.uncalculated)
    return column


def _blank_notes(blanked: pl.DataFrame, uncalculated: int) -> list[str]:
    """blanked: the cells that are read as no value, with their counts."""
    notes, is_error = [], pl.col("cell").is_in(ERRORS)
    if uncalculated:
        notes.append(f"No value in {plural(uncalculated, 'formula')}, never calculated. {RECALCULATE}")
    if (errors := blanked.filter(is_error, pl.col("cell") != UNCALCULATED)).height:
        cells = plural(int(errors["count"].sum()), "cell")
        notes.append(f"Read the errors in {cells} as no value: {examples(errors['cell'], 3)}.")
    if (others := blanked.filter(~is_error)).height:
        notes.append(f"Read {examples(others['cell'], 3)} as no value (ingest.missing).")
    return notes


def _as_words(cells: Spellings, request: ColumnRequest) -> Column:
    spellings, counts, stored = cells
    distinct = spellings if stored is None else spellings.unique()
    filled = int(counts.filter(spellings.is_not_null()).sum())
    if request.wanted == "text" or (not request.wanted and is_free_text(distinct, filled)):
        return Column(request.name, spellings, "text")
    if not request.wanted and spellings.count() and (flags := as_flags(spellings)) is not None:
        return Column(request.name, flags, "flag")
    if request.wanted == "verbatim" or names_a_key(request.name) or distinct.count() > 0.95 * filled > 100:
        return Column(request.name, spellings, "category")
    merged, notes = in_one_case(spellings, counts)
    return Column(request.name, merged, "category", notes=notes)


def _items(baskets: pl.Series, request: ColumnRequest) -> Column:
    """Each basket's items once, in order of name."""
    lines = pl.DataFrame({"item": baskets}).with_row_index("basket").explode("item")
    spelled = read_spellings(lines["item"].alias(""), replace(request, wanted="category", missing=[]))
    names = spelled.values.drop_nulls().unique().sort()
    lines = (
        lines.with_columns(item=spelled.values.cast(pl.Enum(names)).to_physical())
        .drop_nulls()
        .unique()
        .sort("basket", "item")
    )
    grouped = lines.with_columns(item=names.gather(lines["item"])).group_by("basket").agg("item")
    every = pl.DataFrame(height=len(baskets)).with_row_index("basket")
    items = every.join(grouped, on="basket", how="left", maintain_order="left")["item"].fill_null([])
    return Column(request.name, items.alias(""), "items", notes=spelled.notes)
