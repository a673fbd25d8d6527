"""What the agents do: apply, offer, accept, leave, found, swap, merge, and the system's interventions.

An agent is a row of the arrays in `Book`. No kernel here allocates, so none counts references.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ...core.kernels import kernel

Value = Callable[[np.ndarray, np.ndarray, np.ndarray, np.ndarray], float]

NOBODY = np.int64(-1)
LEAST_GAIN = 1e-9
"""A deal must gain this share of the values at stake, so that rounding cannot keep agents trading."""

VACANCIES, FIRST_AWAKE, AWAKE, MOVES, TURNS = range(5)

step = kernel(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)
entry = kernel(_nrt=False, no_cfunc_wrapper=True)


class Book(NamedTuple):
    """The state of a market of n records. There are n + 1 places for clusters, so one is always vacant.

    `records`, `nearby`, `bonds` and `cluster` have one more row, the desk, at which an outsider applies.
    A cluster's members are a chain: `first` of the cluster, then `after` of each member.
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
def appraise(value: Value, book: Book, cluster: int, joining: int, leaving: int, partner: int) -> float:
    """The value of a cluster if a record joined, one left and a partner merged in. Each may be NOBODY."""
    count = book.size[cluster] + (joining >= 0) - (leaving >= 0) + (book.size[partner] if partner >= 0 else 0)
    if count == 0:
        return 0.0
    totals = book.trial_totals
    for column in range(len(totals)):
        total = book.totals[cluster, column]
        total += book.records[joining, column] if joining >= 0 else 0.0
        total -= book.records[leaving, column] if leaving >= 0 else 0.0
        totals[column] = total + (book.totals[partner, column] if partner >= 0 else 0.0)
    listed = 0
    if book.reads_members:
        for group in (cluster, partner):
            member = book.first[group] if group >= 0 else NOBODY
            while member >= 0:
                book.trial_members[listed] = member
                listed += member != leaving
                member = book.after[member]
        book.trial_members[listed] = joining
        listed += joining >= 0
    return value(book.records, book.context, book.trial_members[:listed], totals)


@step
def bond(book: Book, record: int, cluster: int) -> float:
    """What a record's bonds with a cluster's members are worth."""
    total = 0.0
    for place in range(book.bonds.shape[1]):
        neighbour = book.nearby[record, place]
        if neighbour >= 0 and book.cluster[neighbour] == cluster:
            total += book.bonds[record, place]
    return total


@step
def offer(value: Value, book: Book, record: int, cluster: int) -> float:
    """What a cluster gains by having a record: by keeping it if it is a member, else by admitting it."""
    if book.cluster[record] == cluster:
        gain = book.worth[cluster] - appraise(value, book, cluster, NOBODY, record, NOBODY)
    else:
        gain = appraise(value, book, cluster, record, NOBODY, NOBODY) - book.worth[cluster]
    return gain + bond(book, record, cluster)


@step
def wake(book: Book, record: int) -> None:
    if record >= 0 and not book.awake[record]:
        book.awake[record] = True
        book.queue[(book.counts[FIRST_AWAKE] + book.counts[AWAKE]) % len(book.queue)] = record
        book.counts[AWAKE] += 1


@step
def leave(book: Book, record: int) -> None:
    home, before, after = book.cluster[record], book.before[record], book.after[record]
    if before >= 0:
        book.after[before] = after
    else:
        book.first[home] = after
    if after >= 0:
        book.before[after] = before
    book.size[home] -= 1
    for column in range(book.totals.shape[1]):
        left = book.totals[home, column] - book.records[record, column]
        book.totals[home, column] = left if book.size[home] else 0.0
    if book.size[home] == 0:
        book.vacant[book.counts[VACANCIES]] = home
        book.counts[VACANCIES] += 1


@step
def join(book: Book, record: int, cluster: int) -> None:
    """An empty cluster must be the last that fell vacant."""
    book.counts[VACANCIES] -= book.size[cluster] == 0
    book.cluster[record] = cluster
    book.before[record] = NOBODY
    book.after[record] = book.first[cluster]
    if book.first[cluster] >= 0:
        book.before[book.first[cluster]] = record
    book.first[cluster] = record
    book.size[cluster] += 1
    for column in range(book.totals.shape[1]):
        book.totals[cluster, column] += book.records[record, column]


