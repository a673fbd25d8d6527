"""A copy's clauses as the paragraphs of a document: whole sentences, and no page furniture."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...core.meaning import Marks
from ...core.templates import TemplateClause
from ..templates.copies import Copy
from ..templates.furniture import without_furniture

HEAD = 150
"""How many paragraphs may stand above a document's opening words."""
LINE = 110
GREETING = re.compile(r"(Dear [^,:]{2,40}[,:]|(?:Ladies and )?Gentlemen:)\s*(.*)")
_LABELLED_WITHIN = 8
_CLOSED = re.compile(r"[.:;!?][\"”’')\]]*$|[;,] (?:and|or|plus|minus)$|\]$")
_HANGING = re.compile(
    r"\b(?:[Tt]he|of|an?|to|in|by|for|with|as|under|[Tt]his|Sections?|between|and|is|be|on|at|from"
    r"|See|Exhibit|Schedule|OF|AND|THE)$|\w’s$"
)
_ABBREVIATED = re.compile(r"\b(?:Inc|Ltd|No|Mr|Ms|Corp|Co|Reg|[A-Z])\.$")
_PLAIN = re.compile(r"\b[a-z]{2,}\b")
FIELD = re.compile(r"(?:[A-Z][\w-]* ){0,3}[A-Z][\w-]*: ")
_NAMES_PARTY = re.compile(r"[^.]{0,40}\((?:the )?[\"“]")
_GOES_ON = re.compile(r"[a-z,;]|N[Oo]\. |\((?:the |this )?[\"“]")
_LAST_CAPTION = re.compile(r"(?<=[.:)]) ((?i:recitals|witnesseth|background|agreement)):?$")


def line(text: str, part: str = "preamble", heading: str = "") -> TemplateClause:
    return TemplateClause(0, "key", heading, text, part=part)


def words_of(paragraph: TemplateClause) -> str:
    return f"{paragraph.heading} {paragraph.text}".strip()


def is_prose(text: str) -> bool:
    """Whether it reads as a sentence or a part of one, and not as a label, a name or a row of figures."""
    words, plain = text.count(" ") + 1, len(_PLAIN.findall(text))
    if text.isupper():
        return words > 14 and sum(map(str.isdigit, text)) < words / 2
    return (plain >= 5 and 3 * plain > words) or plain > 15 or (plain >= 2 and bool(_CLOSED.search(text)))


def greeting_at(paragraphs: Sequence[TemplateClause]) -> int:
    """The place of a letter's greeting, or -1. One after whole sentences is an annexed letter's."""
    for place, paragraph in enumerate(paragraphs[:HEAD]):
        if GREETING.match(words_of(paragraph)):
            return place
        if (
            len(paragraph.text) > 2 * LINE
            and is_prose(paragraph.text)
            and paragraph.text.endswith((".", ":"))
        ):
            break
    return -1


def read_paragraphs(copy: Copy, marks: Marks) -> list[TemplateClause]:
    """Without the filing's label and the lines above it. Words of acceptance are parted from signatures."""
    start = 0
    for position, (heading, text) in enumerate(copy.wordings[:_LABELLED_WITHIN]):
        if marks.filing_label.match(f"{copy.numbers[position]} {heading} {text}".strip()):
            start = position
        if len(text) > 2 * LINE:
            break
    bare = without_furniture(copy, marks)
    found = []
    for position in range(start, len(copy.wordings)):
        (heading, text), (part, depth, number) = bare.wordings[position], bare.layout(position)
        accepted = marks.acceptance.search(copy.wordings[position][1]) if part == "signature" else None
        if accepted:
            text = text.partition(accepted[0][:20])[0].strip()
        if heading or text or number or accepted:
            found.append(
                TemplateClause(0, "key", heading.strip(), text.strip(), part=part, depth=depth, number=number)
            )
        found += [line(accepted[0], part)] if accepted else []
    return found


