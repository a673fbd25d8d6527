"""Tables and annexes whose layout was lost in reading. They hold one deal's figures, so each is a slot."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from ...core.meaning import Marks
from ...core.templates import TemplateClause
from .paragraphs import LINE, is_prose, line, words_of

_FIGURE = re.compile(r"(?<![\w(.])\d[\d,./:]*(?![\w)]| (?:day|week|month|year)s?\b)")
_PLAIN = re.compile(r"\b(?!(?:to|and|or|of|than|but|less|equal|greater|through|thereafter)\b)[a-z]{2,}\b")
_ROWS_FIRST = re.compile(r".*?[\d%] (?=(?:The|If|For|In|Each|Any) [\w ]{10}|[\"“][A-Z])")
_TERM = re.compile(r"[\"“]([^\"”]{2,40})[\"”]")
_FEWEST_FIGURES = 4
_FEWEST_LINES = 6
LONG_AGREEMENT = 50_000
"""The annexes of a longer agreement are its disclosures, opinions and forms for later use."""
_MOST_DIGITS = 0.015
_LEAST_PROSE = 0.85
"""An annex with less of its text in sentences is a list or a form to fill in, which reading has scrambled."""


def is_annex(paragraph: TemplateClause, marks: Marks) -> bool:
    first = paragraph.number or paragraph.heading or paragraph.text
    return bool(marks.annex.match(first)) and len(first) < LINE and not is_prose(first)


def with_annexes_blanked(paragraphs: Sequence[TemplateClause], marks: Marks) -> list[TemplateClause]:
    """Only the annexes after the signatures: before them, such a line may be an entry of a list."""
    signed = next((n for n, each in enumerate(paragraphs) if each.part == "signature"), len(paragraphs))
    starts = [n for n in range(signed, len(paragraphs)) if is_annex(paragraphs[n], marks)]
    kept, seen = list(paragraphs[: starts[0] if starts else None]), set()
    is_short = sum(len(each.text) for each in kept) < LONG_AGREEMENT
    for start, end in pairwise([*starts, len(paragraphs)]):
        first, texts = paragraphs[start], [each.text for each in paragraphs[start:end]]
        label = marks.annex.match(whole := f"{first.number} {first.heading}".strip() or first.text)
        name, title = (
            (
                label[0].rstrip(".:"),
                re.sub(r"(?i)[\[\]]|\[form of\]$", "", whole[label.end() :]).strip(" -–—:"),
            )
            if label
            else (whole, "")
        )
        heading = replace(
            first, part="annex", number=name, heading=title * (not re.search(r"\d,?\d{3}", title)), text=""
        )
        if is_short and _is_wording(texts):
            rest = [replace(first, number="", heading="")] * bool(first.text and whole != first.text)
            kept += [heading, *rest, *paragraphs[start + 1 : end]]
        elif name.casefold() not in seen:
            kind, _, count = re.sub('["“”]', "", name).partition(" ")
            kept += [heading, line(f"[Contents of {kind.title()} {count}]", "body")]
        seen.add(name.casefold())
    return kept


def _is_wording(texts: Sequence[str]) -> bool:
    """Whether an annex is made of sentences, without the figures of one site or blanks for later use."""
    whole = " ".join(texts)
    prose = sum(len(text) + 1 for text in texts if is_prose(text) or " | " in text)
    is_bare = (
        sum(map(str.isdigit, whole)) < _MOST_DIGITS * len(whole)
        and len(re.findall(r"_{3,}|\[", whole)) < _FEWEST_FIGURES
    )
    return prose > _LEAST_PROSE * len(whole) and (is_bare or " | " in whole)


def with_tables_blanked(paragraphs: Sequence[TemplateClause], marks: Marks) -> list[TemplateClause]:
    kept: list[TemplateClause] = []
    names: set[str] = set()
    for is_loose, group in groupby((part for each in paragraphs for part in _cut(each)), _is_loose):
        run = list(group)
        text = " ".join(map(words_of, run))
        is_table = len(_FIGURE.findall(text)) >= _FEWEST_FIGURES or (
            len(run) >= _FEWEST_LINES and _FIGURE.search(text)
        )
        is_address = marks.address.search(text) or marks.contact.search(text) or re.search(r"\[\w{3}", text)
        if is_loose and is_table and not is_address and any(is_prose(each.text) for each in kept):
            name = first = f"Table for {_subject(kept)}"
            while name in names:
                name = f"{first}, part {sum(each.startswith(first) for each in names) + 1}"
            names.add(name)
            run = [replace(run[0], heading="", text=f"[{name}]")]
        kept += run
    return kept


def _is_figures(text: str) -> bool:
    figures = len(_FIGURE.findall(text))
    return figures >= _FEWEST_FIGURES and figures > 1.5 * len(_PLAIN.findall(text))


def _is_loose(paragraph: TemplateClause) -> bool:
    if paragraph.number or paragraph.part not in ("body", "preamble") or " | " in paragraph.text:
        return False
    text = words_of(paragraph)
    is_cell = len(text) < 120 and not _PLAIN.search(text.partition(" ")[2]) and not text.endswith((".", ";"))
    return is_cell or not is_prose(text) or (_is_figures(text) and not text.endswith((".", ";")))


def _cut(paragraph: TemplateClause) -> Iterator[TemplateClause]:
    """Parts a table from the sentence that leads to it."""
    if paragraph.number.startswith("0.") or (paragraph.number and paragraph.text.startswith("%")):
        paragraph = replace(
            paragraph, number="", heading="", text=f"{paragraph.number} {words_of(paragraph)}"
        )
    if paragraph.heading.endswith("%") and paragraph.text and not paragraph.number:
        yield replace(paragraph, text="")
        paragraph = replace(paragraph, heading="")
    if (rows := _ROWS_FIRST.match(paragraph.text)) and _is_figures(rows[0]) and not paragraph.number:
        yield replace(paragraph, text=rows[0])
        paragraph = replace(paragraph, heading="", text=paragraph.text[rows.end() :])
    lead, colon, rest = paragraph.text.partition(": ")
    if colon and is_prose(lead) and _is_figures(rest) and not rest.endswith((".", ";")):
        yield replace(paragraph, text=f"{lead}:")
        paragraph = replace(paragraph, number="", heading="", text=rest)
    yield paragraph


def _subject(before: Sequence[TemplateClause]) -> str:
    for paragraph in reversed(before):
        if term := _TERM.match(paragraph.text):
            return term[1].strip(",. ")
        if cited := re.match(r"Section \d[\w.()]*(?= of )", paragraph.text):
            return cited[0]
        if paragraph.heading or paragraph.number[-1:].isdigit():
            return re.sub(r"[\[\]=]", "", paragraph.heading) or f"section {paragraph.number.split()[-1]}"
    return "the opening"
