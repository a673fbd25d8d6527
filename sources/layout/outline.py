"""Following the numbering, to tell which numbers start clauses and how those nest."""

from typing import NamedTuple

from .markers import ANNEX, ARTICLE, DECIMAL, Marker, Sureness

STYLED, UNNUMBERED = "#", ""
_SECTIONS = (DECIMAL, "section", "I.")
_DEEPEST = 12


class Level(NamedTuple):
    """An open clause. level: that of its heading style, if it has one."""

    style: str
    place: tuple[int, ...]
    clause: int
    level: int


def is_section(style: str) -> bool:
    return style in _SECTIONS or style.startswith(ARTICLE)


class Outline:
    """The clauses that are open at a point of the document, outermost first."""

    def __init__(self) -> None:
        self.open: list[Level] = []
        self._last_section: tuple[int, ...] = ()

    def enter(self, marker: Marker, clause: int) -> bool:
        """Opens the clause if its number fits here. The less sure the marker, the better it must fit."""
        if self._step_on(marker, clause):
            return True
        found = self.fit(marker)
        if found is None:
            return False
        style, place, depth = found
        if marker.level:
            depth = self._under_style(marker.level, depth if len(place) > 1 else None)
        del self.open[min(depth, _DEEPEST) :]
        self.open.append(Level(style, place, clause, marker.level))
        if style == ANNEX:
            self._last_section = ()
        elif is_section(style) and (len(place) > 1 or not any(is_section(o.style) for o in self.open[:-1])):
            self._last_section = place
        return True

    def _step_on(self, marker: Marker, clause: int) -> bool:
        """A short cut for the commonest case: a section follows the only one that is open."""
        if len(self.open) != 1 or len(marker.meanings) != 1 or marker.level:
            return False
        last, (style, place) = self.open[0], marker.meanings[0]
        if style != last.style or len(last.place) != 1 or place != (last.place[0] + 1,):
            return False
        self.open[0] = Level(style, place, clause, 0)
        if is_section(style):
            self._last_section = place
        return True

    def enter_heading(self, level: int, clause: int) -> None:
        """A heading without a number. Unless styled, it ends no numbered clause but a list item."""
        if level:
            depth = self._under_style(level, None)
        else:
            depth = len(self.open)
            while depth and not (
                self.open[depth - 1].level
                or is_section(self.open[depth - 1].style)
                or self.open[depth - 1].style == ANNEX
            ):
                depth -= 1
        del self.open[depth:]
        self.open.append(Level(STYLED if level else UNNUMBERED, (), clause, level))

    def close(self) -> None:
        """After the recitals, and after signatures, the numbering may begin anew."""
        del self.open[bool(self.open) and self.open[0].style == ANNEX :]

    def _under_style(self, level: int, by_number: int | None) -> int:
        if by_number:
            return by_number
        outer = [
            n
            for n, open_ in enumerate(self.open)
            if 0 < open_.level < level or (open_.style == ANNEX and not open_.level)
        ]
        return outer[-1] + 1 if outer else 0

    def fit(self, marker: Marker) -> tuple[str, tuple[int, ...], int] | None:
        """The meaning that fits, and how many open clauses stay open above it."""
        if not marker.meanings:
            return None
        style, place = marker.meanings[0]
        if style == ANNEX:
            return style, place, 0
        if len(place) > 1:
            fits = marker.sureness == Sureness.FIRST or self._continues(place, 1 + marker.sureness)
            return (style, place, self._depth_of_decimal(place)) if fits else None
        for depth in range(len(self.open) - 1, -1, -1):
            for style, place in marker.meanings:
                if self._is_next(self.open[depth], style, place[0], 1):
                    return style, place, self._outermost(depth)
        for style, place in marker.meanings:
            if place[0] == 1 and (marker.sureness > Sureness.RUN_ON or not self._last_section):
                return style, place, self._depth_of_first(style)
        return self._fit_loosely(marker)

    def _fit_loosely(self, marker: Marker) -> tuple[str, tuple[int, ...], int] | None:
        """A number after a gap; or any, at the start of a paragraph."""
        reach = (1, 2, 3, 1000)[marker.sureness]
        for depth in range(len(self.open) - 1, -1, -1):
            for style, place in marker.meanings:
                if self._is_next(self.open[depth], style, place[0], reach):
                    return style, place, self._outermost(depth)
        style, place = min(marker.meanings, key=lambda meaning: meaning[1])
        if is_section(style) and any(0 < place[0] - last <= min(reach, 2) for last in self._last_section[:1]):
            return style, place, self._depth_of_decimal(place)
        return (style, place, self._depth_of_first(style)) if marker.sureness == Sureness.FIRST else None

    @staticmethod
    def _is_next(open_: Level, style: str, value: int, reach: int) -> bool:
        parts = len(open_.place)
        alike = open_.style == style or (parts > 1 and is_section(style))
        return alike and 0 < value - open_.place[0] <= reach and (parts == 1 or reach > 1)

    def _outermost(self, depth: int) -> int:
        """After `3.2`, a `4.` closes `3.` as well."""
        place = self.open[depth].place
        while len(place) > 1 and depth and self.open[depth - 1].place[:1] == place[:1]:
            depth -= 1
        return depth

    def _continues(self, place: tuple[int, ...], reach: int) -> bool:
        """Whether a number such as `4.1` comes next, or within `reach` of next."""
        sections = [open_.place for open_ in self.open if is_section(open_.style)]
        for last in (self._last_section, *sections):
            shared = next(
                (n for n, (a, b) in enumerate(zip(last, place, strict=False)) if a != b),
                min(len(last), len(place)),
            )
            if shared < len(place):
                step = place[shared] - (last[shared] if shared < len(last) else 0)
                if step > 0 and step + sum(max(0, part - 1) for part in place[shared + 1 :]) <= reach:
                    return True
        return False

    def _depth_of_decimal(self, place: tuple[int, ...]) -> int:
        """Under the longest open number that begins this one: `3.4.3` is under `3.4`, not an item `3.`"""
        above = [
            (len(open_.place), depth)
            for depth, open_ in enumerate(self.open, 1)
            if is_section(open_.style) and place[:-1][: len(open_.place)] == open_.place
        ]
        if above:
            return max(above)[1]
        depth = 0
        while depth < len(self.open) and (
            self.open[depth].style in (ANNEX, STYLED) or self.open[depth].style.startswith(ARTICLE)
        ):
            depth += 1
        return depth

    def _depth_of_first(self, style: str) -> int:
        """A list that starts again follows its namesake; any other nests under the clause before."""
        if style.startswith(ARTICLE):
            return self._depth_of_article(style)
        same = [n for n, open_ in enumerate(self.open) if open_.style == style and len(open_.place) == 1]
        if same and (style == "I." or len(same) > 1 or (same[-1] == len(self.open) - 1 and style != DECIMAL)):
            return same[-1]
        depth = len(self.open)
        if is_section(style) and not self._last_section:
            while depth and self.open[depth - 1].style not in (ANNEX, STYLED):
                depth -= 1
        return depth

    def _depth_of_article(self, style: str) -> int:
        depth = 0
        while depth < len(self.open) and self.open[depth].style != style:
            if self.open[depth].style != ANNEX and not self.open[depth].style.startswith(ARTICLE):
                break
            depth += 1
        return depth
