"""Grouping redundant rules into findings, so that one pattern in the data is reported once."""

import numpy as np

from .contingency import compare_with_shorter, count_rules
from .intersections import count_within
from .measures import Counts
from .vocabulary import ConditionVocabulary

_MOST_REPRESENTATIVES = 400
_MOST_WORDS = 2_000_000_000
_PER_CONDITION = 0.8
"""A rule comes before a shorter one only if it informs this much more, for each further condition."""
_CLOSE_CALL, _LEFTWARD_PAIR = 0.92, 0.7
"""Discounts on a rule's strength, and on a pair's information, when it concludes about an earlier column."""
_STILL_GAINS_Z = 3.1
_SAME_ROWS = 0.5


def order_by_information(
    vocabulary: ConditionVocabulary, rules: np.ndarray, counts: Counts, searched: np.ndarray
) -> np.ndarray:
    """The rules by the information that they give, less what it costs to name them.

    Rules made of the same items stay together. Of a pair the more confident comes first, and of a larger set
    the highest lift, as it has the conditions that are least associated with each other. Close calls go to
    the rule that ends in the table's later column, since outcomes tend to be written after their causes.
    """
    length, subjects = (rules[:, :-1] >= 0).sum(axis=1), np.append(vocabulary.subject, -1)[rules]
    latest = subjects.max(axis=1, initial=-1)
    leftward = (subjects[:, -1] < latest) & (latest < len(vocabulary.attributes))
    strength = np.where(length > 1, counts.lift, counts.confidence) * np.where(leftward, _CLOSE_CALL, 1)
    nats = counts.j_measure * counts.rows * np.log(2) * _PER_CONDITION ** (length - 1)
    nats = nats * np.where(leftward & (length == 1), _LEFTWARD_PAIR, 1) - np.log(searched)
    itemset = np.unique(np.sort(rules, axis=1), axis=0, return_inverse=True)[1]
    order = np.lexsort((-counts.confidence, -strength.round(9), itemset))
    lead = order[np.searchsorted(itemset[order], itemset[order])]
    return order[np.argsort(-nats[lead].round(6), kind="stable")]


