"""Clustering under an objective other than the default, on all records and without sampling."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from ..cluster_matching import stable_labels
from .levels import MOST_LEVELS
from .market import Market, Valuation
from .neighbours import NEIGHBOURS
from .protocol import Value


@dataclass(frozen=True)
class CustomClustering:
    """levels: coarse to fine; the last is the one that the records chose. second: a further cluster, or
    -1."""

    rows: np.ndarray
    weights: np.ndarray
    levels: list[np.ndarray]
    second: np.ndarray
    radius: np.ndarray
    unused: int
    woken: int


def cluster_records(
    value: Value, rows: np.ndarray, weights: np.ndarray, seed: int, before: CustomClustering | None
) -> CustomClustering:
    """`rows` begins with those of `before`, which negotiate again only if a new record is near."""
    old = np.full(len(rows), -1)
    if before is not None:
        old[: len(before.rows)] = before.levels[-1]
    order = np.lexsort(rows.T)
    valuation, radius = _valuation(value, rows[order], weights[order])
    arrivals = np.flatnonzero(old[order] < 0)
    neighbours = valuation.nearby[arrivals].ravel()
    market = Market(valuation, old[order]).negotiate(np.concatenate([arrivals, neighbours]))
    woken = min(market.turns, len(rows))
    market.intervene(min(len(arrivals), 200), np.random.default_rng(seed), around=arrivals)
    back = np.argsort(order)
    labels, second = market.labels[back], _second_memberships(market, valuation.nearby)[back]
    unused = before.unused if before else 0
    stable = stable_labels(old, labels, unused)
    levels = [*_parents(value, rows, weights, labels), stable[labels]]
    second = np.append(stable, -1)[second]
    return CustomClustering(rows, weights, levels, second, radius[back], max(unused, stable.max() + 1), woken)


def best_offers(value: Value, fitted: CustomClustering, rows: np.ndarray) -> np.ndarray:
    """The cluster that offers each new row most; the nearest if all refuse, and its own for a known row."""
    labels = fitted.levels[-1]
    count = min(NEIGHBOURS, len(labels))
    distances, nearest = (part.reshape(-1, count) for part in KDTree(fitted.rows).query(rows, count))
    market = Market(_valuation(value, fitted.rows, fitted.weights)[0], labels)
    best = np.where(distances[:, 0] > 0, market.quote(rows, nearest, 0.0).argmax(axis=1), 0)
    return labels[nearest[np.arange(len(rows)), best]]


def _valuation(value: Value, rows: np.ndarray, weights: np.ndarray) -> tuple[Valuation, np.ndarray]:
    """The valuation over these rows, and each row's mean distance to its neighbours."""
    count = min(NEIGHBOURS + 1, len(rows))
    distances, nearby = (part.reshape(-1, count) for part in KDTree(rows).query(rows, count))
    context = np.append(weights, 1.0)[:, None]
    return Valuation(value, rows, nearby, context, summed=rows.shape[1]), distances.mean(axis=1)


def _second_memberships(market: Market, nearby: np.ndarray) -> np.ndarray:
    """Second memberships: each cluster takes in the records nearby that raise its value, nearest first."""
    labels, second = market.labels, np.full(len(nearby), -1)
    for members in np.split(np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels))[:-1]):
        label, worth = labels[members[0]], market.value_of(members)
        near = nearby[members].T.ravel()
        for record in dict.fromkeys(near[(labels[near] != label) & (second[near] < 0)].tolist()):
            if (raised := market.value_of(np.append(members, record))) > worth:
                members, worth, second[record] = np.append(members, record), raised, label
    return second


def _parents(value: Value, rows: np.ndarray, weights: np.ndarray, labels: np.ndarray) -> list[np.ndarray]:
    """Clusters act as records at their centres one level up, for as long as any of them join."""
    parents: list[np.ndarray] = []
    while len(parents) < MOST_LEVELS - 1:
        sizes = np.bincount(labels)
        centres = np.column_stack([np.bincount(labels, column) / sizes for column in rows.T])
        above = Market(_valuation(value, centres, np.bincount(labels, weights))[0]).negotiate().labels
        if above.max() + 1 == len(sizes):
            break
        labels = above[labels]
        parents.insert(0, labels)
    return parents
