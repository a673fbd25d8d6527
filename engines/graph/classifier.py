"""`DecisionGraphClassifier`, the decision graph as a scikit-learn estimator."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
import polars as pl
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from ...core.errors import InputError
from ..dependence import group_numbers
from ..frames import as_frame, as_series
from .learn import learn_graph
from .objective import Breeding, GraphOptions
from .paths import decide
from .predict import GraphPredictor
from .training_data import read_training


class DecisionGraphClassifier(ClassifierMixin, BaseEstimator):
    """A small graph of tests and counters, found by evolution. It takes text and missing values as they are.

    costs: what it costs to miss a row of each class, as `{class: cost}` (1 if not named), or a matrix with a
        row for each true class and a column for each predicted one. By default each class weighs the same.
    min_sensitivity: the least share of the `positive` class to find, which is by default the rarest.
    series: the columns that form a time series, in order, by name or position; or "FIRST:LAST".
    breeding: what the agents' programs are bred for: their "success" or the paper's "alpha".
        By default they are "fixed", and not bred.
    effort: scales the length of the search.

    After `fit`: `graph_`, its number of conditions `n_tests_`, `classes_` and `costs_`. `predict` gives the
    class of least expected cost under `costs_`, which need not be the most probable.
    """

    n_features_in_: int

    def __init__(
        self,
        *,
        costs: Mapping[Any, float] | Sequence[Sequence[float]] | np.ndarray | None = None,
        min_sensitivity: float | None = None,
        positive: Any = None,
        series: str | Sequence[str | int] | None = None,
        breeding: Breeding = "fixed",
        effort: float = 1.0,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.costs = costs
        self.min_sensitivity = min_sensitivity
        self.positive = positive
        self.series = series
        self.breeding: Breeding = breeding
        self.effort = effort
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> Self:
        """sample_weight: what each row weighs against the others. groups: each row's patient or order."""
        frame = as_frame(X)
        if not frame.width or not frame.height:
            raise InputError(
                f"Found {frame.width} feature(s) (shape={np.shape(X)}) while a minimum of 1 is required. "
                "Give a table with rows and columns."
            )
        validate_data(self, X, y, skip_check_array=True)
        self.classes_, labels = _read_labels(y, frame.height)
        weights = _read_weights(sample_weight, frame.height)
        numbers = None if groups is None else _read_groups(groups, frame.height)
        if not weights.all():
            kept = np.flatnonzero(weights)
            frame, labels, numbers = frame[kept], labels[kept], None if numbers is None else numbers[kept]
            weights = weights[kept]
        weights = weights / weights.mean()
        options = GraphOptions(
            self.costs, self.min_sensitivity, self.positive, self.series, self.breeding, self.effort
        )
        objective = options.objective(
            self.classes_.tolist(), np.bincount(labels, weights, len(self.classes_)), frame.columns
        )
        seed = int(check_random_state(self.random_state).randint(2**31))
        training = read_training(frame, labels, objective, seed, numbers, weights)
        self.graph_, self.costs_ = learn_graph(training, objective, seed)
        self.n_tests_ = self.graph_.size
        self._predictor = GraphPredictor(self.graph_)
        self._places = {name: frame.get_column_index(name) for name in self.graph_.columns}
        self._numeric = all(attribute.kind == "number" for attribute in self.graph_.attributes)
        self._names = frame.columns if hasattr(X, "columns") else None
        return self

    def predict(self, X: Any) -> np.ndarray:
        outcomes = self._outcomes(X)
        return self.classes_[self._predictor.labels].take(outcomes)

    def predict_proba(self, X: Any) -> np.ndarray:
        """The probability of each class, at the class rates of the training rows."""
        outcomes = self._outcomes(X)
        return self._predictor.probabilities.take(outcomes, axis=0)

    def explain(self, X: Any) -> list[str]:
        """Each record's path, in words."""
        frame = self._used_columns(self._checked(X))
        numbers, paths = decide(self.graph_, frame)
        return paths["path"].gather(numbers).to_list()

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, str]:
        """In a notebook, a fitted graph draws itself."""
        if not hasattr(self, "graph_"):
            return super()._repr_mimebundle_(**kwargs)
        return {"text/plain": repr(self), "image/svg+xml": self.graph_._repr_svg_()}

    def _outcomes(self, X: Any) -> np.ndarray:
        X = self._checked(X)
        if isinstance(X, np.ndarray) and X.dtype.kind in "fiub" and self._numeric:
            return self._predictor.outcomes_of(X, np.fromiter(self._places.values(), np.int64))
        if isinstance(X, pl.DataFrame) and self._names == X.columns:
            return self._predictor.outcomes(X)
        return self._predictor.outcomes(self._used_columns(X))

    def _checked(self, X: Any) -> Any:
        if not hasattr(self, "graph_"):
            check_is_fitted(self)
        if hasattr(X, "columns") and list(X.columns) == self._names:
            return X
        if isinstance(X, np.ndarray) and X.shape[1:] == (self.n_features_in_,) and self._names is None:
            return X
        table = X if hasattr(X, "columns") else as_frame(X)
        shaped: Any = X if hasattr(X, "shape") else np.empty(table.shape)
        validate_data(self, shaped, reset=False, skip_check_array=True)
        return table

    def _used_columns(self, X: Any) -> pl.DataFrame:
        """Reads only the columns that the graph tests; one at least, to keep the number of rows."""
        places = self._places or {"": 0}
        if isinstance(X, pl.DataFrame):
            return pl.DataFrame([as_series(X.to_series(place), name) for name, place in places.items()])
        cells = X.iloc if hasattr(X, "iloc") else X
        return pl.DataFrame([as_series(cells[:, place], name) for name, place in places.items()])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags


def _read_weights(given: Any, rows: int) -> np.ndarray:
    weights = np.ones(rows) if given is None else np.asarray(given, float)
    if weights.shape != (rows,):
        raise InputError(f"There are {rows:,} rows, but sample_weight has the shape {weights.shape}.")
    if not np.isfinite(weights).all() or weights.min() < 0 or not weights.any():
        raise InputError("Each sample_weight must be finite and at least zero, and one must be above zero.")
    return weights


def _read_groups(given: Any, rows: int) -> np.ndarray:
    if len(given) != rows:
        raise InputError(f"There are {rows:,} rows but {len(given):,} groups. Give one group a row.")
    return group_numbers(as_series(given, "groups"))


def _read_labels(y: Any, rows: int) -> tuple[np.ndarray, np.ndarray]:
    y = column_or_1d(np.asarray(y), warn=True)
    if len(y) != rows:
        raise InputError(f"There are {rows:,} rows but {len(y):,} labels. Give one label a row.")
    column = as_series(y, "y")
    if column.has_nulls() or (column.dtype.is_float() and column.is_infinite().any()):
        raise InputError(
            "Some labels are missing (None or NaN) or infinite. Leave those rows out of the fit."
        )
    firsts = column.arg_unique().to_numpy()
    check_classification_targets(np.repeat(y[firsts], 3))
    firsts = firsts[np.argsort(y[firsts])]
    return y[firsts], column.replace_strict(column[firsts], np.arange(len(firsts))).to_numpy().astype(
        np.int64
    )
