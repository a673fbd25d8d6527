"""A page's lines in reading order. Files keep them in the order of drawing, which is mostly the same."""

import re
from bisect import bisect
from collections.abc import Callable
from itertools import pairwise

from ..runs import shifted
from ..symbols import TICKED, UNTICKED
from .lines import Line, joined, phrases

_NUMBER_ALONE = re.compile(r"\(\w{1,5}\)|[0-9]{1,3}\.[0-9.]*|\w[.)]|[•◦▪●■·☐☒☑]")
_TICKS = ("X", "x", "✓", "✔", "✗", "✘")
_AWAITS_VALUE = (":", "_", "$", "€", "£")
_MOST_MOVED = 500
"""On one page. Each costs a pass over the page."""


def in_reading_order(lines: list[Line], touching: Callable[[float, float], int]) -> list[Line]:
    """touching: how many characters an upright strip between two places touches."""
    lines = _with_late_text_placed(lines)
    gutter = _find_gutter(lines, touching)
    return _with_numbers_attached(lines if gutter is None else _in_columns(lines, gutter))


def with_placed(lines: list[Line], pieces: list[Line]) -> list[Line]:
    """Each piece where it stands: in its line, or else before the first line below it."""
    lines = list(lines)
    for piece in sorted(pieces, key=lambda piece: (piece.y, piece.left)):
        if (at := _host(lines, piece)) is not None:
            lines[at] = _merged(lines[at], piece)
            continue
        above = [n for n, line in enumerate(lines) if line.y < piece.y]
        in_column = [n for n in above if _overlap(lines[n], piece) > 0 or lines[n].margin is None]
        lines.insert(max(in_column or above, key=lambda n: (lines[n].y, n), default=-1) + 1, piece)
    return lines


def _overlap(one: Line, other: Line) -> float:
    return min(one.right, other.right) - max(one.left, other.left)


def _host(lines: list[Line], piece: Line) -> int | None:
    """The nearest line that is level with the piece."""
    level = [n for n, line in enumerate(lines) if line.is_level_with(piece)]
    return max(level, key=lambda n: (lines[n].left <= piece.left, _overlap(lines[n], piece)), default=None)


def _merged(host: Line, piece: Line) -> Line:
    """A value takes the place of the blank that it is written on."""
    under = [word for word in host.split() if _overlap(word, piece) > 1]
    words = [word for word in host.split() if word not in under or word.text.strip("_☐□")]
    if piece.text == UNTICKED and [word for word in under if word.text in _TICKS]:
        words, piece = [word for word in words if word not in under], piece._replace(text=TICKED)
    if piece.text in [word.text for word in words if _overlap(word, piece) > 0] or piece.text == host.text:
        return host
    if piece.height < 0.9 * host.height and piece.y < host.y - 0.15 * host.height and piece.words:
        piece = piece._replace(text=shifted(piece.text, 1).strip())
    at = sum((word.left + word.right) / 2 <= piece.left + 1 for word in words)
    line = joined([*words[:at], piece._replace(words=None), *words[at:]])
    return line._replace(y=host.y, height=host.height, margin=host.margin, is_cut=True)


def _with_late_text_placed(lines: list[Line]) -> list[Line]:
    """A flattened form draws its values last. A table's later cells, and later columns, are left in turn."""
    returns = [
        n for n, (a, b) in enumerate(pairwise(lines), 1) if b.y < a.y + 0.5 * a.height and _goes_back(a, b)
    ]
    if not returns or len(lines) > _MOST_MOVED:
        return lines
    kept = lines[: returns[0]]
    for first, end in pairwise([*returns, len(lines)]):
        run, earlier = lines[first:end], len(kept)
        is_column = _is_prose(run)
        for n, line in enumerate(run):
            at = _host(kept[:earlier], line)
            if at is None and not is_column and _is_passed(line, kept[:earlier]) and line.y > kept[0].y:
                kept, earlier = with_placed(kept[:earlier], [line]) + kept[earlier:], earlier + 1
            elif at is not None and _belongs(line, kept[at:earlier], run[max(0, n - 1) : n + 2], is_column):
                for phrase in phrases(line):
                    kept[at] = _merged(kept[at], phrase)
            else:
                kept.append(line)
    return kept


def _goes_back(before: Line, line: Line) -> bool:
    return line.y < before.y - 0.5 * before.height or before.left < line.left < before.right - line.height


def _is_passed(line: Line, earlier: list[Line]) -> bool:
    """Text right below it has been drawn already."""
    return any(own.y > line.y and _overlap(own, line) > 0 for own in earlier if len(own.text) > 30)


