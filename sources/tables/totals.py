"""Rows of subtotals between records. A word such as `Total` only suggests one: the arithmetic decides."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
import polars as pl

from .cells import CELL, UNCALCULATED
from .figures import number_readings
from .grids import Grid, is_filled
from .rows import MARGIN, is_figure, rows_of_grid

TOTAL = (
    r"(?:(?:grand|overall|sub|sous|tussen|zwischen|gesamt|teil)[ -]?)?"
    r"(?:totals?|totaal|totale|totalt|sum|summe|summa|somme|suma|gesamt|insgesamt|ergebnis|razem|celkem|合計|合计|小計|小计)"
)
AVERAGE = "average|avg|mean|mittelwert|durchschnitt|moyenne|promedio"

_SUMMARY = rf"(?:{TOTAL}|{AVERAGE}|result)"
_LABEL = rf"(?i)(?-u:\b{{start-half}}){_SUMMARY}(?-u:\b{{end-half}})"
_LEVELS = 30
"""How many earlier totals back a group may have begun, unless it began with the table."""
_SURE_BITS = 6
"""Evidence that makes a labelled row a total. Less would cost records in tables of small counts."""
_SUMMED_COLUMNS = 8
_LABEL_COLUMNS = 6


class Candidate(NamedTuple):
    """family: rows that stand or fall together; empty for those without a label.

    has_gap: it lacks what records have, such as an order. is_plain: its label is only `Total` or the like.
    """

    row: int
    family: str
    has_gap: bool
    is_plain: bool
    is_average: bool


def total_rows(body: Grid) -> pl.Series:
    """The positions of the rows that sum up others."""
    head = rows_of_grid(body.text.head(MARGIN))
    filled = [[row[n] for row in head if row[n]] for n in range(body.text.width)]
    summed = [n for n, cells in enumerate(filled) if sum(map(is_figure, cells)) > 0.6 * len(cells)]
    usual = [
        n for n, cells in enumerate(filled) if len(cells) > 0.6 * len(head) and (n not in summed or not n)
    ]
    worded = [n for n, cells in enumerate(filled) if not (n and cells and all(map(is_figure, cells)))]
    candidates = _candidates(body.text, worded, usual) if summed and body.height > 2 else []
    if not candidates:
        return pl.Series(dtype=pl.UInt32)
    figures = np.column_stack([_numbers(body.cells.to_series(n)) for n in summed[-_SUMMED_COLUMNS:]])
    lacking = (
        body.text.select(pl.any_horizontal(pl.nth(summed).eq_missing(UNCALCULATED))).to_series().to_numpy()
    )
    rows = [
        own.row for own in candidates if lacking[own.row] and own.family and (own.has_gap or own.is_plain)
    ]
    candidates = [own for own in candidates if not (lacking[own.row] or np.isnan(figures[own.row]).all())]
    last = body.height - 1
    below = _adding_up(figures, candidates)
    above = _adding_up(figures[::-1], [own._replace(row=last - own.row) for own in reversed(candidates)])
    proven = max(
        below, {last - row: bits for row, bits in above.items()}, key=lambda found: sum(found.values())
    )
    families = defaultdict(list)
    for own in candidates:
        families[own.family].append(own)
    rows += [own.row for family in families.values() for own in _totals_among(family, proven, last)]
    return pl.Series(sorted(rows), dtype=pl.UInt32)


def _totals_among(family: list[Candidate], proven: dict[int, float], last: int) -> list[Candidate]:
    """A few records add up by chance, so most of a family must. One total typed wrongly is still a total."""
    fitting = [own for own in family if own.row in proven]
    needed = _SURE_BITS if family[0].family else 2 * _SURE_BITS
    is_expected = family[0].is_plain and family[0].row == last
    evidence = sum(proven[own.row] for own in fitting)
    if len(fitting) >= 0.65 * len(family) and evidence >= (1 if is_expected else needed):
        return [own for own in family if own.row in proven or own.is_plain or (own.family and own.has_gap)]
    if all(own.is_plain and own.has_gap and not own.is_average for own in family):
        return family
    return [own for own in fitting if own.family and own.has_gap and proven[own.row] >= needed]


def _candidates(text: pl.DataFrame, worded: list[int], usual: list[int]) -> list[Candidate]:
    """Rows with a label, and rows that lack half of the words that records have."""
    first = text[:, worded[:_LABEL_COLUMNS]]
    label = first.select(pl.coalesce(pl.when(pl.col(c).str.contains(_LABEL)).then(c) for c in first.columns))
    blanks = sum(
        (~is_filled(text.to_series(n)) for n in usual[:_LABEL_COLUMNS]), pl.zeros(text.height, eager=True)
    )
    half = max(1, min(len(usual), _LABEL_COLUMNS) / 2)
    rows = pl.DataFrame({"label": label.to_series(), "blanks": blanks}).with_row_index()
    words = pl.col("label").str.strip_chars().str.to_lowercase()
    found = rows.filter(pl.col("label").is_not_null() | (pl.col("blanks") >= half)).select(
        "index",
        # `North Total` and `South Total` are one family; each label that recurs is its own.
        family=pl.when(words.is_null())
        .then(pl.lit(""))
        .when(words.is_duplicated() | words.str.contains(rf"^{_SUMMARY}\W*$"))
        .then(words)
        .otherwise(words.str.contains(rf"{_SUMMARY}\W*$").cast(pl.String)),
        has_gap=pl.col("blanks") >= half,
        is_plain=words.str.contains(rf"^(?:{TOTAL}|{AVERAGE})\W*$|\bsub-? ?total").fill_null(False),
        is_average=words.str.contains(AVERAGE).fill_null(False),
    )
    return [Candidate(*row) for row in found.iter_rows()]


def _numbers(cells: pl.Series) -> np.ndarray:
    """NaN where a cell holds no number."""
    stored = None
    if cells.dtype == CELL:
        stored, cells = cells.struct.field("number"), cells.struct.field("text")
        cells = cells.set(stored.is_not_null(), None)
    numbers = cells.cast(pl.Float64, strict=False)
    if numbers.count() < cells.count():
        spellings = cells.drop_nulls().unique()
        best = max(
            number_readings(spellings.str.strip_chars("' ")).by_convention.values(), key=pl.Series.count
        )
        numbers = cells.replace_strict(spellings, best, default=None, return_dtype=pl.Float64)
    numbers = (numbers if stored is None else stored.fill_null(numbers)).to_numpy()
    return np.where(np.isfinite(numbers), numbers, np.nan)


def _adding_up(figures: np.ndarray, candidates: list[Candidate]) -> dict[int, float]:
    """The rows whose figures sum up the records above them, each with the bits of evidence for it."""
    cells = np.stack([np.nan_to_num(figures), ~np.isnan(figures)], axis=1)
    running, taken = cells.cumsum(axis=0), np.zeros_like(cells[0])
    starts, after_miss, proven, misses = [taken], {}, {}, Counter()
    for own in candidates:
        if misses[own.family] > 50:
            continue
        before = running[own.row] - cells[own.row] - taken
        is_higher_level = not (before - starts[-1])[1].any()
        begun = [starts[0], *starts[-_LEVELS:]] if is_higher_level else [starts[-1]]
        begun += [starts[0]] if own.is_plain else []
        begun += [after_miss.pop(own.family)] if own.family in after_miss else []
        sums, counts = (before - np.stack(begun)).swapaxes(0, 1)
        if (bits := _fit(cells[own.row, 0], sums, counts, own)) is not None:
            proven[own.row] = bits
        misses[own.family] += 1 if bits is None else -1
        if bits is not None or (own.is_plain and own.has_gap):
            taken = taken + cells[own.row]
            starts.append(before)
        else:
            after_miss[own.family] = before + cells[own.row]
    return proven


def _fit(row: np.ndarray, sums: np.ndarray, counts: np.ndarray, own: Candidate) -> float | None:
    """The evidence that the row closes one of the groups, each a row of `sums`; None if it closes none.

    Figures may be shown rounded. The more digits agree, the less likely it is chance.
    """
    unit = np.where(row % 1, 0.01, 1)
    if own.is_average:
        fits = np.abs(sums / np.maximum(counts, 1) - row) <= np.minimum(np.abs(row) * 5e-3, 5 * unit)
    else:
        fits = np.abs(sums - row) <= np.minimum(np.abs(row) * 1e-3, unit * (counts + 1) / 2)
    fits &= (row != 0) & (counts > 0)
    stated = max(1, np.count_nonzero(row))
    # A labelled total may hold a year or a rate, which does not add up.
    needed = stated if not own.family else 1 if own.has_gap or own.is_plain else stated / 2
    fits &= (fits.sum(axis=1) >= needed)[:, None]
    if not fits.any():
        return None
    return float(((fits & (counts > 1)) * np.log2(1 + np.abs(row) / unit)).sum(axis=1).max())
