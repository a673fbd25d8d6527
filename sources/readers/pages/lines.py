"""Lines placed on pages to running text: no running headers, whole words, and paragraphs."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import pairwise, takewhile
from operator import attrgetter
from typing import NamedTuple

from ...layout.furniture import is_page_label, may_run, pattern_of

_EDGE_LINES = 5
_OTHER_PAGE_NUMBER = re.compile(r"[A-Z]-[0-9]{1,3}|[ivx]{1,4}|[0-9]{1,3} ?/ ?[0-9]{1,3}")
_NUMBER_FIRST = re.compile(r"\(\w{1,5}\)|(?:[0-9]+\.[0-9.]*|\w{1,4}[.)]|[•◦▪●■·])(?:\s|$)")
_CLOSED = re.compile(r"[.:;!?][\"”’')\]]*$")
_PREFIXES = frozenset(
    {"non", "self", "cross", "well", "third", "all", "then", "anti", "semi", "quasi", "multi"}
)
_CLOSED_UP = frozenset({"here", "there", "where", "with", "not", "under", "over", "out", "for", "per"})
_ENDINGS = re.compile(
    r"(?:[ts]ions?|[at]?ing|ments?|[ae]n[ct]e?s?|[ai]?ble|ity|ties|ly|t?ed|ers?|ous|al|t?ive|ness|less)$"
)
_HYPHENATED = re.compile("\ufffe\f?")
_LAST_WORD, _FIRST_WORD = re.compile(r"[\w-]*$"), re.compile(r"[\w-]*")


class Line(NamedTuple):
    """In points; `y` grows down the page. margin: the right edge of its column, if the page has several.

    words: finds its words with their own places, which takes time. is_cut: struck-out words have left gaps.
    """

    text: str
    left: float
    right: float
    y: float
    height: float
    margin: float | None = None
    words: "Callable[[], list[Line]] | None" = None
    is_cut: bool = False

    def split(self) -> "list[Line]":
        return self.words() if self.words else [self]

    def is_level_with(self, other: "Line") -> bool:
        return abs(self.y - other.y) < 0.5 * max(self.height, other.height)


def joined(words: list[Line]) -> Line:
    """One line of these words, at the height of the longest."""
    main = max(words, key=lambda word: len(word.text))
    text = words[0].text + "".join(
        " " * (abs(word.left - before.right) > 0.1 * main.height or _are_apart(before, word)) + word.text
        for before, word in pairwise(words)
    )
    left, right = min(word.left for word in words), max(word.right for word in words)
    return Line(text, left, right, main.y, main.height, None, lambda: words)


def _are_apart(before: Line, word: Line) -> bool:
    """Two words that touch may be parts of one, as a blank, a sign or a raised ending is."""
    is_raised = word.height < 0.9 * before.height and not word.text[0].isdecimal()
    return before.text[-1] not in "_$€£(" and word.text[0] not in "_.,;)%" and not is_raised


def phrases(line: Line, gap: float = 1.0) -> list[Line]:
    """The line, cut where its words are more than `gap` times its height apart."""
    groups: list[list[Line]] = []
    for word in line.split():
        if groups and word.left - groups[-1][-1].right < gap * line.height:
            groups[-1].append(word)
        else:
            groups.append([word])
    return [joined(group) for group in groups] if len(groups) > 1 else [line]


def running_text(pages: list[list[Line]]) -> str:
    """A form feed ends each page, even in mid-sentence."""
    pages = _without_running_lines(pages)
    steps = [
        b.y - a.y
        for page in pages[:30]
        for a, b in pairwise(page)
        if b.y - a.y > 0.6 * a.height and len(a.text) > 30
    ]
    pitch = sorted(steps)[len(steps) // 3] if steps else 14.0
    pieces: list[str] = []
    previous, margin, page_ends = None, 0.0, ""
    for page in pages:
        rights = sorted(line.right for line in page)
        own_margin = rights[len(rights) * 9 // 10] if rights else 0.0
        for line in page:
            if previous:
                parted = _starts_paragraph(
                    previous, line, previous.margin or margin, None if page_ends else pitch
                )
                pieces += _joint(previous.text, line.text, parted, page_ends)
            else:
                pieces.append(page_ends)
            previous, margin, page_ends = line, own_margin, ""
        page_ends += "\f"
    pieces += [previous.text if previous else "", "\n\n", page_ends]
    return _with_whole_words("".join(pieces))


def _joint(text: str, following: str, parted: bool, page_ends: str) -> tuple[str, str, str]:
    if text[-1] in "-\ufffe\xad" and text[-2:-1].isalnum() and (following[0].islower() or not parted):
        return text[:-1], "\ufffe", page_ends
    if parted:
        return text, "\n\n", page_ends
    return text, "   " if _NUMBER_FIRST.match(following) else " ", page_ends


def _starts_paragraph(above: Line, line: Line, margin: float, pitch: float | None) -> bool:
    """After extra space, after a line with room for the next word, or indented after a full stop."""
    step, closed = line.y - above.y, bool(_CLOSED.search(above.text[-4:]))
    if " | " in above.text or " | " in line.text:
        return True
    if pitch is not None and abs(step) < 0.5 * above.height:
        return False
    if pitch is not None and step > 1.3 * max(pitch, above.height):
        return True
    word = len(line.text.partition(" ")[0]) + 3
    if margin - above.right > 1.2 * word * (line.right - line.left) / len(line.text):
        return closed or not line.text[0].islower()
    turned = pitch is None or step < 0
    return (
        closed
        and not line.text[0].islower()
        and (turned or (10 < line.left - above.left < 100 and not _NUMBER_FIRST.match(above.text)))
    )


def _without_running_lines(pages: list[list[Line]]) -> list[list[Line]]:
    """Page numbers, and lines that recur at the same height at the top or bottom of pages."""
    edges = []
    for page in pages:
        ordered = sorted(page, key=attrgetter("y"))
        edges.append((ordered[:_EDGE_LINES], ordered[: -_EDGE_LINES - 1 : -1]))
    patterns = [_patterns({*top, *bottom}) for top, bottom in edges]
    at_height = Counter((pattern, round(line.y / 12)) for page in patterns for line, pattern in page.items())
    anywhere = Counter(pattern for page in patterns for pattern in page.values())
    ahead = Counter(
        int(line.text) - n for n, page in enumerate(patterns) for line in page if _is_count(line.text)
    )
    least = 2 if len(pages) < 5 else 3 + len(pages) // 25

    def is_running(n: int, line: Line) -> bool:
        if _is_count(line.text):
            return int(line.text) == n + 1 or ahead[int(line.text) - n] > 1
        if is_page_label(line.text) or _OTHER_PAGE_NUMBER.fullmatch(line.text):
            return True
        if line not in patterns[n]:
            return False
        pattern, band = patterns[n][line], round(line.y / 12)
        level = sum(at_height[pattern, band + step] for step in (-1, 0, 1))
        return may_run(pattern) and (level >= least or anywhere[pattern] >= max(4, 0.6 * len(pages)))

    kept = []
    for n, page in enumerate(pages):
        running = {
            line
            for side in edges[n]
            for line in _margin_lines([*takewhile(partial(is_running, n), side)], page)
        }
        kept.append([line for line in page if line not in running] if running else page)
    return kept


def _is_count(text: str) -> bool:
    return len(text) < 6 and text.isdecimal()


def _patterns(lines: set[Line]) -> dict[Line, str]:
    """Lines that are alike on one page are rows of a table."""
    patterns = {line: pattern_of(line.text) for line in lines}
    counts = Counter(patterns.values())
    return {
        line: pattern for line, pattern in patterns.items() if counts[pattern] == 1 or _is_count(line.text)
    }


def _margin_lines(recurring: list[Line], page: list[Line]) -> list[Line]:
    """Those that space parts from the rest of the page; body text may recur too, but it is not set apart."""
    if len(recurring) == len(page) > 2:
        return []
    while recurring:
        inner = recurring[-1]
        if is_page_label(inner.text) or inner.text.isdecimal():
            break
        if all(line in recurring for line in page if abs(line.y - inner.y) <= 1.4 * inner.height):
            break
        recurring = recurring[:-1]
    return recurring


def _with_whole_words(text: str) -> str:
    """A hyphen at a line's end goes if the word is elsewhere without it, or if its parts are no words."""
    text = text.replace("\xad", "-")  # On a page, a soft hyphen is one that was drawn.
    if "\ufffe" not in text:
        return text
    folded = text.lower()
    spellings = set(folded.replace("\f", "").split())
    vocabulary = {word.strip('.,;:()"“”') for word in spellings}
    broken = re.findall(r"(\w{1,30})\ufffe\f?(\w+)", " ".join(word for word in spellings if "\ufffe" in word))
    splits_words = sum(first + second in vocabulary for first, second in broken) > len(broken) / 4

    def mend(hyphen: re.Match[str]) -> str:
        before = _LAST_WORD.search(text[max(0, hyphen.start() - 30) : hyphen.start()])
        after = _FIRST_WORD.match(text, hyphen.end())
        assert before and after
        return ("-" if _keeps_hyphen(before[0], after[0], vocabulary, splits_words) else "") + hyphen[0][1:]

    return _HYPHENATED.sub(mend, text)


def _keeps_hyphen(before: str, after: str, vocabulary: set[str], splits_words: bool) -> bool:
    first, second = before.lower(), after.lower()
    if f"{first}-{second}" in vocabulary or not (first + second).isalpha():
        return True
    if first + second in vocabulary:
        return False
    if first in _PREFIXES or (after[:1].isupper() and not before.isupper()):
        return True
    if first in _CLOSED_UP or _ENDINGS.match(second):
        return False
    is_word = [len(part) > 2 and part in vocabulary for part in (first, second)]
    return all(is_word) or (any(is_word) and len(first) > 3 and not splits_words)
