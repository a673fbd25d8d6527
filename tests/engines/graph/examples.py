"""Generated tables, and a plain reading of a graph to check the fast ones against."""

from datetime import date, datetime, timedelta

import numpy as np
import polars as pl

from kinfold.engines.graph.model import CounterTest


def patients(rows, seed=0):
    """A rare, noisy outcome of a number with gaps, a category and a flag; and its true probability."""
    rng = np.random.default_rng(seed)
    age, marker = rng.integers(20, 90, rows), rng.normal(size=rows).round(2)
    ward, smoker = rng.choice(["north", "south", "east"], rows), rng.random(rows) < 0.3
    risk = 1 / (1 + np.exp(3.6 - (age - 55) / 18 - 1.2 * marker - 1.3 * (ward == "east") - smoker))
    marker[rng.random(rows) < 0.1] = np.nan
    frame = pl.DataFrame({"age": age, "marker": marker, "ward": ward, "smoker": smoker}).fill_nan(None)
    return frame, np.where(rng.random(rows) < risk, "ill", "well"), risk


def awkward(rows, seed):
    """Every kind of column, with gaps and hostile names, and three classes that depend on them all."""
    rng = np.random.default_rng(seed)
    number, day = rng.normal(size=rows).astype(np.float32), rng.integers(0, 300, rows)
    code, flag = rng.integers(0, 7, rows), rng.random(rows) < 0.5
    words = np.array(["it's", 'a "b"', "<i>&amp;", "back\\slash\\N", "é", "x;--", "line\nbreak"])
    columns = {
        'si"ze': number,
        "^.*$": words[code],
        "score": flag,
        "step 2": [date(2024, 1, 1) + timedelta(days=int(each)) for each in day],
        "*": rng.integers(0, 5, rows),
    }
    points = number + (code % 2) + flag + day / 150 + columns["*"] / 3 + rng.normal(0, 0.2, rows)
    gaps = [
        pl.Series(name, values).scatter(rng.choice(rows, rows // 12), None)
        for name, values in columns.items()
    ]
    return pl.DataFrame(gaps), np.array(["lo'w", "<mid>", "high"])[np.digitize(points, [2.0, 3.3])]


def beats(rows, seed=0):
    """Series that hold either a tall narrow bump or a low wide one, anywhere along them."""
    rng = np.random.default_rng(seed)
    wide, centres = rng.random((rows, 1)) < 0.5, rng.uniform(10, 50, (rows, 1))
    bump = np.exp(-(((np.arange(60) - centres) / np.where(wide, 5, 2)) ** 2))
    values = (bump + rng.normal(0, 0.05, bump.shape)).round(3)
    return pl.DataFrame(values, [f"t{step}" for step in range(60)]), np.where(wide[:, 0], "wide", "narrow")


def plain_trail(graph, record):
    """The nodes that one record passes, and then its ending."""

    def holds(condition):
        attribute = graph.attributes[condition.attribute]
        value = _count(graph, attribute.walk, record) if attribute.walk else record[attribute.name]
        if value is None:
            return condition.if_missing
        if isinstance(value, date):
            value = (datetime(value.year, value.month, value.day) - datetime(1970, 1, 1)).total_seconds()
        return value in condition.among if condition.at_least is None else value >= condition.at_least

    trail = [0 if graph.nodes else ~0]
    while trail[-1] >= 0:
        node = graph.nodes[trail[-1]]
        if isinstance(node.test, CounterTest):
            signs = graph.counters[node.test.counter]
            yes = (
                sum(sign.points for sign in signs if holds(sign.condition) == sign.answer)
                >= node.test.at_least
            )
        else:
            yes = holds(node.test)
        trail.append(node.yes if yes else node.no)
    return trail


def _count(graph, walk, record):
    count = 0
    for step in range(walk.start, walk.stop):
        here, ahead = record[graph.series[step]], record[graph.series[step + walk.lag]]
        count += None not in (here, ahead) and (ahead - here if walk.lag else here) >= walk.level
    return count
