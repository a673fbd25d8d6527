"""Explaining predictions: each record's path through a graph, in words."""

from typing import Any, NamedTuple

import numpy as np
import polars as pl

from ...core.phrases import figure
from .feature_matrix import MOST_VALUES, UNSEEN, FeatureMatrix, read_features
from .model import CounterTest, Graph, SplitCondition
from .predict import GraphPredictor
from .wording import attribute_name, counter_name, question, statement

_YES, _MISSING, _UNSEEN = 1, 2, 4
_CODES = 6
_MOST_ABSENT = 3
_MIX = np.uint64(0x9E3779B97F4A7C15)


class _Step(NamedTuple):
    test: SplitCondition | CounterTest
    yes: bool
    phrase: str


class _PathText(NamedTuple):
    """A path in words. The points of its last score go between `opening` and `bounds`."""

    trail: list[int]
    opening: str
    bounds: str = ""


def decide(graph: Graph, frame: pl.DataFrame) -> tuple[np.ndarray, pl.DataFrame]:
    """Each record's path number; and the paths, as `label`, `predicted`, `probability`, `path`, `trail`
    and every class's `probabilities`.

    A path names each answer on the way, and then the last score with the signs that made it. A trail is
    the nodes passed and then the ending, numbered as the graph's edges number them.
    """
    tracer = _PathTracer(graph, read_features(frame, graph.attributes, graph.series))
    _, firsts, numbers = np.unique(tracer.keys_with_signs(), True, True)
    _, examples, routes = np.unique(tracer.keys[firsts], True, True)
    texts = [tracer.describe(record) for record in firsts[examples].tolist()]
    schema = {"trail": pl.List(pl.Int32), "opening": pl.String, "bounds": pl.String}
    words, scores = pl.DataFrame(texts, schema, orient="row")[routes], tracer.last_scores(firsts)
    predictor = GraphPredictor(graph)
    outcomes = predictor.outcomes(frame[firsts])
    labels = predictor.labels[outcomes]
    return numbers, pl.DataFrame(
        [
            pl.Series("label", labels),
            pl.Series("predicted", graph.classes).gather(labels),
            pl.Series("probability", predictor.probabilities[outcomes, labels]),
            (words["opening"] + scores["points"] + words["bounds"] + scores["signs"]).alias("path"),
            words["trail"],
            pl.Series("probabilities", predictor.probabilities[outcomes]),
        ]
    )


class _PathTracer:
    """Traces all records through a graph. `keys` hashes the answers that each gives at the nodes."""

    def __init__(self, graph: Graph, table: FeatureMatrix) -> None:
        self.graph = graph
        self.codes = {each: _answer_codes(table, each) for each in dict.fromkeys(graph.conditions)}
        self.phrases = {each: [_phrase(graph, each, code) for code in range(_CODES)] for each in self.codes}
        self.points = [self._points(counter) for counter in range(len(graph.counters))]
        self.keys = np.ones(len(table.values), np.uint64)
        self.last_counters = np.full(len(table.values), -1)
        arrivals = {0: [np.arange(len(table.values))]}
        for index, node in enumerate(graph.nodes):
            here = np.concatenate(arrivals.pop(index))
            codes = self._code(node.test, here)
            if isinstance(node.test, CounterTest):
                self.last_counters[here] = node.test.counter
            self.keys[here] = _mixed(self.keys[here], codes)
            arrivals.setdefault(node.yes, []).append(here[codes & _YES == _YES])
            arrivals.setdefault(node.no, []).append(here[codes & _YES != _YES])

    def keys_with_signs(self) -> np.ndarray:
        keys = self.keys.copy()
        for counter, signs in enumerate(self.graph.counters):
            rows = np.flatnonzero(self.last_counters == counter)
            own = keys[rows]
            for sign in signs:
                codes = self.codes[sign.condition][rows]
                own = _mixed(own, (codes + np.uint8(1)) * (codes & _YES == sign.answer))
            keys[rows] = own
        return keys

    def describe(self, record: int) -> _PathText:
        if not self.graph.nodes:
            return _PathText([~0], "every record")
        trail, steps = [0], []
        while trail[-1] >= 0:
            node = self.graph.nodes[trail[-1]]
            code = int(self._code(node.test, record))
            yes, test = bool(code & _YES), node.test
            steps.append(
                _Step(
                    test,
                    yes,
                    question(self.graph, test, yes)
                    if isinstance(test, CounterTest)
                    else self.phrases[test][code],
                )
            )
            trail.append(node.yes if yes else node.no)
        last = int(self.last_counters[record])
        scored = [step for step in steps if isinstance(step.test, CounterTest) and step.test.counter == last]
        phrases = _briefly(self.graph, [step for step in steps if step not in scored])
        if not scored:
            return _PathText(trail, "; ".join(phrases))
        return _PathText(
            trail, "; ".join([*phrases, f"{counter_name(self.graph, last)} is "]), _bounds(scored)
        )

    def last_scores(self, records: np.ndarray) -> pl.DataFrame:
        """For each record, the `points` and `signs` of the last score on its way; empty if it met none."""
        parts, places = [], []
        for counter in range(-1, len(self.graph.counters)):
            places.append(np.flatnonzero(self.last_counters[records] == counter))
            rows = records[places[-1]]
            blank = pl.repeat("", len(rows), eager=True)
            parts.append(self._score(counter, rows) if counter >= 0 else pl.select(points=blank, signs=blank))
        return pl.concat(parts)[np.argsort(np.concatenate(places))]

    def _score(self, counter: int, rows: np.ndarray) -> pl.DataFrame:
        reasons = {}
        for sign in self.graph.counters[counter]:
            phrases = enumerate(self.phrases[sign.condition])
            met = [
                f"{phrase} (+{sign.points})" if code & _YES == sign.answer else None
                for code, phrase in phrases
            ]
            reasons[str(len(reasons))] = pl.Series(met, dtype=pl.String).gather(
                self.codes[sign.condition][rows]
            )
        signs = pl.concat_str(list(reasons), separator=", ", ignore_nulls=True)
        return pl.DataFrame(reasons | {"points": self.points[counter][rows]}).select(
            pl.col("points").cast(pl.String), signs=signs.replace("", _no_points(self.graph, counter))
        )

    def _points(self, counter: int) -> Any:
        signs = self.graph.counters[counter]
        return np.sum(
            [np.uint8(sign.points) * (self.codes[sign.condition] & _YES == sign.answer) for sign in signs],
            0,
            np.uint8,
        )

    def _code(self, test: SplitCondition | CounterTest, rows: np.ndarray | int) -> np.ndarray:
        if isinstance(test, CounterTest):
            return np.asarray(self.points[test.counter][rows] >= test.at_least, np.uint8)
        return np.asarray(self.codes[test][rows])


