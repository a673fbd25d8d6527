"""Clause numbers: what one may mean, and where in a paragraph one may stand."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from .headings import is_heading, split_heading
from .memory import remembered_if_short, shape_of

DECIMAL, ARTICLE, ANNEX = "1.", "article", "annex"

_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}
SPELLED = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
_WORD_VALUES = {word: value for value, word in enumerate(SPELLED, 1)}
_DIGITS = r"[0-9]{1,3}(?:\.[0-9]{1,3}){0,5}"
_FIRST_WORD = r"(?:The|This|Each|Any|All|No|If|In|You|We|Notwithstanding|Without|Subject|Except) "
_NUMBER = (
    r"(?:(?:ARTICLE|Article|SECTION|Section|CLAUSE|Clause|PART|Part|CHAPTER|Chapter|Art\.|Sec\.|§)\s{0,4}"
    rf"(?:{_DIGITS}|[IVXL]{{1,7}}|(?i:{'|'.join(SPELLED)}))\b(?:\.(?![0-9])|:)?"
    rf"|[0-9]{{1,2}}\. [0-9]{{1,2}}(?= +{_FIRST_WORD})"
    r"|[0-9]{1,3}(?:(?:\.[0-9]{1,3}){1,5}(?:\.[a-z](?=[.)]))?[.)]?|[.)])|[A-Z](?:\.[0-9]{1,2}){1,4}\.?"
    r"|\((?:[0-9]{1,2}|[a-z]{1,2}|[A-Z]{1,2}|[ivxl]{3,7}|[IVXL]{3,7})\)\.?"
    r"|(?:[a-zA-Z]|[ivx]{2,6}|[IVX]{2,6})[.)](?=\s|$))"
    r"(?=\s|$|[A-Z][A-Za-z]|[\"“]|\([a-z]\)|(?<=[^s]\))[a-z]{2})"
)
_ANNEX = (
    r"(?i:exhibit|schedule|annex|annexure|appendix|attachment|addendum)\s+"
    r"[\"“]?(?:[0-9]{1,2}(?:\.[0-9]{1,3})*|[A-Z](?:[-.][0-9]{1,2})?|[IVX]{2,5})\b(?:\([a-z]\))?[\"”]?[.:]?(?=\s|$)"
)
_AT_START = re.compile(rf"(#{{1,9}} )?(?:({_ANNEX})|({_NUMBER}|[0-9]{{1,2}}(?=\s+[A-Z])))?")
_OPENERS = (
    r"IN WITNESS\b|In [Ww]itness [Ww]hereof|W(?:HEREAS|hereas,)|N(?:OW|ow),? (?:THEREFORE|[Tt]herefore)"
)
_INSIDE = re.compile(rf"\s(?=[0-9(§]|[A-Za-z][ivxIVX]*[.)]|[ACINPSW])(?:({_NUMBER})|(?={_OPENERS}))")
_SENTENCE = re.compile(_FIRST_WORD + r"|[A-Z][a-z]+,? [a-z]+,? [a-z]")
_ASIDE = re.compile(r"[,;]|\([A-Z][a-z]|(?:\(\w{1,4}\) ?)+(?:of|is|and|shall|above|below|hereof)\s")
_REFERS = re.compile(
    r"(?i)(?:\b(?:sections?|articles?|clauses?|paragraphs?|sub-?\w+|exhibits?|schedules?|annex|appendix|items?|"
    r"nos?\.|rule|form|version|under|in|of|to|this|see|with|by|per|through|than|at|and/or)|[§$,(])$"
)
_LIST_GOES_ON = re.compile(r"[;,]\s+(?:and|or|and/or)$|[:;]$|:\s?[-–—]$")
_SENTENCE_ENDS = re.compile(r"[.!?\]][\"”’')\]]*(?:\s+-?\s?[0-9]{1,3}\s?-?)?$")


class Sureness(IntEnum):
    """How plainly a number stands at the start of something."""

    RUN_ON = 0
    AFTER_STOP = 1
    SET_APART = 2
    FIRST = 3


Meaning = tuple[str, tuple[int, ...]]
"""A style of numbering, and a place in it."""


class Marker(NamedTuple):
    """A possible start of a clause, from `start` to `end` of its paragraph. level: of a styled heading."""

    start: int
    end: int
    number: str
    meanings: tuple[Meaning, ...]
    sureness: Sureness
    level: int = 0


@lru_cache(maxsize=1 << 14)
def meanings(written: str) -> tuple[Meaning, ...]:
    """`(i)` may be the ninth letter or the first Roman numeral."""
    worded = re.fullmatch(r"([A-Za-z]{3,}\.?|§)\s*(\w[\w.]*?)[.:]?", written) if len(written) > 2 else None
    if worded and not set(worded[1].lower()) <= set("ivxl."):
        word, count = worded[1].lower(), worded[2].lower()
        place = _place(count) if count[0].isdigit() else (_WORD_VALUES.get(count) or _roman(count),)
        is_article = len(place) == 1 and word.startswith(("art", "part", "chap"))
        return ((f"{ARTICLE} {word[0]}" if is_article else DECIMAL if len(place) > 1 else "section", place),)
    core = written.strip("().")
    shape = "(%s)" if written[0] == "(" else "%s)" if written[-1] == ")" else "%s."
    if core[0].isdigit() or "." in core:
        return ((DECIMAL if "." in core else shape % "1", _place(core)),)
    found = []
    if len(set(core)) == 1:
        letter = ord(core[0].lower()) - ord("a") + 1 + 26 * (len(core) - 1)
        found.append((shape % ("a" if core.islower() else "A"), (letter,)))
    if set(core.lower()) <= _ROMAN.keys() and core.lower() != "l":
        found.append((shape % ("i" if core.islower() else "I"), (_roman(core.lower()),)))
    return tuple(found)


def _place(digits: str) -> tuple[int, ...]:
    """`2.0` is clause 2, and the letters of `A.1` and `2.1.a` count from 1."""
    place = tuple(
        int(part) if part.isdigit() else ord(part.lower()) - ord("a") + 1 for part in digits.split(".")
    )
    return place[:1] if place[1:] == (0,) else place


def _roman(numeral: str) -> int:
    values = [_ROMAN[letter] for letter in numeral]
    return sum(
        -value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True)
    )


class _Spot(NamedTuple):
    """Where a marker stands, from `start` to `end`. One that is empty has no number."""

    start: int
    end: int
    sureness: Sureness


def first_marker(paragraph: str, due: str = "") -> Marker:
    """The paragraph's own start, numbered or not. due: the next number, where they have had no dots."""
    if due and paragraph.startswith(f"{due} ") and not paragraph[len(due) + 1].islower():
        return _marker(0, len(due), due, Sureness.AFTER_STOP, 0)
    match = _AT_START.match(paragraph)
    assert match
    style, annex, written = match.groups("")
    level, end = len(style) - 1 if style else 0, match.end()
    rest = paragraph[end : end + 160].lstrip()
    if annex and not rest[:1].islower() and rest[:1] not in (",", "("):
        return Marker(0, end, _plain_number(annex), ((ANNEX, (0,)),), Sureness.FIRST, level)
    is_reference = (
        len(written) > 3
        and written[0].isalpha()
        and written[1] != "."
        and (rest[:1].islower() or bool(_ASIDE.match(rest)))
    )
    is_quantity = written[-1:].isdigit() and rest[:1].islower() and written.count(".") < 2
    if written and not is_reference and (not written.isdigit() or _opens_clause(rest)):
        sureness = Sureness.AFTER_STOP if (written.isdigit() and not level) or is_quantity else Sureness.FIRST
        return _marker(0, end, written, sureness, level)
    return _marker(0, len(style), "", Sureness.FIRST, level)


