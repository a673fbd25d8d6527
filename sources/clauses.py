"""Text to clauses.

Readers hand over plain text with an empty line between paragraphs, a form feed between pages, and one `#` for
each level before a paragraph that is styled as a heading.
"""

import re
from bisect import bisect

from ..core import limits
from ..core.errors import InputError
from ..core.records import Clause
from .layout.contents import without_contents
from .layout.furniture import without_furniture
from .layout.headings import is_caption, is_heading, is_label, one_line, split_heading
from .layout.markers import Marker, first_marker, inner_markers
from .layout.outline import Outline, is_section
from .layout.paragraphs import find_paragraphs, in_pieces, join_broken
from .layout.parts import AGREEING, SIGNING, Draft, assign_roles
from .layout.titles import FILING_LABEL, find_title

_DATED = re.compile(r"(?:[0-9],|[a-z]) (?:19|20)[0-9]{2}$")
_NEW_PARTS = ("IN WITNESS", "In witness", "In Witness")
_LONGEST_CAPTION = 100


def split_clauses(text: str) -> list[Clause]:
    """The clauses in reading order. Only page furniture and the table of contents are left out."""
    if len(text) > limits.DOCUMENT_CHARACTERS:
        raise InputError(f"It has {len(text):,} characters; the limit is {limits.DOCUMENT_CHARACTERS:,}.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    wording = join_broken(without_contents(without_furniture(find_paragraphs(text), text)))
    paragraphs, title_start = find_title(in_pieces(wording))
    builder = _Builder(title_start)
    for (start, paragraph), (_, following) in zip(paragraphs, [*paragraphs[1:], (0, "")], strict=False):
        builder.add(start, paragraph, following)
    drafts = assign_roles(builder.drafts)
    if len(drafts) > limits.CLAUSES:
        raise InputError(f"It has {len(drafts):,} clauses; the limit is {limits.CLAUSES:,}.")
    return _finished(drafts, [match.start() for match in re.finditer("\f", text)] if "\f" in text else [])


class _Builder:
    """Takes paragraphs in order, and cuts each where the outline accepts a number."""

    def __init__(self, title_start: int) -> None:
        self.drafts: list[Draft] = []
        self._outline = Outline()
        self._title_start = title_start
        self._awaits_text = False
        self._due = ""

    def add(self, start: int, paragraph: str, following: str) -> None:
        if start <= self._title_start or (not self.drafts and FILING_LABEL.fullmatch(paragraph + " ")):
            style = "title" if start == self._title_start else ""
            self.drafts.append(
                Draft("", "", one_line(paragraph.lstrip("#")), None, start, start + len(paragraph), style)
            )
            return
        # What a colon leads to may be an address.
        first = first_marker(paragraph, "" if self._due and self.drafts[-1].text.endswith(":") else self._due)
        words = paragraph[first.end :]
        inner, draft = inner_markers(words), self._open(first, start)
        if draft and first.number.isdecimal() and first.end == len(first.number):
            self._due = str(int(first.number) + 1)
        if draft and not first.level and not (inner and any(map(self._cuts, inner))):
            heading, text = split_heading(words)
            if text and (heading or len(text) >= _LONGEST_CAPTION):
                # The usual clause: nothing about it depends on its neighbours.
                draft.heading, draft.text, draft.end = heading, text, start + len(paragraph)
                self._awaits_text = False
                return
        later = [each._replace(start=first.end + each.start, end=first.end + each.end) for each in inner]
        if draft is None and first.number:
            first = first._replace(end=first.level + bool(first.level), number="")
        for marker in filter(self._cuts, later):
            self._fill(draft, first, start, paragraph[: marker.start].rstrip(), "")
            first, draft = marker, self._open(marker, start)
        self._fill(draft, first, start, paragraph, following)

    def _cuts(self, marker: Marker) -> bool:
        return not marker.number or bool(self._outline.fit(marker))

    def _open(self, marker: Marker, start: int) -> Draft | None:
        if not self._outline.enter(marker, len(self.drafts)):
            return None
        return self._append(marker.number, start + marker.start)

    def _append(self, number: str, start: int) -> Draft:
        levels = self._outline.open
        parent = self.drafts[levels[-2].clause] if len(levels) > 1 else None
        self.drafts.append(draft := Draft(number, "", "", parent, start, start, levels[-1].style))
        return draft

    def _fill(self, draft: Draft | None, marker: Marker, start: int, upto: str, following: str) -> None:
        """Gives a clause the words from its marker to the end of `upto`."""
        words, end = upto[marker.end :], start + len(upto)
        if marker.level and len(words) < 160 and not (draft and ". " in words):
            heading, text = one_line(words).strip(" .:-–—"), ""
        else:
            heading, text = split_heading(words)
        if draft is None:
            self._add_unnumbered(marker, heading, text, words, start + marker.start, end, following)
            return
        if heading and not text and not marker.level and _is_list_item(draft, words, following):
            heading, text = "", one_line(words)
        elif (
            not heading
            and len(text) < _LONGEST_CAPTION
            and is_section(draft.style)
            and _heads_next(text, following)
        ):
            heading, text = text.rstrip("."), ""
        draft.heading, draft.text, draft.end = heading, text, end
        self._awaits_text = not text

    def _add_unnumbered(
        self, marker: Marker, heading: str, text: str, words: str, start: int, end: int, following: str
    ) -> None:
        last = self.drafts[-1] if self._awaits_text else None
        if SIGNING.match(words.lstrip()) and not (last and last.number) and not marker.level:
            last, heading, text = None, "", one_line(words)
        if last and not last.heading and (not marker.level or last.number):
            last.heading, last.text, last.end = heading, text, end
            self._awaits_text = not text
            return
        if heading and not marker.level and not _stands_as_heading(heading, text, words, following):
            heading, text = "", one_line(words)
        if not heading and not text:
            return
        if last and not heading and not SIGNING.match(text):
            last.text, last.end = text, end
        elif heading:
            self._outline.enter_heading(marker.level, len(self.drafts))
            draft = self._append("", start)
            draft.heading, draft.text, draft.end = heading, text, end
        else:
            if text.startswith(_NEW_PARTS) or (len(self.drafts) < 50 and not last and AGREEING.match(text)):
                self._outline.close()
            self.drafts.append(Draft("", "", text, self._owner(), start, end))
        self._awaits_text = not text

    def _owner(self) -> Draft | None:
        """A loose paragraph after a list item belongs to the clause that holds the list."""
        for level in reversed(self._outline.open):
            draft = self.drafts[level.clause]
            if draft.heading or draft.parent is None or len(level.place) > 1:
                return draft
        return None


def _heads_next(text: str, following: str) -> bool:
    if len(following) < 40 or not is_caption(text):
        return False
    return following[0] != "#" and not any(len(place) == 1 for _, place in first_marker(following).meanings)


def _is_list_item(draft: Draft, words: str, following: str) -> bool:
    """`(a) Gross Revenue` in a list is wording; before a paragraph of its own, it is a heading."""
    if not draft.style.endswith(")") and draft.style not in ("a.", "i.") and is_heading(words.strip(" .:")):
        return False
    if not following:
        return False
    first = first_marker(following)
    return any(style == draft.style and len(place) == 1 for style, place in first.meanings) or (
        draft.parent is not None
        and bool(first.meanings)
        and draft.style.endswith(")")
        and not is_heading(words.strip(" .:"))
    )


def _stands_as_heading(heading: str, text: str, words: str, following: str) -> bool:
    """Without a number it takes more: wording must follow, and `Name: Value` is no heading."""
    if heading.startswith(('"', "“", "THIS ", "This ", "Dear ")) or " | " in words or _DATED.search(heading):
        return False
    if text:
        marked = words.lstrip()[len(heading) :][:2].strip()[:1] in (".", ":", "") or heading.isupper()
        return (
            len(text) > 40
            and marked
            and is_heading(heading)
            and not heading.lower().startswith(("whereas", "now"))
        )
    if words.rstrip()[-1] == "." and (len(heading.split()) > 6 or not is_heading(heading)):
        return False
    opens_list = bool(following) and bool(first_marker(following).meanings)
    return is_label(heading) and (opens_list or (len(following) > 40 and not is_heading(following[:200])))


def _finished(drafts: list[Draft], page_ends: list[int]) -> list[Clause]:
    clauses = []
    for position, draft in enumerate(drafts):
        parent = draft.parent
        while parent and (parent.position < 0 or parent.role != draft.role):
            parent = parent.parent
        draft.position, draft.depth = position, parent.depth + 1 if parent else 0
        page = bisect(page_ends, draft.start) + 1 if page_ends else None
        clauses.append(
            Clause(
                draft.role,
                draft.number,
                draft.heading,
                draft.text,
                parent.position if parent else None,
                draft.depth,
                draft.start,
                draft.end,
                page,
            )
        )
    return clauses
