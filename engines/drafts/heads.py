"""What stands above a document's opening words: an agreement's title, or a letter's date and addressee."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...core.dates import MONTHS
from ...core.meaning import Marks
from ...core.templates import TemplateClause
from .paragraphs import FIELD, HEAD, LINE, greeting_at, is_prose, line, words_of

_LONGEST_HEAD = 4
"""More lines than this above an agreement's opening words are a cover page."""
_DATE = re.compile(rf"(?i)(?:\d\d? )?\b(?:{'|'.join(MONTHS)})\b\.?(?: \d\d?\w*)?,? (?:19|20)\d\d")
_PERSON = re.compile(
    r"(?:(?:M[rs]s?|Dr)\.? )?((?:[A-Z][\w'’-]*\.? ){1,3}[A-Z][\w'’-]+)(?:, [\w.]{2,5})?(?: \d.*)?"
)
_SENTENCE = re.compile(
    r"(?:\((?:the |this )?[\"“].*|(?<!Inc)(?<!INC)(?<!\.[A-Z])[.:;][\"”)]*|; and|as \w+ Agents?\.)$"
)
_SUBJECT = re.compile(r"(?i)\b(?:re|subject): ?.+")
_BETWEEN = re.compile(r"(?i)\b(?:by and )?(?:between|among)\b")
ADDRESSEE = "Addressee"


def with_head(paragraphs: Sequence[TemplateClause], marks: Marks) -> list[TemplateClause]:
    head = paragraphs[:HEAD]
    if (place := greeting_at(head)) >= 0:
        return [*_letter_head(head[:place], marks), *map(_untitled, paragraphs[place:])]
    for place, each in enumerate(head):
        if len(each.text) > LINE and is_prose(each.text) and _SENTENCE.search(each.text):
            has_terms = (
                sum(bool(FIELD.match(above.text)) or " | " in above.text for above in head[:place]) > 1
            )
            is_covered = place > _LONGEST_HEAD and bool(marks.opening.search(each.text)) and not has_terms
            if is_covered and marks.annex.match(each.number):
                paragraphs = [*head[:place], line(each.text), *paragraphs[place + 1 :]]
            count = place if is_covered else next((n for n in range(place) if head[n].number), place)
            return [*_titled(head[:count], each.text, is_covered, marks), *map(_untitled, paragraphs[count:])]
    return list(paragraphs)


def _untitled(paragraph: TemplateClause) -> TemplateClause:
    return replace(paragraph, part="preamble") if paragraph.part == "title" else paragraph


def _letter_head(lines: Sequence[TemplateClause], marks: Marks) -> list[TemplateClause]:
    """Laid out afresh. The addressee's name is left for now, so that it is known wherever else it stands."""
    texts = [words_of(each) for each in lines]
    firms = [found[0] for text in texts if (found := marks.company.match(text))]
    date = next((found[0] for text in texts if (found := _DATE.search(text))), "[Date of this letter]")
    names = [
        found[1]
        for text in texts
        if (found := _PERSON.fullmatch(_DATE.sub("", text).strip()))
        and not any(
            mark.search(found[1])
            for mark in (marks.organisation, marks.document, marks.delivery, marks.job_title)
        )
    ]
    subjects = [found[0] for text in texts if (found := _SUBJECT.search(text))]
    subjects += [f"Re: {text}" for text in texts if marks.document.search(text) and len(text) < LINE / 2]
    return [
        *map(line, list(dict.fromkeys(firms))[:1]),
        line(date),
        line(names[0] if names else f"[{ADDRESSEE}]", "addressee"),
        line(f"[{ADDRESSEE}'s address]"),
        *map(line, subjects[:1]),
    ]


def _titled(
    lines: Sequence[TemplateClause], opening: str, is_covered: bool, marks: Marks
) -> list[TemplateClause]:
    """The title is one of the lines. Of a cover page only it stays, and a date that the opening lacks."""
    head: list[TemplateClause] = []
    for each in lines:
        text = re.sub(r"(?i)^form of ", "", words_of(each))
        if marks.legend.fullmatch(text):
            continue
        if head and (
            _is_one_title(head[-1].text, text, marks)
            or f"this {head[-1].text} {text}".casefold() in opening.casefold()
        ):
            text = f"{head.pop().text} {text}"
        head.append(line("", heading=text) if marks.caption.fullmatch(text) and head else line(text))
    titles = [
        each
        for each in head
        if (word := marks.document.search(each.text))
        and (word[0].lower() != "terms" or each is head[0])
        and len(each.text) < 2 * LINE
        and not (_SUBJECT.match(each.text) or each.text.endswith((".", ":")) or not each.text[0].isalnum())
    ]
    titles = [
        each
        for each in titles
        if (each.text.isupper() or not is_prose(each.text)) and not marks.annex.search(each.text)
    ]
    if not (titles := titles or head[:1] * any(each.part == "title" for each in lines[:1])):
        return head
    title = (
        titles[-1] if len(head) <= _LONGEST_HEAD or (is_covered and titles[-1] in head[-3:]) else titles[0]
    )
    title.part, title.text = "title", _BETWEEN.split(title.text)[0].strip() or title.text
    if is_covered:
        dates = [
            found[0]
            for each in head
            if (found := _DATE.search(each.text)) and not re.search(r"\d{4}", opening)
        ]
        return [
            title,
            *(line(f"Dated as of {date}") for date in dates[-1:]),
            *head[-1:] * bool(head[-1].heading),
        ]
    parties = next((n for n, each in enumerate(head) if _BETWEEN.match(each.text)), len(head))
    if _BETWEEN.search(opening):
        head[parties:] = [
            each for each in head[parties:] if each.heading or each is title or _DATE.search(each.text)
        ]
    repeated = [
        each for each in titles if each is not title and each.text.casefold() in title.text.casefold()
    ]
    return [each for each in head if each not in repeated and re.search(r"[^\W\d]", each.wording)]


def _is_one_title(first: str, second: str, marks: Marks) -> bool:
    is_cut = re.search(r"(?i)\b(?:to|of|and|the|for|restated|between)$", first)
    if is_cut or re.match(r"(?i)(?:to|of|for|with|and)\b(?!:)", second):
        return bool(marks.document.search(f"{first} {second}")) or (second.isupper() and len(second) < 5)
    return bool(marks.document.fullmatch(second)) and not marks.organisation.search(first)
