"""Turning a target column into classes, detecting target leakage, and suggesting targets."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import polars as pl

from ...core.phrases import figure, plural, roundest_between
from ..frames import unnamed
from .feature_matrix import describe_column, read_column
from .wording import moment

MOST_CLASSES = 200
UNLABELLED = -1
_MOST_CODES = 30
_BANDS = 3
_LEAK_PURITY = 0.96
_OUTCOME_WORDS = re.compile(
    r"class|label|target|outcome|result|status|churn|diagnos|surviv|death|died|default|fraud|\blate\b|risk",
    re.I,
)


class Classes(NamedTuple):
    """labels: each row's class, or `UNLABELLED`. note: how the classes differ from the column's values.
    cuts: where the bands of a measurement begin.
    """

    names: list[str]
    labels: np.ndarray
    note: str = ""
    cuts: tuple[float, ...] = ()

    def labels_of(self, target: pl.Series) -> np.ndarray:
        """The labels of other rows. A value that is none of the classes is `UNLABELLED`."""
        if self.cuts:
            return _band_labels(target, self.cuts)
        words = (
            unnamed(target).list.join(", ") if target.dtype == pl.List else unnamed(target).cast(pl.String)
        )
        other = len(self.names) - 1 if self.note else UNLABELLED
        labels = words.replace_strict(
            self.names, range(len(self.names)), default=other, return_dtype=pl.Int64
        )
        return np.where(words.is_null().to_numpy(), UNLABELLED, labels.to_numpy())


def read_classes(target: pl.Series) -> Classes | None:
    """A measurement or date is cut into bands. None for a column whose values mostly occur once."""
    name, target = target.name, unnamed(target)
    target = target.list.join(", ") if target.dtype == pl.List else target
    known = target.drop_nulls()
    distinct = known.n_unique()
    if describe_column(target.head(0)).kind in ("number", "date") and distinct > _BANDS:
        is_code = target.dtype.is_numeric() and (known == known.round()).all()
        if not is_code or distinct > min(_MOST_CODES, len(known) / 5):
            return _bands(target.alias(name))
    if distinct > 2 and known.is_unique().sum() > len(known) / 2:
        return None
    counts = known.value_counts().sort("count", "value", descending=[True, False])
    kept = counts["value"].head(MOST_CLASSES if distinct <= MOST_CLASSES else MOST_CLASSES - 1).sort()
    names = kept.cast(pl.String).to_list()
    labels = target.replace_strict(kept, np.arange(len(kept)), default=len(kept), return_dtype=pl.Int64)
    labels = np.where(target.is_null().to_numpy(), UNLABELLED, labels.to_numpy())
    if distinct <= MOST_CLASSES:
        return Classes(names, labels)
    rest = plural(distinct - len(kept), "rarer class", "rarer classes")
    return Classes([*names, f"(one of {rest})"], labels, f"The {rest} are taken as one.")


def _bands(target: pl.Series) -> Classes:
    attribute = describe_column(target)
    values = read_column(target, attribute).astype(float)
    distinct, counts = np.unique(values[np.isfinite(values)], return_counts=True)
    below = np.cumsum(counts)[:-1] / counts.sum()
    places = sorted({int(np.abs(below - band / _BANDS).argmin()) for band in range(1, _BANDS)})
    cuts = [
        float(distinct[place + 1])
        if attribute.kind == "date"
        else roundest_between(*distinct[place : place + 2].tolist())
        for place in places
    ]
    shown = [moment(cut) if attribute.kind == "date" else figure(cut) for cut in cuts]
    under, over = ("before", "later") if attribute.kind == "date" else ("under", "more")
    between = [f"{low} to {under} {high}" for low, high in pairwise(shown)]
    names = [f"{under} {shown[0]}", *between, f"{shown[-1]} or {over}"]
    note = f"{target.name} is a measurement, so the classes are bands: {'; '.join(names)}."
    return Classes(names, _band_labels(target, cuts), note, tuple(cuts))


def _band_labels(target: pl.Series, cuts: Sequence[float]) -> np.ndarray:
    values = read_column(target, describe_column(target)).astype(float)
    return np.where(np.isnan(values), UNLABELLED, np.searchsorted(cuts, values, side="right"))


def leaking_columns(frame: pl.DataFrame, labels: np.ndarray) -> list[str]:
    """The columns in whose order nearly every row of every class has a neighbour of its own class.

    Repeated rows are counted once, for a row's duplicate would be its neighbour in every column.
    """
    distinct = frame.hash_rows().arg_unique().to_numpy()
    if len(distinct) > 100:
        frame, labels = frame[distinct], labels[distinct]
    sizes = np.bincount(labels)
    if len(labels) < 30 or (sizes >= 5).sum() < 2:
        return []
    shuffled, found = np.random.default_rng(0).permutation(len(labels)), []
    for column in frame.get_columns():
        values = read_column(column, describe_column(column))[shuffled]
        ordered = labels[shuffled][np.argsort(values, kind="stable")]
        alike = np.bincount(ordered[1:][ordered[1:] == ordered[:-1]], minlength=len(sizes))
        if (alike[sizes >= 5] / (sizes[sizes >= 5] - 1)).mean() >= _LEAK_PURITY:
            found.append(column.name)
    return found


def likely_targets(columns: pl.DataFrame, most: int = 3) -> list[str]:
    """Columns of a few values: first those named like an outcome, then those furthest right."""
    few = [
        each.name
        for each in columns.get_columns()[::-1]
        if 2 <= unnamed(each).head(20_000).drop_nulls().n_unique() <= 10
    ]
    return sorted(few, key=lambda name: not _OUTCOME_WORDS.search(name.replace("_", " ")))[:most]
