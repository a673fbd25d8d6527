"""The initial population of graphs: greedy trees, points scores, checklists and lists of mined rules."""

import heapq
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..rules.class_rules import class_rules
from .candidates import impurity
from .edits import branch
from .genome import MOST_COUNTERS, FitnessEvaluator, Genome, Signs
from .kernels import LEVELS, PRICE
from .packed_sample import PackedSample
from .points import fitted_scores

_BEAM = 8
_MINED_TESTS = 24
_PAIRED_LEAVES, _PAIRED_TESTS = 7, 64


def seed_graphs(evaluator: FitnessEvaluator, highest_penalty: int) -> list[Genome]:
    """Seeds, under a penalty that is raised towards the highest until the fittest is small enough to read."""
    few_classes = evaluator.classes <= MOST_COUNTERS
    while True:
        seeds = [*trees(evaluator), *(points_scores(evaluator) if few_classes else ())]
        size = max(seeds, key=lambda seed: seed.fitness).size
        if size <= PRICE * (12 + 3 * evaluator.classes) or evaluator.penalty >= highest_penalty:
            return [*seeds, *checklists(evaluator), *rule_lists(evaluator)] if few_classes else seeds
        evaluator = replace(evaluator, penalty=min(2 * evaluator.penalty, highest_penalty))


def trees(evaluator: FitnessEvaluator) -> Iterator[Genome]:
    """A greedy tree, pruned at the full penalty and, for the agents to simplify, at a fraction of it."""
    sample = evaluator.sample
    weights, splits = [sample.class_weights(sample.all_rows)], {}
    queue = [_best_split(sample, 0, sample.all_rows)]
    while queue and len(splits) < 60 + 3 * evaluator.classes:
        _, leaf, test, rows = heapq.heappop(queue)
        splits[leaf] = (test, len(weights), len(weights) + 1)
        for part in (rows & sample.tests[test], rows & ~sample.tests[test]):
            weights.append(own := sample.class_weights(part))
            if own.sum() - own.max() > evaluator.penalty and (part != rows).any():
                heapq.heappush(queue, _best_split(sample, len(weights) - 1, part))
    for price in (PRICE * evaluator.penalty, evaluator.penalty):
        nodes, pruned = [], [(int(own.max()), int(own.argmax())) for own in weights]
        for leaf, (test, yes, no) in reversed(splits.items()):
            if (hits := pruned[yes][0] + pruned[no][0] - price) > pruned[leaf][0]:
                pruned[leaf] = (hits, evaluator.classes + len(nodes))
                nodes.append((test, pruned[yes][1], pruned[no][1]))
        yield evaluator.build(nodes, pruned[0][1])


def _best_split(sample: PackedSample, leaf: int, rows: np.ndarray) -> tuple[float, int, int, np.ndarray]:
    total = sample.class_weights(rows)
    inside, total = sample.by_class(sample.tests, rows)[:, total > 0], total[total > 0]
    parted = impurity(inside) + impurity(total - inside)
    useless = (inside.sum(1) == 0) | (inside.sum(1) == total.sum())
    test = int(np.where(useless, np.inf, parted + sample.prices * 1e-4 * total.sum()).argmin())
    gain = impurity(total) - parted[test]
    if leaf < _PAIRED_LEAVES and gain < 0.03 * impurity(total):
        even = np.argsort(np.abs(2 * inside.sum(1) - total.sum()), kind="stable")[:_PAIRED_TESTS]
        first, of_pair = _best_pair(sample, even, rows)
        if of_pair > 4 * gain and not useless[first]:
            test, gain = first, of_pair
    return -gain, leaf, test, rows


def _best_pair(sample: PackedSample, tests: np.ndarray, rows: np.ndarray) -> tuple[int, float]:
    """One of the two tests that gain most together, and that gain. Apart, they may tell nothing."""
    sets, total = sample.tests[tests], sample.class_weights(rows)
    one, other = np.triu_indices(len(tests))
    alone, both = sample.by_class(sets, rows), sample.by_class(sets[one] & sets[other], rows)
    cells = (both, alone[one] - both, alone[other] - both, total - alone[one] - alone[other] + both)
    left = impurity(np.stack(cells)).sum(0)
    return int(tests[one[left.argmin()]]), float(impurity(total) - left.min())


