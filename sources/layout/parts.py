"""A document's title, preamble and signature blocks."""

import re
from dataclasses import dataclass

from ...core.records import ClauseRole
from .headings import is_heading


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


_REACH = 80
"""How many clauses a preamble may have."""
KIND_OF_DOCUMENT = re.compile(
    r"(?i)\b(?:agreement|contract|licen[cs]e|policy|terms|conditions|amendment|addendum|lease|deed|memorandum|"
    r"order|statement|notice|letter|guidelines|certificate|plan|note|guaranty|indenture|nda)\b"
)
RECITALS = re.compile(
    r"(?i)(?:recitals?|w ?i ?t ?n ?e ?s ?s ?e ?t ?h|background|preamble|whereas|(?:the )?parties"
    r"|(?:by and )?between|and)\W*$"
)
OPENING = re.compile(
    r"(?i)^\W*(?:whereas|now,? therefore)|\bby and (?:between|among)\b|\bagreed? as follows\b"
    r"|(?:^|\. )this .{0,160}\b(?:between|(?:is|was) (?:made|entered|dated))\b"
    r"|^this [^.]{0,80}\((?:the |this )?[\"“]"
)
AGREEING = re.compile(r"(?i)\bagreed? (?:as follows|to the following)\W*$|^now,? therefore")
SIGNING = re.compile(
    r"(?i)(?:in|as)\s+witness\b|\W*(?:signature pages? (?:to )?follows?"
    r"|signatures? (?:appear )?on (?:the )?(?:next|following))|"
    r"signed (?:for|by|on behalf|at)\b|signed:|executed (?:as a deed|by)\b|signatures?(?::|$)|"
    r"(?:accepted and agreed|agreed to by|agreed and accepted|agreed to and accepted)\b"
    r"|for and on behalf of|by: ?(?:_|/s/|$)|/s/|"
    r"(?:yours (?:sincerely|faithfully|truly)|very truly yours|sincerely),?$"
)
_SIGNED = re.compile(r"/s/|\bB[yY]: ?_|\bBy:.{0,80}\b(?:Name|Title|Its):|(?i:signature):? ?(?:_|\|)")


def assign_roles(drafts: list[Draft]) -> list[Draft]:
    """Marks the parts, and makes each signature block one clause."""
    start = _body_start(drafts)
    for draft in drafts[:start]:
        draft.role = "preamble"
    title = next((draft for draft in drafts[:start] if draft.style == "title"), None)
    if title:
        title.role = "title"
    return drafts[:start] + _with_signatures(drafts[start:])


def _body_start(drafts: list[Draft]) -> int:
    """Just after the opening words, or after the few lines that part those from the first clause."""
    start, in_recitals = _after_agreeing(drafts), False
    title_at = next((n for n, draft in enumerate(drafts[:_REACH]) if draft.style == "title"), -1)
    for n in range(start, min(_REACH, len(drafts))):
        draft, between = drafts[n], drafts[start:n]
        if n <= title_at or RECITALS.match(draft.heading or draft.text[:30]):
            start, in_recitals = n + 1, n > title_at
        elif draft.number and _is_recital(draft, in_recitals):
            start = n + 1
        elif draft.number:
            is_brief = len(between) < 4 or (len(between) < 12 and _are_short(between))
            return (
                n if is_brief and not any(earlier.heading and earlier.text for earlier in between) else start
            )
        elif OPENING.search(draft.text[:400]) and sum(len(earlier.text) > 200 for earlier in between) < 3:
            start, in_recitals = n + 1, not AGREEING.search(draft.text[-300:])
        elif draft.heading and len(draft.text) > 100:
            return n if len(between) < 6 and _are_short(between) else start
    return start


def _is_recital(draft: Draft, in_recitals: bool) -> bool:
    is_listed = draft.style in ("A.", "(A)", "a.", "(a)", "(1)") and in_recitals and not draft.heading
    return is_listed or draft.text[:7].lower() == "whereas"


def _are_short(drafts: list[Draft]) -> bool:
    return all(len(draft.text) < 150 for draft in drafts)


def _after_agreeing(drafts: list[Draft]) -> int:
    """Parties and recitals may be numbered in any way, so the words that end them are looked for first."""
    for n, draft in enumerate(drafts[:50]):
        if draft.number and (draft.heading or "." in draft.number) and draft.style != "annex" and n > 0:
            break
        if not draft.number and AGREEING.search(draft.text[-300:]):
            return n + 1
    return 0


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
            len(draft.text) < 500 and _SIGNED.search(draft.text)
        ):
            block = draft
            while kept and _names_signatory(kept[-1]) and "witness" not in draft.text[:12].lower():
                _absorb(previous := kept.pop(), block)
                block = previous
            block.role, block.parent = "signature", None
            block.heading, block.text = (
                "",
                f"{block.heading}: {block.text}".strip(": ") if block.heading else block.text,
            )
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
