"""Writing a decision graph as plain text."""

from collections import Counter
from collections.abc import Iterator

from .model import Graph
from .wording import counter_name, question, sign_line, support

_MOST_INDENT = 6


def to_text(graph: Graph) -> str:
    """Nested ifs. A node that several edges share, or that lies deep, starts a numbered step of its own."""
    lines = []
    for counter, signs in enumerate(graph.counters):
        lines += [
            f"{counter_name(graph, counter)} starts at 0:",
            *(f"  {sign_line(graph, sign)}" for sign in signs),
            "",
        ]
    if not graph.nodes:
        return f"always {_verdict(graph, ~0)}\n"
    steps = _steps(graph)
    for node, number in steps.items():
        heading = [f"step {number}:"] if len(steps) > 1 else []
        lines += [*heading, *_branches(graph, node, steps, len(heading)), ""]
    return "\n".join(lines)


def _sides(graph: Graph, node: int) -> tuple[bool, int, int]:
    """The answer to write first, its target, and the other. An ending comes first, to keep chains flat."""
    yes, no = graph.nodes[node].yes, graph.nodes[node].no
    return (False, no, yes) if no < 0 <= yes else (True, yes, no)


def _steps(graph: Graph) -> dict[int, int]:
    entries = Counter(target for node in graph.nodes for target in (node.yes, node.no))
    steps, depths = {}, {}
    for node in range(len(graph.nodes)):
        if entries[node] != 1 or depths[node] > _MOST_INDENT:
            steps[node], depths[node] = len(steps) + 1, 0
        _, first, second = _sides(graph, node)
        depths[first], depths[second] = depths[node] + 1, depths[node]
    return steps


def _branches(graph: Graph, node: int, steps: dict[int, int], depth: int) -> Iterator[str]:
    def lead(opening: str, target: int) -> Iterator[str]:
        if target < 0 or target in steps:
            outcome = _verdict(graph, target) if target < 0 else f"go to step {steps[target]}"
            yield f"{'  ' * depth}{opening}: {outcome}"
        else:
            yield f"{'  ' * depth}{opening}:"
            yield from _branches(graph, target, steps, depth + 1)

    word = "if"
    while True:
        answer, first, second = _sides(graph, node)
        yield from lead(f"{word} {question(graph, graph.nodes[node].test, answer)}", first)
        if second < 0 or second in steps:
            yield from lead("else", second)
            return
        word, node = "else if", second


def _verdict(graph: Graph, target: int) -> str:
    ending = graph.endings[~target]
    return f"{graph.classes[ending.label]} ({support(ending)})"
