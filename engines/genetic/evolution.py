"""The generations: the best survives, the others are mutated offspring, and one stranger joins."""

import numpy as np

from .mutation import Individual, Items, mutate

_TRIALS_AN_ITEM = 12
_MOST_BLIND = 4


def evolve(
    items: Items, count: int, population: int, generations: int, random: np.random.Generator
) -> Individual:
    """The fittest individual of `count` clusters. There must be at least that many items."""
    size = len(items.copies)

    def mutated(individual: Individual, blind: int) -> Individual:
        mutate(items, individual, random.integers(size, size=(_TRIALS_AN_ITEM * size + 100, 2)), blind)
        return individual

    def stranger() -> Individual:
        return mutated(Individual.of(items, _random_labels(items, count, random), count), 0)

    def unfitness(individual: Individual) -> tuple[float, float]:
        return float(np.maximum(items.least - individual.sizes, 0).sum()), individual.fitness

    ranked = sorted((stranger() for _ in range(population)), key=unfitness)
    for _ in range(generations):
        parents = random.integers(population, size=(population - 2, 2)).min(axis=1)
        offspring = [mutated(ranked[rank].copy(), int(random.integers(_MOST_BLIND + 1))) for rank in parents]
        ranked = sorted([ranked[0], *offspring, stranger()], key=unfitness)
    return ranked[0]


def _random_labels(items: Items, count: int, random: np.random.Generator) -> np.ndarray:
    """Items gather round founders drawn far apart; a cluster that is too small takes the nearest to spare."""
    founders = [int(random.integers(len(items.copies)))]
    nearest = items.distances[founders[0]]
    for _ in range(count - 1):
        odds = nearest**2 + 1e-12
        odds[founders] = 0
        founders.append(int(random.choice(len(odds), p=odds / odds.sum())))
        nearest = np.minimum(nearest, items.distances[founders[-1]])
    labels = items.distances[founders].argmin(axis=0)
    labels[founders] = np.arange(count)
    sizes = np.bincount(labels, items.copies)
    for cluster in np.flatnonzero(sizes < items.least):
        for item in np.argsort(items.distances[founders[cluster]], kind="stable"):
            if sizes[cluster] >= items.least:
                break
            if sizes[labels[item]] - items.copies[item] >= items.least:
                sizes[labels[item]] -= items.copies[item]
                sizes[cluster] += items.copies[item]
                labels[item] = cluster
    return labels