def mended(paragraphs: Sequence[TemplateClause], marks: Marks) -> list[TemplateClause]:
    head, whole = paragraphs[:HEAD], "\n".join(each.text for each in paragraphs)
    greeting = greeting_at(head)
    opening = next((n for n, each in enumerate(head) if is_prose(each.text) and len(each.text) > LINE), 0)
    unfolded = [
        part
        for place, each in enumerate(paragraphs)
        for part in _unfolded(each, place <= (greeting if greeting >= 0 else opening), whole, marks)
    ]
    return _rejoined(list(_without_running_lines(unfolded, greeting >= 0, marks)), whole, marks)


def _is_phrase(before: str, after: str, whole: str) -> bool:
    """Whether the words on either side of a break stand together elsewhere, as `Swingline Lender` may."""
    last, first = before.split()[-1], after.split()[0].rstrip('.,;:”"')
    return last[-1].isalpha() and bool(re.search(rf"{re.escape(last)} {re.escape(first)}\b", whole))


def _unfolded(paragraph: TemplateClause, in_head: bool, whole: str, marks: Marks) -> list[TemplateClause]:
    """Undoes what was only taken for a heading, and gives captions and a greeting their own lines."""
    heading, text, both = paragraph.heading, paragraph.text, words_of(paragraph)
    as_text, bare = replace(paragraph, heading="", text=both), replace(paragraph, heading="")
    if paragraph.part == "signature":
        return [paragraph]
    if in_head and (greeting := GREETING.match(both)):
        return [line(greeting[1]), *[line(greeting[2], "body")] * bool(greeting[2])]
    if (caption := _LAST_CAPTION.search(text)) and not _ABBREVIATED.search(text[: caption.start()]):
        rest = replace(paragraph, text=text[: caption.start()])
        return [*_unfolded(rest, in_head, whole, marks), line("", heading=caption[1])]
    if not (heading and text):
        return [as_text if in_head and not paragraph.number else paragraph]
    if marks.caption.fullmatch(heading) and not paragraph.number and not _GOES_ON.match(text):
        return [line("", heading=heading), bare]
    is_cut = any(heading.count(pair[0]) > heading.count(pair[1]) for pair in ("()", "[]", "“”"))
    if (
        is_cut
        or _GOES_ON.match(text)
        or (_HANGING.search(heading) and not heading.split()[-1].istitle())
        or heading == "The"
    ):
        return [as_text]
    if not (
        marks.document.search(heading)
        if in_head
        else paragraph.number and heading.istitle() and heading in text
    ) and (_is_phrase(heading, text, whole) or marks.company.fullmatch(f"{heading} {text.split()[0]}")):
        return [as_text]
    if paragraph.number:
        return [paragraph]
    if (
        marks.field.fullmatch(heading)
        or re.fullmatch(r"\[[^\]]*\]", text)
        or not (in_head or is_prose(text) or heading.isupper())
    ):
        return [replace(bare, text=f"{heading}: {text}")]
    if is_prose(f"{heading}:") and text[0] in '"“':
        return [replace(bare, text=f"{heading}:"), bare]
    if in_head and not marks.document.search(heading) and _NAMES_PARTY.match(text):
        return [as_text]
    return [line(heading), bare] if in_head else [paragraph]


def _without_running_lines(
    paragraphs: Sequence[TemplateClause], is_letter: bool, marks: Marks
) -> Iterator[TemplateClause]:
    """What heads a later page goes, and so does the letterhead's address at the foot of a letter's page."""
    last, run, end = "", [], line("", "signature")
    for paragraph in [*paragraphs, end]:
        words = words_of(paragraph)
        is_loose = paragraph.part != "signature" and not paragraph.number
        if (
            is_loose
            and len(words) < LINE
            and (marks.furniture.fullmatch(words) or marks.page_break.fullmatch(words))
        ):
            continue
        if last and is_loose and not is_prose(words):
            run.append(paragraph)
            continue
        lines = " ".join(map(words_of, run))
        is_footer = is_letter and last.endswith(".") and marks.address.search(lines) and "otice" not in last
        if len(lines) < 2 * LINE and (is_footer or marks.page_number.search(lines)):
            run = [each for each in run if not each.text and not re.search(r"\d", each.heading)]
        yield from run
        run, last = [], paragraph.text if is_prose(paragraph.text) else last
        if paragraph is not end:
            yield paragraph


