"""What is on the page but not in the document: page numbers, running lines and rules."""

import re
from collections import Counter

from .paragraphs import Paragraph

_SHORT = 130
_LEAST_PAGE = 300
_PAGE_LABEL = re.compile(
    r"(?i)[-–—\[( ]*(?:page|pg\.?|seite|p\.)\s*[0-9]{1,4}(?:\s*(?:of|/|von)\s*[0-9]{1,4})?[-–—\]) ]*"
    r"|[-–—]\s*(?:[0-9]{1,4}|[ivx]{1,5})\s*[-–—]|[0-9]{1,4} of [0-9]{1,4}|<page>\s*[0-9]*"
)
_NO_WORDS = re.compile(r"[-_=*~.\s\f\u200b\ufeff|•·]*")
_DIGITS = re.compile(r"[0-9]+")
_NOTICE = 600
"""The longest running line: filings repeat a whole notice on every page."""
_OWN_TEXT = re.compile(
    r"(?i)#|[0-9]+[.)]|(?:article|section|clause|schedule|exhibit|annex|appendix) [0-9.]+$"
    r"|by:|name:|title:|agreed |.*(?:/s/|___)"
)


def is_page_label(line: str) -> bool:
    return bool(_PAGE_LABEL.fullmatch(line))


def pattern_of(line: str) -> str:
    """A running line is the same on every page but for its numbers; a running sentence is wholly the same."""
    words = " ".join(line.split())
    return words if words.endswith(".") and "page" not in words.lower() else _DIGITS.sub("0", words)


def without_furniture(paragraphs: list[Paragraph], text: str) -> list[Paragraph]:
    short = {n: words for n, (_, words) in enumerate(paragraphs) if len(words) < _SHORT}
    dropped = {n for n, words in short.items() if _PAGE_LABEL.fullmatch(words)}
    dropped |= _page_numbers(
        paragraphs, [n for n, words in short.items() if len(words) < 4 and words.isdecimal()]
    )
    dropped |= _running_lines(paragraphs, dropped, text)
    dropped |= {n for n, words in short.items() if not words[:1].isalnum() and _NO_WORDS.fullmatch(words)}
    kept = (
        [paragraph for n, paragraph in enumerate(paragraphs) if n not in dropped] if dropped else paragraphs
    )
    return kept


def _page_numbers(paragraphs: list[Paragraph], alone: list[int]) -> set[int]:
    """Numbers that stand alone and count upwards, further apart than the rows of a table."""
    found, last_with = set(), {}
    for n in alone:
        start, value = paragraphs[n][0], int(paragraphs[n][1])
        for earlier in (last_with.get(value - 1), last_with.get(value - 2)):
            if earlier is not None and start - paragraphs[earlier][0] > _LEAST_PAGE:
                found |= {earlier, n}
        last_with[value] = n
    return found


def _running_lines(paragraphs: list[Paragraph], labels: set[int], text: str) -> set[int]:
    """Short lines that recur, nearly always beside a page number or a page break.

    Where they are much of the document, its pages are copies of one form, and the sentences among them stay.
    """
    if not labels and "\f" not in text and "\n\n\n\n" not in text:
        return set()
    short = {n: words for n, (_, words) in enumerate(paragraphs) if len(words) < _NOTICE}
    edges = {n + step for n in labels for step in (-1, 1)} | {0, len(paragraphs) - 1}
    for n in short:
        start, words = paragraphs[n]
        around = text[max(0, start - 5) : start], text[start + len(words) : start + len(words) + 5]
        if any("\f" in gap or gap == "\n" * 5 for gap in around):
            edges.add(n)
    patterns = {n: pattern_of(words) for n, words in short.items() if sum(map(str.isalpha, words[:30])) > 4}
    everywhere = Counter(patterns.values())
    found: set[int] = set()
    for _ in range(3):
        at_edge = Counter(patterns[n] for n in edges if n in patterns)
        least = max(2 + (len(text) > 8000), len(text) // 15_000)
        running = {
            p
            for p, count in at_edge.items()
            if count >= least and count >= 0.7 * everywhere[p] and may_run(p)
        }
        found = {n for n in edges if patterns.get(n) in running}
        edges |= {n + step for n in found for step in (-1, 1)}
    if sum(len(short[n]) for n in found) > len(text) / 4:
        return {n for n in found if len(short[n]) < _SHORT and not short[n].endswith(".")}
    return found


def may_run(pattern: str) -> bool:
    """Headings and numbered clauses often open a page, and signatures close one."""
    return not _OWN_TEXT.match(pattern)
