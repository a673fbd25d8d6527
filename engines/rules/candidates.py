"""Mining candidate rules, one length at a time, each length at its own support."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from ...core.errors import InputError
from ...core.settings.rules import RuleSearch
from ..bitsets import count_rows, pack_rows, unpack_rows
from .baskets import BitBaskets
from .intersections import count_within
from .itemset_tree import ItemsetTree
from .measures import Counts
from .miner import Algorithm, Budget, OverBudget, count_for, lowest_fitting, mine, support_above
from .mlxtend_miners import ALGORITHMS
from .vocabulary import MIN_COUNT, ConditionVocabulary

_MOST_SINGLE, _MOST_LONGER = 10_000, 5_000
"""How many rules of one condition go on to be tested, and how many of each greater length."""
_AUTOMATIC = Budget(itemsets=400_000, effort=1_000_000_000)
_FOR_PAIRS = Budget(itemsets=3_000_000, effort=4_000_000_000)
_MAXIMUM = Budget(itemsets=5_000_000)
_SAMPLE_CELLS, _SAMPLE_ROWS = 1_200_000, 20_000
_PROMISING_Z = 2.33


class CandidateRules(NamedTuple):
    """rules: a row for each, of its conditions and then its consequent, as indexes into the vocabulary.
    support, min_count: the threshold, for the largest class. searched: how many rules could have come out.
    """

    rules: np.ndarray
    support: float
    min_count: int
    searched: float
    cut_short: bool


class _Found(NamedTuple):
    rules: np.ndarray
    z_scores: np.ndarray
    support: float
    population: int
    searched: float


@dataclass(frozen=True)
class _Class:
    """One consequent: its own rows, and the rows of the sample that are known not to have it."""

    item: int
    size: int
    members: BitBaskets
    others: np.ndarray


class CandidateSearch:
    """Searches `rows`, or a sample of them when they are many and no support was given."""

    def __init__(self, vocabulary: ConditionVocabulary, rows: np.ndarray, settings: RuleSearch) -> None:
        self._vocabulary, self._settings = vocabulary, settings
        self._all = np.arange(vocabulary.rows) if settings.min_support else rows
        cells = count_rows(vocabulary.bits).sum() / vocabulary.rows
        self._most_rows = len(self._all) if settings.min_support else max(_SAMPLE_ROWS, _SAMPLE_CELLS / cells)
        self._probe: Algorithm = settings.algorithm if settings.algorithm in ALGORITHMS else "auto"
        """What finds a support that fits. Both built-in layouts must arrive at the same one."""
        self._sample = self._baskets(self._all)
        self._classes = [
            self._class(int(item)) for item in np.flatnonzero(vocabulary.chosen & vocabulary.directed)
        ]

    def candidates(self, length: int, usable: np.ndarray) -> CandidateRules:
        """The rules of `length` conditions, among the `usable` ones, that seem to gain by each condition."""
        if self._vocabulary.directed:
            found = [self._of_class(each, length, usable) for each in self._classes]
        else:
            found = [self._of_any(length, usable)]
        rules, z_scores = (
            np.concatenate([f.rules for f in found]),
            np.concatenate([f.z_scores for f in found]),
        )
        best = _balanced_top(rules, z_scores)
        largest, searched = max(found, key=lambda f: f.population), sum(f.searched for f in found)
        count = count_for(largest.support, largest.population)
        return CandidateRules(rules[best], largest.support, count, searched, len(best) < len(rules))

    def _of_any(self, length: int, usable: np.ndarray) -> _Found:
        vocabulary, sample = self._vocabulary, self._sample
        # An itemset can hold only one item that may not be a condition.
        family = np.where(vocabulary.given, vocabulary.subject, -1)
        tree = self._mine(sample, usable, length + 1, family, _FOR_PAIRS if length == 1 else _AUTOMATIC)
        nodes, items = tree.of_length(length + 1)
        support = np.append(tree.nodes.support, sample.rows)
        rules, z_scores = [], []
        for side in range(length + 1):
            others = np.delete(np.arange(length + 1), side)
            allowed = vocabulary.chosen[items[:, side]] & vocabulary.given[items[:, others]].all(axis=1)
            whole = nodes[allowed]
            cells = tree.starts[whole]
            antecedent = tree.subsets[cells + side]
            kept, z = _screen(
                support[whole],
                support[antecedent],
                [support[tree.subsets[cells + other]] for other in others],
                [support[tree.subsets[tree.starts[antecedent] + index]] for index in range(length)],
            )
            rules.append(items[allowed][kept][:, [*others, side]])
            z_scores.append(z)
        frequent = tree.codes
        searched = self._antecedents(frequent, length) * vocabulary.chosen[frequent].sum()
        return _Found(
            np.concatenate(rules),
            np.concatenate(z_scores),
            tree.min_count / sample.rows,
            len(self._all),
            searched,
        )

    def _of_class(self, each: _Class, length: int, usable: np.ndarray) -> _Found:
        vocabulary, size = self._vocabulary, each.members.rows
        usable = usable & vocabulary.given & ~vocabulary.chosen
        share = len(self._classes)
        budget = Budget(max(_AUTOMATIC.itemsets // share, 5_000), max(_AUTOMATIC.effort // share, 5_000_000))
        tree = self._mine(each.members, usable, length, vocabulary.subject, budget)
        nodes, items = tree.of_length(length)
        hits = np.append(tree.nodes.support, size)
        covered = hits.astype(np.int64)
        covered[-1] += count_rows(each.others)
        for counted, sets in [(nodes, items), *([tree.of_length(length - 1)] if length > 1 else [])]:
            covered[counted] += count_within(self._sample.bits, sets, each.others)
        shorter = [tree.subsets[tree.starts[nodes] + index] for index in range(length)]
        kept, z = _screen(
            hits[nodes], covered[nodes], [hits[s] for s in shorter], [covered[s] for s in shorter]
        )
        rules = np.column_stack([items[kept], np.full(len(kept), each.item, np.int32)])
        return _Found(
            rules,
            z,
            min(tree.min_count / max(size, 1), 1),
            each.size,
            self._antecedents(np.flatnonzero(usable), length),
        )

    def _mine(
        self, baskets: BitBaskets, usable: np.ndarray, length: int, family: np.ndarray, budget: Budget
    ) -> ItemsetTree:
        support, algorithm = self._settings.min_support, self._settings.algorithm
        search = partial(mine, baskets, max_length=length, usable=usable, family=family, algorithm=algorithm)
        if support is not None:
            try:
                return search(count_for(support, baskets.rows), _MAXIMUM)
            except OverBudget:
                raise self._refusal(support) from None
        attempt = partial(search, budget=budget, stop_early=True, algorithm=self._probe, estimate_only=True)
        count, tree = lowest_fitting(attempt, MIN_COUNT, baskets.rows + 1)
        return tree if algorithm == "auto" else search(count, _MAXIMUM)

    def _refusal(self, support: float) -> InputError:
        """Names a support at which the longest rules of every class fit, with room to spare."""
        vocabulary, needed = self._vocabulary, support
        length = self._settings.max_conditions + (not vocabulary.directed)
        usable = vocabulary.given | (not vocabulary.directed)
        search = partial(mine, budget=_AUTOMATIC, max_length=length, usable=usable, family=vocabulary.subject)
        search = partial(search, algorithm=self._probe, estimate_only=True)
        for baskets in [each.members for each in self._classes] or [self._sample]:
            count, _ = lowest_fitting(partial(search, baskets), 1, baskets.rows + 1)
            needed = max(needed, count / baskets.rows)
        fix = (
            f"Use {support_above(needed, 1):g}, which works" if needed <= 1 else "Lower rules.max_conditions"
        )
        return InputError(f"rules.min_support {support:g} would exhaust memory. {fix}, or leave it unset.")

    def _antecedents(self, items: np.ndarray, length: int) -> float:
        """In how many ways `length` conditions on different subjects can be picked."""
        vocabulary = self._vocabulary
        items = items[vocabulary.given[items]]
        ways = np.ones(int(vocabulary.subject.max()) + 2)
        sizes = np.bincount(vocabulary.subject[items], vocabulary.tries[items], len(ways) - 1)
        for _ in range(length):
            ways = np.append(0, np.cumsum(sizes * ways[:-1]))
        return float(ways[-1])

    def _class(self, item: int) -> _Class:
        vocabulary, bits = self._vocabulary, self._sample.bits
        members = self._all[unpack_rows(vocabulary.bits[item], vocabulary.rows)[self._all]]
        known = vocabulary.known[item]
        within = bits[known] if known >= 0 else pack_rows(np.ones(self._sample.rows, np.bool_))
        return _Class(item, len(members), self._baskets(members), within & ~bits[item])

    def _baskets(self, rows: np.ndarray) -> BitBaskets:
        if len(rows) > self._most_rows:
            rows = np.sort(np.random.default_rng(0).choice(rows, int(self._most_rows), replace=False))
        return BitBaskets(self._vocabulary.bits, self._vocabulary.rows).take(rows)


def _screen(
    hits: np.ndarray, covered: np.ndarray, shorter_hits: list[np.ndarray], shorter_covered: list[np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """The rules that beat each rule one condition shorter, and the z-score of the closest such comparison."""
    kept = np.arange(len(hits))
    for above, among in zip(shorter_hits, shorter_covered, strict=True):
        counts = Counts(hits[kept], covered[kept], above[kept], among[kept])
        kept = kept[counts.phi * np.sqrt(counts.rows) >= _PROMISING_Z]
    scores = [
        Counts(hits[kept], covered[kept], above[kept], among[kept]).z_score
        for above, among in zip(shorter_hits, shorter_covered, strict=True)
    ]
    return kept, np.min(scores, axis=0)


def _balanced_top(rules: np.ndarray, z_scores: np.ndarray) -> np.ndarray:
    """The rules of highest z-score, with a discount that grows as one consequent takes more of the places."""
    order = np.lexsort((-z_scores, rules[:, -1]))
    consequents = rules[order, -1]
    place = np.arange(len(order)) - np.searchsorted(consequents, consequents)
    most = _MOST_SINGLE if rules.shape[1] == 2 else _MOST_LONGER
    return order[np.argsort(-z_scores[order] / (place + 10) ** 0.25, kind="stable")[:most]]