def _rejoined(paragraphs: Sequence[TemplateClause], whole: str, marks: Marks) -> list[TemplateClause]:
    kept = list(paragraphs[:1])
    for paragraph in paragraphs[1:]:
        first = kept[-1]
        rest = f"{paragraph.number} {'. '.join(filter(None, [paragraph.heading, paragraph.text]))}".strip()
        is_address = (
            found := marks.address.search(f"{first.text}, {rest}", max(0, len(first.text) - LINE))
        ) and (
            found.start() < len(first.text) < found.end() - 5
            and len(rest) < LINE
            and not first.text.endswith(":")
        )
        if is_address and not (paragraph.number or is_prose(rest)):
            kept[-1] = replace(first, text=f"{first.text.rstrip(',')}, {words_of(paragraph)}")
        elif first.number and first.heading and not (first.text or paragraph.number or paragraph.text):
            is_one = first.heading.isupper() and paragraph.heading.isupper()
            kept[-1:] = [replace(first, heading=f"{first.heading} {rest}")] if is_one else [first, paragraph]
        elif _runs_on(first, paragraph, whole, marks):
            start = first if first.text else replace(first, heading="", text=first.heading)
            kept[-1] = replace(start, text=f"{start.text} {rest}")
        else:
            kept.append(paragraph)
    return kept


def _runs_on(first: TemplateClause, second: TemplateClause, whole: str, marks: Marks) -> bool:
    before, after = first.text or first.heading, words_of(second)
    if "signature" in (first.part, second.part) or " | " in before + after or not before:
        return False
    if re.fullmatch(r"[\"“]\(?[\w.]{1,6}\)?|The|This|THE|[\"“][A-Z][\w -]{2,30}", before):
        return True
    if second.number:
        is_cited = re.search(r"\b(?:Sections?|[Pp]aragraphs?|[Cc]lauses?|as|in|of|under|See)$", first.text)
        return (
            bool((is_cited and (is_prose(before) or before.endswith("See"))) or first.text == "Upon")
            and not second.heading
        )
    if not after:
        return False
    if _CLOSED.search(before):
        is_continued = after[0].islower() or after[0] in "(,§0123456789"
        return is_continued and bool(
            _ABBREVIATED.search(before) or (before[-1] == ";" and after[:5] == "and (")
        )
    is_begun = first.text and (first.heading or _PLAIN.search(before))
    if is_begun and (is_prose(before) or is_prose(after)) and _is_phrase(before, after, whole):
        return True
    if marks.caption.fullmatch(after) or marks.closing.match(after) or after.lower().startswith("whereas"):
        return False
    if before.count("“") > before.count("”") and len(before) < LINE and ("”" in after[:40] or second.heading):
        return True
    if not first.text or GREETING.match(before):
        return after[0].islower() and is_prose(after)
    if (
        after[0] in '"“' or FIELD.match(after) or (FIELD.match(before) and second.heading)
    ) and not _HANGING.search(before):
        return False
    if first.heading and first.number and is_prose(after) and not second.heading:
        return True
    if first.number and _HANGING.search(before) and not is_prose(before) and before.isupper():
        return True
    if is_prose(before) or marks.opening.match(before):
        return is_prose(after) or bool(_HANGING.search(before) or _CLOSED.search(after))
    if _HANGING.search(before):
        return is_prose(after) or (len(before) > LINE / 3 and after.endswith("."))
    return is_prose(after) and (after[0].islower() or after[0] in "(,")
