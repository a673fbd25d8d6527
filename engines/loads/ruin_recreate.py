"""Ruin and recreate: removes the orders of a few neighbouring loads, and reinserts them greedily.

No single order can gain by moving between loads that are nearly full. This moves many at once, and accepts a
slightly worse result by a margin that shrinks to nothing, as simulated annealing does.
"""

import math
from typing import NamedTuple

import numpy as np

from ..market.protocol import NOBODY, VACANCIES, AgentState, Value, entry, join, leave, step, value_after
from .valuation import LARGEST, RULES, SIZES, WORK

MOST_CANDIDATES = 14
MOST_REMOVED = 200
_MOST_UNLOADED = 4
_WINDOW = 4000
"""The search sweeps over the orders, this many at a time, which keeps their loads in the processor's cache.
"""
_HOPS = 0.1
"""How often the search for candidate loads goes on from the neighbour that it just visited."""
_MARKUP, _MARKED_UP = 3.0, 0.8
"""In most rounds a new load counts as dearer than it is, or no order would be first to take a detour."""


class RuinBuffers(NamedTuple):
    """The working arrays of one round.

    candidates: the loads that may take orders, with their `worths` beforehand; `is_candidate` marks them.
    removed: the orders taken out, with their former `homes`; `sequence` is the order of their reinsertion.
    priorities: rows of keys to sort that sequence by. random_state: the state of a generator.
    """

    candidates: np.ndarray
    worths: np.ndarray
    is_candidate: np.ndarray
    removed: np.ndarray
    homes: np.ndarray
    sequence: np.ndarray
    priorities: np.ndarray
    random_state: np.ndarray

    @classmethod
    def blank(cls, priorities: np.ndarray, seed: int) -> "RuinBuffers":
        count = priorities.shape[1] + 1
        places = count + MOST_CANDIDATES
        candidates, removed, homes, sequence = (np.zeros(places, np.int64) for _ in range(4))
        random_state = np.array([seed], np.uint64)
        return cls(
            candidates,
            np.zeros(places),
            np.zeros(count, bool),
            removed,
            homes,
            sequence,
            priorities,
            random_state,
        )


@step
def uniform(random_state: np.ndarray) -> float:
    """A number from 0 up to 1."""
    random_state[0] = random_state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return (random_state[0] >> np.uint64(11)) * 2.0**-53


@step
def add_candidate(state: AgentState, buffers: RuinBuffers, count: int, load: int) -> int:
    """Makes the load a candidate, unless it is one; returns how many there are."""
    if buffers.is_candidate[load]:
        return count
    buffers.is_candidate[load] = True
    buffers.candidates[count] = load
    buffers.worths[count] = state.worth[load]
    return count + 1


@step
def has_room(state: AgentState, load: int, order: int) -> bool:
    room = True
    for measure in range(SIZES):
        room &= state.totals[load, measure] + state.records[order, measure] <= state.context[LARGEST, measure]
    return room


@step
def insert_order(
    value: Value, state: AgentState, buffers: RuinBuffers, first: int, count: int, order: int, markup: float
) -> int:
    """Puts an order on the best candidate from `first` on, or on a new load, whose cost counts `markup`
    times.

    Returns how many candidates there are now.
    """
    best_load = state.vacant[state.counts[VACANCIES] - 1]
    worth = value_after(value, state, best_load, order, NOBODY, NOBODY)
    best = markup * worth - 1e-9
    for place in range(first, count):
        load = buffers.candidates[place]
        if state.size[load] and has_room(state, load, order):
            offer = value_after(value, state, load, order, NOBODY, NOBODY)
            if offer - state.worth[load] > best:
                best_load, worth, best = load, offer, offer - state.worth[load]
    count = add_candidate(state, buffers, count, best_load)
    join(state, order, best_load)
    state.worth[best_load] = worth
    return count


