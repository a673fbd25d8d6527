"""The router as a scikit-learn estimator."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, column_or_1d

from ...core.errors import InputError
from .bayes import NaiveBayes


class QuestionRouter(ClassifierMixin, BaseEstimator):
    """Sends a question to the specialist whose past questions it is most like.

    smoothing: the share, between 0 and 1, of each specialist's word distribution that is spread evenly.
    random_state: taken for uniformity with the other estimators; nothing here is random.
    """

    def __init__(self, smoothing: float = 0.5, random_state: Any = None) -> None:
        self.smoothing = smoothing
        self.random_state = random_state

    def fit(self, X: Iterable[str], y: Any) -> Self:
        vars(self).pop("classes_", None)
        return self.partial_fit(X, y)

    def partial_fit(self, X: Iterable[str], y: Any, classes: Any = None) -> Self:
        """Learns more questions. A specialist may appear at any time, so `classes` is optional."""
        questions, labels = _texts(X), column_or_1d(y, warn=True).tolist()
        if not 0 < self.smoothing < 1:
            raise InputError(f"smoothing is {self.smoothing}. Give a share above 0 and below 1.")
        if not questions or len(questions) != len(labels):
            raise InputError(f"Got {len(questions)} questions and {len(labels)} labels. Give one label each.")
        if any(label is None or label != label for label in labels):
            raise InputError("A label is missing. Leave out the questions that have none.")
        if not hasattr(self, "classes_"):
            self._bayes = NaiveBayes(self.smoothing)
            self._numbers: dict[Any, int] = {}
        for label in [*labels, *(() if classes is None else classes)]:
            self._numbers.setdefault(label, len(self._numbers))
        self._bayes.learn(questions, np.array([self._numbers[label] for label in labels]), len(self._numbers))
        self.classes_ = np.array(sorted(self._numbers))
        return self

    def predict_proba(self, X: Iterable[str]) -> np.ndarray:
        check_is_fitted(self)
        return self._bayes.probabilities(_texts(X))[:, [self._numbers[label] for label in self.classes_]]

    def predict(self, X: Iterable[str]) -> np.ndarray:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags


def _texts(questions: Any) -> list[str]:
    """A list, a series or a table of one column. A missing question is an empty one."""
    if isinstance(questions, str):
        raise InputError("Got one string. Pass a list of questions.")
    cells = np.asarray(questions if hasattr(questions, "shape") else list(questions), dtype=object)
    if cells.size != len(cells):
        raise InputError(f"Got a table of shape {cells.shape}. Pass only the column of questions.")
    return [cell if isinstance(cell, str) else "" for cell in cells.ravel()]
