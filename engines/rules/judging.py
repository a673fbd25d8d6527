"""Pruning redundant candidates, and giving each of the others its standing."""

from typing import NamedTuple

import numpy as np

from ...core.settings.rules import RuleSearch
from ..bitsets import pack_rows
from .definitions import Ties, first_twins
from .evidence import beat_all_broader, contests, count_rules
from .measures import Counts
from .vocabulary import Vocabulary

_MOST_BY_CHANCE = 100
"""How many of the rules that could be chance are kept, of each length, to show what was turned down."""
_LEAST_ODDS = 1.5
"""A rule that multiplies the odds of its consequent by less than this is slight."""
_CERTAIN = 0.95


class Judged(NamedTuple):
    """firm: whether each of a rule's conditions is significant in itself, after the full correction."""

    rules: np.ndarray
    standing: np.ndarray
    fisher: np.ndarray
    searched: np.ndarray
    firm: np.ndarray

    def take(self, rows: np.ndarray) -> "Judged":
        return Judged(*(column[rows] for column in self))


class Judge:
    """Is given the candidates of each length in turn, shortest first.

    original: the conditions worth searching, as no earlier one has exactly their rows.
    everyone, witnesses: the bitsets of all rows, and of those that are separate evidence.
    """

    def __init__(self, vocabulary: Vocabulary, rows: np.ndarray, settings: RuleSearch) -> None:
        self._vocabulary, self._settings = vocabulary, settings
        self._ties, self._twins = Ties(vocabulary, rows), first_twins(vocabulary)
        self._significant_shorter = 1
        self.original = self._twins == np.arange(len(self._twins))
        self.everyone = pack_rows(np.ones(vocabulary.rows, np.bool_))
        self.witnesses = pack_rows(np.bincount(rows, minlength=vocabulary.rows) > 0)

    def judge(self, rules: np.ndarray, searched: float) -> Judged:
        """The chance of error is shared equally among the lengths, and then among the rules `searched`."""
        vocabulary, settings, length = self._vocabulary, self._settings, rules.shape[1] - 1
        searched = max(searched, 1) * settings.max_conditions
        bar = settings.significance / searched
        rules = np.column_stack([np.sort(rules[:, :-1], axis=1), rules[:, -1]])
        if length == 1:
            rules = np.concatenate([rules, self._twin_rules()])
        rules, counts, fisher = self._worth_judging(rules, bar)
        significant, whole = fisher <= bar, count_rules(vocabulary, rules, self.everyone)

        defined, restated = self._definitions(rules, whole.confidence, significant)
        weakest = np.max([table.fisher for table in contests(vocabulary, rules, counts, self.witnesses)], 0)
        # Any condition could be tacked on to any significant shorter rule, so that is how many were tried.
        gains = weakest * self._significant_shorter * vocabulary.given.sum() <= settings.significance
        kept = ~restated & (gains | defined | (~significant & (length == 1)))
        kept &= whole.confidence >= settings.min_confidence * (1 - 1e-12)
        kept[kept] = beat_all_broader(vocabulary, rules[kept], self.everyone)
        self._significant_shorter = max(1, int((kept & significant).sum()))

        slight = whole.lift * whole.conviction < _LEAST_ODDS
        standing = np.select([~significant, defined, slight], ["chance", "definition", "slight"], "sound")
        padding = np.full((len(rules), settings.max_conditions - length), -1, np.int32)
        padded = np.column_stack([rules[:, :-1], padding, rules[:, -1]])
        return Judged(padded, standing, fisher, np.full(len(rules), searched), weakest <= bar).take(kept)

    def _twin_rules(self) -> np.ndarray:
        """From each original to its twins, which the search leaves out."""
        vocabulary, twins = self._vocabulary, np.flatnonzero(~self.original)
        twins = twins[vocabulary.given[twins] & vocabulary.chosen[twins]]
        return np.column_stack([self._twins[twins], twins]).astype(np.int32)

    def _worth_judging(self, rules: np.ndarray, bar: float) -> tuple[np.ndarray, Counts, np.ndarray]:
        counts = count_rules(self._vocabulary, rules, self.witnesses)
        fisher = counts.fisher
        kept = np.argsort(fisher, kind="stable")[: (fisher <= bar).sum() + _MOST_BY_CHANCE]
        kept = kept[counts.both[kept] > 0]
        return rules[kept], counts.take(kept), fisher[kept]

    def _definitions(
        self, rules: np.ndarray, confidence: np.ndarray, significant: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Which rules are definitions, and which only restate one. None, where outcomes were named."""
        vocabulary, none = self._vocabulary, np.zeros(len(rules), np.bool_)
        if vocabulary.directed:
            return none, none
        if rules.shape[1] > 2:
            return none, self._ties.bind(rules)
        self._ties.examine(rules[significant], confidence[significant])
        in_columns = (vocabulary.subject[rules] < len(vocabulary.attributes)).all(axis=1)
        tied = self._ties.bind(rules) | (in_columns & ~self.original[rules[:, 1]])
        return tied & (confidence >= _CERTAIN), tied & (confidence < _CERTAIN)
