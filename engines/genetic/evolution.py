"""The genetic algorithm: each generation is the best individual, mutated offspring and a random one."""

import numpy as np

from .mutation import Individual, Items, mutate

_TRIALS_AN_ITEM = 12
_MOST_FORCED = 4


def evolve(
    items: Items, count: int, population: int, generations: int, random: np.random.Generator
) -> Individual:
    """The fittest individual of `count` clusters. There must be at least that many items."""
    size = len(items.copies)

    def mutated(individual: Individual, forced: int) -> Individual:
        mutate(items, individual, random.integers(size, size=(_TRIALS_AN_ITEM * size + 100, 2)), forced)
        return individual

    def immigrant() -> Individual:
        return mutated(Individual.of(items, _random_labels(items, count, random), count), 0)

    def rank_key(individual: Individual) -> tuple[float, float]:
        return float(np.maximum(items.least - individual.sizes, 0).sum()), individual.fitness(items)

    ranked = sorted((immigrant() for _ in range(population)), key=rank_key)
    for _ in range(generations):
        parents = random.integers(population, size=(population - 2, 2)).min(axis=1)
        offspring = [mutated(ranked[rank].copy(), int(random.integers(_MOST_FORCED + 1))) for rank in parents]
        ranked = sorted([ranked[0], *offspring, immigrant()], key=rank_key)
    return ranked[0]


def _random_labels(items: Items, count: int, random: np.random.Generator) -> np.ndarray:
    """Items join the nearest of seeds drawn as in k-means++; too small a cluster takes spare items."""
    seeds = [int(random.integers(len(items.copies)))]
    nearest = items.distances[seeds[0]]
    for _ in range(count - 1):
        odds = nearest**2 + 1e-12
        odds[seeds] = 0
        seeds.append(int(random.choice(len(odds), p=odds / odds.sum())))
        nearest = np.minimum(nearest, items.distances[seeds[-1]])
    labels = items.distances[seeds].argmin(axis=0)
    labels[seeds] = np.arange(count)
    sizes = np.bincount(labels, items.copies)
    for cluster in np.flatnonzero(sizes < items.least):
        for item in np.argsort(items.distances[seeds[cluster]], kind="stable"):
            if sizes[cluster] >= items.least:
                break
            if sizes[labels[item]] - items.copies[item] >= items.least:
                sizes[labels[item]] -= items.copies[item]
                sizes[cluster] += items.copies[item]
                labels[item] = cluster
    return labels
