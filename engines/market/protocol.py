"""Local search kernels: an agent (a record) gets the clusters' offers, and moves, swaps or merges.

An agent is a row of the arrays in `AgentState`. No kernel here allocates, so none counts references.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ...core.kernels import kernel

Value = Callable[[np.ndarray, np.ndarray, np.ndarray, np.ndarray], float]

NOBODY = np.int64(-1)
LEAST_GAIN = 1e-9
"""A move must gain this share of the values involved, so that rounding cannot cause endless moves."""

VACANCIES, FIRST_AWAKE, AWAKE, MOVES, TURNS = range(5)

step = kernel(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)
entry = kernel(_nrt=False, no_cfunc_wrapper=True)


class AgentState(NamedTuple):
    """The state of a market of n records. There are n + 1 places for clusters, so one is always vacant.

    `records`, `nearby`, `bonds` and `cluster` have a spare last row, for quoting a new record.
    A cluster's members are a linked list: `first` of the cluster, then `after` of each member.
    `counts` holds the running numbers that the constants above name, and `gained` the rise in total value.
    """

    records: np.ndarray
    context: np.ndarray
    nearby: np.ndarray
    bonds: np.ndarray
    reads_members: bool
    swaps: bool
    keeps_count: bool
    cluster: np.ndarray
    after: np.ndarray
    before: np.ndarray
    first: np.ndarray
    size: np.ndarray
    worth: np.ndarray
    totals: np.ndarray
    vacant: np.ndarray
    queue: np.ndarray
    awake: np.ndarray
    asked: np.ndarray
    journal: np.ndarray
    counts: np.ndarray
    gained: np.ndarray
    trial_members: np.ndarray
    trial_totals: np.ndarray


@step
def value_after(
    value: Value, state: AgentState, cluster: int, joining: int, leaving: int, partner: int
) -> float:
    """The value of a cluster if a record joined, one left and a partner merged in. Each may be NOBODY."""
    count = (
        state.size[cluster] + (joining >= 0) - (leaving >= 0) + (state.size[partner] if partner >= 0 else 0)
    )
    if count == 0:
        return 0.0
    totals = state.trial_totals
    for column in range(len(totals)):
        total = state.totals[cluster, column]
        total += state.records[joining, column] if joining >= 0 else 0.0
        total -= state.records[leaving, column] if leaving >= 0 else 0.0
        totals[column] = total + (state.totals[partner, column] if partner >= 0 else 0.0)
    listed = 0
    if state.reads_members:
        for group in (cluster, partner):
            member = state.first[group] if group >= 0 else NOBODY
            while member >= 0:
                state.trial_members[listed] = member
                listed += member != leaving
                member = state.after[member]
        state.trial_members[listed] = joining
        listed += joining >= 0
    return value(state.records, state.context, state.trial_members[:listed], totals)


@step
def bond(state: AgentState, record: int, cluster: int) -> float:
    """What a record's bonds with a cluster's members are worth."""
    total = 0.0
    for place in range(state.bonds.shape[1]):
        neighbour = state.nearby[record, place]
        if neighbour >= 0 and state.cluster[neighbour] == cluster:
            total += state.bonds[record, place]
    return total


@step
def offer(value: Value, state: AgentState, record: int, cluster: int) -> float:
    """What a cluster gains by having a record: by keeping it if it is a member, else by admitting it."""
    if state.cluster[record] == cluster:
        gain = state.worth[cluster] - value_after(value, state, cluster, NOBODY, record, NOBODY)
    else:
        gain = value_after(value, state, cluster, record, NOBODY, NOBODY) - state.worth[cluster]
    return gain + bond(state, record, cluster)


@step
def wake(state: AgentState, record: int) -> None:
    if record >= 0 and not state.awake[record]:
        state.awake[record] = True
        state.queue[(state.counts[FIRST_AWAKE] + state.counts[AWAKE]) % len(state.queue)] = record
        state.counts[AWAKE] += 1


@step
def leave(state: AgentState, record: int) -> None:
    home, before, after = state.cluster[record], state.before[record], state.after[record]
    if before >= 0:
        state.after[before] = after
    else:
        state.first[home] = after
    if after >= 0:
        state.before[after] = before
    state.size[home] -= 1
    for column in range(state.totals.shape[1]):
        left = state.totals[home, column] - state.records[record, column]
        state.totals[home, column] = left if state.size[home] else 0.0
    if state.size[home] == 0:
        state.vacant[state.counts[VACANCIES]] = home
        state.counts[VACANCIES] += 1


@step
def join(state: AgentState, record: int, cluster: int) -> None:
    """An empty cluster must be the last that fell vacant."""
    state.counts[VACANCIES] -= state.size[cluster] == 0
    state.cluster[record] = cluster
    state.before[record] = NOBODY
    state.after[record] = state.first[cluster]
    if state.first[cluster] >= 0:
        state.before[state.first[cluster]] = record
    state.first[cluster] = record
    state.size[cluster] += 1
    for column in range(state.totals.shape[1]):
        state.totals[cluster, column] += state.records[record, column]


@step
def revalue(value: Value, state: AgentState, cluster: int) -> None:
    worth = value_after(value, state, cluster, NOBODY, NOBODY, NOBODY)
    state.gained[0] += worth - state.worth[cluster]
    state.worth[cluster] = worth


@step
def move(state: AgentState, record: int, cluster: int) -> None:
    """Moves a record and notes where it came from, so that an intervention can be undone."""
    line = state.counts[MOVES]
    if line < len(state.journal):
        state.journal[line, 0], state.journal[line, 1] = record, state.cluster[record]
    state.counts[MOVES] += 1
    state.gained[0] += bond(state, record, cluster) - bond(state, record, state.cluster[record])
    leave(state, record)
    join(state, record, cluster)


@step
def best_move(value: Value, state: AgentState, record: int) -> tuple[Any, Any, bool]:
    """The record's best move among the clusters nearby.

    Returns the cluster, or NOBODY; the record that swaps with it, or NOBODY; and whether the two clusters
    merge.
    """
    home = state.cluster[record]
    alone = state.size[home] == 1
    free = not (alone or state.keeps_count)
    best, chosen = LEAST_GAIN * (1.0 + abs(state.worth[home])), (NOBODY, NOBODY, False)
    staying = offer(value, state, record, home) if free else np.nan
    if free:
        vacant = state.vacant[state.counts[VACANCIES] - 1]
        gain = offer(value, state, record, vacant) - staying
        if gain > best:
            best, chosen = gain, (vacant, NOBODY, False)
    state.counts[TURNS] += 1
    for neighbour in state.nearby[record]:
        other = state.cluster[neighbour] if neighbour >= 0 else home
        if other == home or (alone and state.keeps_count):
            continue
        tolerance = LEAST_GAIN * abs(state.worth[other])
        threshold = state.worth[home] + state.worth[other] + tolerance
        if state.asked[other] != state.counts[TURNS]:
            state.asked[other] = state.counts[TURNS]
            if staying != staying:
                staying = offer(value, state, record, home)
            gain = offer(value, state, record, other) - staying - tolerance
            if gain > best:
                best, chosen = gain, (other, NOBODY, False)
            gain = value_after(value, state, other, NOBODY, NOBODY, home) - threshold if free else 0.0
            if gain > best:
                best, chosen = gain, (other, NOBODY, True)
        if state.swaps and not alone and state.size[other] > 1:
            gain = value_after(value, state, other, record, neighbour, NOBODY) - threshold
            if gain > -np.inf:
                gain += value_after(value, state, home, neighbour, record, NOBODY)
            if gain > best:
                best, chosen = gain, (other, neighbour, False)
    return chosen


@step
def wake_around(state: AgentState, record: int, spreads: bool) -> None:
    wake(state, record)
    if spreads:
        for neighbour in state.nearby[record]:
            wake(state, neighbour)


@entry
def negotiate(value: Value, state: AgentState, spreads: bool) -> None:
    """Makes each awake record's best move, until none is awake. With `spreads`, it wakes neighbours."""
    while state.counts[AWAKE]:
        record = state.queue[state.counts[FIRST_AWAKE]]
        state.counts[FIRST_AWAKE] = (state.counts[FIRST_AWAKE] + 1) % len(state.queue)
        state.counts[AWAKE] -= 1
        state.awake[record] = False
        home = state.cluster[record]
        other, exchanged, merges = best_move(value, state, record)
        if other < 0:
            continue
        if exchanged >= 0:
            move(state, exchanged, home)
            wake_around(state, exchanged, spreads)
        while record >= 0:
            move(state, record, other)
            wake_around(state, record, spreads)
            record = state.first[home] if merges else NOBODY
        revalue(value, state, home)
        revalue(value, state, other)


