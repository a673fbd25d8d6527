"""What is on the page but not in the document: page numbers, running lines and rules."""

import re
from bisect import bisect
from collections import Counter

from .paragraphs import Paragraph

_SHORT = 130
_LEAST_PAGE = 300
_PAGE_LABEL = re.compile(
    r"(?i)[-–—\[( ]*(?:page|pg\.?|seite|p\.)\s*[0-9]{1,4}(?:\s*(?:of|/|von)\s*[0-9]{1,4})?[-–—\]) ]*"
    r"|[-–—]\s*(?:[0-9]{1,4}|[ivx]{1,5})\s*[-–—]|[0-9]{1,4} of [0-9]{1,4}"
)
_BARE_PAGE = re.compile(r"(?:[0-9]{1,3}\s+)?[0-9]{1,3}")
"""Filings may have two numbers: the page that ends, and the sheet that begins."""
_GLUED_LABELS = (
    re.compile(r"Page(?<!\b[oi]n Page)(?<!\b(?:at|to) Page)(?<![Ss]ee Page) ([0-9]{1,4}) of [0-9]{1,4}\b"),
    re.compile(r"-(?<!\S-)(?<![0-9]\s-)(?=[0-9]+-| [0-9]+ -) ?([0-9]{1,3}) ?-(?!\S)"),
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
    dropped |= _page_numbers(paragraphs, [n for n, words in short.items() if _BARE_PAGE.fullmatch(words)])
    dropped |= _running_lines(paragraphs, dropped, text)
    dropped |= {n for n, words in short.items() if not words[:1].isalnum() and _NO_WORDS.fullmatch(words)}
    kept = [own for n, own in enumerate(paragraphs) if n not in dropped] if dropped else paragraphs
    return _blanked(kept, _glued_labels(text))


def _glued_labels(text: str) -> list[re.Match[str]]:
    """Page labels that lost their own line. Each counts on from another, a page or more before it."""
    found = []
    for pattern in _GLUED_LABELS:
        labels = list(pattern.finditer(text))
        counting = _counting_up([(label.start(), int(label[1])) for label in labels])
        found += [labels[n] for n in counting]
    return found


def _blanked(paragraphs: list[Paragraph], labels: list[re.Match[str]]) -> list[Paragraph]:
    """With spaces for the labels, so that offsets hold."""
    if not labels or not paragraphs:
        return paragraphs
    paragraphs, starts = list(paragraphs), [start for start, _ in paragraphs]
    for label in labels:
        n = max(0, bisect(starts, label.start()) - 1)
        start, words = paragraphs[n]
        first, last = label.start() - start, label.end() - start
        if first >= 0 and last <= len(words):
            words = words[:first] + " " * (last - first) + words[last:]
            paragraphs[n] = start + len(words) - len(words.lstrip()), words.strip()
    return [paragraph for paragraph in paragraphs if paragraph[1]]


def _page_numbers(paragraphs: list[Paragraph], alone: list[int]) -> set[int]:
    numbers = [(paragraphs[n][0], int(paragraphs[n][1].split()[-1])) for n in alone]
    return {alone[n] for n in _counting_up(numbers)}


def _counting_up(numbers: list[tuple[int, int]]) -> set[int]:
    """Which of these (offset, value) count upwards, further apart than the rows of a table."""
    found, last_with = set(), {}
    for n, (start, value) in enumerate(numbers):
        for earlier in (last_with.get(value - 1), last_with.get(value - 2)):
            if earlier is not None and start - numbers[earlier][0] > _LEAST_PAGE:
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
        before = text[paragraphs[n - 1][0] + len(paragraphs[n - 1][1]) if n else 0 : start]
        after = text[start + len(words) : paragraphs[n + 1][0] if n + 1 < len(paragraphs) else None]
        if "\f" in before + after or "\n" * 5 in (before[-5:], after[:5]):
            edges.add(n)
    least = max(2 + (len(text) > 8000), len(text) // 15_000)
    if max(Counter(pattern_of(short[n]) for n in edges if n in short).values(), default=0) < least:
        return set()
    patterns = {n: pattern_of(words) for n, words in short.items() if sum(map(str.isalpha, words[:30])) > 4}
    everywhere = Counter(patterns.values())
    found: set[int] = set()
    for _ in range(3):
        at_edge = Counter(patterns[n] for n in edges if n in patterns)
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
