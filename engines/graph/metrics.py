"""Balanced accuracy, sensitivity and the like, with 95% intervals, from a confusion matrix."""

import numpy as np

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
        _mean_share("balanced_accuracy", confusion.diagonal(), confusion.sum(1), tested.sum(1))
        | _mean_share("sensitivity", tp, tp + fn, tp_n + fn_n)
        | _mean_share("specificity", tn, tn + fp, tn_n + fp_n)
        | _mean_share("positive_predictive_value", tp, tp + fp, tp_n + fp_n)
        | _mean_share("negative_predictive_value", tn, tn + fn, tn_n + fn_n)
    )


def cells(confusion: np.ndarray) -> np.ndarray:
    """Each class's true positives, false positives, false negatives and true negatives."""
    hits, called, actual = confusion.diagonal(), confusion.sum(0), confusion.sum(1)
    return np.array([hits, called - hits, actual - hits, confusion.sum() - called - actual + hits]).clip(0)


def _mean_share(name: str, part: np.ndarray, whole: np.ndarray, tests: np.ndarray) -> Scores:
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
