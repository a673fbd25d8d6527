"""Round cut points for a numeric column: its quartiles, or supervised cuts by Fayyad and Irani's method."""

import numpy as np

from ...core.phrases import figure, roundest_between

FEW_VALUES = 6
_MOST_FITTED = 4
_PLACES = 256
_SLACK = 0.04
"""The share of the rows by which a quartile may move to reach a rounder number."""


def quartile_cuts(ordered: np.ndarray) -> list[float]:
    """Cuts for ascending values. Few distinct values get a bin each."""
    steps = _steps(ordered)
    if len(steps) < FEW_VALUES:
        return [float(value) for value in ordered[steps]]
    cuts = set()
    for share in (0.25, 0.5, 0.75):
        distance = np.abs(steps - share * len(ordered))
        near = steps[distance <= max(distance.min(), _SLACK * len(ordered))]
        cuts.add(_round_cut(ordered, near))
    return sorted(cuts)


def fitted_cuts(values: np.ndarray, classes: np.ndarray) -> list[float]:
    """The few cuts that tell most about the classes, of those that pay for themselves (Fayyad and Irani)."""
    order = np.argsort(values, kind="stable")
    ordered, classes = values[order], np.unique(classes[order], return_inverse=True)[1]
    found, pieces = [], [(0, len(ordered))]
    while pieces:
        start, stop = pieces.pop()
        if best := _best_cut(ordered[start:stop], classes[start:stop]):
            found.append(best)
            middle = int(np.searchsorted(ordered, best[1]))
            pieces += [(start, middle), (middle, stop)]
    return sorted(cut for _, cut in sorted(found, reverse=True)[:_MOST_FITTED])


def range_words(name: str, low: float | None, high: float | None, whole_numbers: bool) -> str:
    """`pallets 10–19`, `T3 < 1.2`."""
    if low is None or high is None:
        return f"{name} < {figure(high)}" if high is not None else f"{name} ≥ {figure(low or 0.0)}"
    if whole_numbers:
        return f"{name} {figure(low)}{'–' if low >= 0 else ' to '}{figure(high - 1)}"
    return f"{name} {figure(low)} to under {figure(high)}"


def _steps(ordered: np.ndarray) -> np.ndarray:
    """The positions at which a new value starts."""
    return np.flatnonzero(ordered[1:] != ordered[:-1]) + 1


def _round_cut(ordered: np.ndarray, steps: np.ndarray) -> float:
    return float(roundest_between(float(ordered[steps[0] - 1]), float(ordered[steps[-1]])))


def _best_cut(ordered: np.ndarray, classes: np.ndarray) -> tuple[float, float] | None:
    """The gain, in nats, of the best cut, and the roundest cut that is about as good."""
    steps = _steps(ordered)
    if not len(steps):
        return None
    places = steps[:: -(-len(steps) // _PLACES)]
    edges = np.concatenate([[0], places, [len(ordered)]])
    kinds, stretch = classes.max() + 1, np.repeat(np.arange(len(edges) - 1), np.diff(edges))
    tallies = np.bincount(stretch * kinds + classes, minlength=(len(edges) - 1) * kinds).reshape(-1, kinds)
    left, total = tallies.cumsum(axis=0)[:-1], tallies.sum(axis=0)
    gains = _information(total) - _information(left) - _information(total - left)
    best = int(gains.argmax())
    if gains[best] <= _price(total, left[best]):
        return None
    worse = np.flatnonzero(gains < gains[best] - min(2, 0.1 * gains[best]))
    first, last = worse[worse < best].max(initial=-1) + 1, worse[worse > best].min(initial=len(gains)) - 1
    # Where places were skipped, the true cut may lie at any step short of the neighbouring place.
    near = steps[(steps > edges[first]) & (steps < edges[last + 2])]
    return float(gains[best]), _round_cut(ordered, near)


def _information(tallies: np.ndarray) -> np.ndarray:
    """Entropy times the number of rows."""
    rows = tallies.sum(axis=-1, keepdims=True)
    return (tallies * np.log(np.maximum(rows, 1) / np.maximum(tallies, 1))).sum(axis=-1)


def _price(total: np.ndarray, left: np.ndarray) -> float:
    """The description length of a cut."""
    whole, *halves = [np.count_nonzero(t) * _information(t) / t.sum() for t in (total, left, total - left)]
    return float(np.log(total.sum()) + np.count_nonzero(total) * np.log(3) - whole + sum(halves))