def points_scores(evaluator: FitnessEvaluator) -> Iterator[Genome]:
    """A chain of scores, each of which tells one class from those that are left."""
    sample, rows = evaluator.sample, evaluator.sample.all_rows
    left, nodes, counters = np.flatnonzero(sample.class_weights(rows)).tolist(), [], []
    while len(left) > 1:
        total = sample.class_weights(rows)
        inside = sample.by_class(sample.tests, rows)
        lead = 2 * inside - inside.sum(1, keepdims=True)
        missed = total - np.maximum(lead, 2 * total - total.sum() - lead).max(0)
        label = min(left, key=lambda label: missed[label] / max(total[label], 1))
        scores = sorted(fitted_scores(evaluator, rows, label), reverse=True)
        left.remove(label)
        if not scores:
            continue
        here, test = evaluator.classes + len(nodes), evaluator.tests + LEVELS * len(counters)
        if len(left) == 1:
            for _, at_least, signs in scores[:3]:
                yield evaluator.build(
                    [*nodes, (test + at_least, label, left[0])], evaluator.classes, [*counters, signs]
                )
        _, at_least, signs = scores[0]
        nodes.append((test + at_least, label, here + 1))
        counters.append(signs)
        rows = rows & ~evaluator.count(signs)[at_least]


def checklists(evaluator: FitnessEvaluator) -> Iterator[Genome]:
    """Unweighted signs whose count says most about the class, even if the middle counts stand out."""
    beam, found = [()], []
    for _ in range(min(8, evaluator.tests)):
        longer = {}
        for signs in beam:
            left = _impurity_with_sign(evaluator, signs)
            left[[literal ^ side for literal, _ in signs for side in (0, 1)]] = np.inf
            for literal in np.argsort(left, kind="stable")[:_BEAM].tolist():
                if np.isfinite(left[literal]):
                    longer[round(left.item(literal) / 2**10)] = (*signs, (literal, 1))
        beam = [
            longer[left]
            for left in sorted(longer)[: max(1, min(_BEAM, 2000 // evaluator.tests // evaluator.classes))]
        ]
        found += beam[:1]
    seeds = [_by_count(evaluator, signs) for signs in found[1:]]
    yield from sorted(seeds, key=lambda seed: -seed.fitness)[:2]


def _impurity_with_sign(evaluator: FitnessEvaluator, signs: Signs) -> np.ndarray:
    """For each literal, the impurity of the classes within each count, were it added to the signs."""
    sample, levels = evaluator.sample, evaluator.count(signs)
    exactly = levels[: len(signs) + 1] & ~levels[1 : len(signs) + 2]
    inside = np.stack([sample.by_class(sample.tests, rows) for rows in exactly])
    outside = sample.by_class(exactly, sample.all_rows)[:, None] - inside
    counted = np.zeros((len(signs) + 2, evaluator.tests, 2, evaluator.classes))
    counted[1:] += np.stack([inside, outside], 2)
    counted[:-1] += np.stack([outside, inside], 2)
    return impurity(counted).sum(0).ravel()


def _by_count(evaluator: FitnessEvaluator, signs: Signs) -> Genome:
    """The graph that gives each count its heaviest class."""
    sample, levels = evaluator.sample, evaluator.count(signs)
    weights = sample.by_class(levels[:-1] & ~levels[1:], sample.all_rows)
    counts = np.flatnonzero(weights.sum(1))
    first = label = int(weights[counts[0]].argmax())
    nodes = []
    for count in counts[1:]:
        if weights[count].argmax() != label:
            label = int(weights[count].argmax())
            nodes.append(branch(2 * (evaluator.tests + count), label, first))
            first = evaluator.classes + len(nodes) - 1
    return evaluator.build(nodes, first, [signs])


def rule_lists(evaluator: FitnessEvaluator) -> Iterator[Genome]:
    """Mined rules in the order that best covers their classes, before one of the two heaviest as default."""
    sample = evaluator.sample
    inside, total = sample.by_class(sample.tests, sample.all_rows), sample.class_weights(sample.all_rows)
    informative = np.argsort(impurity(inside) + impurity(total - inside), kind="stable")[
        :_MINED_TESTS
    ].tolist()
    literals = [2 * test + side for test in informative for side in (0, 1)]
    bits = np.array([sample.literal(literal) for literal in literals]) & sample.all_rows
    mined = class_rules(bits, sample.classes)
    for default in np.argsort(-total, kind="stable")[:2].tolist():
        if not (rules := [rule for rule in mined if rule.label != default]):
            continue
        covers = np.array([np.bitwise_and.reduce(bits[list(rule.conditions)]) for rule in rules])
        prices = np.array([PRICE * evaluator.penalty * len(rule.conditions) for rule in rules])
        chosen, left = [], sample.all_rows
        while True:
            covered = sample.by_class(covers, left)
            gains = (
                covered[np.arange(len(rules)), [rule.label for rule in rules]] - covered[:, default] - prices
            )
            if gains.max() <= 0:
                break
            chosen.append(rules[gains.argmax()])
            left = left & ~covers[gains.argmax()]
        nodes, otherwise = [], default
        for rule in reversed(chosen):
            then = rule.label
            for condition in rule.conditions:
                nodes.append(branch(literals[condition], then, otherwise))
                then = evaluator.classes + len(nodes) - 1
            otherwise = then
        yield evaluator.build(nodes, otherwise)
