"""Weighted ridge regression. With one decomposition, each further strength of ridge costs next to nothing."""

import numpy as np


class RidgePath:
    """What scikit-learn's `RidgeCV` computes, without the half second that it takes to load."""

    def __init__(self, values: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> None:
        self._targets, self._roots, self._shares = targets, np.sqrt(weights)[:, None], weights / weights.sum()
        self._means, self._target_means = self._shares @ values, self._shares @ targets
        self._values = centred = (values - self._means) * self._roots
        self._wanted = (targets - self._target_means) * self._roots
        is_tall = len(values) > values.shape[1]
        spreads, axes = np.linalg.eigh(centred.T @ centred if is_tall else centred @ centred.T)
        self._spreads = spreads.clip(0)
        self._components = centred @ axes if is_tall else axes * np.sqrt(self._spreads)
        self._squares, self._along = self._components**2, self._components.T @ self._wanted

    def fit(self, ridge: float) -> tuple[np.ndarray, np.ndarray]:
        """The slopes, with a column a target, and the intercepts."""
        slopes = self._values.T @ self._residuals(ridge) / ridge
        return slopes, self._target_means - self._means @ slopes

    def left_out(self, ridge: float) -> np.ndarray:
        """What a fit to all other rows predicts for each row."""
        leverages = self._shares + self._squares @ (1 / (self._spreads + ridge))
        return self._targets - self._residuals(ridge) / self._roots / (1 - leverages).clip(1e-12)[:, None]

    def _residuals(self, ridge: float) -> np.ndarray:
        return self._wanted - self._components @ (self._along / (self._spreads + ridge)[:, None])