@step
def revalue(value: Value, book: Book, cluster: int) -> None:
    worth = appraise(value, book, cluster, NOBODY, NOBODY, NOBODY)
    book.gained[0] += worth - book.worth[cluster]
    book.worth[cluster] = worth


@step
def move(book: Book, record: int, cluster: int) -> None:
    """Moves a record and notes where it came from, so that an intervention can be undone."""
    line = book.counts[MOVES]
    if line < len(book.journal):
        book.journal[line, 0], book.journal[line, 1] = record, book.cluster[record]
    book.counts[MOVES] += 1
    book.gained[0] += bond(book, record, cluster) - bond(book, record, book.cluster[record])
    leave(book, record)
    join(book, record, cluster)


@step
def best_deal(value: Value, book: Book, record: int) -> tuple[Any, Any, bool]:
    """The record applies to the clusters nearby. Returns the cluster of the deal that gains most, or
    NOBODY; the record that must leave it in exchange, or NOBODY; and whether the two clusters merge."""
    home = book.cluster[record]
    alone = book.size[home] == 1
    free = not (alone or book.keeps_count)
    best, deal = LEAST_GAIN * (1.0 + abs(book.worth[home])), (NOBODY, NOBODY, False)
    staying = offer(value, book, record, home) if free else np.nan
    if free:
        vacant = book.vacant[book.counts[VACANCIES] - 1]
        gain = offer(value, book, record, vacant) - staying
        if gain > best:
            best, deal = gain, (vacant, NOBODY, False)
    book.counts[TURNS] += 1
    for neighbour in book.nearby[record]:
        other = book.cluster[neighbour] if neighbour >= 0 else home
        if other == home or (alone and book.keeps_count):
            continue
        doubt = LEAST_GAIN * abs(book.worth[other])
        stake = book.worth[home] + book.worth[other] + doubt
        if book.asked[other] != book.counts[TURNS]:
            book.asked[other] = book.counts[TURNS]
            if staying != staying:
                staying = offer(value, book, record, home)
            gain = offer(value, book, record, other) - staying - doubt
            if gain > best:
                best, deal = gain, (other, NOBODY, False)
            gain = appraise(value, book, other, NOBODY, NOBODY, home) - stake if free else 0.0
            if gain > best:
                best, deal = gain, (other, NOBODY, True)
        if book.swaps and not alone and book.size[other] > 1:
            gain = appraise(value, book, other, record, neighbour, NOBODY) - stake
            if gain > -np.inf:
                gain += appraise(value, book, home, neighbour, record, NOBODY)
            if gain > best:
                best, deal = gain, (other, neighbour, False)
    return deal


@step
def wake_around(book: Book, record: int, spreads: bool) -> None:
    wake(book, record)
    if spreads:
        for neighbour in book.nearby[record]:
            wake(book, neighbour)


@entry
def negotiate(value: Value, book: Book, spreads: bool) -> None:
    """Each record that is awake accepts its best deal, until all rest. With `spreads`, a move wakes those
    nearby."""
    while book.counts[AWAKE]:
        record = book.queue[book.counts[FIRST_AWAKE]]
        book.counts[FIRST_AWAKE] = (book.counts[FIRST_AWAKE] + 1) % len(book.queue)
        book.counts[AWAKE] -= 1
        book.awake[record] = False
        home = book.cluster[record]
        other, exchanged, merges = best_deal(value, book, record)
        if other < 0:
            continue
        if exchanged >= 0:
            move(book, exchanged, home)
            wake_around(book, exchanged, spreads)
        while record >= 0:
            move(book, record, other)
            wake_around(book, record, spreads)
            record = book.first[home] if merges else NOBODY
        revalue(value, book, home)
        revalue(value, book, other)


@step
def dissolve(value: Value, book: Book, cluster: int) -> None:
    """Leaves each member alone and awake."""
    while book.size[cluster] > 1:
        record, vacant = book.first[cluster], book.vacant[book.counts[VACANCIES] - 1]
        move(book, record, vacant)
        revalue(value, book, vacant)
        wake(book, record)
    revalue(value, book, cluster)
    wake(book, book.first[cluster])


