"""Each record's path through a graph, in words. Records that answer alike share one path."""

from typing import NamedTuple

import numpy as np
import polars as pl

from .model import Condition, Graph, Tally
from .predict import Walker
from .table import MOST_VALUES, UNSEEN, Table, read_table
from .words import counter_name, statement

_NO, _YES, _MISSING, _UNSEEN = 0, 1, 2, 4
_MOST_ABSENT = 3
_MIX = np.uint64(0x9E3779B97F4A7C15)


def decide(graph: Graph, frame: pl.DataFrame) -> tuple[np.ndarray, pl.DataFrame]:
    """The distinct paths, with `label`, `predicted`, `probability`, `path` and `trail`; and each record's."""
    numbers, paths = explain(graph, frame)
    walker, outcomes = Walker(graph), np.zeros(len(paths), np.int64)
    outcomes[numbers] = walker.outcomes(frame)
    labels = walker.labels[outcomes]
    return numbers, pl.DataFrame(
        [
            pl.Series("label", labels),
            pl.Series("predicted", graph.classes).gather(labels),
            pl.Series("probability", walker.probabilities[outcomes, labels]),
            pl.Series("path", [path.words for path in paths], pl.String),
            pl.Series("trail", [path.trail for path in paths], pl.List(pl.Int32)),
        ]
    )


class Path(NamedTuple):
    """trail: the nodes passed, and last the ending, numbered as the graph's edges number them."""

    trail: list[int]
    words: str


class _Step(NamedTuple):
    test: Condition | Tally
    yes: bool
    phrase: str


def explain(graph: Graph, frame: pl.DataFrame) -> tuple[np.ndarray, list[Path]]:
    """The distinct paths that the records take, and the number of each record's."""
    table = read_table(frame, graph.attributes, graph.series)
    replies = {condition: _replies(table, condition) for condition in dict.fromkeys(graph.conditions)}
    _, firsts, numbers = np.unique(_path_keys(graph, replies, frame.height), True, True)
    chosen = {condition: column[firsts].tolist() for condition, column in replies.items()}
    return numbers, _Narrator(graph, chosen).paths(len(firsts))


def _replies(table: Table, condition: Condition) -> np.ndarray:
    """Each record's answer in the lowest bit, and above it whether its value is missing or unseen."""
    attribute, values = table.attributes[condition.attribute], table.values[:, condition.attribute]
    replies = table.answers(condition) + np.uint8(_MISSING) * np.isnan(values)
    if condition.among and len(attribute.known) < MOST_VALUES:
        replies += np.uint8(_UNSEEN) * (values == UNSEEN)
    return replies


def _path_keys(graph: Graph, replies: dict[Condition, np.ndarray], rows: int) -> np.ndarray:
    """A hash of the replies that each record gives on its way."""
    keys, arrivals = np.ones(rows, np.uint64), {0: [np.arange(rows)]}
    for index, node in enumerate(graph.nodes):
        here, test = np.concatenate(arrivals.pop(index)), node.test
        if isinstance(test, Tally):
            signs = graph.counters[test.counter]
            given = [replies[sign.condition][here] for sign in signs]
            points = sum(
                sign.points * (each & _YES == sign.answer) for sign, each in zip(signs, given, strict=True)
            )
            yes = np.asarray(points) >= test.at_least
        else:
            given = [replies[test][here]]
            yes = given[0] & _YES == _YES
        own = keys[here]
        for each in given:
            own = (own ^ own >> np.uint64(29)) * _MIX + each
        keys[here] = own
        arrivals.setdefault(node.yes, []).append(here[yes])
        arrivals.setdefault(node.no, []).append(here[~yes])
    return keys


class _Narrator:
    """Words the paths of some records, from their replies to every condition."""

    def __init__(self, graph: Graph, replies: dict[Condition, list[int]]) -> None:
        self.graph = graph
        asked = {
            each: (given, {reply: self._phrase(each, reply) for reply in set(given)})
            for each, given in replies.items()
        }
        self.signs = [[(sign, *asked[sign.condition]) for sign in counter] for counter in graph.counters]
        self.tests = {
            index: asked[node.test]
            for index, node in enumerate(graph.nodes)
            if isinstance(node.test, Condition)
        }

    def paths(self, records: int) -> list[Path]:
        return [
            self._path(record) if self.graph.nodes else Path([~0], "every record")
            for record in range(records)
        ]

    def _path(self, record: int) -> Path:
        trail, steps, counted = [0], [], set()
        while trail[-1] >= 0:
            node = self.graph.nodes[trail[-1]]
            if isinstance(node.test, Tally):
                yes, phrase = self._tally(node.test, record, node.test.counter not in counted)
                counted.add(node.test.counter)
            else:
                given, wordings = self.tests[trail[-1]]
                yes, phrase = bool(given[record] & _YES), wordings[given[record]]
            steps.append(_Step(node.test, yes, phrase))
            trail.append(node.yes if yes else node.no)
        return Path(trail, "; ".join(self._briefly(steps)))

    def _briefly(self, steps: list[_Step]) -> list[str]:
        """Without what a sharper answer implies, and with a long run of absent terms cut short."""
        phrases: dict[object, str] = {}
        sharpest: dict[object, float] = {}
        named = {
            test.attribute
            for test, yes, _ in steps
            if yes and isinstance(test, Condition) and len(test.among) == 1
        }
        absent = []
        for test, yes, phrase in steps:
            if isinstance(test, Tally) or test.at_least is None:
                if yes or isinstance(test, Tally) or test.attribute not in named:
                    phrases[phrase] = phrase
                continue
            bound, sharpness = (test.attribute, yes), test.at_least if yes else -test.at_least
            if sharpness > sharpest.get(bound, -np.inf):
                sharpest[bound], phrases[bound] = sharpness, phrase
                absent += [bound] if not yes and self.graph.attributes[test.attribute].term else []
        unsaid = set(absent[:-_MOST_ABSENT] if len(absent) > _MOST_ABSENT + 1 else ())
        said = [phrase for key, phrase in phrases.items() if key not in unsaid]
        return [*said, f"lacks {len(unsaid)} more terms that lead elsewhere"] if unsaid else said

    def _tally(self, tally: Tally, record: int, in_full: bool) -> tuple[bool, str]:
        signs = self.signs[tally.counter]
        met = [
            (sign.points, wordings[given[record]])
            for sign, given, wordings in signs
            if given[record] & _YES == sign.answer
        ]
        points = sum(points for points, _ in met)
        name, yes = counter_name(self.graph, tally.counter), points >= tally.at_least
        verdict = f"{'reaches' if yes else 'is under'} {tally.at_least}"
        if not in_full:
            return yes, f"{name} {verdict}"
        reasons = ", ".join(f"{phrase}: +{points}" for points, phrase in met) or "no sign holds"
        return yes, f"{name} of {points} {verdict} ({reasons})"

    def _phrase(self, condition: Condition, reply: int) -> str:
        name, taken = (
            self.graph.attributes[condition.attribute].name,
            statement(self.graph, condition, bool(reply & _YES)),
        )
        if reply & _UNSEEN:
            return f"{name} has a value not seen in training (taken as: {taken})"
        if reply & _MISSING and (condition.among or condition.at_least is not None):
            return f"{name} is missing (taken as: {taken})"
        return taken
