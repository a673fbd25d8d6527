"""Ruin and recreate: takes strings of stops off a few neighbouring loads, and each order then takes the best
offer. A round may lose a little, by a margin that shrinks to nothing, as in simulated annealing.

The strings and the skipped positions follow SISR, by Christiaens and Vanden Berghe.
"""

import math
from typing import NamedTuple

import numpy as np

from .calendar import book, unbook
from .problem import NEVER
from .routes import admits, dispatch, link, measure, offer, refresh, unlink
from .state import LOAD, NONE, Records, State, entry, shared, step

_DRAWS = 14
"""How many neighbours are asked for their loads."""
_MOST_RUINED = 4
_LONGEST_STRING, _LONGER = 10, 0.2
"""The most stops of a string, and how often it may be three times that."""
_SWAPS = 0.3
"""How often two long routes first trade their tails."""
_MOST_REMOVED = 200
_MOST_SWAPPED = 400
_MOST_CANDIDATES = 2 * _DRAWS + _MOST_REMOVED + 4
_WINDOW = 4000
"""The search sweeps over the orders, this many at a time, which keeps their loads in the processor's cache.
"""
_HOPS = 0.2
"""How often the search for candidate loads goes on from the neighbour that it just visited."""
_MARKUP, _MARKED_UP = 3.0, 0.8
"""In most rounds a new load counts as dearer than it is, or no order would be first to take a detour."""
_SKIPS = 0.01
"""How often a position is passed over, so that the same orders are not always put back the same way."""

CANDIDATES, REMOVED, CHANGES = range(3)


class Tactics(NamedTuple):
    """margin: a round may lose about this share of its centre's load's cost; if it is negative, it must gain.
    packing: how much dearer a half-full load counts, which gathers the spare room in a few.
    far_first: the share of rounds that reinsert by the first of the priorities.
    urging: what a centre that stays unplanned adds to its penalty, until it displaces an easier order.
    """

    margin: float
    packing: float
    far_first: float
    urging: float


class Round(NamedTuple):
    """The working arrays of one round, of which `counts` says how much is in use.

    nearby: each order's neighbours. priorities: rows of keys by which to sort the orders for reinsertion.
    candidates: the loads that may take orders, found by way of `seeds`, and `saved` as they were.
    changes: each order that was taken off or put on, with the load and the order that it had followed.
    """

    nearby: np.ndarray
    priorities: np.ndarray
    random_state: np.ndarray
    counts: np.ndarray
    candidates: np.ndarray
    seeds: np.ndarray
    saved: Records
    changed: np.ndarray
    removed: np.ndarray
    keys: np.ndarray
    changes: np.ndarray

    @classmethod
    def blank(cls, nearby: np.ndarray, priorities: np.ndarray, seed: int = 0) -> "Round":
        return cls(
            nearby=np.ascontiguousarray(nearby, np.int64),
            priorities=np.ascontiguousarray(priorities, float),
            random_state=np.array([1 + seed], np.uint64),
            counts=np.zeros(3, np.int64),
            candidates=np.zeros(_MOST_CANDIDATES, np.int64),
            seeds=np.zeros(_MOST_CANDIDATES, np.int64),
            saved=np.zeros(_MOST_CANDIDATES, LOAD),
            changed=np.zeros(_MOST_CANDIDATES, bool),
            removed=np.zeros(_MOST_REMOVED, np.int64),
            keys=np.zeros(_MOST_REMOVED),
            changes=np.zeros((2 * (_MOST_REMOVED + _MOST_SWAPPED), 3), np.int64),
        )


@step
def uniform(turn: Round) -> float:
    """A number from 0 up to 1."""
    state = turn.random_state
    state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return (state[0] >> np.uint64(11)) * 2.0**-53


@step
def add_candidate(state: State, turn: Round, load: int, seed: int) -> None:
    if not state.loads[load].candidate:
        place = turn.counts[CANDIDATES]
        state.loads[load].candidate = True
        turn.candidates[place], turn.seeds[place], turn.changed[place] = load, seed, False
        turn.saved[place] = state.loads[load]
        turn.counts[CANDIDATES] += 1