def _belongs(line: Line, from_host: list[Line], neighbours: list[Line], is_column: bool) -> bool:
    host = from_host[0]
    if _overlap(host, line) > 0.3 * line.height:
        return all(
            _overlap(word, phrase) < 0.5 * (word.right - word.left) or not word.text.strip("_.☐□")
            for word in host.split()
            for phrase in phrases(line)
        )
    if is_column or ":" in line.text:
        return False
    is_wrapped = any(
        not own.is_level_with(line) and abs(own.y - line.y) < 1.4 * line.height
        for own in neighbours + from_host[1:2]
    )
    return host.text.endswith(_AWAITS_VALUE) or not is_wrapped or _is_passed(line, from_host)


def _find_gutter(lines: list[Line], touching: Callable[[float, float], int]) -> float | None:
    """An upright strip near the middle that few characters touch."""
    if len(lines) < 6:
        return None
    left, right = min([line.left for line in lines]), max([line.right for line in lines])
    middle, long_lines = (left + right) / 2, [line for line in lines if len(line.text) > 20]
    first, last = middle - 15, middle + 27
    # Most pages are settled at once: the middle is as full as the lines that cross it are elsewhere.
    densities = [
        len(line.text) / (line.right - line.left)
        for line in long_lines
        if line.left < first < last < line.right
    ]
    if 2 * len(densities) > len(long_lines) and touching(first, last) > sum(densities) * (last - first + 2):
        return None
    places = (middle, middle + 12, middle - 12, middle + 24)
    return next((x for x in places if touching(x - 3, x + 3) < len(long_lines)), None)


def _in_columns(lines: list[Line], gutter: float) -> list[Line]:
    """Left column, then right, between lines that span both; but only if both columns hold prose."""
    pieces: list[Line] = []
    for line in lines:
        pieces += _parted(line, gutter) if line.left < gutter < line.right else [line]
    sides = [[p for p in pieces if p.right <= gutter], [p for p in pieces if p.left >= gutter]]
    if not all(map(_is_prose, sides)):
        return lines
    margins = [max(line.right for line in side) for side in sides]
    spanning = [line for line in pieces if line.left < gutter < line.right]
    first, last = (
        min(line.y for line in sides[1]),
        max(line.y for side in sides for line in side if len(line.text) > 20),
    )
    cuts = sorted([line.y for line in spanning] + [first - 3, last + 40])
    ordered = [(bisect(cuts, line.y) - 0.5, 0, line.y, line.left, line) for line in spanning]
    for number, (side, margin) in enumerate(zip(sides, margins, strict=True)):
        ordered += [
            (bisect(cuts, line.y), number, round(line.y / 4), line.left, line._replace(margin=margin))
            for line in side
        ]
    return [entry[-1] for entry in sorted(ordered, key=lambda entry: entry[:-1])]


def _parted(line: Line, gutter: float) -> list[Line]:
    """A line that was written across both columns, as two."""
    words = line.split()
    beyond = bisect(words, gutter, key=lambda word: word.left)
    if not 0 < beyond < len(words):
        return [line]
    last, first = words[beyond - 1], words[beyond]
    is_parted = last.right <= gutter and first.left - last.right > 0.8 * line.height
    return [joined(words[:beyond]), joined(words[beyond:])] if is_parted else [line]


def _is_prose(column: list[Line]) -> bool:
    """Many lines fill its width and run on, as the cells of a table or a signature block do not."""
    if len(column) < 5:
        return False
    width = max(line.right for line in column) - min(line.left for line in column)
    full = sum(line.right - line.left > 0.7 * width and len(line.text) > 18 for line in column)
    running_on = sum(line.text[0].islower() for line in column)
    return full >= 0.4 * len(column) and running_on >= 0.2 * len(column)


def _with_numbers_attached(lines: list[Line]) -> list[Line]:
    """Some programs write a page's clause numbers apart from the lines that they stand before."""
    alone = [line for line in lines if len(line.text) < 9 and _NUMBER_ALONE.fullmatch(line.text)]
    for number in alone[:_MOST_MOVED]:
        beside = [
            line
            for line in lines
            if abs(line.y - number.y) < 0.4 * number.height
            and line.left >= number.right
            and line is not number
        ]
        if beside and number in lines:
            line = min(beside, key=lambda line: line.left)
            lines[lines.index(line)] = line._replace(
                text=f"{number.text} {line.text}",
                left=number.left,
                words=lambda a=number, b=line: [a, *b.split()],
            )
            lines.remove(number)
    return lines
