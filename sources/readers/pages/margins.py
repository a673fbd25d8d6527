"""The line numbers in a page's margin, as pleadings and bills have them."""

from collections import Counter
from itertools import pairwise

from .lines import Line, joined

_FEWEST = 4


class LineNumbers:
    """Remembers where they stood, since a last page may have too few to tell."""

    def __init__(self) -> None:
        self._edges: dict[int, float] = {}

    def removed(self, lines: list[Line]) -> list[Line]:
        for side in (0, -1):
            numbered = [n for n, line in enumerate(lines) if line.text[side] in "0123456789"]
            if len(numbered) >= (1 if side in self._edges else _FEWEST):
                lines = self._without(lines, numbered, side)
        return lines

    def _without(self, lines: list[Line], numbered: list[int], side: int) -> list[Line]:
        """side: 0 for each line's first word, and -1 for its last."""
        words = {n: lines[n].text.split()[side] for n in numbered}
        values = {n: int(word) for n, word in words.items() if word.isdecimal() and len(word) < 5}
        if side not in self._edges and not _step(sorted(values.values())):
            return lines
        numbers = {n: lines[n].split()[side] for n in values}
        rest = {n: [own for own in lines[n].split() if own[:3] != numbers[n][:3]] for n in values}
        body = [joined(rest[n]) if n in rest else line for n, line in enumerate(lines) if rest.get(n, True)]
        inner_edge = {n: -word.left if side else word.right for n, word in numbers.items()}
        starts = sorted(-line.right if side else line.left for line in body)
        margin = starts[len(starts) // 8] if starts else float("inf")
        found = sorted((n for n in values if inner_edge[n] < margin - 2), key=lambda n: lines[n].y)
        known = [n for n in found if abs(inner_edge[n] - self._edges.get(side, float("inf"))) < 8]
        if _count_lines([numbers[n] for n in found], body):
            self._edges[side] = inner_edge[found[0]]
        else:
            found = known
        kept = ((n in found, line, rest.get(n)) for n, line in enumerate(lines))
        return [joined(own) if cut and own else line for cut, line, own in kept if own or not cut]


def _step(values: list[int]) -> int:
    """By how much most of them count up, if they do so as line numbers do."""
    steps = Counter(later - earlier for earlier, later in pairwise(values))
    step = max((1, 2, 5, 10), key=steps.__getitem__)
    return step if steps[step] >= max(_FEWEST - 1, 0.6 * len(values)) else 0


def _count_lines(numbers: list[Line], body: list[Line]) -> bool:
    """The numbers of clauses and of a table's rows count up too, but no sentence runs on past one."""
    step = _step([int(number.text) for number in numbers])
    if not step:
        return False
    gaps = sorted(b.y - a.y for a, b in pairwise(numbers))
    usual = gaps[len(gaps) // 2]
    if not 0.7 * step * numbers[0].height < usual < 3.5 * step * numbers[0].height:
        return False
    beside = [[line for line in body if line.is_level_with(number)] for number in numbers]
    empty = sum(not own for own in beside)
    running_on = sum(own[0].text[0].islower() and len(own[0].text) > 30 for own in beside if own)
    return empty + running_on >= 0.2 * len(numbers)
