"""What is on the page but not in the document: page numbers, running lines, rules and the table of contents."""

import re
from collections import Counter

from .paragraphs import Paragraph

_SHORT = 130
_PAGE_LABEL = re.compile(
    r"(?i)[-–—\[( ]*(?:page|pg\.?|seite|p\.)\s*[0-9]{1,4}(?:\s*(?:of|/|von)\s*[0-9]{1,4})?[-–—\]) ]*"
    r"|[-–—]\s*(?:[0-9]{1,4}|[ivx]{1,5})\s*[-–—]|[0-9]{1,4} of [0-9]{1,4}|<page>\s*[0-9]*"
)
_NO_WORDS = re.compile(r"[-_=*~.\s\f\u200b\ufeff|•·]*")
_DIGITS = re.compile(r"[0-9]+")
_CONTENTS = re.compile(
    r"(?i)(?:#+ )?(?:table\s+of\s+contents?|contents|index)(?:\s*\(?cont(?:inued|'d)\)?)?:?(?:\s+page)?"
)
_LEADER = re.compile(r"(?:\.\s?){4,}\s*[0-9ivx]{1,4}\b")
_ENDS_IN_PAGE = re.compile(r"[^\W\d][.\])]?[\s.]+[0-9]{1,3}$")
_PROSE = re.compile(r"(?:\b[a-z]+,? +){7}")
_NUMBERED = re.compile(r"(?i)(?:• )?(?:article |section )?(?:[0-9][0-9.]*|[ivx]+\b\.?)\s")
_NOT_LETTERS = re.compile(r"(?i)^\W*(?:article|section)\s+\w+|[\W\d_]+")


def is_page_label(line: str) -> bool:
    return bool(_PAGE_LABEL.fullmatch(line))


def pattern_of(line: str) -> str:
    """A running line is the same on every page but for its numbers."""
    return _DIGITS.sub("0", " ".join(line.split()))


def without_furniture(paragraphs: list[Paragraph], text: str) -> list[Paragraph]:
    short = {n: words for n, (_, words) in enumerate(paragraphs) if len(words) < _SHORT}
    dropped = {n for n, words in short.items() if _PAGE_LABEL.fullmatch(words)}
    dropped |= _page_numbers(
        {n: int(words) for n, words in short.items() if len(words) < 4 and words.isdecimal()}
    )
    dropped |= _running_lines(paragraphs, short, dropped, text)
    dropped |= {n for n, words in short.items() if not words[:1].isalnum() and _NO_WORDS.fullmatch(words)}
    kept = (
        [paragraph for n, paragraph in enumerate(paragraphs) if n not in dropped] if dropped else paragraphs
    )
    return _without_contents(kept)


def _page_numbers(alone: dict[int, int]) -> set[int]:
    """Numbers that stand alone and count upwards, with wording between them."""
    found, last_with = set(), {}
    for n, value in alone.items():
        for earlier in (last_with.get(value - 1), last_with.get(value - 2)):
            if earlier is not None and n - earlier > 1:
                found |= {earlier, n}
        last_with[value] = n
    return found


def _running_lines(
    paragraphs: list[Paragraph], short: dict[int, str], labels: set[int], text: str
) -> set[int]:
    """Short lines that recur, nearly always beside a page number or a page break."""
    if not labels and "\f" not in text and "\n\n\n\n" not in text:
        return set()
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
        least = max(3, len(text) // 15_000)
        running = {
            p
            for p, count in at_edge.items()
            if count >= least and count >= 0.7 * everywhere[p] and may_run(p)
        }
        found = {n for n in edges if patterns.get(n) in running}
        edges |= {n + step for n in found for step in (-1, 1)}
    return found


def may_run(pattern: str) -> bool:
    """Headings and numbered clauses often open a page, and differ only in their numbers."""
    return not re.match(
        r"(?i)#|0[.)]|(?:article|section|clause|schedule|exhibit|annex|appendix) [0.]+$|by:|name:|title:",
        pattern,
    )


def _without_contents(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Under its title, entries run until one of them comes again or prose begins. Leaders need no title."""
    kept, resume = [], 0
    for n, paragraph in enumerate(paragraphs[:1500]):
        words = paragraph[1]
        if n < resume:
            continue
        if len(words) < 45 and _CONTENTS.fullmatch(words):
            resume = _contents_end(paragraphs, n + 1)
        elif n < 40 and (entries := _unnamed_contents(paragraphs, n)):
            resume = n + entries
        elif ".." not in words and ". . ." not in words or not _is_leader_list(words):
            kept.append(paragraph)
    return kept + paragraphs[max(resume, 1500) :]


def _unnamed_contents(paragraphs: list[Paragraph], first: int) -> int:
    """How many short numbered lines start here, if each of them opens a paragraph later on."""
    entries = []
    for _, words in paragraphs[first : first + 300]:
        letters = _letters(words) if len(words) < 90 and _NUMBERED.match(words) else ""
        if not letters or letters in entries[:1]:
            break
        entries.append(letters)
    if len(entries) < 4:
        return 0
    later = {_letters(words[:120])[:8] for _, words in paragraphs[first + len(entries) :]}
    found = sum(any(entry[:8] == opening[: len(entry[:8])] for opening in later) for entry in entries[:30])
    return len(entries) if found >= 0.8 * len(entries[:30]) and len(set(entries)) > 0.8 * len(entries) else 0


def _letters(words: str) -> str:
    return _NOT_LETTERS.sub("", words).lower()


def _is_leader_list(words: str) -> bool:
    entries = _LEADER.findall(words)
    return (
        bool(entries)
        and len(words) < 200 * len(entries)
        and bool(re.search(r"\.\s*[0-9ivx]{1,4}$", words[-12:]))
    )


def _contents_end(paragraphs: list[Paragraph], first: int) -> int:
    seen: dict[str, int] = {}
    end = n = first
    for n in range(first, min(first + 1000, len(paragraphs))):
        words = paragraphs[n][1]
        has_page = bool(_ENDS_IN_PAGE.search(words[-30:]) or _LEADER.search(words)) or words.isdecimal()
        if not has_page and _PROSE.search(words):
            break
        if len(words) > 300 and len(_DIGITS.findall(words)) < len(words) / 100:
            break
        letters = _letters(words)
        if not has_page and seen.get(letters, n) < min(first + 4, n - 1) and letters not in ("", "page"):
            opens_earlier = (
                not _letters(paragraphs[n - 1][1]) and not paragraphs[n - 1][1].isdecimal()
            )
            return max(end, _before_titles(paragraphs, n - opens_earlier, end))
        seen.setdefault(letters, n)
        if has_page:
            end = n + 1
    return max(end, _before_titles(paragraphs, n, end))


def _before_titles(paragraphs: list[Paragraph], stop: int, floor: int) -> int:
    """Entries without page numbers are known by their coming again later; what else lies before `stop` is kept."""
    later = {_letters(words[:120])[:12] for _, words in paragraphs[stop:]} - {""}
    while stop > floor and _letters(paragraphs[stop - 1][1])[:12] not in later:
        stop -= 1
    return stop
