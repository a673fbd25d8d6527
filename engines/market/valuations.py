"""The built-in functions that value a cluster. Each takes (records, context, members, totals)."""

import numpy as np

from ...core.kernels import kernel
from .feature_space import FeatureSpace
from .neighbours import Links
from .term_weights import ENOUGH_TERMS

LEAST_VARIANCE = 0.03
"""In standard scores. Without it, a cluster that agrees on one number would have an infinite value."""
PRIOR_RECORDS = 2.0
CONCENTRATION = 30.0
"""What a record's terms are worth when they point exactly the way of its cluster's."""

SIZES, EMPHASIS, SHARES = range(3)

part = kernel(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True, error_model="numpy")


@part
def numbers_value(weight: float, sums: np.ndarray, squares: np.ndarray, emphasis: np.ndarray) -> float:
    """The log-likelihood of the members under the cluster's own means and variances."""
    value = 0.0
    for axis in range(len(squares)):
        scatter = max(squares[axis] - sums[axis] ** 2 / weight, 0.0)
        value -= emphasis[axis] * np.log((scatter + 0.5) / (weight + 1) + LEAST_VARIANCE)
    return value * weight / 2


@part
def categories_value(weight: float, counts: np.ndarray, shares: np.ndarray, emphasis: np.ndarray) -> float:
    """The log-likelihood of the members under the share of the cluster that has each value."""
    value = 0.0
    for axis in range(len(counts)):
        if counts[axis] > 1e-9:
            share = (counts[axis] + PRIOR_RECORDS * shares[axis]) / (weight + PRIOR_RECORDS)
            value += emphasis[axis] * counts[axis] * np.log(share)
    return value


@kernel(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True, fastmath=True)
def descriptor_value(sums: np.ndarray, own: float) -> float:
    """The cosines between the members' terms and the cluster's, summed. Their likeness to themselves, `own`,
    is mostly left out, or the smallest clusters would seem the best."""
    square = -0.9 * own
    for axis in range(len(sums)):
        square += sums[axis] * sums[axis]
    return CONCENTRATION * np.sqrt(max(square, 0.0))


@kernel(_nrt=False, error_model="numpy")
def mixed_value(records: np.ndarray, context: np.ndarray, members: np.ndarray, totals: np.ndarray) -> float:
    """How well a cluster predicts its members' numbers, categories and terms, less the cost of naming it."""
    weight, own, sums = max(totals[0], 1e-9), totals[1], totals[2:]
    numbers, first_term, axes = int(context[SIZES, 0]), int(context[SIZES, 1]), int(context[SIZES, 2])
    emphasis, discrete = context[EMPHASIS], slice(numbers, first_term)
    return (
        context[SIZES, 3] * weight * np.log(weight)
        + numbers_value(weight, sums[:numbers], sums[axes:], emphasis[:numbers])
        + categories_value(weight, sums[discrete], context[SHARES][discrete], emphasis[discrete])
        + descriptor_value(sums[first_term:axes], own)
    )


def mixed_rows(space: FeatureSpace, points: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
    """What each record adds to a cluster's totals: its weight, the squared length of its terms, its
    coordinates, and the squares of its numbers."""
    axes, numbers, first_term = len(space.scale), space.number_axes, space.first_term_axis
    rows = np.ones((len(points), 2 + axes + numbers))
    coordinates, terms = rows[:, 2 : 2 + axes], rows[:, 2 + first_term : 2 + axes]
    coordinates[:] = points
    coordinates[:, :first_term] /= space.scale[:first_term]
    # A few terms are weak evidence, and beside columns, terms have a say but do not rule.
    terms *= min(
        sum(words.per_record for words in space.vocabularies) / ENOUGH_TERMS, 0.25 if first_term else 1
    )
    rows[:, 1] = np.einsum("ij,ij->i", terms, terms)
    rows[:, 2 + axes :] = coordinates[:, :numbers] ** 2
    return rows if weights is None else rows * weights[:, None]


def mixed_context(space: FeatureSpace, rows: np.ndarray, ignores_size: bool) -> np.ndarray:
    """`ignores_size` keeps large clusters from draining those that the user asked for."""
    axes = len(space.scale)
    context = np.zeros((3, max(axes, 4)))
    context[SIZES, :4] = space.number_axes, space.first_term_axis, axes, not ignores_size
    context[EMPHASIS, :axes] = space.emphasis
    context[SHARES, :axes] = rows[:, 2 : 2 + axes].sum(axis=0) / rows[:, 0].sum()
    return context


def bond_total(space: FeatureSpace) -> float:
    """What all of a record's bonds are worth together. In few dimensions, neighbours trace shapes that
    means cannot."""
    return space.smoothness * (1 + 12 / max(space.number_axes, 2))


def mixed_bonds(space: FeatureSpace, links: Links, weights: np.ndarray) -> np.ndarray:
    radius = np.sqrt(weights / np.maximum(links.strength.sum(axis=1), 1e-12))
    return bond_total(space) * links.strength * radius[:, None] * radius[links.nearby]


@kernel(_nrt=False)
def density_value(records: np.ndarray, context: np.ndarray, members: np.ndarray, totals: np.ndarray) -> float:
    """Companions for each unit of the box that the members cover. A record alone covers one unit."""
    value = len(members) - 1.0
    for column in range(records.shape[1]):
        low, high = np.inf, -np.inf
        for member in members:
            low, high = min(low, records[member, column]), max(high, records[member, column])
        value /= 1 + high - low
    return value


@kernel(_nrt=False)
def line_value(records: np.ndarray, context: np.ndarray, members: np.ndarray, totals: np.ndarray) -> float:
    """The pairs among members that lie on one straight line; any other group is refused."""
    origin, end, length = members[0], members[0], 0.0
    for member in members:
        distance = _product(records, origin, member, member)
        if distance > length:
            end, length = member, distance
    for member in members:
        along = _product(records, origin, member, end)
        if _product(records, origin, member, member) * length - along**2 > 1e-9 * length**2:
            return -np.inf
    return len(members) * (len(members) - 1) / 2


@part
def _product(records: np.ndarray, origin: int, one: int, other: int) -> float:
    total = 0.0
    for column in range(records.shape[1]):
        start = records[origin, column]
        total += (records[one, column] - start) * (records[other, column] - start)
    return total
