"""The data classes of a fitted decision graph, which is stored as JSON."""

from dataclasses import dataclass, field
from typing import Literal

from pydantic import TypeAdapter

Kind = Literal["number", "date", "flag", "category", "term", "walk"]


@dataclass(frozen=True)
class Walk:
    """A cycle along the series, from position `start` to just before `stop`, that counts steps.

    A step counts when its value, or with a `lag` the rise from it to that many positions on, reaches `level`.
    """

    start: int
    stop: int
    lag: int
    level: float


@dataclass(frozen=True)
class GraphAttribute:
    """What a condition reads: a column, the presence of a descriptor `term` (kind, text), or a walk's count.

    known: a category's values in training, commonest first. has_missing: whether training lacked any value.
    """

    name: str
    kind: Kind
    known: tuple[str, ...] = ()
    has_missing: bool = False
    term: tuple[str, str] | None = None
    walk: Walk | None = None


@dataclass(frozen=True)
class SplitCondition:
    """Holds for a value that reaches `at_least` or is `among` those named, and `if_missing` for no value."""

    attribute: int
    at_least: float | None = None
    among: tuple[str, ...] = ()
    if_missing: bool = False


@dataclass(frozen=True)
class Sign:
    """Adds `points` to a counter when the answer to its condition is `answer`."""

    condition: SplitCondition
    answer: bool
    points: int


@dataclass(frozen=True)
class CounterTest:
    """Holds when a counter reaches `at_least` points."""

    counter: int
    at_least: int


@dataclass(frozen=True)
class GraphNode:
    """`yes` and `no` lead to a later node or, when negative, to the ending `~yes` or `~no`."""

    test: SplitCondition | CounterTest
    yes: int
    no: int


@dataclass(frozen=True)
class Ending:
    """A leaf. `counts` are the training rows of each class that end here.

    probabilities: of each class; after a counter test, one list for each number of points from 0.
    """

    label: int
    counts: tuple[int, ...]
    probabilities: tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class Graph:
    """Every record starts at node 0 or, in a graph without nodes, at ending 0.

    positive: of two classes, the one whose risk the scores give.
    """

    classes: tuple[str, ...]
    attributes: tuple[GraphAttribute, ...]
    counters: tuple[tuple[Sign, ...], ...]
    nodes: tuple[GraphNode, ...]
    endings: tuple[Ending, ...]
    series: tuple[str, ...] = field(default=())
    positive: int | None = None

    @property
    def conditions(self) -> list[SplitCondition]:
        """Those of the counters in order, then those of the nodes."""
        signs = [sign.condition for counter in self.counters for sign in counter]
        return signs + [node.test for node in self.nodes if isinstance(node.test, SplitCondition)]

    @property
    def size(self) -> int:
        """The comparisons of an attribute or a counter. A cycle makes two: of each step, and of its end."""
        cycles = sum(attribute.kind == "walk" for attribute in self.attributes)
        return len(self.nodes) + sum(map(len, self.counters)) + 2 * cycles

    @property
    def columns(self) -> list[str]:
        """The columns that a record needs, terms included."""
        return [each.name for each in self.attributes if each.kind != "walk"] + list(self.series)

    @property
    def base_rates(self) -> list[float]:
        """Each class's share of the training rows."""
        sizes = [sum(counts) for counts in zip(*(ending.counts for ending in self.endings), strict=True)]
        return [size / max(sum(sizes), 1) for size in sizes]

    def _repr_svg_(self) -> str:
        """For notebooks."""
        from .picture import to_svg

        return to_svg(self)

    def to_json(self) -> str:
        return _JSON.dump_json(self, exclude_defaults=True).decode()

    @staticmethod
    def from_json(text: str) -> "Graph":
        return _JSON.validate_json(text)


_JSON = TypeAdapter(Graph)
