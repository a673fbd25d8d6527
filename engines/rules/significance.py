"""Testing candidate rules for significance, and pruning those that add nothing to a shorter rule."""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from ...core.settings.rules import RuleSearch
from ..bitsets import pack_rows
from ..dependence import clustered_p_value
from .contingency import beat_all_broader, compare_with_shorter, count_rules, design_effects
from .definitions import ColumnDependencies, first_duplicates
from .measures import Counts
from .vocabulary import ConditionVocabulary

_MOST_BY_CHANCE = 100
"""How many of the rules that could be chance are kept, of each length, to show what was turned down."""
_LEAST_ODDS = 1.5
"""A rule that multiplies the odds of its consequent by less than this is slight."""
_CERTAIN = 0.95


class FilteredRules(NamedTuple):
    """each_significant: whether each of a rule's conditions is significant, after the full correction."""

    rules: np.ndarray
    standing: np.ndarray
    fisher: np.ndarray
    searched: np.ndarray
    each_significant: np.ndarray

    def take(self, rows: np.ndarray) -> "FilteredRules":
        return FilteredRules(*(column[rows] for column in self))


class SignificanceFilter:
    """Filters the candidates of each length in turn, shortest first.

    original: the conditions worth searching, as no earlier one has exactly their rows.
    all_rows, independent: the bitsets of all rows, and of the independent observations.
    blocks: ways to part the rows into blocks of related ones, such as periods. A rule must hold across them.
    """

    def __init__(
        self,
        vocabulary: ConditionVocabulary,
        rows: np.ndarray,
        settings: RuleSearch,
        blocks: list[np.ndarray],
    ) -> None:
        self._vocabulary, self._settings = vocabulary, settings
        self._dependencies, self._duplicates = (
            ColumnDependencies(vocabulary, rows),
            first_duplicates(vocabulary),
        )
        self._significant_shorter = 1
        self.original = self._duplicates == np.arange(len(self._duplicates))
        self.all_rows = pack_rows(np.ones(vocabulary.rows, np.bool_))
        self.independent = pack_rows(np.bincount(rows, minlength=vocabulary.rows) > 0)
        self._blocks = [
            np.array([pack_rows(each == block) & self.independent for block in np.unique(each[rows])])
            for each in blocks
        ]

    def filter(self, rules: np.ndarray, searched: float) -> FilteredRules:
        """The chance of error is shared equally among the lengths, and then among the rules `searched`."""
        vocabulary, settings, length = self._vocabulary, self._settings, rules.shape[1] - 1
        searched = max(searched, 1) * settings.max_conditions
        threshold = settings.significance / searched
        rules = np.column_stack([np.sort(rules[:, :-1], axis=1), rules[:, -1]])
        if length == 1:
            rules = np.concatenate([rules, self._duplicate_rules()])
        rules, counts, fisher = self._most_significant(rules, threshold)
        significant, whole = fisher <= threshold, count_rules(vocabulary, rules, self.all_rows)

        defined, restated = self._definitions(rules, whole.confidence, significant)
        weakest = np.max(
            [table.fisher for table in compare_with_shorter(vocabulary, rules, counts, self.independent)], 0
        )
        # Any condition could be tacked on to any significant shorter rule, so that is how many were tried.
        gains = weakest * self._significant_shorter * vocabulary.given.sum() <= settings.significance
        kept = ~restated & (gains | defined | (~significant & (length == 1)))
        kept &= whole.confidence >= settings.min_confidence * (1 - 1e-12)
        kept[kept] = beat_all_broader(vocabulary, rules[kept], self.all_rows)
        self._significant_shorter = max(1, int((kept & significant).sum()))

        slight = whole.lift * whole.conviction < _LEAST_ODDS
        standing = np.select([~significant, defined, slight], ["chance", "definition", "slight"], "sound")
        padding = np.full((len(rules), settings.max_conditions - length), -1, np.int32)
        padded = np.column_stack([rules[:, :-1], padding, rules[:, -1]])
        return FilteredRules(
            padded, standing, fisher, np.full(len(rules), searched), weakest <= threshold
        ).take(kept)

    def _duplicate_rules(self) -> np.ndarray:
        """From each original to its duplicates, which the search leaves out."""
        vocabulary, duplicates = self._vocabulary, np.flatnonzero(~self.original)
        duplicates = duplicates[vocabulary.given[duplicates] & vocabulary.chosen[duplicates]]
        return np.column_stack([self._duplicates[duplicates], duplicates]).astype(np.int32)

    def _most_significant(self, rules: np.ndarray, threshold: float) -> tuple[np.ndarray, Counts, np.ndarray]:
        counts = count_rules(self._vocabulary, rules, self.independent)
        fisher = counts.fisher
        kept = np.argsort(fisher, kind="stable")[: (fisher <= threshold).sum() + _MOST_BY_CHANCE]
        kept = kept[counts.both[kept] > 0]
        return rules[kept], counts.take(kept), self._across_blocks(rules[kept], fisher[kept])

    def _across_blocks(self, rules: np.ndarray, fisher: np.ndarray) -> np.ndarray:
        """The p-values, raised by as much as the rules owe to a few blocks."""
        z = -ndtri(fisher.clip(1e-300, 0.5))
        for blocks in self._blocks if len(rules) else ():
            effects = design_effects(self._vocabulary, rules, blocks)
            fisher = np.where(
                effects > 1, np.maximum(fisher, clustered_p_value(z, effects, len(blocks))), fisher
            )
        return fisher

    def _definitions(
        self, rules: np.ndarray, confidence: np.ndarray, significant: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Which rules are definitions, and which only restate one. None, where outcomes were named."""
        vocabulary, none = self._vocabulary, np.zeros(len(rules), np.bool_)
        if vocabulary.directed:
            return none, none
        if rules.shape[1] > 2:
            return none, self._dependencies.affects(rules)
        self._dependencies.examine(rules[significant], confidence[significant])
        in_columns = (vocabulary.subject[rules] < len(vocabulary.attributes)).all(axis=1)
        dependent = self._dependencies.affects(rules) | (in_columns & ~self.original[rules[:, 1]])
        return dependent & (confidence >= _CERTAIN), dependent & (confidence < _CERTAIN)