class FindingGrouper:
    """Groups sound rules, which come in order of information, each under a representative.

    A rule is redundant if it is no longer significant once the rows of an earlier rule about the same columns
    are put aside, unless it is the best rule of its class.
    """

    def __init__(
        self,
        vocabulary: ConditionVocabulary,
        rules: np.ndarray,
        each_significant: np.ndarray,
        within: np.ndarray,
    ) -> None:
        """each_significant: whether each condition of a rule is significant, after the full correction."""
        self._vocabulary, self._rules, self._each_significant, self._within = (
            vocabulary,
            rules,
            each_significant,
            within,
        )
        self._counts = count_rules(vocabulary, rules, within)
        self._z, self._lift, self._information = (
            self._counts.z_score,
            self._counts.lift,
            self._counts.j_measure,
        )
        self._subjects = np.append(vocabulary.subject, -1)[rules]
        self._length = (rules[:, :-1] >= 0).sum(axis=1)
        self._first_of_class = np.zeros(len(rules), np.bool_)
        self._first_of_class[np.unique(rules[:, -1], return_index=True)[1]] = vocabulary.directed

    def representatives(self) -> np.ndarray:
        """For each rule, the rule that it repeats, or itself."""
        _, firsts, itemset = np.unique(
            np.sort(self._rules, axis=1), axis=0, return_index=True, return_inverse=True
        )
        representative = firsts[itemset]
        open_, words = np.sort(firsts), 0
        for _ in range(_MOST_REPRESENTATIVES):
            if len(open_) < 2 or words > _MOST_WORDS:
                break
            first, open_ = open_[0], open_[1:]
            related = self._related(first, open_)
            related = related[~self._first_of_class[related]]
            if len(related):
                representative[self._redundant(first, related)] = first
                open_ = open_[representative[open_] == open_]
                words += len(related) * len(self._within) * 8
        return representative[representative]

    def topics(self, representative: np.ndarray) -> np.ndarray:
        """For each rule, the first representative that holds on mostly the same rows as its own."""
        topic, hits = np.arange(len(representative)), self._counts.both
        open_ = np.flatnonzero(representative == topic)[: _MOST_REPRESENTATIVES * 5]
        for _ in range(min(_MOST_REPRESENTATIVES, _MOST_WORDS // (len(open_) * len(self._within) + 1))):
            if len(open_) < 2:
                break
            first, open_ = open_[0], open_[1:]
            near = open_[
                np.minimum(hits[open_], hits[first]) >= _SAME_ROWS * np.maximum(hits[open_], hits[first])
            ]
            shared = count_within(self._vocabulary.bits, self._rules[near], self._rows(self._rules[first]))
            topic[near[shared >= _SAME_ROWS * (hits[near] + hits[first] - shared)]] = first
            open_ = open_[topic[open_] == open_]
        return topic[representative]

    def _related(self, first: int, others: np.ndarray) -> np.ndarray:
        """Those that conclude about the same column, or that have the first's two sides the other way."""
        own, theirs = self._subjects[first], self._subjects[others, -1]
        turned = others[(theirs[:, None] == own[:-1]).any(axis=1)]
        turned = turned[(self._subjects[turned, :-1] == own[-1]).any(axis=1)]
        fuller = self._length[turned] > self._length[first]
        turned = turned[~fuller | (self._information[turned] <= self._information[first])]
        alike = others[theirs == own[-1]]
        # "Neither A nor B gives no" must not absorb "A gives yes".
        opposite = self._rules[alike, -1] != self._rules[first, -1]
        plainer = (self._length[alike] < self._length[first]) & (self._lift[alike] > self._lift[first])
        return np.sort(np.concatenate([turned, alike[~(opposite & plainer)]]))

    def _redundant(self, first: int, related: np.ndarray) -> np.ndarray:
        vocabulary, rest = self._vocabulary, self._within & ~self._rows(self._rules[first, :-1])
        counts = count_rules(vocabulary, self._rules[related], rest)
        stands = counts.z_score >= np.maximum(self._z[related] / 2, _STILL_GAINS_Z)
        if len(longer := np.flatnonzero(stands & (self._length[related] > 1))):
            tables = compare_with_shorter(vocabulary, self._rules[related[longer]], counts.take(longer), rest)
            stands[longer] = np.min([table.z_score for table in tables], axis=0) >= _STILL_GAINS_Z
        stands[~stands] = self._another_route(first, related[~stands], counts.antecedent[~stands])
        stands[np.flatnonzero(~stands & self._sharpens(first, related))[:1]] = True
        return related[~stands]

    def _another_route(self, first: int, others: np.ndarray, outside: np.ndarray) -> np.ndarray:
        """Whether each has the first's conclusion from other columns, on a clearly different set of rows."""
        own, covered = self._subjects[first], self._counts.antecedent
        apart = ~np.isin(self._subjects[others, :-1], own[own >= 0]).any(axis=1)
        alike = covered[others] - outside >= _SAME_ROWS * (covered[first] + outside)
        return apart & ~alike & (self._rules[others, -1] == self._rules[first, -1])

    def _sharpens(self, first: int, others: np.ndarray) -> np.ndarray:
        """Whether each adds conditions to the first, to much effect."""
        own, confidence = self._rules[first], self._counts.confidence
        adds = self._each_significant[others] & (self._rules[others, -1] == own[-1])
        for condition in own[:-1][own[:-1] >= 0]:
            adds &= (self._rules[others, :-1] == condition).any(axis=1)
        much = confidence[others] >= min(1.5 * confidence[first], (1 + confidence[first]) / 2)
        return adds & (much | (self._information[others] > self._information[first]))

    def _rows(self, items: np.ndarray) -> np.ndarray:
        return np.bitwise_and.reduce(self._vocabulary.bits[items[items >= 0]]) & self._within
