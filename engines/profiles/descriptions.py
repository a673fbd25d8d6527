"""Learns a short if-then rule for each cluster, greedily, and measures its precision and coverage."""

from typing import NamedTuple

import numpy as np

from .conditions import CandidateConditions, ClusterCondition
from .sample import ItemTable

MOST_CONDITIONS = 4
COST_OF_A_CONDITION = 0.02
"""A further condition must raise the harmonic mean of precision and coverage by this much."""


class ClusterDescription(NamedTuple):
    """precision: the share of the items that meet the conditions which are members.
    coverage: the share of the members that meet them.
    """

    conditions: str
    precision: float
    coverage: float


def find_rules(
    found: CandidateConditions, members: np.ndarray, weights: np.ndarray
) -> list[list[ClusterCondition]]:
    """For each row of `members`, a few conditions that together pick it out of the sample.

    One rule grows by the condition that gains most information, which narrows down step by step, and
    another by the one that scores best at once. The better is kept.
    """
    if not found.conditions:
        return [[] for _ in members]
    grown = _grow(found, np.tile(members, (2, 1)), weights, np.repeat([False, True], len(members)))
    best = [max(grown[row :: len(members)], key=lambda attempt: attempt[0])[1] for row in range(len(members))]
    return [
        [found.conditions[index] for index in _pruned(found, rule, own, weights)]
        for rule, own in zip(best, members, strict=True)
    ]


def measure(
    rules: list[list[ClusterCondition]], table: ItemTable, labels: list[np.ndarray], ids: list[int]
) -> list[ClusterDescription]:
    """Each rule over all items. Its cluster is those items whose `labels` equal its id."""
    table = table.with_terms(each.value for rule in rules for each in rule if each.test in ("has", "lacks"))
    descriptions = []
    for rule, level, cluster in zip(rules, labels, ids, strict=True):
        met, members = np.ones(table.length, dtype=bool), level == cluster
        for condition in rule:
            met &= condition.holds(table)
        hits = np.count_nonzero(met & members)
        words = " and ".join(condition.words(table) for condition in rule)
        descriptions.append(
            ClusterDescription(words, hits / max(np.count_nonzero(met), 1), hits / np.count_nonzero(members))
        )
    return descriptions


def _grow(
    found: CandidateConditions, members: np.ndarray, weights: np.ndarray, by_information: np.ndarray
) -> list[tuple[float, list[int]]]:
    """The best start of each cluster's rule, and its score. Some grow `by_information` gain."""
    covered = np.tile(weights.astype(np.float32), (len(members), 1))
    sizes = (covered * members).sum(axis=1, keepdims=True)
    negative = np.array([condition.test in ("is_not", "lacks") for condition in found.conditions])
    rules, clusters = np.zeros((len(members), 0), dtype=np.int64), np.arange(len(members))
    scores = [2 * sizes[:, 0] / (sizes[:, 0] + weights.sum()) - 0.1 * (~members).any(axis=1)]
    for length in range(1, MOST_CONDITIONS + 1):
        hits, met = np.vsplit(np.vstack([covered * members, covered]) @ found.met.T, 2)
        score = 2 * hits / (sizes + met)
        precision = ((covered * members).sum(axis=1) + 1e-9) / (covered.sum(axis=1) + 1e-9)
        information = hits * np.log((hits + 1e-9) / (met + 1e-9) / precision[:, None])
        merit = np.where(by_information[:, None], information, score)
        chosen = (merit * np.where(negative, 0.97, 1)).round(5).argmax(axis=1)
        covered *= found.met[chosen]
        rules = np.column_stack([rules, chosen])
        scores.append(score[clusters, chosen] - COST_OF_A_CONDITION * length)
    lengths = np.argmax(scores, axis=0)
    return [
        (scores[length][cluster], rules[cluster, :length].tolist()) for cluster, length in enumerate(lengths)
    ]


def _pruned(
    found: CandidateConditions, rule: list[int], members: np.ndarray, weights: np.ndarray
) -> list[int]:
    """Without the conditions that later ones have made needless, and with those on one column side by
    side."""

    def score(indices: list[int]) -> float:
        covered = weights * found.met[indices].prod(axis=0)
        return 2 * covered[members].sum() / (covered.sum() + weights[members].sum())

    for index in list(rule):
        rest = list(rule)
        rest.remove(index)
        if rest and score(rest) > score(rule) - COST_OF_A_CONDITION / 2:
            rule = rest
    names = [found.conditions[index].attribute for index in rule]
    return sorted(
        rule, key=lambda i: (names.index(found.conditions[i].attribute), found.conditions[i].test == "below")
    )
