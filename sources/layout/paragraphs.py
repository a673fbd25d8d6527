"""A document's text to paragraphs, whether it has one a line or is hard-wrapped."""

import re
from collections.abc import Iterator
from itertools import pairwise

from .headings import is_heading

Paragraph = tuple[int, str]
"""Where it starts, and its text. Offsets into the text are offsets into the document."""

_BLANK_LINES = re.compile(r"(\n(?:[^\S\n]*\n)+\s*)")
_WIDEST_WRAP = 135
_LONGEST = 20_000
_SENTENCE_END = re.compile(r"(?<=[a-z]{3})\.\s+[A-Z][a-z]")
_WORD = re.compile(r"\S")
_CLOSED = re.compile(r"[.:;!?][\"”’')\]]*$")
_OPENS_ITEM = re.compile(r"[a-z]{1,4}[.)]\s|o\s|[a-z]+://|www\.")
_LIST_GOES_ON = re.compile(r"[;,]\s+(?:and|or)$")
_OPENS_PART = re.compile(
    r"(?i:whereas|now|in witness|article|section|exhibit|schedule)\b"
    r"|(?:The|This|If|Each|You|We) |[^.:]{3,50}[.:]\s+[A-Z]"
)
_HANGING = frozenset(
    {"the", "of", "a", "an", "to", "in", "any", "such", "this", "by", "for", "with", "Section", "its"}
)
_OPENS_LIST_ITEM = re.compile(r"\(?\w{1,4}[.)]\s")
_OPENS_SENTENCE = ("The ", "This ", "THIS ", "You ", "We ")
_BULLET = re.compile(r"[•◦▪●■·*#–-]+\s")


def find_paragraphs(text: str) -> list[Paragraph]:
    parts = _BLANK_LINES.split(text.rstrip())
    at = len(parts[0]) - len(parts[0].lstrip())
    parts[0] = parts[0].lstrip()
    found: list[Paragraph] = []
    is_ragged = _is_ragged(text)
    for block, gap in zip(parts[::2], [*parts[1::2], ""], strict=True):
        if "\n" in block:
            found += ((at + start, lines) for start, lines in _split_lines(block, is_ragged))
        elif block:
            found.append((at, block.rstrip()))
        at += len(block) + len(gap)
    return found


def _is_ragged(text: str) -> bool:
    """Whether even its long lines break inside sentences, as text from a web page's source does."""
    breaks = sum(
        len(line) > _WIDEST_WRAP and line[-1].islower() and following[:3].islower() and following[0].isalpha()
        for line, following in pairwise(text.split("\n"))
    )
    return breaks > 1


def _ends_ragged(line: str, following: str) -> bool:
    """A line's length says nothing there, so its last word must."""
    line, words = line.strip(), following.strip()
    if not line or _BULLET.match(words) or line[0] == "#" or " | " in line:
        return True
    if _CLOSED.search(line[-4:]):
        return not (line.endswith((".", ")", "”")) and words[:1].islower() and not _OPENS_ITEM.match(words))
    if _LIST_GOES_ON.search(line[-12:]) or line[-1] == ",":
        return bool(_OPENS_LIST_ITEM.match(words)) or len(line) < 30 or words[:7].lower() == "whereas"
    final = line.split()[-1]
    is_open = final.islower() or f"{line} ".startswith(_OPENS_SENTENCE) or line.count("(") > line.count(")")
    return not (is_open or words[:1].islower() or (len(line) > 60 and not is_heading(line)))


def _split_lines(block: str, is_ragged: bool) -> Iterator[Paragraph]:
    """A line ends its paragraph when it stops well short of the margin, or when there is no margin."""
    lines = block.split("\n")
    width = max(map(len, lines))
    start = at = 0
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        at += len(line) + 1
        if following is None or (
            (width > _WIDEST_WRAP or _ends_paragraph(line, following, width, at - start))
            and (not is_ragged or _ends_ragged(line, following))
        ):
            piece = block[start : at - 1]
            yield start + len(piece) - len(piece.lstrip()), piece.strip()
            start = at


def _ends_paragraph(line: str, following: str, width: int, so_far: int) -> bool:
    line, words = line.rstrip(), following.lstrip()
    if (
        _BULLET.match(words) and (words[0] not in "-–" or len(line) < 0.8 * max(width, 60))
    ) or line.startswith("#"):
        return True
    room = max(width, 60) - len(line) - len(words.partition(" ")[0])
    if words[:1].islower():
        return False
    if room <= 0.12 * width:
        is_indented = len(following) - len(words) > len(line) - len(line.lstrip()) + 1
        return is_indented and line.endswith(".") and so_far > len(line) + 2
    return bool(_CLOSED.search(line[-4:])) or (
        room > 0.3 * width and (so_far > len(line) + 2 or is_heading(line.strip()))
    )


def in_pieces(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Cuts any paragraph that is too long to be one, at the end of a sentence if there is any."""
    pieces = []
    for start, text in paragraphs:
        at = 0
        while len(text) - at > _LONGEST:
            window = text[at : at + _LONGEST]
            stops = [found.start() + 1 for found in _SENTENCE_END.finditer(window, _LONGEST // 2)]
            size = stops[-1] if stops else window.rfind(" ", 1) % _LONGEST + 1
            pieces.append((start + at, window[:size].rstrip()))
            at = next(_WORD.finditer(text, at + size)).start()
        pieces.append((start + at, text[at:]))
    return pieces


def cut_at_gaps(paragraph: Paragraph) -> list[Paragraph]:
    """Wide spaces are what is left of line ends in some exports."""
    start, text = paragraph
    return [(start + piece.start(), piece[0]) for piece in re.finditer(r"\S+(?:\s{1,2}\S+)*", text)]


def join_broken(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Rejoins a sentence that a page break or double spacing has cut in two."""
    groups: list[list[Paragraph]] = []
    last = "."
    for paragraph in paragraphs:
        text = paragraph[1]
        if last[-1] not in ".:;" and _runs_on(last, text):
            groups[-1].append(paragraph)
        else:
            groups.append([paragraph])
        last = text
    return [group[0] if len(group) == 1 else _joined(group) for group in groups]


def _runs_on(last: str, text: str) -> bool:
    if last[0] == "#" or text[0] == "#" or _CLOSED.search(last[-4:]) or " | " in last[-200:] or " | " in text:
        return False
    if text[0].islower():
        return not _OPENS_ITEM.match(text) and not (len(last) < 60 and is_heading(last))
    final = last[-20:].split()[-1]
    if len(last) < 60 or _OPENS_ITEM.match(text.lower()[:8]) or _LIST_GOES_ON.search(last[-12:]):
        return False
    if final in _HANGING:
        return text[0].isalnum() or text[0] in '"“$'
    is_prose = (
        len(last) > 150 or last[:1].islower() or ((len(text) > 60 and text[-1] == ".") and ", " in last)
    )
    return (
        is_prose
        and final.rstrip(",").isalpha()
        and text[0].isalpha()
        and not _OPENS_PART.match(text)
        and not is_heading(text[:200])
    )


def _joined(group: list[Paragraph]) -> Paragraph:
    pieces, at = [], group[0][0]
    for start, text in group:
        pieces += " " * (start - at), text
        at = start + len(text)
    return group[0][0], "".join(pieces)
