"""Drawing a decision graph as SVG, with Graphviz."""

import re
import textwrap
import threading
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from .model import CounterTest, Graph, SplitCondition
from .wording import counter_name, question, sign_line, step_test, stretch, support

_FILLS = ("#dbeafe", "#fde68a", "#d1fae5", "#fbcfe8", "#e9d5ff", "#fed7aa", "#cffafe", "#e5e7eb")
_INK, _LIT = "#475569", "#c2410c"
_WIDE_FROM = 16
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ufffe\uffff]")
_GRAPHVIZ = threading.Lock()
"""Graphviz keeps global state."""


def to_svg(graph: Graph, trail: Sequence[int] = (), title: str = "") -> str:
    """`trail` is one record's way through the graph, which is lit; its shapes have the class `lit`."""
    svg = draw(graph, "svg", trail, title).decode()
    return svg[svg.index("<svg") :]


def draw(graph: Graph, format_: str, trail: Sequence[int] = (), title: str = "") -> bytes:
    """As a whole `svg` file, or as a `png` of 200 dots an inch."""
    from pygraphviz import AGraph

    with _GRAPHVIZ:
        picture = AGraph(directed=True, strict=False, name="decision graph")
        picture.graph_attr.update(
            label=_label(title.splitlines(), 90),
            labelloc="t",
            fontname="Helvetica",
            fontsize=11,
            ranksep=0.35,
            pad=0.15,
        )
        picture.graph_attr["rankdir"] = (
            "LR" if len(graph.endings) >= _WIDE_FROM and _depth(graph) < 10 else "TB"
        )
        picture.node_attr.update(
            shape="box",
            style="filled",
            fillcolor="white",
            color=_INK,
            fontname="Helvetica",
            fontsize=11,
            margin="0.15,0.07",
        )
        picture.edge_attr.update(color=_INK, fontname="Helvetica", fontsize=10, arrowsize=0.7)
        _Painter(picture, graph, trail).paint()
        if format_ == "png":
            picture.graph_attr.update(dpi=200, size="20,20")
        drawn = bytes(picture.draw(format=format_, prog="dot") or b"")
        picture.close()
    return drawn


class _Painter:
    def __init__(self, picture: Any, graph: Graph, trail: Sequence[int]) -> None:
        self.picture, self.graph, self.trail = picture, graph, trail
        self.first_readers: dict[int, int] = {}

    def paint(self) -> None:
        for index, ending in enumerate(self.graph.endings):
            label = _label([self.graph.classes[ending.label], support(ending)])
            fill = _FILLS[ending.label % len(_FILLS)]
            self.picture.add_node(
                _name(~index),
                label=label,
                style="filled,rounded",
                fillcolor=fill,
                **_lit(~index in self.trail),
            )
        for index, node in enumerate(self.graph.nodes):
            self._paint_test(index, node.test)
        for index, node in enumerate(self.graph.nodes):
            for word, target in (("yes", node.yes), ("no", node.no)):
                lit = _lit((index, target) in pairwise(self.trail))
                self.picture.add_edge(
                    _name(index),
                    _name(target),
                    label=f" {word} ",
                    style="solid" if word == "yes" else "dashed",
                    **lit,
                )
        for index, attribute in enumerate(self.graph.attributes):
            if attribute.walk:
                self._paint_cycle(index)

    def _paint_test(self, index: int, test: SplitCondition | CounterTest) -> None:
        """A counter's signs are listed in the first node that reads it."""
        label = _label([question(self.graph, test, briefly=True) + "?"])
        if isinstance(test, CounterTest) and self.first_readers.setdefault(test.counter, index) == index:
            signs = [sign_line(self.graph, sign, briefly=True) for sign in self.graph.counters[test.counter]]
            label = _label([f"{counter_name(self.graph, test.counter)}:", *signs], 60, "\\l") + label
        self.picture.add_node(_name(index), label=label, **_lit(index in self.trail))

    def _paint_cycle(self, index: int) -> None:
        """A walk loops on itself, and then hands its count to the nodes that read it."""
        attribute, name = self.graph.attributes[index], f"walk{index}"
        assert attribute.walk
        lines = [
            f"{attribute.name}, {stretch(self.graph, attribute.walk)}:",
            f"+1 for {step_test(attribute.walk)}",
        ]
        readers = [number for number, node in enumerate(self.graph.nodes) if index in self._reads(node.test)]
        self.picture.add_node(
            name,
            label=_label(lines, 60),
            fillcolor="#f1f5f9",
            **_lit(any(each in self.trail for each in readers)),
        )
        self.picture.add_edge(name, name, label=" next step")
        for reader in readers:
            self.picture.add_edge(name, _name(reader), label=" count ", style="dotted")

    def _reads(self, test: SplitCondition | CounterTest) -> list[int]:
        if isinstance(test, SplitCondition):
            return [test.attribute]
        return [sign.condition.attribute for sign in self.graph.counters[test.counter]]


def _name(target: int) -> str:
    return f"node{target}" if target >= 0 else f"ending{~target}"


def _lit(is_lit: bool) -> dict[str, Any]:
    return {"color": _LIT, "penwidth": 2.5, "class": "lit"} if is_lit else {}


def _depth(graph: Graph) -> int:
    depths = {0: 0}
    for index, node in enumerate(graph.nodes):
        for target in (node.yes, node.no):
            depths[target] = max(depths.get(target, 0), depths[index] + 1)
    return max(depths.values())


def _label(lines: Iterable[str], width: int = 36, end: str = "\\n") -> str:
    """Wrapped lines, in which nothing is left that Graphviz would read as markup."""
    wrapped = (
        part for line in lines for part in textwrap.wrap(_UNPRINTABLE.sub(" ", line), width, max_lines=12)
    )
    return "".join(part.replace("\\", "\\\\").replace("&", "&amp;") + end for part in wrapped)
