"""`MarketClustering`: the scikit-learn estimator for multi-agent clustering."""

from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils import check_random_state

from ...core.errors import InputError, unknown
from ...core.settings.cluster import MOST_CLUSTERS
from ..frames import as_frame
from . import custom_valuation, split_merge
from .fitting import ClusteringOptions
from .model import SECOND_MEMBERSHIP
from .online import OnlineClustering
from .protocol import Value
from .records import RecordArrays, RecordLayout, join_records, layout_of, read_frame, records_of
from .valuations import density_value, line_value

VALUATIONS: dict[str, Value | None] = {"mixed": None, "density": density_value, "line": line_value}


class MarketClustering(ClusterMixin, BaseEstimator):
    """Clusters numbers, categories and lists of terms without being told how many clusters there are.

    n_clusters: the number of clusters on the default level, if you want to fix it.
    valuation: "mixed", "density", "line", or your own `value(records, context, members, totals)`.
    half_life: after how many later arrivals a record weighs half. By default nothing is forgotten.
    column_weights: multiplies the weight that a column is found to deserve; 0 leaves it out.
    random_state: seeds the sample that the clusters are fitted on. None is the same as 0.

    The attributes that describe records cover all that `fit` and `partial_fit` have been given, in order.
    A cluster keeps its label through `partial_fit`, and no label is given twice.
    """

    def __init__(
        self,
        n_clusters: int | None = None,
        *,
        valuation: str | Value = "mixed",
        half_life: float | None = None,
        column_weights: Mapping[str, float] | None = None,
        random_state: Any = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.valuation = valuation
        self.half_life = half_life
        self.column_weights = column_weights
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        vars(self).pop("_state", None)
        records = self._read_first(X)
        self._options, weights = self._checked_options(len(records)), _weights(sample_weight, len(records))
        if not weights.any():
            raise InputError("Every sample weight is zero. Give some record a weight.")
        self._records = [records]
        self._state: OnlineClustering | custom_valuation.CustomClustering = (
            OnlineClustering(self._options).open(records, weights)
            if self._value is None
            else custom_valuation.cluster_records(
                self._value, _plain_rows(records), weights, self._options.seed, None
            )
        )
        return self

    def partial_fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Adds records. Only they and the agents that they touch wake up."""
        if not self.__sklearn_is_fitted__():
            return self.fit(X, y, sample_weight)
        records = self._read(X)
        weights, state = _weights(sample_weight, len(records)), self._state
        if not len(records):
            return self
        if isinstance(state, OnlineClustering):
            self._records.append(records)
            state.update(records, weights, self._all_records)
        else:
            rows, weights = np.vstack([state.rows, _plain_rows(records)]), np.append(state.weights, weights)
            self._state = custom_valuation.cluster_records(
                self._own_value(), rows, weights, self._options.seed, state
            )
        return self

    def remove(self, rows: Any) -> Self:
        """Deletes records by their places in `labels_`. To change a record, remove it and add it again."""
        online, all_records = self._online(), self._all_records()
        try:
            kept = np.delete(np.arange(len(all_records)), rows if np.size(rows) else [])
        except (IndexError, ValueError):
            raise InputError(
                f"rows must be places among the {len(all_records):,} records, or a mask of them."
            ) from None
        if not online.log.weights[kept].any():
            raise InputError("No record would be left. Fit anew instead.")
        self._records = [all_records[kept]]
        online.update(all_records[:0], np.zeros(0), self._all_records, kept)
        return self

    def predict(self, X: Any) -> np.ndarray:
        """The cluster whose offer each record would accept. Nothing in the model changes."""
        state, records = self._fitted(), self._read(X)
        if isinstance(state, OnlineClustering):
            return state.model.labels[state.model.assign(records).exemplar]
        return custom_valuation.best_offers(self._own_value(), state, _plain_rows(records))

    def merge(self, label: int, into: int) -> Self:
        """Makes one cluster part of another."""
        online = self._online(label, into)
        online.rearrange(split_merge.merged(online.model, label, into), self._all_records())
        return self

    def split(self, label: int) -> Self:
        """Cuts a cluster in two. The smaller part gets a new label."""
        online = self._online(label)
        if np.count_nonzero(online.model.labels == label) < 2:
            raise InputError(f"The records of cluster {label} are too much alike to be split.")
        online.rearrange(split_merge.split(online.model, label, online.counters.unused), self._all_records())
        return self

    @property
    def labels_(self) -> np.ndarray:
        """Each record's cluster on the default level."""
        state = self._fitted()
        return state.labels if isinstance(state, OnlineClustering) else state.levels[-1]

    @property
    def levels_(self) -> list[np.ndarray]:
        """One array of labels a level, from coarse to fine. Each cluster lies within one of the level
        before."""
        state = self._fitted()
        return (
            list(state.model.levels[:, state.assignments.exemplar])
            if isinstance(state, OnlineClustering)
            else state.levels
        )

    @property
    def default_level_(self) -> int:
        state = self._fitted()
        return state.model.default if isinstance(state, OnlineClustering) else len(state.levels) - 1

    @property
    def n_clusters_(self) -> int:
        return len(np.unique(self.labels_))

    @property
    def strengths_(self) -> np.ndarray:
        """The accepted offer's share of all that a record got, up to 1."""
        state = self._fitted()
        return (
            state.assignments.strength.copy()
            if isinstance(state, OnlineClustering)
            else np.where(state.second < 0, 1, 0.5)
        )

    @property
    def second_labels_(self) -> np.ndarray:
        """The further cluster that a record belongs to, or -1."""
        state = self._fitted()
        if not isinstance(state, OnlineClustering):
            return state.second
        return np.where(
            state.assignments.runner_up_strength >= SECOND_MEMBERSHIP,
            state.model.labels[state.assignments.runner_up],
            -1,
        )

    @property
    def outlier_scores_(self) -> np.ndarray:
        """0 for a record as close to others as is usual, 0.5 for one twice as far, and towards 1 beyond."""
        state = self._fitted()
        if isinstance(state, OnlineClustering):
            return state.model.outlier_scores(state.assignments)
        return np.maximum(1 - (np.median(state.radius) + 1e-12) / (state.radius + 1e-12), 0)

    @property
    def unused_columns_(self) -> list[str]:
        """The columns that play no part: constant, nearly unique, or of few values and unrelated to all
        others."""
        return self._online().model.space.unused(self._layout)

    @property
    def n_woken_(self) -> int:
        """How many records the last call woke."""
        state = self._fitted()
        return state.counters.woken if isinstance(state, OnlineClustering) else state.woken

    def __sklearn_is_fitted__(self) -> bool:
        return "_state" in vars(self)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.categorical = True
        return tags

    def _fitted(self) -> OnlineClustering | custom_valuation.CustomClustering:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError("This MarketClustering is not fitted yet. Call fit or partial_fit first.")
        return self._state

    def _online(self, *labels: int) -> OnlineClustering:
        state = self._fitted()
        if not isinstance(state, OnlineClustering):
            raise InputError('This needs valuation="mixed".')
        for label in labels:
            if label not in state.model.labels:
                raise unknown("cluster", str(label), map(str, np.unique(state.model.labels)))
        return state

    def _own_value(self) -> Value:
        assert self._value is not None
        return self._value

    def _all_records(self) -> RecordArrays:
        self._records = [join_records(self._records)]
        return self._records[0]

    def _checked_options(self, count: int) -> ClusteringOptions:
        if isinstance(self.valuation, str) and self.valuation not in VALUATIONS:
            raise unknown("valuation", self.valuation, VALUATIONS)
        self._value = VALUATIONS[self.valuation] if isinstance(self.valuation, str) else self.valuation
        wanted, emphasis = self.n_clusters, dict(self.column_weights or {})
        if self._value is not None and (wanted or self.half_life or emphasis):
            raise InputError('n_clusters, half_life and column_weights need valuation="mixed".')
        if wanted is not None and not (
            isinstance(wanted, Integral) and 1 <= wanted <= min(count, MOST_CLUSTERS)
        ):
            raise InputError(
                f"n_clusters={wanted!r} must be a whole number from 1 to {MOST_CLUSTERS}, "
                f"and at most n_samples={count}."
            )
        if self.half_life is not None and not (isinstance(self.half_life, Real) and self.half_life > 0):
            raise InputError(f"half_life={self.half_life!r} must be a number of records above 0.")
        for name, weight in emphasis.items():
            if name not in self._names:
                raise unknown("column", name, self._names)
            if not 0 <= weight < np.inf:
                raise InputError(f"The weight of column {name!r} must be a number from 0 up.")
        seed = 0 if self.random_state is None else check_random_state(self.random_state).randint(2**31)
        return ClusteringOptions(wanted, self.half_life, seed, emphasis=emphasis)

    def _read_first(self, X: Any) -> RecordArrays:
        frame = as_frame(np.zeros((1, X.shape[1])) if _is_numeric_matrix(X) else X)
        shape = X.shape if _is_numeric_matrix(X) else frame.shape
        if not all(shape):
            raise InputError(
                f"Found {shape[0]} sample(s) and {shape[1]} feature(s) (shape={shape}) "
                "while a minimum of 1 is required."
            )
        self._names, self._layout, self.n_features_in_ = frame.columns, layout_of(frame), frame.width
        vars(self).pop("feature_names_in_", None)
        if hasattr(X, "columns"):
            self.feature_names_in_ = np.array(frame.columns, dtype=object)
        return self._read(X if _is_numeric_matrix(X) else frame)

    def _read(self, X: Any) -> RecordArrays:
        layout: RecordLayout = self._layout
        if _is_numeric_matrix(X) and X.shape[1] == len(layout.numbers) == self.n_features_in_:
            return records_of(
                layout, np.array(X, dtype=np.float64, order="C"), np.zeros((len(X), 0), dtype=np.int64)
            )
        frame = as_frame(X)
        if hasattr(X, "columns") and hasattr(self, "feature_names_in_"):
            if absent := [name for name in self._names if name not in frame.columns]:
                raise unknown("column", absent[0], frame.columns)
        elif frame.width == self.n_features_in_:
            frame.columns = self._names
        else:
            raise InputError(
                f"X has {frame.width} features, but MarketClustering "
                f"is expecting {self.n_features_in_} features as input."
            )
        return read_frame(frame, layout, frame.height)


def _is_numeric_matrix(X: Any) -> bool:
    return type(X) is np.ndarray and X.ndim == 2 and X.dtype.kind in "fiu"


def _weights(given: Any, count: int) -> np.ndarray:
    if given is None:
        return np.ones(count)
    weights = np.array(np.asarray(given), dtype=np.float64)
    if weights.shape != (count,) or not (np.isfinite(weights) & (weights >= 0)).all():
        raise InputError(f"sample_weight must be {count} finite numbers from 0 up, one a record.")
    return weights


def _plain_rows(records: RecordArrays) -> np.ndarray:
    if records.layout.categories or records.layout.terms or np.isnan(records.numbers).any():
        raise InputError(
            'This valuation needs numbers with none missing. Use valuation="mixed" for other data.'
        )
    return records.numbers
