"""Cross-validating a dataset's decision graph beside its baselines, with a prediction for every item."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from ...core.parallel import Mapper
from .calibration import calibrate
from .candidates import class_counts
from .folds import Fold, FoldResult, assign_folds, fit_fold, group_numbers
from .importance import permutation_importance
from .inputs import Inputs
from .metrics import cells, class_scores
from .model import Graph
from .objective import GraphOptions, Objective
from .packed_sample import stratified_rows
from .paths import decide
from .targets import UNLABELLED, Classes
from .training_data import MOST_SEARCH_ROWS

GRAPH = "decision graph"
FINAL = 0
"""The fold of the graph that is trained on all labelled rows, and of the rows that have no label."""

_CELLS = ("true_positives", "false_positives", "false_negatives", "true_negatives")


@dataclass(frozen=True)
class ValidationResults:
    """graphs: by fold. path_ids: each item's row of `paths`. models, classes, confusion: the scores."""

    graphs: dict[int, Graph]
    path_ids: np.ndarray
    paths: pl.DataFrame
    models: pl.DataFrame
    classes: pl.DataFrame
    confusion: pl.DataFrame
    drivers: pl.DataFrame


class CrossValidation:
    def __init__(
        self, inputs: Inputs, classes: Classes, groups: pl.Series | None, options: GraphOptions
    ) -> None:
        self.inputs, self.names, self.labels, self.options = inputs, classes.names, classes.labels, options
        self.labelled = np.flatnonzero(self.labels != UNLABELLED)
        self.sizes = self._sizes(self.labelled)
        self.objective = options.objective(self.names, self.sizes, inputs.columns.columns)
        has_positive = (
            len(self.names) == 2 or options.positive is not None or options.min_sensitivity is not None
        )
        self.positive = options.positive_class(self.names, self.sizes) if has_positive else None
        self.groups = None if groups is None else group_numbers(groups[self.labelled])
        self.folds = np.full(len(self.labels), FINAL)
        self.folds[self.labelled] = assign_folds(self.labels[self.labelled], self.groups)
        self.numbers: list[int] = np.unique(self.folds[self.labelled]).tolist()
        self.most_rows = max(MOST_SEARCH_ROWS // (1 + len(self.names) // 20), 40 * len(self.names))
        self.searched = self._sample(self.labelled, self.most_rows)
        self.tested = {
            fold: self._sample(np.flatnonzero(self.folds == fold), self.most_rows) for fold in self.numbers
        }

    def run(self, spread: Mapper) -> ValidationResults:
        fitted = dict(zip([*self.numbers, FINAL], spread(fit_fold, self._work()), strict=True))
        graphs = {fold: each.graph for fold, each in fitted.items()} | {
            FINAL: self._on_all_rows(fitted[FINAL])
        }
        path_ids, paths = self._predict(graphs)
        tables = [
            self._scores(
                GRAPH, self.labelled, paths["label"].to_numpy()[path_ids[self.labelled]], graphs[FINAL].size
            )
        ]
        for model in dict.fromkeys(
            predictions.model for each in fitted.values() for predictions in each.baselines
        ):
            made = {
                fold: predictions
                for fold in self.numbers
                for predictions in fitted[fold].baselines
                if predictions.model == model
            }
            rows, predicted_labels = (
                np.concatenate([self.tested[fold] for fold in made]),
                np.concatenate([each.labels for each in made.values()]),
            )
            tables.append(
                self._scores(
                    model, rows, predicted_labels, round(np.mean([each.conditions for each in made.values()]))
                )
            )
        models, classes, confusion = (
            pl.concat(each, how="vertical_relaxed") for each in zip(*tables, strict=True)
        )
        frame = self.inputs.take(self.searched).frame_for(graphs[FINAL])
        importances = permutation_importance(
            graphs[FINAL], frame, self.labels[self.searched], self.sizes, self.positive
        )
        return ValidationResults(
            graphs, path_ids, paths.drop("label"), models, classes, confusion, importances
        )

    def independent_rows(self) -> np.ndarray:
        """A sample of the labelled rows, with one row at most from each group."""
        if self.groups is None:
            return self.searched
        return self._sample(self.labelled[np.unique(self.groups, return_index=True)[1]], self.most_rows)

    def _work(self) -> Iterator[Fold]:
        for fold in self.numbers:
            rows = self.labelled[self.folds[self.labelled] != fold]
            sample = self._sample(rows, self.most_rows)
            yield Fold(
                self.inputs.take(sample),
                self.labels[sample],
                self._objective(rows),
                self.inputs.take(self.tested[fold]),
            )
        yield Fold(self.inputs.take(self.searched), self.labels[self.searched], self.objective, None)

    def _objective(self, rows: np.ndarray) -> Objective:
        objective = self.options.objective(self.names, self._sizes(rows), self.inputs.columns.columns)
        return replace(objective, sensitivity=self.objective.sensitivity)

    def _on_all_rows(self, final: FoldResult) -> Graph:
        """The final graph, with its counts and probabilities from every labelled row."""
        if len(self.searched) == len(self.labelled):
            return final.graph
        frame = self.inputs.frame_for(final.graph)[self.labelled]
        return calibrate(
            final.graph, frame, self.labels[self.labelled], replace(self.objective, costs=final.costs)
        )

    def _predict(self, graphs: dict[int, Graph]) -> tuple[np.ndarray, pl.DataFrame]:
        """Each item goes through the graph that was trained without its fold."""
        path_ids, paths = np.zeros(len(self.labels), np.int64), []
        for fold, graph in graphs.items():
            if len(rows := np.flatnonzero(self.folds == fold)):
                numbers, own = decide(graph, self.inputs.take(rows).frame_for(graph))
                path_ids[rows] = numbers + sum(map(len, paths))
                paths.append(own.with_columns(fold=fold))
        return path_ids, pl.concat(paths).with_row_index("path_id")

    def _scores(
        self, model: str, rows: np.ndarray, predicted_labels: np.ndarray, conditions: int
    ) -> list[pl.DataFrame]:
        """One model's rows of `models`, `classes` and `confusion`. A sample is scaled up to all rows."""
        counts = class_counts(self.labels[rows], predicted_labels, len(self.names), len(self.names))
        confusion = counts * (self.sizes / counts.sum(1).clip(1))[:, None]
        independent = 1.0 if self.groups is None else (self.groups.max() + 1) / len(self.groups)
        evidence = np.minimum(counts.sum(1) / self.sizes.clip(1), independent)
        tallies = np.rint(cells(confusion)).astype(int).T.tolist()

        def scored(label: int | None) -> dict[str, object]:
            own = dict.fromkeys(_CELLS) if label is None else dict(zip(_CELLS, tallies[label], strict=True))
            return {
                "model": model,
                "class": None if label is None else self.names[label],
                **class_scores(confusion, evidence, label),
                **own,
            }

        actual, predicted = np.nonzero(counts)
        names, many = pl.Series(self.names), np.rint(confusion[actual, predicted]).astype(int)
        return [
            pl.DataFrame([scored(self.positive) | {"conditions": conditions}]).rename(
                {"class": "positive_class"}
            ),
            pl.DataFrame(map(scored, range(len(self.names))), infer_schema_length=None).select(
                pl.exclude("^balanced.*$")
            ),
            pl.DataFrame(
                {"model": model, "actual": names[actual], "predicted": names[predicted], "rows": many}
            ),
        ]

    def _sizes(self, rows: np.ndarray) -> np.ndarray:
        return np.bincount(self.labels[rows], minlength=len(self.names))

    def _sample(self, rows: np.ndarray, most: int) -> np.ndarray:
        return rows[stratified_rows(self.labels[rows], most, np.random.default_rng(0))]
