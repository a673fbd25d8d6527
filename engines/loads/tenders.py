"""The intervention that suits full trucks: orders are taken off neighbouring loads and put out to tender.

No single order can gain by moving between loads that are nearly full. A tender moves many at once, and may
stand though it loses a little, by a margin that shrinks to nothing.
"""

import math
from typing import NamedTuple

import numpy as np

from ..market.protocol import NOBODY, VACANCIES, Book, Value, appraise, entry, join, leave, step
from .valuation import LARGEST, RULES, SIZES, WORK

MOST_BIDDERS = 14
MOST_FREED = 200
_MOST_UNLOADED = 4
_WINDOW = 4000
"""Tenders sweep over the orders, this many at a time, which keeps their loads in the processor's cache."""
_HOPS = 0.1
"""How often the search for bidders goes on from the neighbour that it just asked."""
_MARKUP, _MARKED_UP = 3.0, 0.8
"""In most tenders a new load counts as dearer than it is, or no one would be first to take a detour."""


class Tender(NamedTuple):
    """bidders: the loads that may bid, with their `worths` beforehand; `invited` marks them.
    freed: the orders on offer, with their former `homes`; `turns` is the order in which they are placed.
    priorities: rows of keys by which freed orders may take their turns. dice: the state of a generator.
    """

    bidders: np.ndarray
    worths: np.ndarray
    invited: np.ndarray
    freed: np.ndarray
    homes: np.ndarray
    turns: np.ndarray
    priorities: np.ndarray
    dice: np.ndarray

    @classmethod
    def blank(cls, priorities: np.ndarray, seed: int) -> "Tender":
        count = priorities.shape[1] + 1
        places = count + MOST_BIDDERS
        bidders, freed, homes, turns = (np.zeros(places, np.int64) for _ in range(4))
        dice = np.array([seed], np.uint64)
        return cls(bidders, np.zeros(places), np.zeros(count, bool), freed, homes, turns, priorities, dice)


@step
def roll(dice: np.ndarray) -> float:
    """A number from 0 up to 1."""
    dice[0] = dice[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return (dice[0] >> np.uint64(11)) * 2.0**-53


@step
def invite(book: Book, tender: Tender, count: int, load: int) -> int:
    """Makes the load a bidder, unless it is one; returns how many there are."""
    if tender.invited[load]:
        return count
    tender.invited[load], tender.bidders[count], tender.worths[count] = True, load, book.worth[load]
    return count + 1


@step
def has_room(book: Book, load: int, order: int) -> bool:
    room = True
    for measure in range(SIZES):
        room &= book.totals[load, measure] + book.records[order, measure] <= book.context[LARGEST, measure]
    return room


@step
def award(value: Value, book: Book, tender: Tender, first: int, count: int, order: int, markup: float) -> int:
    """Seats an order with the best of the bidders from `first` on, or in a new load, whose price counts
    `markup` times. Returns how many bidders there are now."""
    winner = book.vacant[book.counts[VACANCIES] - 1]
    worth = appraise(value, book, winner, order, NOBODY, NOBODY)
    best = markup * worth - 1e-9
    for place in range(first, count):
        load = tender.bidders[place]
        if book.size[load] and has_room(book, load, order):
            offer = appraise(value, book, load, order, NOBODY, NOBODY)
            if offer - book.worth[load] > best:
                winner, worth, best = load, offer, offer - book.worth[load]
    count = invite(book, tender, count, winner)
    join(book, order, winner)
    book.worth[winner] = worth
    return count


@entry
def pack_direct(value: Value, book: Book, tender: Tender, orders: np.ndarray, lanes: np.ndarray) -> None:
    """Packs orders that ride alone, in the given order, into loads that each serve one lane."""
    first = count = np.int64(0)
    for place in range(len(orders)):
        if place and lanes[place] != lanes[place - 1]:
            first = count
        book.worth[book.cluster[orders[place]]] = 0.0
        leave(book, orders[place])
        count = award(value, book, tender, max(first, count - MOST_BIDDERS), count, orders[place], 10.0)
    for place in range(count):
        tender.invited[tender.bidders[place]] = False


@step
def call_bidders(book: Book, tender: Tender, centre: int) -> int:
    count = invite(book, tender, np.int64(0), book.cluster[centre])
    width = book.nearby.shape[1]
    for _ in range(MOST_BIDDERS):
        neighbour = book.nearby[centre, int(roll(tender.dice) * width)]
        if neighbour >= 0:
            count = invite(book, tender, count, book.cluster[neighbour])
            if roll(tender.dice) < _HOPS:
                centre = neighbour
    return count


@step
def free_orders(value: Value, book: Book, tender: Tender, loads: int) -> int:
    """Takes all orders, or now and then only some, off each of the first few bidders; returns how many."""
    freed = 0
    for place in range(loads):
        load = tender.bidders[place]
        share = 4 * roll(tender.dice)
        order = book.first[load]
        while order >= 0 and freed < MOST_FREED:
            following = book.after[order]
            if roll(tender.dice) < share:
                leave(book, order)
                tender.freed[freed], tender.homes[freed] = order, load
                freed += 1
            order = following
        book.worth[load] = appraise(value, book, load, NOBODY, NOBODY, NOBODY)
    return freed


@step
def draw_turns(tender: Tender, freed: int) -> None:
    row = int(roll(tender.dice) * len(tender.priorities))
    for place in range(freed):
        order = tender.freed[place]
        while place and tender.priorities[row, tender.turns[place - 1]] < tender.priorities[row, order]:
            tender.turns[place] = tender.turns[place - 1]
            place -= 1
        tender.turns[place] = order


@entry
def hold_tenders(
    value: Value, book: Book, tender: Tender, centres: np.ndarray, margin: float, work: float
) -> None:
    """Holds tenders around some of the `centres` until the valuation has done this much `work`.

    Each may lose about `margin` times the cost of its centre's load; with a negative margin it must gain.
    """
    book.context[RULES, WORK] = 0.0
    while book.context[RULES, WORK] < work:
        swept = book.context[RULES, WORK] / work * len(centres)
        centre = centres[int(swept + roll(tender.dice) * min(_WINDOW, len(centres))) % len(centres)]
        allowed = margin * book.worth[book.cluster[centre]] * (1e-3 - math.log(1.0 - roll(tender.dice)))
        book.context[RULES, WORK] += MOST_BIDDERS
        count = call_bidders(book, tender, centre)
        freed = free_orders(value, book, tender, min(count, 1 + int(roll(tender.dice) * _MOST_UNLOADED)))
        draw_turns(tender, freed)
        markup = _MARKUP if roll(tender.dice) < _MARKED_UP else 1.0
        for turn in range(freed):
            count = award(value, book, tender, np.int64(0), count, tender.turns[turn], markup)
        gain = 0.0
        for place in range(count):
            gain += book.worth[tender.bidders[place]] - tender.worths[place]
            tender.invited[tender.bidders[place]] = False
        if gain >= allowed:
            continue
        for turn in range(freed - 1, -1, -1):
            leave(book, tender.turns[turn])
        for place in range(freed - 1, -1, -1):
            join(book, tender.freed[place], tender.homes[place])
        for place in range(count):
            book.worth[tender.bidders[place]] = tender.worths[place]
