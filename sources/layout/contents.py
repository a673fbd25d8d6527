"""Finding a table of contents, which is no part of the wording."""

import re

from .paragraphs import Paragraph, cut_at_gaps
from .parts import KIND_OF_DOCUMENT, OPENING

_REACH = 1500
"""How many paragraphs into a document one may be."""
_LONGEST_ENTRY = 400
_TITLE = re.compile(
    r"(?i)(?:#+ )?(?:table\s+of\s+contents?|contents|index)(?:\s*\(?cont(?:inued|'d)\)?)?:?(?:\s+page)?"
)
_TITLE_INSIDE = re.compile(r"TABLE OF CONTENTS|Table [oO]f Contents")
_LEADER = re.compile(r"(?<!\.)(?:\.\s?){4,}+\s*[0-9ivx]{1,4}\b")
_ENDS_IN_PAGE = re.compile(r"[^\W\d][.\])]?[\s.]+[0-9]{1,3}$")
_PAGE_THEN_ENTRY = re.compile(r"[^\W\d]\.?\s+[0-9]{1,3}(?=\s+(?:[0-9]+\.|(?i:article|section)\s))")
_PROSE = re.compile(r"(?:\b[a-z]+,? +){6}|\(\W?(?:the|this|here)|\([\"“]|\bby and between\b")
_NUMBERED = re.compile(r"(?i)(?:• )?(?:article |section )?(?:[0-9][0-9.]*|[ivx]+\b\.?)\s")
_NOT_LETTERS = re.compile(r"(?i)^\W*(?:article|section)\s+\w+|^[ivx]+\.|[\W\d_]+")


def without_contents(paragraphs: list[Paragraph]) -> list[Paragraph]:
    paragraphs = _with_title_apart(paragraphs)
    kept, resume = [], 0
    for n, paragraph in enumerate(paragraphs[:_REACH]):
        words = paragraph[1]
        if n < resume:
            continue
        if len(words) < 45 and _TITLE.fullmatch(words):
            resume = _contents_end(paragraphs, n + 1)
            kept += _after_last_entry(paragraphs[resume - 1]) if resume > n + 1 else []
        elif n < 40 and len(words) < 90 and (entries := _untitled_entries(paragraphs, n)):
            resume = n + entries
        elif words[-1] != "." and (".." in words[-150:] or ". . ." in words[-150:]):
            kept += [] if _is_leader_list(words) else [paragraph]
        else:
            kept.append(paragraph)
    return kept + paragraphs[max(resume, _REACH) :]


def _with_title_apart(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Where line ends were lost, the table is in the midst of a paragraph."""
    opening = []
    for start, words in paragraphs[:25]:
        if (
            len(words) > 45
            and (title := _TITLE_INSIDE.search(words))
            and not words[: title.start()].endswith(("the ", "The "))
        ):
            marked = words[: title.start()], title[0], words[title.end() :]
            for offset, piece in zip((0, title.start(), title.end()), marked, strict=True):
                opening += cut_at_gaps((start + offset, piece))
        else:
            opening.append((start, words))
    return opening + paragraphs[25:]


def _letters(words: str) -> str:
    return _NOT_LETTERS.sub("", words[:120]).lower()


def _is_leader_list(words: str) -> bool:
    """Dots that lead to page numbers need no title; those of a price list lead to larger figures."""
    entries = _LEADER.findall(words)
    is_short = bool(entries) and len(words) < 200 * len(entries) and not _PROSE.search(words)
    return (
        is_short
        and bool(re.search(r"\.\s*[0-9ivx]{1,3}$", words[-12:]))
        and bool(_NUMBERED.match(words) or len(entries) > 2)
    )


def _untitled_entries(paragraphs: list[Paragraph], first: int) -> int:
    """How many short numbered lines start here, if nearly each opens a numbered paragraph later on."""
    entries = []
    for _, words in paragraphs[first : first + 300]:
        letters = _letters(words) if len(words) < 90 and _NUMBERED.match(words) else ""
        if not letters or letters in entries[:1]:
            break
        entries.append(letters)
    if len(entries) < 4 or len(set(entries)) < 0.8 * len(entries):
        return 0
    rest = (words.lstrip("# ") for _, words in paragraphs[first + len(entries) : _REACH])
    later = [_letters(words) for words in rest if _NUMBERED.match(words + " ")]
    found = sum(any(opening.startswith(entry) for opening in later) for entry in entries[:30])
    return len(entries) if found >= 0.8 * len(entries[:30]) else 0


def _contents_end(paragraphs: list[Paragraph], first: int) -> int:
    """Entries run until prose begins, or until one of the first comes again."""
    seen: dict[str, int] = {}
    paged = stop = first
    for n in range(first, min(first + 1000, len(paragraphs))):
        words = paragraphs[n][1]
        is_list = bool(_LEADER.search(words)) or len(_PAGE_THEN_ENTRY.findall(words)) > max(
            1, len(words) // 200
        )
        if not is_list and (len(words) > _LONGEST_ENTRY or _is_prose(words)):
            break
        letters = _letters(words)
        if is_list or (_ENDS_IN_PAGE.search(words[-30:]) and letters) or words.isdecimal():
            paged = n + 1
        elif seen.get(letters, n) < min(first + 4, n - 1) and letters not in ("", "page"):
            stop -= not _letters(paragraphs[n - 1][1])
            break
        seen.setdefault(letters, n)
        stop = n + 1
        if is_list and _after_last_entry(paragraphs[n]):
            break
    return max(paged, _last_recurring(paragraphs, stop, paged))


def _last_recurring(paragraphs: list[Paragraph], stop: int, floor: int) -> int:
    """Entries without page numbers are known by their coming again later; a title after them is kept."""
    later = [_letters(words) for _, words in paragraphs[stop:_REACH]]
    while stop > floor:
        words = paragraphs[stop - 1][1]
        is_title = KIND_OF_DOCUMENT.search(words) and not _NUMBERED.match(words) and not words.startswith("•")
        entry = _letters(words)[:12]
        if entry and not is_title and any(opening.startswith(entry) for opening in later):
            break
        stop -= 1
    return stop


def _after_last_entry(paragraph: Paragraph) -> list[Paragraph]:
    """The prose that a run-together table ends in, if it does."""
    start, words = paragraph
    entries = sorted(
        match.end() for pattern in (_LEADER, _PAGE_THEN_ENTRY) for match in pattern.finditer(words)
    )
    end = 0
    for following in entries:
        if following - end > _LONGEST_ENTRY:
            break
        end = following
    rest = words[end:].lstrip()
    return (
        [(start + len(words) - len(rest), rest)]
        if _is_prose(rest) and not _ENDS_IN_PAGE.search(rest[-30:])
        else []
    )


def _is_prose(words: str) -> bool:
    return bool(_PROSE.search(words) or OPENING.search(words))