@step
def empty_candidate(state: State, turn: Round) -> int:
    """The place of a candidate without orders, which is added if need be. NONE if no load is vacant."""
    for place in range(turn.counts[CANDIDATES]):
        if state.loads[turn.candidates[place]].size == 0:
            return place
    if state.rules[0].vacancies == 0:
        return NONE
    state.rules[0].vacancies -= 1
    add_candidate(state, turn, state.vacant[state.rules[0].vacancies], NONE)
    return turn.counts[CANDIDATES] - 1


@step
def vacate(state: State, load: int) -> None:
    state.vacant[state.rules[0].vacancies] = load
    state.rules[0].vacancies += 1


@step
def end_round(state: State, turn: Round) -> None:
    for place in range(turn.counts[CANDIDATES]):
        state.loads[turn.candidates[place]].candidate = False
        if state.loads[turn.candidates[place]].size == 0:
            vacate(state, turn.candidates[place])
    turn.counts[CANDIDATES] = turn.counts[REMOVED] = turn.counts[CHANGES] = 0


@step
def note_change(turn: Round, place: int, order: int, load: int, previous: int) -> None:
    line = turn.counts[CHANGES]
    turn.changes[line, 0], turn.changes[line, 1], turn.changes[line, 2] = order, load, previous
    turn.counts[CHANGES] += 1
    turn.changed[place] = True


@step
def undo(state: State, turn: Round) -> None:
    for line in range(turn.counts[CHANGES] - 1, -1, -1):
        if turn.changes[line, 1] < 0:
            unlink(state, turn.changes[line, 0])
        else:
            link(state, turn.changes[line, 0], turn.changes[line, 1], turn.changes[line, 2])
    for place in range(turn.counts[CANDIDATES]):
        if turn.changed[place]:
            load = turn.candidates[place]
            unbook(state, load)
            state.loads[load] = turn.saved[place]
            measure(state, load)
            book(state, load)


@step
def set_aside(turn: Round, order: int) -> None:
    for place in range(turn.counts[REMOVED]):
        if turn.removed[place] == order:
            return
    turn.removed[turn.counts[REMOVED]] = order
    turn.counts[REMOVED] += 1


@step
def choose_candidates(state: State, turn: Round, centre: int) -> None:
    """The loads near an order; unplanned orders that are met on the way get another try.

    What keeps an order off the road may be any load that has a truck, so one without a load asks at large.
    """
    is_unplanned, order = state.orders[centre].load < 0, centre
    state.rules[0].work += 2 * _DRAWS
    for _ in range(_DRAWS + 1):
        if order >= 0:
            if state.orders[order].load >= 0:
                add_candidate(state, turn, state.orders[order].load, order)
            elif turn.counts[REMOVED] < _MOST_RUINED:
                set_aside(turn, order)
            if uniform(turn) < _HOPS:
                centre = order
        order = turn.nearby[centre, int(uniform(turn) * turn.nearby.shape[1])]
        if is_unplanned and uniform(turn) < 0.3:
            order = min(max(centre + int((uniform(turn) - 0.5) * 400), 0), len(state.orders) - 1)


@step
def pass_on(state: State, turn: Round, order: int, source: int, target: int, previous: int) -> None:
    """Moves the orders from `order` on to another candidate, after `previous`."""
    while order >= 0:
        following = state.orders[order].following
        note_change(turn, source, order, turn.candidates[source], state.orders[order].previous)
        unlink(state, order)
        link(state, order, turn.candidates[target], previous)
        note_change(turn, target, order, NONE, NONE)
        previous, order = order, following


