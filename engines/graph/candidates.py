"""Candidate split conditions for a decision graph: thresholds on numbers, and sets of categories."""

import math
from collections.abc import Iterator

import numpy as np

from ...core.phrases import roundest_between
from .feature_matrix import FeatureMatrix
from .model import GraphAttribute, SplitCondition

_EVEN_CUTS = 12
_EVEN_LEEWAY, _SHARP_LEEWAY = 0.015, 0.002
_DAY = 86_400
_MOST_VALUES = 100
_LEAST_ROWS_IN_SET = 10


def candidate_conditions(
    table: FeatureMatrix, labels: np.ndarray, weights: np.ndarray
) -> list[SplitCondition]:
    """`weights` holds what one row of each class weighs."""
    conditions = []
    for index, attribute in enumerate(table.attributes):
        values = table.values[:, index]
        present = ~np.isnan(values)
        if not present.any():
            continue
        if attribute.kind == "category":
            conditions += _among(index, attribute.known, values, labels, weights)
        else:
            cuts = list(_cuts(values[present], labels[present], weights, attribute.kind))
            for cut in cuts:
                sides = [bool(2 * (values >= cut).sum() > len(values))] if present.all() else [False, True]
                conditions += [SplitCondition(index, cut, if_missing=side) for side in sides]
        if not present.all():
            conditions.append(SplitCondition(index, if_missing=True))
    return conditions


def usual_count(attribute: GraphAttribute) -> int:
    """About how many conditions a column gives."""
    if attribute.kind == "category":
        return min(len(attribute.known), _MOST_VALUES)
    return 1 if attribute.kind == "flag" else _EVEN_CUTS


def impurity(weights: np.ndarray) -> np.ndarray:
    """The entropy of class weights along the last axis, times their sum."""
    ones = np.ones(weights.shape[-1])  # A product sums a short axis several times as fast as `sum`.
    weights = weights.astype(float)
    return _times_log(weights @ ones) - _times_log(weights) @ ones


def _times_log(values: np.ndarray) -> np.ndarray:
    return values * np.log(np.maximum(values, 1e-300))


def class_counts(
    cells: np.ndarray, labels: np.ndarray, size: int, classes: int, weights: np.ndarray | None = None
) -> np.ndarray:
    """The rows of each class in each of `size` cells."""
    return np.bincount(cells * classes + labels, weights, size * classes).reshape(size, classes)


def _cuts(values: np.ndarray, labels: np.ndarray, weights: np.ndarray, kind: str) -> Iterator[float]:
    """Even cuts, which suit gradual effects, and those that best part the classes, which suit sharp ones.

    Each may move past a few rows to reach a round number.
    """
    if kind == "flag":
        yield from [1.0] if values.min() < values.max() else []
        return
    distinct, ranks = np.unique(_finite(values), return_inverse=True)
    places, mass = np.arange(1, len(distinct)), np.cumsum(np.bincount(ranks, weights[labels]))
    leeways = dict.fromkeys(places[:_EVEN_CUTS].tolist(), 0.0)
    if len(places) > _EVEN_CUTS:
        fine = places if len(places) * len(weights) <= 8192 else _even(mass, max(64, 8192 // len(weights)))
        cells = np.searchsorted(fine, ranks, side="right")
        counts = class_counts(cells, labels, len(fine) + 1, len(weights)) * weights
        sharp = fine[np.array(_sharp(counts, min(len(weights) + 2, 24)), int) - 1]
        leeways = dict.fromkeys(_even(mass, _EVEN_CUTS).tolist(), _EVEN_LEEWAY)
        leeways |= dict.fromkeys(sharp.tolist(), _SHARP_LEEWAY / len(weights))
    whole = bool((distinct == np.floor(distinct)).all())
    for place, leeway in sorted(leeways.items()):
        first, last = np.searchsorted(mass, mass[place - 1] + np.array([-leeway, leeway]) * mass[-1]).tolist()
        low, high = distinct.item(min(first, place - 1)), distinct.item(min(max(last, place), len(places)))
        margin = (distinct.item(place) - distinct.item(place - 1)) / 4
        cut = high // _DAY * _DAY if kind == "date" else roundest_between(low + margin, high - margin)
        cut = float(math.ceil(cut)) if whole else cut
        yield cut if low < cut <= high else distinct.item(place)


def _finite(values: np.ndarray) -> np.ndarray:
    """An infinite value is brought in to just beyond the others."""
    beyond = min(2 * float(np.abs(values[np.isfinite(values)]).max(initial=1)), 1e307)
    return values.clip(-beyond, beyond)


def _even(mass: np.ndarray, count: int) -> np.ndarray:
    places = np.searchsorted(mass, np.linspace(0, mass[-1], count + 2)[1:-1]) + 1
    return np.unique(np.minimum(places, len(mass) - 1))


def _sharp(counts: np.ndarray, most: int) -> list[int]:
    """The places where a greedy tree would cut a run of cells, best first."""
    below = np.vstack([np.zeros(counts.shape[1]), np.cumsum(counts, 0)])

    def best_cut(start: int, stop: int) -> tuple[float, int, int, int]:
        if stop - start < 2:
            return 0.0, start, start, stop
        inner = below[start + 1 : stop]
        parted = impurity(inner - below[start]) + impurity(below[stop] - inner)
        return (
            impurity(below[stop] - below[start]) - parted.min(),
            start + 1 + int(parted.argmin()),
            start,
            stop,
        )

    runs, places = [best_cut(0, len(counts))], []
    while len(places) < most and (best := max(runs))[0] > 1e-3 * below[-1].sum():
        _, place, start, stop = best
        runs.remove(best)
        runs += [best_cut(start, place), best_cut(place, stop)]
        places.append(place)
    return places


def _among(
    index: int, known: tuple[str, ...], values: np.ndarray, labels: np.ndarray, weights: np.ndarray
) -> Iterator[SplitCondition]:
    """Each common value alone; and for each class, the set of values that best tells it from the rest."""
    seen = values >= 0
    counts = class_counts(values[seen].astype(int), labels[seen], len(known), len(weights))
    alone = 1 if len(known) == 2 and seen.all() else _MOST_VALUES
    yield from (SplitCondition(index, among=(value,)) for value in known[:alone])
    common = np.flatnonzero(counts.sum(1) >= _LEAST_ROWS_IN_SET)
    if len(common) < 5:
        return
    weighed = counts[common] * weights
    for own in weighed.T:
        sides = np.column_stack([own, np.maximum(weighed.sum(1) - own, 0)])
        order = np.argsort(-own / weighed.sum(1), kind="stable")
        for place in _sharp(sides[order], 2):
            chosen = min(order[:place], order[place:], key=len)
            yield SplitCondition(index, among=tuple(sorted(known[code] for code in common[chosen])))
