"""The pattern language of headings, cues and key terms: `(shall|may) not .. assign ... <duration>`."""

import math
import re
from functools import cache
from itertools import product
from typing import NamedTuple

from .language import spellings, stems_of

GAPS = {"..": 5, "...": 35}
"""The most words that each kind of gap skips."""
START, END = "^", "$"
WORDS, WHO = QUOTES = "words", "who"
"""A key term's pattern quotes the sentence from the first on, and who acts with the second."""
MOST_PHRASES = 2_000

_BREAK = re.compile(r"(\.{2,3}|<[^<>]*>|\^|\$)")
_CHOICE = re.compile(r"\(([^()]*)\)")

Phrase = tuple[str, ...]


class Step(NamedTuple):
    """Any of `phrases`, or else what `slot` names, at most `gap` words after the step before."""

    gap: int
    slot: str | None
    phrases: frozenset[Phrase]


Pattern = tuple[Step, ...]


@cache
def parse_pattern(text: str) -> Pattern:
    """Raises ValueError with what is wrong."""
    steps: list[Step] = []
    gap = 0
    for part in filter(None, map(str.strip, _BREAK.split(text))):
        if part in GAPS:
            gap += GAPS[part]
            continue
        if _BREAK.fullmatch(part):
            steps.append(Step(gap, part.strip("<> "), frozenset()))
        else:
            steps.append(Step(gap, None, _phrases(part)))
        gap = 0
    if sum(step.slot in QUOTES for step in steps) > 1:
        raise ValueError(f"it can have only one <{WORDS}> or <{WHO}>")
    if any(step.slot == WHO for step in steps[1:-1]):
        raise ValueError(f"<{WHO}> must come first or last")
    if all(step.slot in (START, END, *QUOTES) for step in steps):
        raise ValueError("it has no words")
    if gap or steps[0].gap:
        raise ValueError("a gap needs words on both sides")
    return tuple(steps)


@cache
def without_quote(pattern: Pattern) -> tuple[Pattern, int | None]:
    """The steps that must match, and the number of those that come before `<words>` or `<who>`."""
    at = next((index for index, step in enumerate(pattern) if step.slot in QUOTES), None)
    if at is None:
        return pattern, None
    moved = [step._replace(gap=step.gap + pattern[at].gap) for step in pattern[at + 1 : at + 2]]
    return (*pattern[:at], *moved, *pattern[at + 2 :]), at


def any_of(phrases: list[str]) -> Pattern:
    """A pattern of plain phrases, in which no mark has a meaning."""
    return (Step(0, None, _stems(phrases)),)


def _stems(phrases: list[str]) -> frozenset[Phrase]:
    return frozenset(stems_of(spelt) for phrase in phrases for spelt in spellings(phrase))


@cache
def _phrases(text: str) -> frozenset[Phrase]:
    parts = _CHOICE.split(text)
    if any(mark in fixed for fixed in parts[::2] for mark in "()|<>"):
        raise ValueError("write choices as (one|other), with no gap, slot or brackets inside")
    choices = [part.split("|") if index % 2 else [part] for index, part in enumerate(parts)]
    if math.prod(map(len, choices)) > MOST_PHRASES:
        raise ValueError(f"its choices make over {MOST_PHRASES:,} phrases; put a gap between them")
    phrases = frozenset(sum(chosen, ()) for chosen in product(*map(_stems, choices)))
    if () in phrases:
        raise ValueError(f"{text!r} can match nothing at all")
    return phrases
