"""Scoring models on rows that they were not trained on, as the tables that the results show."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from .candidates import class_counts
from .metrics import area_under_curve, auc_interval, cells, class_scores, design_effect, mean_share

_CELLS = ("true_positives", "false_positives", "false_negatives", "true_negatives")
_RATES = ("sensitivity", "specificity", "positive_predictive_value", "negative_predictive_value")
_NULL_SPREAD = 2**0.5
"""Each row both tests and trains, so on noise a cross-validated score varies up to twice as much."""
_BANDS = 10
_MOST_CALIBRATED_CLASSES = 10
_THRESHOLDS = (1, 2, *range(5, 100, 5))


class HeldOut(NamedTuple):
    """A model's class for each of some `rows`, in order. Each has the row `cases` of `probabilities`."""

    rows: np.ndarray
    predicted: np.ndarray
    cases: np.ndarray
    probabilities: np.ndarray

    @staticmethod
    def along(rows: np.ndarray, path_ids: np.ndarray, paths: pl.DataFrame) -> "HeldOut":
        """From the paths that `decide` gives."""
        cases = path_ids[rows]
        return HeldOut(rows, paths["label"].to_numpy()[cases], cases, paths["probabilities"].to_numpy())


class Scorer:
    """labels: of all rows. tested: the rows that count; a model that saw a sample of them is scaled up.
    partitions: each row's group, for each way in which rows are related.
    periods: each row's, if the classes' rates drift. The AUC then compares only rows of one period.
    """

    def __init__(
        self,
        names: Sequence[str],
        labels: np.ndarray,
        tested: np.ndarray,
        positive: int | None,
        partitions: Sequence[np.ndarray] = (),
        periods: np.ndarray | None = None,
    ) -> None:
        self.periods = np.zeros(len(labels), int) if periods is None else periods
        self.names, self.labels, self.positive, self.partitions = names, labels, positive, partitions
        self.sizes = np.bincount(labels[tested], minlength=len(names))

    def model(self, held: HeldOut) -> dict[str, object]:
        """Its interval reaches down to chance unless the model is shown to be better."""
        confusion, evidence = self._confusion(held), self._evidence(held)
        scores = self._scores(confusion, evidence, self.positive)
        chance, mean, low = (
            1 / np.count_nonzero(self.sizes),
            *(scores[f"balanced_accuracy{end}"] for end in ("", "_low")),
        )
        is_better = bool(mean - _NULL_SPREAD * (mean - low) > chance)
        return {
            **scores,
            **self._of_probabilities(held, evidence),
            "balanced_accuracy_low": low if is_better else min(low, chance),
            "better_than_chance": is_better,
            "positive_class": None if self.positive is None else self.names[self.positive],
            "tested_rows": int(self.sizes.sum()),
        }

    def classes(self, held: HeldOut) -> pl.DataFrame:
        confusion, evidence = self._confusion(held), self._evidence(held)
        rows = (
            self._scores(confusion, evidence, label) | {"class": name}
            for label, name in enumerate(self.names)
        )
        return pl.DataFrame(rows, infer_schema_length=None).select(pl.exclude("^balanced.*$"))

    def confusion(self, held: HeldOut) -> pl.DataFrame:
        confusion, names = self._confusion(held), pl.Series(self.names)
        actual, predicted = np.nonzero(confusion)
        rows = np.rint(confusion[actual, predicted]).astype(int)
        return pl.DataFrame({"actual": names[actual], "predicted": names[predicted], "rows": rows})

    def mcnemar(self, held: HeldOut, rival: HeldOut) -> float:
        """The exact test of two models on the rival's rows, with related rows counted as so many fewer."""
        from mlxtend.evaluate import mcnemar, mcnemar_table

        actual, own = self.labels[rival.rows], held.predicted[held.rows.searchsorted(rival.rows)]
        leads = (own == actual).astype(float) - (rival.predicted == actual)
        table = mcnemar_table(actual, own, rival.predicted) / self._design_effect(leads, rival.rows)
        return float(mcnemar(np.rint(table).astype(int), exact=True)[1])

    def calibration(self, held: HeldOut) -> pl.DataFrame:
        """The stated and the observed rate of a class, in up to ten bands of like size."""
        counts, rows = self._counts(held), []
        few = range(len(self.names) if len(self.names) <= _MOST_CALIBRATED_CLASSES else 0)
        for label in few if self.positive is None else [self.positive]:
            stated, items = held.probabilities[:, label], counts.sum(1)
            ranks = np.unique(stated.round(12), return_inverse=True)[1]
            mass = np.bincount(ranks, items)
            bands = ((mass.cumsum() - mass / 2) * _BANDS / mass.sum()).astype(int)[ranks]
            for number, band in enumerate(np.unique(bands[items > 0]), 1):
                inside, members = bands == band, held.rows[bands[held.cases] == band]
                tests = len(members) / self._design_effect(self.labels[members] == label, members)
                whole, part = items[inside].sum(), counts[inside, label].sum()
                rows.append(
                    {"class": self.names[label], "band": number, "items": round(whole)}
                    | {"predicted": float(stated[inside] @ items[inside] / whole)}
                    | mean_share("observed", *np.array([[part], [whole], [tests]]))
                )
        return pl.DataFrame(rows)

    def thresholds(self, held: HeldOut) -> pl.DataFrame:
        """What it would give to call an item positive from each probability up."""
        if self.positive is None:
            return pl.DataFrame()
        counts, rows = self._counts(held), []
        sides = np.column_stack([counts.sum(1) - counts[:, self.positive], counts[:, self.positive]])
        for percent in _THRESHOLDS:
            called = sides[held.probabilities[:, self.positive] >= percent / 100].sum(0)
            confusion = np.column_stack([sides.sum(0) - called, called]).clip(0)
            scores = self._scores(confusion, np.ones(2), 1)
            shown = {name: scores[name] for name in (*_RATES, *_CELLS)}
            rows.append({"class": self.names[self.positive], "threshold": percent / 100, **shown})
        return pl.DataFrame(rows, infer_schema_length=None)

    def _scores(self, confusion: np.ndarray, evidence: np.ndarray, label: int | None) -> dict:
        tallies = [None] * 4 if label is None else np.rint(cells(confusion)[:, label]).astype(int).tolist()
        return class_scores(confusion, evidence, label) | dict(zip(_CELLS, tallies, strict=True))

    def _of_probabilities(self, held: HeldOut, evidence: np.ndarray) -> dict[str, float | None]:
        """Those of the positive class against the rest; or else the mean AUC, and the summed Brier score."""
        counts, stated = self._counts(held), held.probabilities
        others = counts.sum(1, keepdims=True) - counts
        chosen = list(range(len(self.names))) if self.positive is None else [self.positive]
        periods = np.zeros(len(stated), int)
        periods[held.cases] = self.periods[held.rows]
        areas = [
            area_under_curve(stated[:, each], counts[:, each], others[:, each], periods) for each in chosen
        ]
        known = [area for area in areas if area is not None]
        auc, low, high = float(np.mean(known)) if known else None, None, None
        if auc is not None and self.positive is not None:
            tests = self.sizes * evidence
            low, high = auc_interval(auc, tests[self.positive], tests.sum() - tests[self.positive])
        brier = (counts * (1 - stated) ** 2 + others * stated**2)[:, chosen].sum() / counts.sum()
        return {"auc": auc, "auc_low": low, "auc_high": high, "brier": float(brier)}

    def _scale(self, held: HeldOut) -> np.ndarray:
        return self.sizes / np.bincount(self.labels[held.rows], minlength=len(self.names)).clip(1)

    def _counts(self, held: HeldOut) -> np.ndarray:
        counts = class_counts(held.cases, self.labels[held.rows], len(held.probabilities), len(self.names))
        return counts * self._scale(held)

    def _confusion(self, held: HeldOut) -> np.ndarray:
        counts = class_counts(self.labels[held.rows], held.predicted, len(self.names), len(self.names))
        return counts * self._scale(held)[:, None]

    def _evidence(self, held: HeldOut) -> np.ndarray:
        """For each class, how many independent tests one of its rows stands for."""
        evidence, actual = 1 / self._scale(held).clip(1), self.labels[held.rows]
        for label in range(len(self.names)) if self.partitions else ():
            own = actual == label
            evidence[label] /= self._design_effect(held.predicted[own] == label, held.rows[own])
        return evidence

    def _design_effect(self, values: np.ndarray, rows: np.ndarray) -> float:
        return design_effect(values.astype(float), [groups[rows] for groups in self.partitions])