@entry
def pack_direct(
    value: Value, state: AgentState, buffers: RuinBuffers, orders: np.ndarray, lanes: np.ndarray
) -> None:
    """Packs orders that ride alone, in the given order, into loads that each serve one lane."""
    first = count = np.int64(0)
    for place in range(len(orders)):
        if place and lanes[place] != lanes[place - 1]:
            first = count
        state.worth[state.cluster[orders[place]]] = 0.0
        leave(state, orders[place])
        count = insert_order(
            value, state, buffers, max(first, count - MOST_CANDIDATES), count, orders[place], 10.0
        )
    for place in range(count):
        buffers.is_candidate[buffers.candidates[place]] = False


@step
def choose_candidates(state: AgentState, buffers: RuinBuffers, centre: int) -> int:
    count = add_candidate(state, buffers, np.int64(0), state.cluster[centre])
    width = state.nearby.shape[1]
    for _ in range(MOST_CANDIDATES):
        neighbour = state.nearby[centre, int(uniform(buffers.random_state) * width)]
        if neighbour >= 0:
            count = add_candidate(state, buffers, count, state.cluster[neighbour])
            if uniform(buffers.random_state) < _HOPS:
                centre = neighbour
    return count


@step
def remove_orders(value: Value, state: AgentState, buffers: RuinBuffers, loads: int) -> int:
    """Takes all orders, or now and then only some, off each of the first few candidates; returns how many."""
    removed = 0
    for place in range(loads):
        load = buffers.candidates[place]
        share = 4 * uniform(buffers.random_state)
        order = state.first[load]
        while order >= 0 and removed < MOST_REMOVED:
            following = state.after[order]
            if uniform(buffers.random_state) < share:
                leave(state, order)
                buffers.removed[removed], buffers.homes[removed] = order, load
                removed += 1
            order = following
        state.worth[load] = value_after(value, state, load, NOBODY, NOBODY, NOBODY)
    return removed


@step
def sort_removed(buffers: RuinBuffers, removed: int) -> None:
    row = int(uniform(buffers.random_state) * len(buffers.priorities))
    for place in range(removed):
        order = buffers.removed[place]
        while place and buffers.priorities[row, buffers.sequence[place - 1]] < buffers.priorities[row, order]:
            buffers.sequence[place] = buffers.sequence[place - 1]
            place -= 1
        buffers.sequence[place] = order


@entry
def ruin_and_recreate(
    value: Value, state: AgentState, buffers: RuinBuffers, centres: np.ndarray, margin: float, work: float
) -> None:
    """Runs rounds around some of the `centres` until the valuation has done this much `work`.

    Each may lose about `margin` times the cost of its centre's load; with a negative margin it must gain.
    """
    state.context[RULES, WORK] = 0.0
    while state.context[RULES, WORK] < work:
        swept = state.context[RULES, WORK] / work * len(centres)
        centre = centres[
            int(swept + uniform(buffers.random_state) * min(_WINDOW, len(centres))) % len(centres)
        ]
        allowed = (
            margin
            * state.worth[state.cluster[centre]]
            * (1e-3 - math.log(1.0 - uniform(buffers.random_state)))
        )
        state.context[RULES, WORK] += MOST_CANDIDATES
        count = choose_candidates(state, buffers, centre)
        removed = remove_orders(
            value, state, buffers, min(count, 1 + int(uniform(buffers.random_state) * _MOST_UNLOADED))
        )
        sort_removed(buffers, removed)
        markup = _MARKUP if uniform(buffers.random_state) < _MARKED_UP else 1.0
        for position in range(removed):
            count = insert_order(
                value, state, buffers, np.int64(0), count, buffers.sequence[position], markup
            )
        gain = 0.0
        for place in range(count):
            gain += state.worth[buffers.candidates[place]] - buffers.worths[place]
            buffers.is_candidate[buffers.candidates[place]] = False
        if gain >= allowed:
            continue
        for position in range(removed - 1, -1, -1):
            leave(state, buffers.sequence[position])
        for place in range(removed - 1, -1, -1):
            join(state, buffers.removed[place], buffers.homes[place])
        for place in range(count):
            state.worth[buffers.candidates[place]] = buffers.worths[place]
