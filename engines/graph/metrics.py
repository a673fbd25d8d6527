"""Balanced accuracy, sensitivity, AUC and the like, with 95% intervals that allow for related rows."""

from collections.abc import Sequence

import numpy as np
from scipy.special import stdtrit

_Z = 1.959964

Scores = dict[str, float | None]


def class_scores(confusion: np.ndarray, evidence: np.ndarray, chosen: int | None) -> Scores:
    """The scores of one class against the rest or, without one, their means over the classes.

    confusion: rows by true class, then by predicted class. evidence: for each true class, how many
    independent tests a row stands for: under 1 if the rows are estimated from a sample or come in groups.
    """
    tested = confusion * evidence[:, None]
    some = slice(None) if chosen is None else slice(chosen, chosen + 1)
    (tp, fp, fn, tn), (tp_n, fp_n, fn_n, tn_n) = cells(confusion)[:, some], cells(tested)[:, some]
    return (
        mean_share("balanced_accuracy", confusion.diagonal(), confusion.sum(1), tested.sum(1))
        | mean_share("sensitivity", tp, tp + fn, tp_n + fn_n)
        | mean_share("specificity", tn, tn + fp, tn_n + fp_n)
        | mean_share("positive_predictive_value", tp, tp + fp, tp_n + fp_n)
        | mean_share("negative_predictive_value", tn, tn + fn, tn_n + fn_n)
    )


def design_effect(values: np.ndarray, partitions: Sequence[np.ndarray]) -> float:
    """How many rows it takes to tell as much about the mean of `values` as one independent row would.

    partitions: each row's group, for each way in which rows are related. The worst of them counts.
    """
    worst, residuals = 1.0, values - values.sum() / max(len(values), 1)
    for groups in partitions if len(values) else ():
        sizes, sums = np.bincount(groups), np.bincount(groups, residuals)
        spare = max(np.count_nonzero(sizes) - 1, 1)
        # Where all values are equal, the rows of a group are taken to be wholly alike.
        effect = (sums @ sums * (1 + 1 / spare) + sizes @ sizes / len(values) / 4) / (
            residuals @ residuals + 1 / 4
        )
        if effect > 1:
            widened = stdtrit(spare * (effect / (effect - 1)) ** 2, 0.975) / _Z
            worst = max(worst, float(effect * widened**2))
    return worst


def area_under_curve(
    scores: np.ndarray, positives: np.ndarray, negatives: np.ndarray, strata: np.ndarray
) -> float | None:
    """The chance that a positive outscores a negative of its stratum. So many of them have each score."""
    wins = pairs = 0.0
    for inside in (strata == each for each in np.unique(strata)):
        ranks = np.unique(scores[inside].round(12), return_inverse=True)[1]
        above, below = np.bincount(ranks, positives[inside]), np.bincount(ranks, negatives[inside])
        wins, pairs = wins + above @ (below.cumsum() - below / 2), pairs + above.sum() * below.sum()
    return float(wins / pairs) if pairs > 1e-9 else None


def auc_interval(auc: float, positives: float, negatives: float) -> tuple[float, float]:
    """The areas from which `auc` lies within 1.96 standard errors, by Newcombe's variance."""
    areas, rows = np.linspace(0, 1, 2001), (positives + negatives) / 2
    shape = (1 - areas) / (2 - areas) + areas / (1 + areas)
    variances = areas * (1 - areas) * (1 + max(rows - 1, 0) * shape) / (positives * negatives)
    near = areas[(areas - auc) ** 2 <= _Z**2 * variances]
    return float(near.min(initial=auc)), float(near.max(initial=auc))


def cells(confusion: np.ndarray) -> np.ndarray:
    """Each class's true positives, false positives, false negatives and true negatives."""
    hits, called, actual = confusion.diagonal(), confusion.sum(0), confusion.sum(1)
    return np.array([hits, called - hits, actual - hits, confusion.sum() - called - actual + hits]).clip(0)


def mean_share(name: str, part: np.ndarray, whole: np.ndarray, tests: np.ndarray) -> Scores:
    """A mean of shares. Their Wilson intervals combine as independent errors do."""
    defined = whole > 1e-9
    if not defined.any():
        return dict.fromkeys([name, f"{name}_low", f"{name}_high"])
    shares, tests = (part[defined] / whole[defined]).clip(0, 1), tests[defined].clip(1e-9)
    centres = (shares * tests + _Z**2 / 2) / (tests + _Z**2)
    margins = _Z * np.sqrt(shares * (1 - shares) * tests + _Z**2 / 4) / (tests + _Z**2)
    below, above = (np.linalg.norm(margins + side * (shares - centres)) / len(shares) for side in (1, -1))
    mean = float(shares.mean())
    return {
        name: mean,
        f"{name}_low": max(0.0, mean - float(below)),
        f"{name}_high": min(1.0, mean + float(above)),
    }