@step
def undo(value: Value, book: Book) -> None:
    for line in range(book.counts[MOVES] - 1, -1, -1):
        record = book.journal[line, 0]
        book.journal[line, 0] = book.cluster[record]
        leave(book, record)
        join(book, record, book.journal[line, 1])
    for line in range(book.counts[MOVES]):
        revalue(value, book, book.journal[line, 0])
        revalue(value, book, book.journal[line, 1])


@entry
def intervene(value: Value, book: Book, targets: np.ndarray, shuffles: np.ndarray) -> None:
    """For each row of `targets`, dissolves those records' clusters, and lets the freed records split and
    merge anew in an order drawn from `shuffles`. A result that is worth less than before is undone."""
    drawn = 0
    for records in targets:
        book.counts[MOVES], book.gained[0] = 0, 0.0
        for record in records:
            if record >= 0:
                dissolve(value, book, book.cluster[record])
        for place in range(1, book.counts[AWAKE]):
            drawn += 1
            here = (book.counts[FIRST_AWAKE] + place) % len(book.queue)
            there = (book.counts[FIRST_AWAKE] + shuffles[drawn % len(shuffles)] % (place + 1)) % len(
                book.queue
            )
            book.queue[here], book.queue[there] = book.queue[there], book.queue[here]
        negotiate(value, book, np.bool_(False))
        if book.gained[0] < 0 and book.counts[MOVES] <= len(book.journal):
            undo(value, book)


@entry
def open_book(value: Value, book: Book, clusters: np.ndarray) -> None:
    """Seats each record in its cluster, and finds what each cluster is worth."""
    for record in range(len(clusters)):
        join(book, record, clusters[record])
    book.counts[VACANCIES] = 0
    for cluster in range(len(book.size)):
        revalue(value, book, cluster)
        if book.size[cluster] == 0:
            book.vacant[book.counts[VACANCIES]] = cluster
            book.counts[VACANCIES] += 1


@entry
def quote(
    value: Value, book: Book, rows: np.ndarray, nearest: np.ndarray, pull: float, offers: np.ndarray
) -> None:
    """The offers that outsiders get from the clusters of their `nearest` records; nothing moves.

    Each takes the desk, the book's last row, in turn. A cluster's offer stands at the place of its nearest
    member, and -inf at the others.
    """
    desk = len(book.records) - 1
    for applicant in range(len(rows)):
        near = nearest[applicant]
        for column in range(rows.shape[1]):
            book.records[desk, column] = rows[applicant, column]
        for place in range(len(near)):
            cluster, first, friends = book.cluster[near[place]], place, 0
            for other in range(len(near)):
                if book.cluster[near[other]] == cluster:
                    first, friends = min(first, other), friends + 1
            offers[applicant, place] = (
                offer(value, book, desk, cluster) + pull * friends / len(near) if first == place else -np.inf
            )


@entry
def quote_members(value: Value, book: Book, offers: np.ndarray) -> None:
    """Each record's offer from its own cluster, then from that of each record nearby, or -inf if it has
    asked already."""
    for record in range(len(offers)):
        book.counts[TURNS] += 1
        for place in range(offers.shape[1]):
            neighbour = book.nearby[record, place - 1] if place else record
            offers[record, place] = -np.inf
            if neighbour >= 0 and book.asked[book.cluster[neighbour]] != book.counts[TURNS]:
                book.asked[book.cluster[neighbour]] = book.counts[TURNS]
                offers[record, place] = offer(value, book, record, book.cluster[neighbour])


@entry
def force_merge(value: Value, book: Book, record: int, other: int) -> None:
    into, source = book.cluster[record], book.cluster[other]
    while source != into and book.first[source] >= 0:
        move(book, book.first[source], into)
    revalue(value, book, source)
    revalue(value, book, into)
    member = book.first[into]
    while member >= 0:
        wake(book, member)
        member = book.after[member]
    negotiate(value, book, np.bool_(True))
