"""Deciding that a column holds numbers or dates. A cell that its file stored as one is taken as it is."""

from typing import NamedTuple

import polars as pl

from ...core.numbers import CURRENCY_SIGNS
from ...core.phrases import listed, plural
from . import figures
from .categories import sample_of
from .cells import exact_numbers, text_of
from .conventions import CONVENTION_NOTES, choose_convention
from .figures import Readings
from .names import may_name_a_date, names_a_code, names_a_date, names_a_duration, names_a_key
from .records import Column, ColumnRequest
from .remarks import are_beyond_range, are_gaps, examples, with_range_ends, without_remarks

_SAME_UNITS = {
    **CURRENCY_SIGNS,
    "lbs": "lb",
    "h": "hours",
    "hrs": "hours",
    "hour": "hours",
    "day": "days",
} | {
    "min": "minutes",
    "minute": "minutes",
    "second": "seconds",
}


class Spellings(NamedTuple):
    """Cells, with how often each occurs. stored: the fields of `CELL`, if the file had types."""

    text: pl.Series
    counts: pl.Series
    stored: pl.DataFrame | None = None


def as_figures(cells: Spellings, request: ColumnRequest, notes: list[str]) -> Column | None:
    """Numbers or dates, if nearly all cells are. A code is neither."""
    if request.wanted not in (None, "number", "date"):
        return None
    if not request.wanted and (names_a_code(request.name) or not _has_digits(cells)):
        return None
    if cells.text.str.contains("[０-９]").any():
        cells = cells._replace(text=cells.text.str.normalize("NFKC"))
    column = as_dates(cells, request) if request.wanted != "number" else None
    return column or (_as_numbers(cells, request, notes) if request.wanted != "date" else None)


def _has_digits(cells: Spellings) -> bool:
    sample = sample_of(cells.text, 200)
    return len(sample) > 0 and sample.str.contains(r"\d").sum() >= 0.2 * len(sample)


def _fits(readings: Readings, sample: pl.Series) -> bool:
    return max(reading.count() for reading in readings.by_convention.values()) >= 0.2 * len(sample)


def counts_days(cells: pl.Series, name: str) -> bool:
    """Whether numbers may be dates. Under a name such as `shipped`, only those of about our own years are."""
    if names_a_date(name) or not may_name_a_date(name):
        return names_a_date(name)
    sample = text_of(sample_of(cells))
    return sample.n_unique() > 4 and sample.str.contains(r"^(?:4[0-9]{4}(?:\.[0-9]+)?|1[0-9]{12})$").all()


def as_dates(cells: Spellings, request: ColumnRequest) -> Column | None:
    stored = None if cells.stored is None or not cells.stored["moment"].count() else cells.stored["moment"]
    is_dated = stored is not None and stored.count() >= cells.text.count() / 2
    compact = bool(request.wanted) or is_dated or counts_days(cells.text, request.name)
    if not request.wanted and stored is None:
        sample = sample_of(cells.text, 50)
        if names_a_key(request.name) or (sample.str.len_bytes() >= (5 if compact else 6)).sum() < 0.3 * len(
            sample
        ):
            return None
        if not _fits(figures.moment_readings(sample, compact), sample):
            return None
    written = cells.text if stored is None else cells.text.set(stored.is_not_null(), None)
    readings = figures.moment_readings(written, compact)
    column = _chosen("date", _beside(readings, stored), cells, request)
    if column:
        column.zone = readings.zone
        counted = written.filter(
            column.values.is_not_null() & written.str.contains(r"^-?[0-9]+(?:\.[0-9]+)?$")
        )
        if len(counted):
            column.notes.append(f"Read numbers such as {counted[0]} as dates (ingest.types).")
        column.notes += _lost(column, cells)
    return column


