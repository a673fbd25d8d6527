"""Giving each column its type, from all of its cells."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import polars as pl

from ...core.errors import InputError
from ...core.phrases import listed, plural
from ...core.settings.ingest import IngestSettings
from . import figures
from .categories import NO_FIGURE, are_all_different, as_flags, in_one_case, is_free_text, sample_of, tidied
from .figures import Readings
from .names import names_a_code, names_a_date, names_a_key
from .records import Column, RawTable, side_by_side

_SHORT = 5000
"""In a column of no more cells, trying a sample first saves nothing."""


@dataclass(frozen=True)
class Request:
    """How to read one column.

    wanted: the type that the settings give. whole: no cell may be given up for the sake of a type.
    conventions: the decimal mark and the date order to use where the cells fit both.
    """

    name: str
    wanted: str | None
    whole: bool
    conventions: frozenset[str]
    missing: list[str] | None
    separator: str | None


class Ambiguous(InputError):
    """The cells fit two conventions. `usual` is the one to take when nothing else decides, if any is safe."""

    def __init__(self, message: str, usual: str | None) -> None:
        super().__init__(message)
        self.usual = usual


def type_columns(
    table: RawTable, settings: IngestSettings, whole: Collection[str] = (), habits: Collection[str] = ()
) -> list[Column]:
    """A column that fits two conventions follows the settings, else the other columns, else `habits`."""
    given = frozenset(filter(None, [settings.decimal, settings.date_order]))
    requests = [
        Request(name, settings.types.get(name), name in whole, given, settings.missing, table.separator)
        for name in table.columns
    ]
    attempts = side_by_side(_attempt, table.columns.values(), requests)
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
    return columns


def _attempt(cells: pl.Series, request: Request) -> Column | Ambiguous:
    try:
        return type_column(cells, request)
    except Ambiguous as doubt:
        return doubt


def type_column(cells: pl.Series, request: Request) -> Column:
    if cells.dtype == pl.List:
        return _items(cells, request)
    if cells.dtype != pl.String:
        if column := _already_typed(cells, request):
            return column
        cells = figures.whole_if_possible(cells).cast(pl.String)
    return read_plainly(cells, request) or read_spellings(cells, request)


def _already_typed(cells: pl.Series, request: Request) -> Column | None:
    kind = "flag" if cells.dtype == pl.Boolean else "date" if cells.dtype.is_temporal() else "number"
    doubtful = kind == "number" and (
        names_a_code(request.name) or names_a_date(request.name) or request.missing
    )
    if doubtful or request.wanted not in (None, kind):
        return None
    return Column(request.name, figures.days_if_possible(figures.whole_if_possible(cells)), kind)


def read_plainly(cells: pl.Series, request: Request) -> Column | None:
    """The fast path: numbers and dates that a program wrote, with nothing to guess."""
    sample = sample_of(cells, 100)
    kinds = [request.wanted] if request.wanted else [] if names_a_code(request.name) else ["date", "number"]
    if sample.is_empty() or request.missing:
        return None
    if "date" in kinds and (moments := figures.iso_moments(cells, sample[0])) is not None:
        return Column(request.name, figures.days_if_possible(moments), "date")
    if "number" not in kinds or (names_a_date(request.name) and not request.wanted):
        return None
    if len(cells) > _SHORT and not sample.str.contains(figures.PLAIN_NUMBER).all():
        return None
    if not cells.str.contains(figures.PLAIN_NUMBER).all():
        return None
    numbers = figures.whole_if_possible(cells.cast(pl.Float64))
    shows_point = sample.str.contains(r"\.(?:[0-9]{1,2}|[0-9]{4,})$|^-?(?:0|[0-9]{4,})\.").any()
    if shows_point or not cells.str.contains(".", literal=True).any():
        return Column(request.name, numbers, "number", convention="." if shows_point else None)
    return None


def read_spellings(cells: pl.Series, request: Request) -> Column:
    """The general path, which reads each distinct spelling once."""
    if are_all_different(cells):
        return _interpret(cells, pl.repeat(1, len(cells), eager=True), request)
    spellings, counts = cells.drop_nulls().alias("spelling").value_counts().sort("spelling")
    if spellings.is_empty():
        return Column(request.name, cells, "category")
    column = _interpret(spellings.alias(""), counts, request)
    if column.values.dtype == pl.String and column.values.equals(spellings):
        return replace(column, values=cells)
    return replace(column, values=column.values.gather(cells.cast(pl.Enum(spellings)).to_physical()))


def _interpret(written: pl.Series, counts: pl.Series, request: Request) -> Column:
    spellings = tidied(written, request.missing)
    if (
        request.missing is None
        and spellings.count() < 5
        and spellings.is_in([".", "..", "-", "–", "—"]).all()
    ):
        spellings = spellings.clear(len(spellings))
    notes = []
    if blanked := sorted(
        {*written.filter(spellings.is_null()).drop_nulls().str.strip_chars().unique()} - {""}
    ):
        notes.append(f"Read {listed([*map(repr, blanked)], 3)} as no value (ingest.missing).")
    column = _as_figures(spellings, counts, request, notes) or _as_words(spellings, counts, request)
    column.notes[:0] = notes
    return column


def _as_words(spellings: pl.Series, counts: pl.Series, request: Request) -> Column:
    filled = int(counts.filter(spellings.is_not_null()).sum())
    if request.wanted == "text" or (not request.wanted and is_free_text(spellings, filled)):
        return Column(request.name, spellings, "text")
    if not request.wanted and spellings.count() and (flags := as_flags(spellings)) is not None:
        return Column(request.name, flags, "flag")
    if request.wanted == "verbatim" or names_a_key(request.name) or spellings.count() > 0.95 * filled > 100:
        return Column(request.name, spellings, "category")
    merged, notes = in_one_case(spellings, counts)
    return Column(request.name, merged, "category", notes=notes)


def _as_figures(spellings: pl.Series, counts: pl.Series, request: Request, notes: list[str]) -> Column | None:
    """Numbers or dates, if nearly all cells are. A code is neither."""
    if request.wanted not in (None, "number", "date"):
        return None
    is_code = names_a_code(request.name)
    if not request.wanted:
        sample = sample_of(spellings, 200)
        if is_code or sample.is_empty() or sample.str.contains(r"\d").sum() < 0.3 * len(sample):
            return None
    if spellings.str.contains("[０-９]").any():
        spellings = spellings.str.normalize("NFKC")
    for kind in [request.wanted] if request.wanted else ["date", "number"]:
        if not request.wanted and not _worth_trying(kind, spellings, request):
            continue
        readings = _readings(kind, spellings, request)
        if len(readings.units) > 1 and not request.wanted:
            notes.append(f"Kept as text, because it mixes {listed(readings.units)} (ingest.types).")
            return None
        if column := _accept(kind, readings, spellings, counts, request):
            return column
    return None


def _readings(kind: str, spellings: pl.Series, request: Request) -> Readings:
    if kind == "number":
        return figures.number_readings(spellings)
    return figures.moment_readings(spellings, compact=bool(request.wanted) or names_a_date(request.name))


def _worth_trying(kind: str, spellings: pl.Series, request: Request) -> bool:
    sample = sample_of(spellings, 50)
    long_enough = sample.str.len_bytes() >= (5 if names_a_date(request.name) else 6)
    if kind == "date" and (names_a_key(request.name) or long_enough.sum() < 0.3 * len(sample)):
        return False
    if max(r.count() for r in _readings(kind, sample, request).by_convention.values()) < 0.3 * len(sample):
        return False
    return kind == "date" or not figures.looks_coded(spellings)


def _accept(
    kind: str, readings: Readings, spellings: pl.Series, counts: pl.Series, request: Request
) -> Column | None:
    first, second = readings.by_convention.values()
    unread = first.is_null() & second.is_null() & spellings.is_not_null()
    if not request.wanted and not _are_strays(spellings, counts, unread, request):
        return None
    convention = _choose(kind, readings.by_convention, spellings, request)
    values = first.fill_null(second) if convention is None else readings.by_convention[convention]
    notes = []
    if convention and (convention != "." or spellings.filter(~unread).str.contains(",", literal=True).any()):
        notes.append(_CONVENTION_NOTES[convention])
    if readings.units:
        notes.append(f"The numbers are in {listed(readings.units)}.")
    if readings.bounds:
        notes.append("Read bounds such as '<5' as their number (ingest.types).")
    if unread.any():
        examples = listed([*map(repr, spellings.filter(unread).unique().sort().head(4))], 4)
        lost = plural(int(counts.filter(unread).sum()), "cell")
        notes.append(f"Read as {kind}s, which leaves {lost} empty: {examples} (ingest.types).")
    values = figures.days_if_possible(figures.whole_if_possible(values)).alias("")
    return Column(
        request.name, values, "date" if kind == "date" else "number", convention=convention, notes=notes
    )


_CONVENTION_NOTES = {
    ".": "Read commas as thousands marks (ingest.decimal).",
    ",": "Read with a decimal comma (ingest.decimal).",
    "day-first": "Read dates day-first (ingest.date_order).",
    "month-first": "Read dates month-first (ingest.date_order).",
}


def _are_strays(spellings: pl.Series, counts: pl.Series, unread: pl.Series, request: Request) -> bool:
    """Whether the cells that are no figure are mere gaps (`pending`), and not categories (`3+`)."""
    read = spellings.filter(~unread).drop_nulls()
    if request.missing is None:
        unread = unread & ~spellings.str.to_lowercase().is_in(NO_FIGURE).fill_null(False)
    if read.is_empty() or not unread.any():
        return not read.is_empty()
    if request.whole or names_a_key(request.name):
        return False
    strays = spellings.filter(unread)
    share = int(counts.filter(unread).sum()) / int(counts.filter(spellings.is_not_null()).sum())
    if strays.str.contains("[0-9]").any():
        are_codes = strays.str.contains(r"^[A-Z0-9.-]+$").all()
        return share <= (0.005 if are_codes else 0.05) and read.n_unique() > 10
    varied = read.n_unique() > 10 or (read.n_unique() > 2 and read.str.contains(r"\D").all())
    return varied and (share <= 0.1 or (share <= 0.5 and strays.n_unique() <= 2))


def _choose(
    kind: str, readings: Mapping[str, pl.Series], spellings: pl.Series, request: Request
) -> str | None:
    """The convention that the cells fit; None when it makes no difference."""
    (one, first), (other, second) = readings.items()
    only_first, only_second = first.is_not_null() & second.is_null(), second.is_not_null() & first.is_null()
    differing = spellings.filter(first != second)
    if only_first.any() and only_second.any():
        if differing.is_empty():
            return None
        raise InputError(
            f"Column {request.name!r} mixes two ways to write {kind}s, as in "
            f"{spellings.filter(only_first)[0]!r} and {spellings.filter(only_second)[0]!r}, "
            f"so {differing[0]!r} is unclear. Write them all one way."
        )
    if only_first.any() or only_second.any():
        return one if only_first.any() else other
    if differing.is_empty():
        return None
    if len(chosen := request.conventions.intersection(readings)) == 1:
        return next(iter(chosen))
    if (
        kind == "number"
        and request.separator not in (",", None)
        and spellings.str.contains("^[1-9][0-9]{2}$").any()
    ):
        # Beside 850, 1.230 is more than a thousand: a column with three decimals would have 850.000.
        return "." if "," in differing[0] else ","
    raise _doubt(kind, differing, request)


def _doubt(kind: str, differing: pl.Series, request: Request) -> Ambiguous:
    example = differing[0]
    if kind == "date":
        return Ambiguous(
            f"Every date in column {request.name!r}, such as {example!r}, fits both day-first and "
            "month-first. Decide with --set ingest.date_order=day-first (or month-first).",
            "day-first" if example.count(".") == 2 else None,
        )
    english = request.separator == "," or (request.separator != ";" and "," not in example)
    return Ambiguous(
        f"In column {request.name!r}, {example!r} may have a decimal mark or a thousands mark. "
        "Give the decimal mark with --set ingest.decimal=. (or a comma).",
        "." if english else None,
    )


def _items(baskets: pl.Series, request: Request) -> Column:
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
