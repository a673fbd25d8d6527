"""Compiled kernels that evaluate a graph's fitness on bitsets of rows.

A graph is a table with a row a node. Its first rows stand for the classes, a node comes after those that it
leads to, and the last row is the entrance, whose `YES` is the first node. A node's `TEST` is a row of `tests`
or, counting on past them, of `levels`: `LEVELS` rows a counter, the nth for n points or more.
"""

import numpy as np

from ...core.kernels import kernel
from ..bitsets import popcount

TEST, YES, NO, PROTECTED, FRESH = range(5)
FIELDS = 5
LEVELS = 32
PRICE = 4
"""The size of one plain condition."""

_lean = kernel(_nrt=False)
"""For kernels that allocate nothing: without reference counts they compile faster."""


@_lean
def sort_nodes(
    nodes: np.ndarray, classes: int, places: np.ndarray, stack: np.ndarray, out: np.ndarray
) -> int:
    """Writes the nodes in use to `out` in order, without those that decide nothing or repeat another.

    Returns how many rows that makes, or 0 if the edges run in a circle. `places` and `stack` are for work.
    """
    unseen, on_stack = -1, -2
    for node in range(len(nodes)):
        places[node] = node if node < classes else unseen
    first = nodes[len(nodes) - 1, YES]
    stack[0] = first
    depth, count = int(first >= classes), classes
    while depth:
        node = stack[depth - 1]
        places[node] = on_stack
        yes, no = places[nodes[node, YES]], places[nodes[node, NO]]
        if yes == on_stack or no == on_stack:
            return 0
        if yes == unseen or no == unseen:
            stack[depth] = nodes[node, YES if yes == unseen else NO]
            depth += 1
            continue
        depth -= 1
        place = yes if yes == no else count
        for twin in range(classes, count):
            if out[twin, YES] == yes and out[twin, NO] == no and out[twin, TEST] == nodes[node, TEST]:
                place = twin
        places[node] = place
        if place == count:
            for field in range(FIELDS):
                out[count, field] = nodes[node, field]
            out[count, YES], out[count, NO] = yes, no
            count += 1
    out[count, YES] = places[first]
    return count + 1


@_lean
def mark_right(
    nodes: np.ndarray,
    tests: np.ndarray,
    levels: np.ndarray,
    classes: np.ndarray,
    weights: np.ndarray,
    right: np.ndarray,
) -> int:
    """Marks the rows that would be classed rightly from each node. Returns their weight from the first."""
    for node in range(len(nodes) - 1):
        out = right[node]
        if node < len(classes):
            members = classes[node]
            for word in range(len(out)):
                out[word] = members[word]
            continue
        test = nodes[node, TEST]
        holds = tests[test] if test < len(tests) else levels[test - len(tests)]
        yes, no = right[nodes[node, YES]], right[nodes[node, NO]]
        for word in range(len(out)):
            out[word] = (holds[word] & yes[word]) | (~holds[word] & no[word])
    total, first = 0, right[nodes[len(nodes) - 1, YES]]
    for word in range(len(weights)):
        total += weights[word] * popcount(first[word])
    return total


@_lean
def mark_reach(
    nodes: np.ndarray,
    tests: np.ndarray,
    levels: np.ndarray,
    classes: int,
    weights: np.ndarray,
    right: np.ndarray,
    reach: np.ndarray,
    loads: np.ndarray,
) -> None:
    """Passes the first node's `reach` down. `loads` gets the weight of each node's rows and errors."""
    for node in range(len(nodes) - 2, classes - 1, -1):
        test = nodes[node, TEST]
        holds = tests[test] if test < len(tests) else levels[test - len(tests)]
        rows, good = reach[node], right[node]
        yes, no = reach[nodes[node, YES]], reach[nodes[node, NO]]
        load, errors = 0, 0
        for word in range(len(weights)):
            yes[word] |= rows[word] & holds[word]
            no[word] |= rows[word] & ~holds[word]
            load += weights[word] * popcount(rows[word])
            errors += weights[word] * popcount(rows[word] & ~good[word])
        loads[0, node - classes], loads[1, node - classes] = load, errors


@_lean
def _purity(tally: np.ndarray, cell_cost: float) -> float:
    """The weight of a cell's rows less their Brier score, shrunk as if by some rows of no class."""
    total, squares = cell_cost + 1e-9, 0.0
    for label in range(len(tally)):
        total, squares = total + tally[label], squares + tally[label] * tally[label]
    return squares / total


