"""Fitting a points score: forward selection of its signs, and rounding of their weights."""

from collections.abc import Iterator

import numpy as np

from .genome import SHARPNESS, FitnessEvaluator, Signs
from .kernels import LEVELS, PRICE
from .packed_sample import PackedSample

MOST_POINTS = 5
MOST_SIGNS = 12


def fitted_scores(
    evaluator: FitnessEvaluator, rows: np.ndarray, label: int
) -> Iterator[tuple[int, int, Signs]]:
    """Least-squares fits of growing length, rounded to points: the fitness, threshold and signs of each."""
    sample = evaluator.sample
    for tests, slopes in _forward_selection(sample, rows, label):
        best = None
        for most in (1, 2, 3, MOST_POINTS):
            points = np.rint(np.abs(slopes) * most / np.abs(slopes).max()).astype(int).tolist()
            literals = (2 * np.array(tests) + (slopes < 0)).tolist()
            signs = tuple(sign for sign in zip(literals, points, strict=True) if sign[1])
            if sum(points) < LEVELS:
                above = sample.by_class(evaluator.count(signs), rows)
                gains = (2 * above[:, label] - above.sum(1))[1:]
                cells = -np.diff(above, axis=0, append=0).astype(float)
                own, whole = cells[:, label], cells.sum(1)
                sharpness = ((own**2 + (whole - own) ** 2) / (whole + evaluator.cell_cost + 1e-9)).sum()
                fit = gains.max() + SHARPNESS * (sharpness - gains.max())
                score = (
                    int(fit) - evaluator.penalty * PRICE * len(signs),
                    1 + int(gains.argmax()),
                    signs,
                )
                best = score if best is None or score[0] > best[0] else best
        if best:
            yield best


def _forward_selection(
    sample: PackedSample, rows: np.ndarray, label: int
) -> Iterator[tuple[list[int], np.ndarray]]:
    """Adds, one at a time, the test that most lowers the squared error of a fit to one class.

    A number's later thresholds count the same way as its first.
    """
    total = sample.class_weights(rows)
    inside = sample.by_class(sample.tests, rows) / max(total.sum(), 1)
    means = inside.sum(1)
    own = left = inside[:, label] - means * total[label] / max(total.sum(), 1)
    variances, chosen, covariances, basis = means * (1 - means), [], [], []
    ways = np.zeros(len(means))
    for _ in range(MOST_SIGNS):
        gains = (
            np.where((variances > 1e-6) & (ways * left >= 0), left**2 / (variances + 1e-3), 0) / sample.prices
        )
        if gains[test := int(gains.argmax())] < 1e-6:
            return
        ways[(sample.owners == sample.owners[test]) & (sample.owners > 0)] = np.sign(left[test])
        both = sample.by_class(sample.tests, rows & sample.tests[test]).sum(1) / total.sum()
        covariances.append(both - means * means[test])
        basis.append((covariances[-1] - sum(each * each[test] for each in basis)) / np.sqrt(variances[test]))
        left, variances = left - basis[-1] * left[test] / np.sqrt(variances[test]), variances - basis[-1] ** 2
        chosen.append(test)
        yield chosen, np.linalg.solve([each[chosen] for each in covariances], own[chosen]).round(9)
