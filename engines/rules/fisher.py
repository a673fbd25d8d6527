"""Fisher's exact test for many 2×2 tables at once. SciPy's takes time in proportion to the counts."""

import numpy as np
from scipy.special import gammaln

_TERMS = 32


def fisher_test(
    both: np.ndarray, first: np.ndarray, second: np.ndarray, rows: np.ndarray | int
) -> np.ndarray:
    """The chance that two independent sets of these sizes share at least `both` rows."""
    cells = np.stack([both, first - both, second - both, rows - first - second + both]).astype(np.float64)
    above = cells[0] * cells[3] > cells[1] * cells[2]
    chance = np.ones(len(both))
    chance[above] = _upper_tail(cells[:, above])
    # Below the mean, the other tail is the short one: one row fewer in common, with the columns swapped.
    below = ~above & (cells[0] > 0) & (cells[3] > 0)
    chance[below] -= _upper_tail(cells[[1, 0, 3, 2]][:, below] + np.array([[1], [-1], [-1], [1]]))
    return np.clip(chance, 0, 1)


def _upper_tail(cells: np.ndarray) -> np.ndarray:
    """Sums the chances of each table and of those beyond it, until the terms no longer matter."""
    a, b, c, d = cells
    margins = gammaln(np.stack([a + b, c + d, a + c, b + d]) + 1).sum(axis=0)
    term = np.exp(margins - gammaln(cells + 1).sum(axis=0) - gammaln(a + b + c + d + 1))
    total, open_ = term.copy(), np.flatnonzero(term > 0)
    step = np.arange(_TERMS)[:, None]
    while len(open_):
        a, b, c, d = cells[:, open_]
        ratios = np.maximum(b - step, 0) * np.maximum(c - step, 0) / ((a + step + 1) * (d + step + 1))
        terms = term[open_] * np.cumprod(ratios, axis=0)
        total[open_] += terms.sum(axis=0)
        term[open_] = terms[-1]
        open_, step = open_[terms[-1] > total[open_] * 1e-13], step + _TERMS
    return total