@step
def swap_tails(state: State, turn: Round) -> bool:
    """The first two candidates trade the rest of their routes, which no removal of short strings achieves."""
    one, other = state.loads[turn.candidates[0]], state.loads[turn.candidates[1]]
    if one.stops <= _MOST_RUINED or one.size + other.size > _MOST_SWAPPED or one.held or other.held:
        return False
    if state.orders[one.first].pool != state.orders[other.first].pool:
        return False
    tail = state.orders[turn.seeds[0]].following
    before = state.orders[turn.seeds[1]].previous
    pass_on(state, turn, turn.seeds[1], 1, 0, turn.seeds[0])
    pass_on(state, turn, tail, 0, 1, before)
    turn.seeds[1] = before if before >= 0 else tail
    return True


@step
def remove_string(state: State, turn: Round, place: int) -> bool:
    """Takes off the orders of a few stops around the seed, or now and then only some. False if the rest of
    the load cannot run."""
    load, order = turn.candidates[place], turn.seeds[place]
    longest = _LONGEST_STRING * (3 if uniform(turn) < _LONGER else 1)
    stops, share = 1 + int(uniform(turn) * longest), 4 * uniform(turn)
    earlier = int(uniform(turn) * stops) if stops < state.loads[load].stops else stops
    while order >= 0 and state.orders[order].previous >= 0:
        previous = state.orders[order].previous
        earlier -= state.orders[previous].place != state.orders[order].place
        if earlier < 0:
            break
        order = previous
    while order >= 0 and stops and turn.counts[REMOVED] < _MOST_REMOVED:
        own, following = state.orders[order], state.orders[order].following
        stops -= following >= 0 and state.orders[following].place != own.place
        if not own.held and uniform(turn) < share:
            note_change(turn, place, order, load, own.previous)
            unlink(state, order)
            turn.removed[turn.counts[REMOVED]] = order
            turn.counts[REMOVED] += 1
        order = following
    turn.changed[place] = True  # Even with all its orders, it may now leave at another time.
    return refresh(state, load)


@step
def sort_removed(turn: Round, far_first: float) -> None:
    """By one of the priorities, or at random."""
    row = 0 if uniform(turn) < far_first else int(uniform(turn) * (len(turn.priorities) + 2))
    for place in range(turn.counts[REMOVED]):
        order = turn.removed[place]
        key = turn.priorities[row, order] if row < len(turn.priorities) else uniform(turn)
        while place and turn.keys[place - 1] < key:
            turn.removed[place], turn.keys[place] = turn.removed[place - 1], turn.keys[place - 1]
            place -= 1
        turn.removed[place], turn.keys[place] = order, key


@shared
def insert(state: State, turn: Round, order: int, markup: float, skips: float) -> bool:
    """Puts an order on the candidate with the best offer, or on a new load, whose cost counts `markup` times.
    False if there is no offer."""
    best, chosen, previous = np.inf, NONE, NONE
    for place in range(turn.counts[CANDIDATES]):
        load = turn.candidates[place]
        if state.loads[load].size and admits(state, load, order):
            skipped = int(uniform(turn) / skips) if skips else NONE
            extra, after = offer(state, load, order, best, skipped)
            if extra < best:
                best, chosen, previous = extra, place, after
                if best <= 0:
                    break
    state.rules[0].work += turn.counts[CANDIDATES]
    place = empty_candidate(state, turn) if best > 0 else NONE
    if place >= 0 and offer(state, turn.candidates[place], order, best / markup, NONE)[0] < np.inf:
        chosen, previous = place, NONE
    if chosen < 0:
        return False
    load = turn.candidates[chosen]
    link(state, order, load, previous)
    turn.changed[chosen] = True
    if not refresh(state, load):  # The sum of the kilometres was rounded the other way.
        unlink(state, order)
        refresh(state, load)
        return False
    note_change(turn, chosen, order, NONE, NONE)
    return True


