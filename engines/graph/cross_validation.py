"""Validating a dataset's decision graph beside its baselines, with a prediction for every item."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from ...core.parallel import Mapper
from ...core.phrases import plural
from ..dependence import Dependence, group_numbers, spells
from .calibration import calibrate
from .folds import Fold, FoldResult, fit_fold
from .importance import permutation_importance
from .inputs import Inputs
from .model import Graph
from .objective import GraphOptions, Objective
from .packed_sample import stratified_rows
from .paths import decide
from .scoring import HeldOut, Scorer
from .splits import Split, split_rows
from .targets import UNLABELLED, Classes
from .training_data import MOST_SEARCH_ROWS

GRAPH = "decision graph"
FINAL = 0
"""The fold of the graph that is trained on all labelled rows, and of the rows that are never tested."""


@dataclass(frozen=True)
class ValidationResults:
    """graphs: by fold. path_ids, final_path_ids: each item's row of `paths`, in the graph of its own fold and
    in the final one. The other tables are the scores.
    """

    graphs: dict[int, Graph]
    path_ids: np.ndarray
    final_path_ids: np.ndarray
    paths: pl.DataFrame
    models: pl.DataFrame
    classes: pl.DataFrame
    confusion: pl.DataFrame
    calibration: pl.DataFrame
    thresholds: pl.DataFrame
    drivers: pl.DataFrame


class CrossValidation:
    """splits: by fold. tested: the rows of each fold that the baselines are scored on."""

    def __init__(
        self, inputs: Inputs, classes: Classes, dependence: Dependence, options: GraphOptions
    ) -> None:
        self.inputs, self.names, self.labels = inputs, classes.names, classes.labels
        self.dependence, self.options = dependence, options
        self.labelled = labelled = np.flatnonzero(self.labels != UNLABELLED)
        self.sizes = self._sizes(labelled)
        self.objective = options.objective(self.names, self.sizes, inputs.columns.columns)
        has_positive = (
            len(self.names) == 2 or options.positive is not None or options.min_sensitivity is not None
        )
        self.positive = self.objective.positive if has_positive else None
        self.groups = None if dependence.entity is None else group_numbers(dependence.entity)
        time = None if dependence.time is None else dependence.time[labelled]
        splits = split_rows(self.labels[labelled], self._groups(labelled), time)
        self.splits = {
            fold: Split(labelled[train], labelled[test]) for fold, (train, test) in enumerate(splits, 1)
        }
        self.most_rows = max(MOST_SEARCH_ROWS // (1 + len(self.names) // 20), 40 * len(self.names))
        self.searched = self._sample(labelled)
        self.tested = {fold: self._sample(split.test) for fold, split in self.splits.items()}

    @property
    def method(self) -> str:
        """`5 folds grouped by patient`, `5 periods forward in time by order_date`."""
        entity, time, count = self.dependence.entity, self.dependence.time, len(self.splits)
        if time is None:
            return (
                f"{count} stratified folds" if entity is None else f"{count} folds grouped by {entity.name}"
            )
        grouped = "" if entity is None else f", grouped by {entity.name}"
        return f"{plural(count, 'period')} forward in time by {time.name}{grouped}"

    def run(self, spread: Mapper) -> ValidationResults:
        fitted = dict(zip([*self.splits, FINAL], spread(fit_fold, self._work()), strict=True))
        graphs = {fold: each.graph for fold, each in fitted.items()}
        graphs[FINAL] = final = self._on_all_rows(fitted[FINAL])
        path_ids, final_path_ids, paths = self._predict(graphs)
        tested = np.sort(np.concatenate([split.test for split in self.splits.values()]))
        periods = None if self.dependence.time is None else paths["fold"].to_numpy()[path_ids]
        scorer = Scorer(self.names, self.labels, tested, self.positive, self._partitions(), periods)
        own = HeldOut.along(tested, path_ids, paths)
        held, models = {GRAPH: own}, [scorer.model(own) | {"model": GRAPH, "conditions": final.size}]
        for model, conditions, rival in self._baselines(fitted):
            held[model] = rival
            about = {"model": model, "conditions": conditions, "mcnemar_p_value": scorer.mcnemar(own, rival)}
            models.append(scorer.model(rival) | about)
        classes, confusion = (
            pl.concat(
                [table(each).with_columns(model=pl.lit(model)) for model, each in held.items()],
                how="vertical_relaxed",
            )
            for table in (scorer.classes, scorer.confusion)
        )
        frame = self.inputs.take(self.searched).frame_for(final)
        return ValidationResults(
            graphs,
            path_ids,
            final_path_ids,
            paths.drop("label").with_columns(pl.col("probabilities").arr.to_list()),
            pl.DataFrame(models),
            classes,
            confusion,
            scorer.calibration(own),
            scorer.thresholds(own),
            permutation_importance(final, frame, self.labels[self.searched], self.sizes, self.positive),
        )

    def independent_rows(self) -> np.ndarray:
        """A sample of the labelled rows, with one row at most from each group."""
        if (groups := self._groups(self.labelled)) is None:
            return self.searched
        return self._sample(self.labelled[np.unique(groups, return_index=True)[1]])

    def _work(self) -> Iterator[Fold]:
        for fold, split in self.splits.items():
            yield self._fold(self._sample(split.train), self._objective(split.train), self.tested[fold])
        yield self._fold(self.searched, self.objective, None)

    def _fold(self, rows: np.ndarray, objective: Objective, tested: np.ndarray | None) -> Fold:
        test = None if tested is None else self.inputs.take(tested)
        return Fold(self.inputs.take(rows), self.labels[rows], self._groups(rows), objective, test)

    def _objective(self, rows: np.ndarray) -> Objective:
        objective = self.options.objective(self.names, self._sizes(rows), self.inputs.columns.columns)
        return replace(objective, sensitivity=self.objective.sensitivity, positive=self.objective.positive)

    def _on_all_rows(self, final: FoldResult) -> Graph:
        """The final graph, with its counts and probabilities from every labelled row."""
        if len(self.searched) == len(self.labelled):
            return final.graph
        frame = self.inputs.frame_for(final.graph)[self.labelled]
        return calibrate(
            final.graph, frame, self.labels[self.labelled], replace(self.objective, costs=final.costs)
        )

    def _predict(self, graphs: dict[int, Graph]) -> tuple[np.ndarray, np.ndarray, pl.DataFrame]:
        """Each item goes through the final graph, and a tested one also through that of its fold."""
        final_path_ids, final = decide(graphs[FINAL], self.inputs.frame_for(graphs[FINAL]))
        path_ids, paths = final_path_ids.copy(), [final.with_columns(fold=FINAL)]
        for fold, split in self.splits.items():
            numbers, own = decide(graphs[fold], self.inputs.take(split.test).frame_for(graphs[fold]))
            path_ids[split.test] = numbers + sum(map(len, paths))
            paths.append(own.with_columns(fold=fold))
        return path_ids, final_path_ids, pl.concat(paths).with_row_index("path_id")

    def _baselines(self, fitted: dict[int, FoldResult]) -> Iterator[tuple[str, int, HeldOut]]:
        """Each with its mean size, and its predictions in the folds where it could be trained."""
        for model in dict.fromkeys(each.model for result in fitted.values() for each in result.baselines):
            made = {
                fold: each for fold in self.splits for each in fitted[fold].baselines if each.model == model
            }
            rows = np.concatenate([self.tested[fold] for fold in made])
            order = np.argsort(rows)
            predicted = np.concatenate([each.labels for each in made.values()])
            probabilities = np.vstack([each.probabilities for each in made.values()])
            size = round(np.mean([each.conditions for each in made.values()]))
            yield model, size, HeldOut(rows[order], predicted[order], order, probabilities)

    def _partitions(self) -> list[np.ndarray]:
        blocks = spells(self.dependence.time, pl.Series(self.labels).replace(UNLABELLED, None))
        return blocks if self.groups is None else [self.groups, *blocks]

    def _groups(self, rows: np.ndarray) -> np.ndarray | None:
        return None if self.groups is None else np.unique(self.groups[rows], return_inverse=True)[1]

    def _sizes(self, rows: np.ndarray) -> np.ndarray:
        return np.bincount(self.labels[rows], minlength=len(self.names))

    def _sample(self, rows: np.ndarray) -> np.ndarray:
        return rows[stratified_rows(self.labels[rows], self.most_rows, np.random.default_rng(0))]
