"""A decision graph as one SQL query that gives the same predictions."""

from collections import Counter
from collections.abc import Sequence

from ..engines.graph.model import CounterTest, Graph, GraphAttribute, SplitCondition
from ..engines.graph.wording import counter_name, moment
from ..storage.store import literal, quote

_MOST_NESTING = 6


def to_sql(graph: Graph, records: str, keep: Sequence[str] = ()) -> str:
    """The query for the columns in `keep` and `predicted`. `records` is a query with the graph's columns."""
    return _Writer(graph, keep).query(records)


class _Writer:
    """Walks, counters and shared nodes become columns, each in a step after those that it reads."""

    def __init__(self, graph: Graph, keep: Sequence[str]) -> None:
        self.graph, self.keep = graph, keep
        self.taken = {name.casefold() for name in (*graph.columns, *keep)}
        self.names = [self._unused(each.name) if each.walk else quote(each.name) for each in graph.attributes]
        self.counters = [self._unused(counter_name(graph, index)) for index in range(len(graph.counters))]
        self.shared: dict[int, str] = {}
        entries, depths = Counter(target for node in graph.nodes for target in (node.yes, node.no)), {0: 0}
        for index, node in enumerate(graph.nodes):
            if entries[index] > 1 or depths[index] > _MOST_NESTING:
                self.shared[index], depths[index] = self._unused(f"step {len(self.shared) + 2}"), 0
            depths[node.yes], depths[node.no] = depths[index] + (node.no >= 0), depths[index]

    def query(self, records: str) -> str:
        walks = [
            f"{self._count(each)} AS {name}"
            for each, name in zip(self.graph.attributes, self.names, strict=True)
            if each.walk
        ]
        counters = [f"{self._points(index)} AS {name}" for index, name in enumerate(self.counters)]
        shared = [[f"{self._case(node, 2)} AS {name}"] for node, name in reversed(self.shared.items())]
        steps, last = [f"records AS (\n  {records}\n)"], "records"
        for number, columns in enumerate(filter(None, [walks, counters, *shared]), 1):
            added = ",\n    ".join(columns)
            steps.append(f"records_{number} AS (\n  SELECT *,\n    {added}\n  FROM {last}\n)")
            last = f"records_{number}"
        chosen = ",\n  ".join([*map(quote, self.keep), self._result(0 if self.graph.nodes else ~0, 1)])
        return f"WITH {', '.join(steps)}\nSELECT {chosen} AS predicted\nFROM {last};\n"

    def _result(self, target: int, depth: int) -> str:
        if target < 0:
            return literal(self.graph.classes[self.graph.endings[~target].label])
        return self.shared.get(target) or self._case(target, depth)

    def _case(self, target: int, depth: int) -> str:
        lines = ["CASE"]
        while target >= 0 and (len(lines) == 1 or target not in self.shared):
            node = self.graph.nodes[target]
            answer = not node.no < 0 <= node.yes
            first, target = (node.yes, node.no) if answer else (node.no, node.yes)
            lines.append(f"  WHEN {self._test(node.test, answer)} THEN {self._result(first, depth + 1)}")
        return f"\n{'  ' * depth}".join([*lines, f"  ELSE {self._result(target, depth + 1)}", "END"])

    def _test(self, test: SplitCondition | CounterTest, answer: bool) -> str:
        """True where the test gives this answer, and false or null elsewhere."""
        if isinstance(test, CounterTest):
            return f"{self.counters[test.counter]} {'>=' if answer else '<'} {test.at_least}"
        attribute, name = self.graph.attributes[test.attribute], self.names[test.attribute]
        if test.among:
            compared = f"{name} {'IN' if answer else 'NOT IN'} ({', '.join(map(literal, test.among))})"
        elif test.at_least is None:
            return f"{name} IS {'NULL' if answer else 'NOT NULL'}"
        elif attribute.kind in ("flag", "term"):
            compared = name if answer else f"NOT {name}"
        else:
            bound = (
                f"TIMESTAMP {literal(moment(test.at_least))}"
                if attribute.kind == "date"
                else _number(test.at_least)
            )
            compared = f"{name} {'>=' if answer else '<'} {bound}"
        can_be_null = attribute.kind not in ("term", "walk")
        return f"{compared} OR {name} IS NULL" if can_be_null and test.if_missing == answer else compared

    def _points(self, counter: int) -> str:
        signs = self.graph.counters[counter]
        return "\n    + ".join(
            f"CASE WHEN {self._test(sign.condition, sign.answer)} THEN {sign.points} ELSE 0 END"
            for sign in signs
        )

    def _count(self, attribute: GraphAttribute) -> str:
        """The cycle, unrolled."""
        walk, series = attribute.walk, [quote(name) for name in self.graph.series]
        assert walk
        steps = (
            f"{series[at + walk.lag]} * 1e0 - {series[at]}" if walk.lag else series[at]
            for at in range(walk.start, walk.stop)
        )
        return _sum([f"CASE WHEN {step} >= {_number(walk.level)} THEN 1 ELSE 0 END" for step in steps])

    def _unused(self, name: str) -> str:
        while name.casefold() in self.taken:
            name += "_"
        self.taken.add(name.casefold())
        return quote(name)


def _sum(terms: list[str]) -> str:
    """In brackets of fifty, for a database limits the depth of an expression."""
    if len(terms) <= 50:
        return "\n    + ".join(terms)
    return _sum([f"({_sum(terms[start : start + 50])})" for start in range(0, len(terms), 50)])


def _number(value: float) -> str:
    """A fraction is written as a float, to be compared as the graph compares it."""
    return (
        str(int(value))
        if value.is_integer() and abs(value) < 1e15
        else repr(value) + ("" if "e" in repr(value) else "e0")
    )
