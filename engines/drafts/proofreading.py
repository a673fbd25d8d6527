"""Finds what stands between a draft and sending it, once its slots are filled."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby, pairwise

from ...core.meaning import Marks
from ...core.templates import TemplateClause
from .paragraphs import FIELD, is_prose, words_of

_QUOTED = 70
_FEWEST_STRAY = 3
"""Fewer loose lines in a row are a caption, a greeting or a place."""
_SLOT = re.compile(r"\[[^\[\]]*\]")
_SCRAP = re.compile(r"\S*[^\s,:\]]")
_COUNT = re.compile(r"(?:[A-Za-z]{4,} )?((?:\d+\.)*)(\d+)\.?")
_REFERENCE = re.compile(
    r"\b([Tt]his )?(?:Section|[Pp]aragraph) (\d{1,2}(?:\.\d+)?)(?![\w-]|\.\w)(?:\(\w+\))*"
    r"(?![^.;]{0,60}\b(?:(?:of|under) (?!this\b)|thereof|Act\b|Code\b))"
)


def faults(paragraphs: Sequence[TemplateClause], marks: Marks, is_renumbered: bool = False) -> list[str]:
    """Each in a sentence that quotes the place. An amendment's references are to another document.

    is_renumbered: the clauses are yet to be numbered anew, which closes their gaps.
    """
    body = list(paragraphs)[: next((n for n, each in enumerate(paragraphs) if each.part == "annex"), None)]
    amends = any(marks.amending.search(each.text) for each in body if not each.depth or each.number)
    found = list(_scrambled(body, marks))
    found += () if is_renumbered else _misnumbered(body)
    found += () if amends else _misreferred(body)
    signed = dropwhile(lambda each: each.part != "signature", body)
    if any(each.number == "1" and is_prose(each.text) for each in signed):
        found.append("Another agreement begins after its signatures.")
    for each, after in pairwise(body):
        if each.number and not words_of(each) and after.number and after.depth <= each.depth:
            found.append(f"A clause {each.number} has lost its wording.")
    for each in paragraphs:
        if garbled := marks.garbled.search(text := _SLOT.sub("Slot", words_of(each))):
            near = text[max(0, garbled.start() - _QUOTED // 2) :].replace("Slot", "[…]")
            found.append(f"The wording is garbled at {_quoted(near)}.")
    return list(dict.fromkeys(found))


def names_left(paragraphs: Sequence[TemplateClause]) -> list[str]:
    """Where a party is a slot and yet stands elsewhere by the start of its name, as `U.S. Bank` may."""
    wording = _SLOT.sub("|", " ".join(map(words_of, paragraphs)))
    parties = {slot.name: slot.example for each in paragraphs for slot in each.slots if slot.type == "party"}
    starts = {name: " ".join(example.split()[:2]).rstrip(",") for name, example in parties.items()}
    return [
        f"It still says {_quoted(found[0])}, which is elsewhere [{name}]."
        for name, start in starts.items()
        if " " in start
        and not start.lower().startswith("the ")
        and not start.lower().endswith(" of")
        and (found := re.search(rf"\b(?=[A-Z])(?i:{re.escape(start)})\b", wording))
    ]


def _quoted(text: str) -> str:
    return f"“{text if len(text) <= _QUOTED else text[:_QUOTED].rpartition(' ')[0] + ' …'}”"


def _scrambled(paragraphs: Sequence[TemplateClause], marks: Marks) -> Iterator[str]:
    """Runs of lines that are no sentences, headings, fields or addresses."""

    def is_stray(each: TemplateClause) -> bool:
        return (
            each.part in ("body", "preamble")
            and not (each.number or each.heading or is_prose(each.text) or " | " in each.text)
            and not each.text.endswith((".", ";", "; and", "; or"))
        )

    is_begun = is_titled = False
    for is_run, group in groupby(paragraphs, is_stray):
        lines = [each.text for each in group]
        loose = [each for each in lines if not (_SLOT.fullmatch(each) or FIELD.match(each))]
        text = " / ".join(lines)
        is_address = marks.addressing.search(text) and (is_begun or "Dear " in text)
        is_begun |= any(map(is_prose, lines))
        is_scrap = is_titled and any(
            _SCRAP.fullmatch(each) and not marks.caption.fullmatch(each) for each in loose
        )
        is_titled |= not is_run
        if is_run and (is_scrap or len(loose) >= _FEWEST_STRAY) and not is_address:
            yield f"The layout is lost at {_quoted(text)}."


def _misnumbered(paragraphs: Sequence[TemplateClause]) -> Iterator[str]:
    """Sections that repeat or skip a number. One that follows a colon may be quoted, and so may its next."""
    last: dict[tuple[str, int], str] = {}
    quoted = None
    for before, each in pairwise(paragraphs):
        if not (count := _COUNT.fullmatch(each.number)):
            continue
        style, own = count[1] or each.number[: count.start(2)].casefold(), int(count[2])
        run = style, 0 if count[1] else each.depth
        if run not in last and own > 1:  # A list begins at 1, so this one goes on at another depth.
            run = next((other for other in reversed(last) if other[0] == style), run)
        previous = last.get(run, "0")
        is_next = own == int(previous) + 1
        if (before.text.endswith(":") and own > 1) or (quoted == run and not is_next):
            quoted = run
            continue
        if int(previous) and own > 1 and not is_next:
            yield f"Section {count[1]}{count[2]} follows section {count[1]}{previous}."
        last[run], quoted = count[2], None


def _misreferred(paragraphs: Sequence[TemplateClause]) -> Iterator[str]:
    numbers = {each.number.split()[-1].rstrip(".") for each in paragraphs if each.number}
    numbers |= {number.partition(".")[0] for number in numbers}
    wording, section = " ".join(map(words_of, paragraphs)), ""
    for each in paragraphs if any(map(str.isdigit, numbers)) else ():
        if count := _COUNT.fullmatch(each.number):
            section = f"{count[1]}{count[2]}"
        for cited in _REFERENCE.finditer(each.text):
            is_inline = re.search(rf"[.:] {re.escape(cited[2])}\.? [A-Z]", wording)
            if is_inline:
                continue
            if cited[2] not in numbers:
                yield f"It refers to section {cited[2]}, and has none."
            elif cited[1] and section and cited[2].partition(".")[0] != section.partition(".")[0]:
                yield f"Section {section} calls itself {_quoted(cited[0])}."