@step
def dissolve(value: Value, state: AgentState, cluster: int) -> None:
    """Leaves each member alone and awake."""
    while state.size[cluster] > 1:
        record, vacant = state.first[cluster], state.vacant[state.counts[VACANCIES] - 1]
        move(state, record, vacant)
        revalue(value, state, vacant)
        wake(state, record)
    revalue(value, state, cluster)
    wake(state, state.first[cluster])


@step
def undo(value: Value, state: AgentState) -> None:
    for line in range(state.counts[MOVES] - 1, -1, -1):
        record = state.journal[line, 0]
        state.journal[line, 0] = state.cluster[record]
        leave(state, record)
        join(state, record, state.journal[line, 1])
    for line in range(state.counts[MOVES]):
        revalue(value, state, state.journal[line, 0])
        revalue(value, state, state.journal[line, 1])


@entry
def intervene(value: Value, state: AgentState, targets: np.ndarray, shuffles: np.ndarray) -> None:
    """For each row of `targets`, dissolves those records' clusters, and lets the freed records split and
    merge anew in an order drawn from `shuffles`. A result that is worth less than before is undone."""
    drawn = 0
    for records in targets:
        state.counts[MOVES], state.gained[0] = 0, 0.0
        for record in records:
            if record >= 0:
                dissolve(value, state, state.cluster[record])
        for place in range(1, state.counts[AWAKE]):
            drawn += 1
            here = (state.counts[FIRST_AWAKE] + place) % len(state.queue)
            there = (state.counts[FIRST_AWAKE] + shuffles[drawn % len(shuffles)] % (place + 1)) % len(
                state.queue
            )
            state.queue[here], state.queue[there] = state.queue[there], state.queue[here]
        negotiate(value, state, np.bool_(False))
        if state.gained[0] < 0 and state.counts[MOVES] <= len(state.journal):
            undo(value, state)


