"""Univariate feature selection for wide tables: each column is scored by its best single split."""

import numpy as np

from .candidates import class_counts, impurity
from .feature_matrix import FeatureMatrix

_BINS = 32


def best_columns(
    table: FeatureMatrix, labels: np.ndarray, weights: np.ndarray, widths: np.ndarray, most: int
) -> np.ndarray:
    """The most informative columns, in order, whose `widths` add up to `most` or less."""
    if widths.sum() <= most:
        return np.arange(len(widths))
    scores = [
        _split_impurity(values, attribute.kind == "category", labels, weights)
        for attribute, values in zip(table.attributes, table.values.T, strict=True)
    ]
    best = np.argsort(np.round(scores, 9), kind="stable")
    return np.sort(best[np.cumsum(widths[best]) <= most])


def _split_impurity(values: np.ndarray, is_category: bool, labels: np.ndarray, weights: np.ndarray) -> float:
    """The entropy left by taking out one category, or by a cut with the missing values on either side."""
    missing = np.isnan(values)
    if is_category:
        bins = np.where(missing, 0, 2 + values.clip(max=_BINS)).astype(int)
    else:
        ordered = np.sort(values[~missing])
        cuts = ordered[:: len(ordered) // _BINS + 1]
        bins = np.where(missing, 0, 1 + cuts.searchsorted(values))
    counts = class_counts(bins, labels, _BINS + 3, len(weights)) * weights
    sides = counts if is_category else np.vstack([counts.cumsum(0), counts[1:].cumsum(0)])
    return float((impurity(sides) + impurity((counts.sum(0) - sides).clip(0))).min() / counts.sum())