def _answer_codes(table: FeatureMatrix, condition: SplitCondition) -> np.ndarray:
    """Each record's answer in the lowest bit, and above it whether its value is missing or unseen."""
    attribute, values = table.attributes[condition.attribute], table.values[:, condition.attribute]
    codes = table.answers(condition) + np.uint8(_MISSING) * np.isnan(values)
    if condition.among and len(attribute.known) < MOST_VALUES:
        codes += np.uint8(_UNSEEN) * (values == UNSEEN)
    return codes


def _mixed(keys: np.ndarray, codes: np.ndarray) -> np.ndarray:
    return (keys ^ keys >> np.uint64(29)) * _MIX + codes


def _phrase(graph: Graph, condition: SplitCondition, code: int) -> str:
    name, taken = graph.attributes[condition.attribute].name, statement(graph, condition, bool(code & _YES))
    if code & _UNSEEN:
        return f"{name} has a value not seen in training, taken as: {taken}"
    if code & _MISSING and (condition.among or condition.at_least is not None):
        return f"{name} is missing, taken as: {taken}"
    return taken


def _bounds(steps: list[_Step]) -> str:
    """What the tests of one score found it to be."""
    low = max((step.test.at_least or 0 for step in steps if step.yes), default=None)
    high = min((step.test.at_least or 0 for step in steps if not step.yes), default=None)
    limits = [
        f"{word} {figure(limit)}" for word, limit in (("at least", low), ("under", high)) if limit is not None
    ]
    return f" ({', '.join(limits)}): "


def _no_points(graph: Graph, counter: int) -> str:
    attributes = dict.fromkeys(sign.condition.attribute for sign in graph.counters[counter])
    *names, last = (attribute_name(graph, graph.attributes[index]) for index in attributes)
    return f"no points from {', '.join(names)}{' or ' * bool(names)}{last}"


def _briefly(graph: Graph, steps: list[_Step]) -> list[str]:
    """Without what a sharper answer implies, and with a long run of absent terms cut short."""
    conditions = [(test, yes) for test, yes, _ in steps if isinstance(test, SplitCondition)]
    settled = {test.attribute for test, yes in conditions if yes and len(test.among) == 1}
    phrases: dict[object, str] = {}
    sharpest: dict[object, float] = {}
    for test, yes, phrase in steps:
        if test.at_least is not None:
            bound = (
                (counter_name(graph, test.counter) if isinstance(test, CounterTest) else test.attribute),
                yes,
            )
            if (sharpness := test.at_least if yes else -test.at_least) > sharpest.get(bound, -np.inf):
                sharpest[bound], phrases[bound] = sharpness, phrase
        elif yes or (isinstance(test, SplitCondition) and test.attribute not in settled):
            phrases[phrase] = phrase
    absent = [
        (test.attribute, False)
        for test, yes in conditions
        if not yes and graph.attributes[test.attribute].term
    ]
    unsaid = set(absent[:-_MOST_ABSENT] if len(absent) > _MOST_ABSENT + 1 else ())
    said = [phrase for key, phrase in phrases.items() if key not in unsaid]
    return [*said, f"lacks {len(unsaid)} other terms that the graph asks about"] if unsaid else said
