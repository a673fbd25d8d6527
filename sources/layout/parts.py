"""A document's title, preamble and signature blocks."""

import re
from dataclasses import dataclass

from ...core.records import ClauseRole
from .headings import is_heading, is_label


@dataclass(slots=True)
class Draft:
    """A clause in the making. style: that of its number."""

    number: str
    heading: str
    text: str
    parent: "Draft | None"
    start: int
    end: int
    style: str = ""
    role: ClauseRole = "body"
    position: int = 0
    depth: int = 0


KIND_OF_DOCUMENT = re.compile(
    r"(?i)\b(?:agreement|contract|licen[cs]e|policy|terms|conditions|amendment|addendum|lease|deed|memorandum|"
    r"order|statement|notice|letter|guidelines|certificate|plan|note|guaranty|indenture|nda)\b"
)
_RECITALS = re.compile(
    r"(?i)(?:recitals?|w ?i ?t ?n ?e ?s ?s ?e ?t ?h|background|preamble|whereas|(?:the )?parties|(?:by and )?between|and)\W*$"
)
_OPENING = re.compile(
    r"(?i)whereas|now,? therefore|\bby and (?:between|among)\b|\b(?:is|was) (?:made|entered|dated)\b|"
    r"\bagreed? as follows\b|^this .{0,120}\bbetween\b"
)
SIGNING = re.compile(
    r"(?i)(?:in|as) witness\b|signed (?:for|by|on behalf|at)\b|signed:|executed (?:as a deed|by)\b|signatures?(?::|$)|"
    r"(?:accepted and agreed|agreed and accepted|agreed to and accepted)\b|for and on behalf of|by: ?(?:_|/s/|$)|/s/|"
    r"(?:yours (?:sincerely|faithfully|truly)|very truly yours|sincerely),?$"
)
_SIGNED = re.compile(r"/s/|\bBy: ?_|(?i:signature):? ?(?:_|\|)")


def assign_roles(drafts: list[Draft]) -> list[Draft]:
    """Marks the parts, and makes each signature block one clause."""
    start = _body_start(drafts)
    for draft in drafts[:start]:
        draft.role = "preamble"
    title = next((draft for draft in drafts[:start] if draft.style == "title"), None)
    if title:
        title.role = "title"
    return drafts[:start] + _with_signatures(drafts[start:])


def title_among(lines: list[str]) -> int | None:
    """Which of the opening paragraphs is the title: the first that names a kind of document, else the first."""
    candidates = []
    for n, line in enumerate(lines):
        styled, words = line.startswith("#"), line.lstrip("# ")
        if len(words) > 200 and candidates or _OPENING.search(words) and len(words) > 100:
            break
        if len(words) < 160 and words[-1:] not in ".:" and (styled or is_label(words) or is_heading(words)):
            if not _RECITALS.match(words) and not re.match(
                r"(?i)exhibit \d|execution |confidential\W*$", words
            ):
                candidates.append((not KIND_OF_DOCUMENT.search(words), n))
    if not candidates:
        return None
    unnamed, n = min(candidates)
    return None if unnamed and n > 2 else n


def _body_start(drafts: list[Draft]) -> int:
    """The first numbered or headed clause after the opening words; without any, just after those words."""
    start, in_recitals = 0, False
    for n, draft in enumerate(drafts[:80]):
        if draft.style == "title" or _RECITALS.match(draft.heading or draft.text[:30]):
            start, in_recitals = n + 1, draft.style != "title"
        elif draft.number:
            is_recital = draft.style in ("A.", "(A)", "a.", "(a)", "(1)") and (in_recitals or start == n > 0)
            if not (is_recital and not draft.heading or draft.text[:7].lower() == "whereas"):
                return (
                    n if n - start < 12 and not any(d.heading and d.text for d in drafts[start:n]) else start
                )
            start = n + 1
        elif _OPENING.search(draft.text[:400]) and n - start < 12:
            start, in_recitals = n + 1, False
        elif draft.heading and len(draft.text) > 100:
            return n if n - start < 6 else start
    return start


def _with_signatures(drafts: list[Draft]) -> list[Draft]:
    kept: list[Draft] = []
    block: Draft | None = None
    for draft in drafts:
        if draft.number:
            block = None
        elif block and len(draft.text) < (500 if _SIGNED.search(draft.text) else 160) and draft.style != "#":
            _absorb(block, draft)
            continue
        elif SIGNING.match(draft.heading or draft.text) or (
            len(draft.text) < 300 and _SIGNED.search(draft.text)
        ):
            block = draft
            while kept and _names_signatory(kept[-1]) and "witness" not in draft.text[:12].lower():
                _absorb(previous := kept.pop(), block)
                block = previous
            block.role, block.parent = "signature", None
            kept.append(block)
            continue
        else:
            block = None
        kept.append(draft)
    return kept


def _names_signatory(draft: Draft) -> bool:
    return not draft.number and not draft.heading and draft.role == "body" and is_heading(draft.text)


def _absorb(block: Draft, draft: Draft) -> None:
    block.text = " ".join(filter(None, [block.text, draft.heading, draft.text]))
    block.end = draft.end
    draft.position = -1