@remembered_if_short
def inner_markers(words: str) -> tuple[Marker, ...]:
    """Every place where a clause may start, in the words that follow a paragraph's first marker."""
    spots = _find_spots(shape_of(words))
    return tuple(_marker(start, end, words[start:end], sureness, 0) for start, end, sureness in spots)


@lru_cache(maxsize=1 << 14)
def _marker(start: int, end: int, written: str, sureness: Sureness, level: int) -> Marker:
    if written[:1].isdigit():
        written = written.replace(" ", "")  # Scans give `9. 7` for `9.7`.
    return Marker(start, end, _plain_number(written), meanings(written) if written else (), sureness, level)


def _plain_number(written: str) -> str:
    return " ".join(written.split()).rstrip(".:")


@remembered_if_short
def _find_spots(words: str) -> list[_Spot]:
    found: list[_Spot] = []
    for match in _INSIDE.finditer(words):
        start, written = match.start() + 1, match[1]
        before = words[max(found[-1].end if found else 0, start - 160) : start]
        if written is None:
            if before.strip():
                found.append(_Spot(start, start, Sureness.FIRST))
        elif (sureness := _sureness(before, written, words[match.end() : match.end() + 160])) is not None:
            found.append(_Spot(start, match.end(), sureness))
    return found


def _opens_clause(words: str) -> bool:
    """A number without a dot may be a quantity, a day or a house, unless a heading or a sentence follows."""
    return bool(split_heading(words)[0] or (len(words) > 30 and _SENTENCE.match(words)))


def _sureness(before: str, written: str, after: str) -> Sureness | None:
    """None for a reference to a clause, and for a list that runs on inside a sentence."""
    words, after = before.rstrip(), after.lstrip()
    gap = before[len(words) :]
    set_apart = "\n" in gap or len(gap) > 2
    opens = not after[:1].islower() and not after.startswith((",", ";", ")", "."))
    if written[0].isalpha() and len(written) > 6 and _ASIDE.match(after):
        return None
    if not words:
        return Sureness.SET_APART if written[0] == "(" or (opens and "." in written[:-1]) else None
    if _REFERS.search(words[-12:]) and not (words.endswith(",") and set_apart and written[0] == "("):
        return None
    if _LIST_GOES_ON.search(words[-12:]):
        if set_apart and (opens or not written[0].isdigit()):
            return Sureness.SET_APART
        is_lettered = written[0] == "(" or (len(written) == 2 and not written[0].isdigit())
        return Sureness.AFTER_STOP if (split_heading(after)[0] if is_lettered else opens) else None
    if not opens:
        return Sureness.AFTER_STOP if written[0] == "(" and words.endswith(".") else None
    if _SENTENCE_ENDS.search(words[-12:]):
        return Sureness.SET_APART if set_apart else Sureness.AFTER_STOP
    if is_heading(words.rpartition("\n")[2]) and (set_apart or len(written) > 2):
        return Sureness.AFTER_STOP
    is_sure_form = written[0].isdigit() or len(written) > 6
    return Sureness.RUN_ON if is_sure_form and split_heading(after)[0] else None
