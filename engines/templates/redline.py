"""Word-level redlines of two texts."""

import re

from ...core.templates import Span
from .word_diff import Hunk, differences

_WORD = re.compile(r"(\w+(?:[.,'’]\w+)*|\S)(\s*)")
_SHORT_GAP = 2
_LONG_HUNK = 3


def redline(old: str, new: str) -> list[Span]:
    """Punctuation and case count."""
    if old == new:
        return [Span("same", new)] if new else []
    was, now = _WORD.findall(old), _WORD.findall(new)
    codes: dict[tuple[str, bool], int] = {}
    coded = [
        [codes.setdefault((word, bool(space)), len(codes)) for word, space in side] for side in (was, now)
    ]
    was, now = (["".join(word) for word in side] for side in (was, now))
    spans, done = [], 0
    for a, b, c, d in _legible(differences(*coded)):
        removed, added = "".join(was[a:b]), "".join(now[c:d])
        same = _common_start(was[a:b], now[c:d])
        spans += [
            Span("same", "".join(now[done:c]) + same),
            Span("removed", removed[len(same) :]),
            Span("added", added[len(same) :]),
        ]
        done = d
    return [span for span in [*spans, Span("same", "".join(now[done:]))] if span.text]


def _common_start(old: list[str], new: list[str]) -> str:
    """A word that differs only by the space after it is itself unchanged."""
    return old[0].strip() if old and new and old[0].strip() == new[0].strip() else ""


def _legible(hunks: list[Hunk]) -> list[Hunk]:
    """A rewritten passage reads better whole than around the "the" and "of" that it happens to keep."""
    joined: list[Hunk] = []
    for a, b, c, d in hunks:
        if joined:
            e, f, g, h = joined[-1]
            sizes = max(f - e, h - g), max(b - a, d - c)
            if a - f <= min(_SHORT_GAP, *sizes) and max(sizes) >= _LONG_HUNK:
                joined[-1] = e, b, g, d
                continue
        joined.append((a, b, c, d))
    return joined