@_lean
def _monotone_purity(cells: np.ndarray, count: int, label: int, rising: bool, cell_cost: float) -> float:
    """Of the first cells, once neighbours are pooled until the share of a class only rises, or only falls."""
    top = -1
    for cell in range(count):
        top += 1
        for each in range(cells.shape[1]):
            cells[top, each] = cells[cell, each]
        while top:
            lower, upper = 0.0, 0.0
            for each in range(cells.shape[1]):
                lower, upper = lower + cells[top - 1, each], upper + cells[top, each]
            rise = cells[top, label] * lower - cells[top - 1, label] * upper
            if rise > 0 if rising else rise < 0:
                break
            top -= 1
            for each in range(cells.shape[1]):
                cells[top, each] += cells[top + 1, each]
    purity = 0.0
    for cell in range(top + 1):
        purity += _purity(cells[cell], cell_cost)
    return purity


@_lean
def _weigh(
    rows: np.ndarray,
    inside: np.ndarray,
    outside: np.ndarray,
    weights: np.ndarray,
    ends: np.ndarray,
    out: np.ndarray,
) -> None:
    """The weight of each class among the `rows` that are `inside` and not `outside`."""
    start = np.uint64(0)
    for label in range(len(ends)):
        weight, stop = 0, np.uint64(ends[label])
        for word in range(start, stop):
            weight += weights[word] * popcount(rows[word] & inside[word] & ~outside[word])
        out[label], start = weight, stop


@kernel
def sharpness(
    nodes: np.ndarray,
    tests: np.ndarray,
    levels: np.ndarray,
    totals: np.ndarray,
    all_rows: np.ndarray,
    weights: np.ndarray,
    ends: np.ndarray,
    cell_cost: float,
    leans: np.ndarray,
) -> float:
    """How well the graph's probabilities fit. Each ending has its own, and after a counter each total.

    ends: where each class's words end. `leans` gets 1 or -1 for the side of a node that has more of class 1.
    """
    classes, words = len(ends), len(weights)
    reach, none = np.zeros((len(nodes), words), np.uint64), np.zeros(words, np.uint64)
    sides, tally, purity = np.zeros((2, classes)), np.zeros(classes), 0.0
    cells, first = np.zeros((LEVELS, classes)), nodes[len(nodes) - 1, YES]
    for word in range(words):
        reach[first, word] = all_rows[word]
    if first < classes:
        _weigh(all_rows, all_rows, none, weights, ends, tally)
        return _purity(tally, cell_cost)
    for node in range(len(nodes) - 2, classes - 1, -1):
        test, rows = nodes[node, TEST], reach[node]
        holds = tests[test] if test < len(tests) else levels[test - len(tests)]
        yes, no = reach[nodes[node, YES]], reach[nodes[node, NO]]
        for word in range(words):
            yes[word] |= rows[word] & holds[word]
            no[word] |= rows[word] & ~holds[word]
        _weigh(rows, holds, none, weights, ends, sides[0])
        _weigh(rows, rows, holds, weights, ends, sides[1])
        leans[node] = 1 if sides[0, classes - 1] * sides[1, 0] >= sides[1, classes - 1] * sides[0, 0] else -1
        if test < len(tests):
            for side in range(2):
                purity += _purity(sides[side], cell_cost) if nodes[node, YES + side] < classes else 0.0
            continue
        slot, at_least = (test - len(tests)) // LEVELS, (test - len(tests)) % LEVELS
        count = 0
        for points in range(totals[slot] + 1):
            if nodes[node, YES if points >= at_least else NO] < classes:
                above = levels[slot * LEVELS + points + 1] if points < totals[slot] else none
                _weigh(rows, levels[slot * LEVELS + points], above, weights, ends, cells[count])
                count += 1
        rising = nodes[node, YES] < classes
        purity += _monotone_purity(cells, count, nodes[node, YES if rising else NO], rising, cell_cost)
    return purity


