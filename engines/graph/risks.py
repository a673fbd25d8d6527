"""A graph's points-to-risk tables: the probability that goes with each total of a score."""

from typing import NamedTuple

from .model import CounterTest, Graph
from .wording import counter_name, question


class Risk(NamedTuple):
    """points: a total, or a range of totals that have one risk. probability: of the table's class."""

    points: str
    probability: float
    classed_as: str


class RiskTable(NamedTuple):
    title: str
    risks: list[Risk]


def risk_tables(graph: Graph) -> list[RiskTable]:
    """One for each test of a score that leads to a class."""
    tables = []
    for index, node in enumerate(graph.nodes):
        if isinstance(node.test, CounterTest) and min(node.yes, node.no) < 0:
            endings = [graph.endings[~target] if target < 0 else None for target in (node.no, node.yes)]
            exit_ = endings[1] or endings[0]
            assert exit_
            label, runs = exit_.label if graph.positive is None else graph.positive, {}
            for points in _totals(graph, index):
                if ending := endings[points >= node.test.at_least]:
                    runs.setdefault((round(ending.probabilities[points][label], 3), ending.label), []).append(
                        points
                    )
            risks = [
                Risk(_span(points), risk, graph.classes[called]) for (risk, called), points in runs.items()
            ]
            title = f"Risk of “{graph.classes[label]}” by {counter_name(graph, node.test.counter)}"
            if index:
                title += f", for those that reach the test {question(graph, node.test)}"
            tables.append(RiskTable(title, risks))
    return tables


def risks_as_text(graph: Graph) -> str:
    return "\n\n".join(
        "\n".join(
            [f"{title}:", *(f"  {points}: {risk:.1%}, classed as {called}" for points, risk, called in risks)]
        )
        for title, risks in risk_tables(graph)
    )


def _totals(graph: Graph, index: int) -> list[int]:
    """The sums of the node's points that no earlier test of the same score has led elsewhere."""
    test = graph.nodes[index].test
    assert isinstance(test, CounterTest)
    sums = {0}
    for sign in graph.counters[test.counter]:
        sums |= {total + sign.points for total in sums}
    reaching = {0: sums}
    for number, node in enumerate(graph.nodes[:index]):
        here = above = below = reaching.get(number, set())
        if isinstance(node.test, CounterTest) and node.test.counter == test.counter:
            above = {total for total in here if total >= node.test.at_least}
            below = here - above
        for target, totals in ((node.yes, above), (node.no, below)):
            reaching[target] = reaching.get(target, set()) | totals
    return sorted(reaching.get(index, ()))


def _span(points: list[int]) -> str:
    return str(points[0]) if len(points) == 1 else f"{points[0]} to {points[-1]}"