@entry
def initialise(value: Value, state: AgentState, clusters: np.ndarray) -> None:
    """Puts each record in its cluster, and computes each cluster's value."""
    for record in range(len(clusters)):
        join(state, record, clusters[record])
    state.counts[VACANCIES] = 0
    for cluster in range(len(state.size)):
        revalue(value, state, cluster)
        if state.size[cluster] == 0:
            state.vacant[state.counts[VACANCIES]] = cluster
            state.counts[VACANCIES] += 1


@entry
def quote(
    value: Value,
    state: AgentState,
    rows: np.ndarray,
    nearest: np.ndarray,
    bond_total: float,
    offers: np.ndarray,
) -> None:
    """The offers that new `rows` get from the clusters of their `nearest` records; nothing moves.

    Each is copied into the spare row in turn. A cluster's offer stands at the place of its nearest member,
    and -inf at the others.
    """
    spare_row = len(state.records) - 1
    for applicant in range(len(rows)):
        near = nearest[applicant]
        for column in range(rows.shape[1]):
            state.records[spare_row, column] = rows[applicant, column]
        for place in range(len(near)):
            cluster, first, members = state.cluster[near[place]], place, 0
            for other in range(len(near)):
                if state.cluster[near[other]] == cluster:
                    first, members = min(first, other), members + 1
            offers[applicant, place] = (
                offer(value, state, spare_row, cluster) + bond_total * members / len(near)
                if first == place
                else -np.inf
            )


@entry
def quote_members(value: Value, state: AgentState, offers: np.ndarray) -> None:
    """Each record's offer from its own cluster, then from that of each record nearby, or -inf if it has
    asked already."""
    for record in range(len(offers)):
        state.counts[TURNS] += 1
        for place in range(offers.shape[1]):
            neighbour = state.nearby[record, place - 1] if place else record
            offers[record, place] = -np.inf
            if neighbour >= 0 and state.asked[state.cluster[neighbour]] != state.counts[TURNS]:
                state.asked[state.cluster[neighbour]] = state.counts[TURNS]
                offers[record, place] = offer(value, state, record, state.cluster[neighbour])


@entry
def force_merge(value: Value, state: AgentState, record: int, other: int) -> None:
    into, source = state.cluster[record], state.cluster[other]
    while source != into and state.first[source] >= 0:
        move(state, state.first[source], into)
    revalue(value, state, source)
    revalue(value, state, into)
    member = state.first[into]
    while member >= 0:
        wake(state, member)
        member = state.after[member]
    negotiate(value, state, np.bool_(True))