@step
def play_round(state: State, turn: Round, centre: int, tactics: Tactics) -> None:
    choose_candidates(state, turn, centre)
    gain, runs = 0.0, True
    for place in range(turn.counts[REMOVED]):
        gain += state.orders[turn.removed[place]].penalty
    allowed = -tactics.margin * (1e-3 - math.log(1.0 - uniform(turn)))
    allowed *= turn.saved[0].cost if turn.counts[CANDIDATES] else 0.0
    unplanned = gain
    ruined = min(turn.counts[CANDIDATES], 1 + int(uniform(turn) * _MOST_RUINED))
    if ruined > 1 and uniform(turn) < _SWAPS and swap_tails(state, turn):
        ruined = 2
    for place in range(ruined):
        runs = runs and remove_string(state, turn, place)
    if not unplanned or uniform(turn) < 0.5:
        sort_removed(turn, tactics.far_first)
    markup = _MARKUP if uniform(turn) < _MARKED_UP else 1.0
    for place in range(turn.counts[REMOVED]):
        if runs and not insert(state, turn, turn.removed[place], markup, _SKIPS):
            gain -= state.orders[turn.removed[place]].penalty
            runs = gain >= -0.5 * unplanned
    for place in range(turn.counts[CANDIDATES]):
        old, new = turn.saved[place], state.loads[turn.candidates[place]]
        gain += old.cost * (1 + tactics.packing * old.fill * (1 - old.fill))
        gain -= new.cost * (1 + tactics.packing * new.fill * (1 - new.fill))
    if not runs or gain < allowed or (tactics.margin < 0 and gain <= 0):
        undo(state, turn)
    end_round(state, turn)


@entry
def ruin_and_recreate(state: State, turn: Round, centres: np.ndarray, tactics: Tactics, work: float) -> None:
    """Plays rounds around some of the `centres` until this much `work` is done."""
    rules = state.rules[0]
    rules.work = 0.0
    while rules.work < work:
        swept = rules.work / work * len(centres) + uniform(turn) * min(_WINDOW, len(centres))
        centre = centres[int(swept) % len(centres)]
        play_round(state, turn, centre, tactics)
        if state.orders[centre].load < 0:
            state.orders[centre].penalty += tactics.urging


@entry
def place_unplanned(state: State, turn: Round, orders: np.ndarray) -> None:
    """Gives each of these orders that has no load the best offer nearby, and moves no other."""
    for order in orders:
        if state.orders[order].load < 0:
            choose_candidates(state, turn, order)
            insert(state, turn, order, _MARKUP, 0.0)
            end_round(state, turn)


@entry
def pack_lanes(state: State, turn: Round, orders: np.ndarray, lanes: np.ndarray) -> None:
    """Packs orders, in the given order, into loads that each serve one lane."""
    for place in range(len(orders)):
        if place and lanes[place] != lanes[place - 1]:
            end_round(state, turn)
        elif turn.counts[CANDIDATES] > _DRAWS:
            state.loads[turn.candidates[0]].candidate = False
            turn.counts[CANDIDATES] -= 1
            for later in range(turn.counts[CANDIDATES]):
                turn.candidates[later] = turn.candidates[later + 1]
        insert(state, turn, orders[place], 10.0, 0.0)
        turn.counts[CHANGES] = 0
    end_round(state, turn)


@entry
def list_positions(state: State, positions: np.ndarray) -> None:
    for load in range(len(state.loads)):
        order, position = state.loads[load].first, 0
        while order >= 0:
            positions[order] = position
            order, position = state.orders[order].following, position + 1


@entry
def admit(
    state: State, sequence: np.ndarray, labels: np.ndarray, trucks: np.ndarray, departures: np.ndarray
) -> None:
    """Makes a load of each run of orders with one label, on its truck and at its time if it can be.

    The orders of a load that breaks a rule, or for which no truck is left, stay unplanned.
    """
    rules, load, previous = state.rules[0], NONE, NONE
    for place, order in enumerate(sequence):
        if previous < 0:
            rules.vacancies -= 1
            load = state.vacant[rules.vacancies]
        link(state, order, load, previous)
        previous = order
        if place + 1 < len(sequence) and labels[sequence[place + 1]] == labels[order]:
            continue
        previous = NONE
        measure(state, load)
        if not (
            dispatch(state, load, trucks[order], departures[order]) or dispatch(state, load, NONE, -NEVER)
        ):
            while state.loads[load].size:
                unlink(state, state.loads[load].first)
            refresh(state, load)
            vacate(state, load)