@kernel
def best_sign(
    tests: np.ndarray,
    costs: np.ndarray,
    levels: np.ndarray,
    total: int,
    most_points: int,
    rows: np.ndarray,
    weights: np.ndarray,
    ends: np.ndarray,
    cell_cost: float,
) -> tuple[int, int]:
    """The literal and the points that make a counter's totals sharpest among `rows`, less the literal's cost.

    Literals of infinite cost are not tried.
    """
    classes, words = len(ends), len(weights)
    cells, none = np.empty((total + 1, words), np.uint64), np.zeros(words, np.uint64)
    whole, inside, tally = np.zeros((total + 1, classes)), np.zeros((total + 1, classes)), np.zeros(classes)
    for level in range(total + 1):
        for word in range(words):
            cells[level, word] = rows[word] & levels[level, word] & ~levels[level + 1, word]
        _weigh(cells[level], rows, none, weights, ends, whole[level])
    best, best_points, most = -1, 0, -np.inf
    for test in range(len(tests)):
        if costs[2 * test] == np.inf and costs[2 * test + 1] == np.inf:
            continue
        for level in range(total + 1):
            _weigh(cells[level], tests[test], none, weights, ends, inside[level])
        for negated in range(2):
            for points in range(1, most_points + 1):
                gain = -costs[2 * test + negated]
                for level in range(total + points + 1):
                    for label in range(classes):
                        tally[label] = 0.0
                        if level <= total:
                            own = inside[level, label]
                            tally[label] += own if negated else whole[level, label] - own
                        if 0 <= level - points <= total:
                            own = inside[level - points, label]
                            tally[label] += whole[level - points, label] - own if negated else own
                    gain += _purity(tally, cell_cost)
                if gain > most:
                    best, best_points, most = 2 * test + negated, points, gain
    return best, best_points


@_lean
def measure(nodes: np.ndarray, classes: int, prices: np.ndarray, counter_prices: np.ndarray) -> int:
    """A graph's size. A counter is paid for once, however many nodes read it."""
    size, paid = 0, 0
    for node in range(classes, len(nodes) - 1):
        test = nodes[node, TEST]
        if test < len(prices):
            size += prices[test]
            continue
        counter = (test - len(prices)) // LEVELS
        size += PRICE + (0 if paid >> counter & 1 else counter_prices[counter])
        paid |= 1 << counter
    return int(size)


@_lean
def best_literal(
    sets: np.ndarray,
    prices: np.ndarray,
    penalty: int,
    wanted: np.ndarray,
    unwanted: np.ndarray,
    weights: np.ndarray,
    error_weight: int,
    start: int,
    stride: int,
) -> tuple[int, int]:
    """Of every `stride`-th set and its negation, the one with most wanted and least unwanted weight.

    Returns that literal and its gain. `error_weight` is what unwanted weight counts for, in quarters.
    """
    low, high, total = len(weights), 0, 0
    for word in range(len(weights)):
        if wanted[word] | unwanted[word]:
            low, high = word if word < low else low, word + 1
            total += weights[word] * (4 * popcount(wanted[word]) - error_weight * popcount(unwanted[word]))
    best, most = 0, -(1 << 60)
    for test in range(start, len(sets), stride):
        holds, gain = sets[test], 0
        for word in range(np.uint64(low), np.uint64(high)):
            good, bad = popcount(holds[word] & wanted[word]), popcount(holds[word] & unwanted[word])
            gain += weights[word] * (4 * good - error_weight * bad)
        negated = total - gain > gain
        gain = (total - gain if negated else gain) - 4 * penalty * prices[test]
        if gain > most:
            best, most = 2 * test + negated, gain
    return best, most


@_lean
def add_points(levels: np.ndarray, holds: np.ndarray, points: int, total: int) -> None:
    """Gives `points` to the rows where a sign holds, in a counter that can then reach `total`."""
    for level in range(total, 0, -1):
        out, lower = levels[level], levels[level - points if level > points else 0]
        for word in range(len(out)):
            out[word] |= lower[word] & holds[word]


@_lean
def weigh_classes(
    sets: np.ndarray, rows: np.ndarray, weights: np.ndarray, word_labels: np.ndarray, out: np.ndarray
) -> None:
    for block in range(0, len(sets), 32):
        stop = block + 32 if block + 32 < len(sets) else len(sets)
        for word in range(len(rows)):
            if rows[word]:
                label, weight, among = word_labels[word], weights[word], rows[word]
                for test in range(np.uint64(block), np.uint64(stop)):
                    out[test, label] += weight * popcount(sets[test, word] & among)