def _as_numbers(cells: Spellings, request: ColumnRequest, notes: list[str]) -> Column | None:
    stored, units, own_notes = _stored_numbers(cells, request)
    written = cells.text if stored is None else cells.text.set(stored.is_not_null(), None)
    if not request.wanted:
        sample = sample_of(written, 50)
        if stored is None and not _fits(figures.number_readings(without_remarks(sample)), sample):
            return None
        if figures.looks_coded(written):
            return None
    bare = without_remarks(written)
    readings = _beside(figures.number_readings(bare), stored)
    units = readings.units if units is None else units.fill_null(readings.units)
    named = sorted({_SAME_UNITS.get(unit, str(unit)) for unit in units.drop_nulls().unique()})
    column = _chosen("number", readings, cells._replace(text=bare.fill_null(cells.text)), request, written)
    if column is None:
        return None
    remarked = (bare != written).fill_null(False) & column.values.is_not_null()
    if not request.wanted and remarked.any() and cells.counts.filter(remarked).sum() > cells.counts.sum() / 2:
        return None
    if len(named) > 1 and not request.wanted:
        notes.append(f"Kept as text, because it mixes {listed(named)} (ingest.types).")
        return None
    column.notes += own_notes + ([f"The numbers are in {listed(named)}."] if named else [])
    if named == ["%"]:
        _scale_shares(column, units)
    if readings.bounds:
        column.notes.append("Read bounds such as '<5' as their number (ingest.types).")
    if remarked.any():
        column.notes.append(f"Read the number, without the remark, in {examples(written.filter(remarked))}.")
    if column.values.count() < cells.text.count():
        unread = cells.text.set(column.values.is_not_null(), None)
        column.values, ends = with_range_ends(column.values, unread, cells.counts, request)
        column.notes += ends
    column.notes += _lost(column, cells)
    return column


def _stored_numbers(
    cells: Spellings, request: ColumnRequest
) -> tuple[pl.Series | None, pl.Series | None, list[str]]:
    """The numbers that need no convention, with their units: those of the file, and durations (`25:30`)."""
    numbers, units = (None, None) if cells.stored is None else cells.stored.select("number", "unit")
    if not sample_of(cells.text).str.contains(":", literal=True).any():
        return numbers, units, []
    hours = figures.clock_hours(cells.text)
    is_long = (hours.abs() > 24).any() and (names_a_duration(request.name) or (hours * 60 % 1 > 1e-6).any())
    if not hours.count() or not (
        is_long or request.wanted or (units is not None and (units == "hours").any())
    ):
        return numbers, units, []
    note = "Read times such as '25:30' as 25.5 (ingest.types)."
    return hours if numbers is None else numbers.fill_null(hours), units, [note]


def _beside(readings: Readings, stored: pl.Series | None) -> Readings:
    """A stored value is the same under every convention."""
    if stored is None:
        return readings
    both = {convention: stored.fill_null(read) for convention, read in readings.by_convention.items()}
    return readings._replace(by_convention=both, digits=None)


def _chosen(
    kind: str, readings: Readings, cells: Spellings, request: ColumnRequest, written: pl.Series | None = None
) -> Column | None:
    """The column under the convention that fits it. written: the cells that were stored as text."""
    first, second = readings.by_convention.values()
    unread = first.is_null() & second.is_null() & cells.text.is_not_null()
    if not request.wanted:
        if not (first.count() or second.count()):
            return None
        strays = unread & ~are_beyond_range(cells.text.set(~unread, None)) if kind == "number" else unread
        if not are_gaps(cells.text, cells.counts, strays, request):
            return None
    written = cells.text if written is None else written
    convention = choose_convention(kind, readings.by_convention, written, request)
    values = first.fill_null(second) if convention is None else readings.by_convention[convention]
    if readings.digits:
        digits = readings.digits[convention or "."].fill_null(readings.digits[convention or ","])
        values = (
            exact_numbers(digits.set(values.is_null(), None))
            if (digits.str.len_bytes() > 16).any()
            else values
        )
    notes = []
    if convention and (convention != "." or written.filter(~unread).str.contains(",", literal=True).any()):
        notes.append(CONVENTION_NOTES[convention])
    kind = "date" if kind == "date" else "number"
    return Column(request.name, values.alias(""), kind, convention=convention, notes=notes)


def _scale_shares(column: Column, units: pl.Series) -> None:
    """Beside 12%, a plain 0.13 is a cell that has lost its format."""
    is_plain = units.is_null() & column.values.is_not_null()
    plain, marked = (column.values.filter(which).abs() for which in (is_plain, units.is_not_null()))
    if (plain > 0).any() and (plain <= 1).all() and (marked > 1).sum() > len(marked) / 2:
        column.values = (column.values * 100).round_sig_figs(12).zip_with(is_plain, column.values)
        column.notes.append("Read plain shares such as 0.12 as 12%, like the rest.")


def _lost(column: Column, cells: Spellings) -> list[str]:
    unread = column.values.is_null() & cells.text.is_not_null()
    if not unread.any():
        return []
    lost = plural(int(cells.counts.filter(unread).sum()), "cell")
    shown = examples(cells.text.filter(unread))
    return [f"Read as {column.type}s, which leaves {lost} empty: {shown} (ingest.types)."]
