"""Interestingness measures of rules (support, confidence, lift and others), from their counts."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...core.errors import unknown

_Z_95 = 1.959963984540054


@dataclass(frozen=True)
class Counts:
    """For each rule: the rows with both sides, with the antecedent, with the consequent, and in all."""

    both: np.ndarray
    antecedent: np.ndarray
    consequent: np.ndarray
    rows: np.ndarray | int

    def __post_init__(self) -> None:
        for name in ("both", "antecedent", "consequent"):
            object.__setattr__(self, name, np.asarray(getattr(self, name), np.float64))

    def take(self, rules: np.ndarray) -> "Counts":
        rows = np.broadcast_to(self.rows, len(self.both))
        return Counts(self.both[rules], self.antecedent[rules], self.consequent[rules], rows[rules])

    @cached_property
    def support(self) -> np.ndarray:
        return self.both / self.rows

    @cached_property
    def confidence(self) -> np.ndarray:
        return self.both / self.antecedent

    @cached_property
    def coverage(self) -> np.ndarray:
        return self.antecedent / self.rows

    @cached_property
    def base_rate(self) -> np.ndarray:
        return self.consequent / self.rows

    @property
    def recall(self) -> np.ndarray:
        return self.both / self.consequent

    @property
    def lift(self) -> np.ndarray:
        return self.confidence / self.base_rate

    @property
    def leverage(self) -> np.ndarray:
        return self.support - self.coverage * self.base_rate

    @property
    def conviction(self) -> np.ndarray:
        return _ratio(1 - self.base_rate, 1 - self.confidence, np.inf)

    @property
    def neither(self) -> np.ndarray:
        return self.rows - self.antecedent - self.consequent + self.both

    @property
    def phi(self) -> np.ndarray:
        spread = self.coverage * (1 - self.coverage) * self.base_rate * (1 - self.base_rate)
        return _ratio(self.leverage, np.sqrt(spread), 0.0)

    @property
    def odds_ratio(self) -> np.ndarray:
        agreeing = self.both * self.neither
        differing = (self.antecedent - self.both) * (self.consequent - self.both)
        return _ratio(agreeing, differing, np.where(agreeing > 0, np.inf, 1.0))

    @property
    def j_measure(self) -> np.ndarray:
        """The information, in bits a row, that the antecedent gives about the consequent."""
        gain = np.zeros(len(self.both))
        for seen, usual in ((self.confidence, self.base_rate), (1 - self.confidence, 1 - self.base_rate)):
            gain += seen * np.log2(np.where(seen > 0, _ratio(seen, usual, 1.0), 1.0))
        return self.coverage * gain

    @property
    def z_score(self) -> np.ndarray:
        """The signed root of the G statistic: a quick stand-in for Fisher's test. 0 where nothing varies."""
        cells = (self.both, self.antecedent - self.both, self.consequent - self.both, self.neither)
        margins = (self.antecedent, self.rows - self.antecedent, self.consequent, self.rows - self.consequent)
        half = sum(map(_x_log_x, cells)) - sum(map(_x_log_x, margins)) + _x_log_x(self.rows)
        return np.sign(self.both * self.rows - self.antecedent * self.consequent) * np.sqrt(2 * np.abs(half))

    @property
    def fisher(self) -> np.ndarray:
        """The one-sided p-value of Fisher's exact test."""
        from .fisher import fisher_test

        return fisher_test(self.both, self.antecedent, self.consequent, self.rows)

    def interval(self, side: int) -> np.ndarray:
        """The lower (-1) or upper (1) end of Wilson's 95% interval for the confidence."""
        return wilson(self.confidence, self.antecedent, side)


def wilson(share: np.ndarray, trials: np.ndarray, side: int) -> np.ndarray:
    pull = _Z_95**2 / trials
    half = np.sqrt(pull * share * (1 - share) + pull**2 / 4)
    return np.clip((share + pull / 2 + side * half) / (1 + pull), 0, 1)


def _ratio(above: np.ndarray, below: np.ndarray, otherwise: float | np.ndarray) -> np.ndarray:
    return np.divide(above, below, out=np.full(len(above), otherwise), where=below > 0)


def _x_log_x(x: np.ndarray | int) -> np.ndarray:
    return x * np.log(np.maximum(x, 1))


MEASURES: dict[str, Callable[[Counts], np.ndarray]] = {
    "support": lambda c: c.support,
    "confidence": lambda c: c.confidence,
    "confidence_low": lambda c: c.interval(-1),
    "confidence_high": lambda c: c.interval(1),
    "lift": lambda c: c.lift,
    "leverage": lambda c: c.leverage,
    "conviction": lambda c: c.conviction,
    "coverage": lambda c: c.coverage,
    "base_rate": lambda c: c.base_rate,
    "recall": lambda c: c.recall,
    "added_value": lambda c: c.confidence - c.base_rate,
    "certainty": lambda c: _ratio(
        c.confidence - c.base_rate, np.where(c.confidence < c.base_rate, c.base_rate, 1 - c.base_rate), 0.0
    ),
    "jaccard": lambda c: c.both / (c.antecedent + c.consequent - c.both),
    "cosine": lambda c: c.both / np.sqrt(c.antecedent * c.consequent),
    "kulczynski": lambda c: (c.confidence + c.recall) / 2,
    "all_confidence": lambda c: np.minimum(c.confidence, c.recall),
    "zhang": lambda c: _ratio(
        c.leverage,
        np.maximum(c.support * (1 - c.coverage), c.coverage * (c.base_rate - c.support)),
        0.0,
    ),
    "odds_ratio": lambda c: c.odds_ratio,
    "yules_q": lambda c: 1 - 2 / (c.odds_ratio + 1),
    "phi": lambda c: c.phi,
    "j_measure": lambda c: c.j_measure,
    "fisher": lambda c: c.fisher,
}


def measure(counts: Counts, names: Iterable[str]) -> dict[str, np.ndarray]:
    return {name: MEASURES[name](counts) for name in names}


def known_measures(names: Iterable[str] | str) -> list[str]:
    """The names, checked; `all` stands for every measure."""
    names = list(MEASURES) if names == "all" else [names] if isinstance(names, str) else list(names)
    for name in names:
        if name not in MEASURES:
            raise unknown("measure", name, MEASURES)
    return names
