"""The copy that a draft follows, with slots for its particulars.

Clauses that are taken from several copies need not fit together, and those of one copy always do.
"""

from bisect import insort
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

from ...core.meaning import Marks, Meaning
from ...core.templates import SIGNATURES, TemplateClause
from ..templates.blanks import Blanker
from ..templates.building import usual_wording
from ..templates.copies import Copy
from ..templates.matching import Matcher
from ..templates.patterns import PatternField
from ..templates.slot_names import name_slots
from ..templates.slots import find_slots
from ..templates.value_spans import find_value_spans, read_figure
from ..templates.word_encoding import VALUE_SHAPES, EncodedText, WordEncoder, likeness
from .heads import with_head
from .paragraphs import is_prose, mended, read_paragraphs, words_of
from .proofreading import faults
from .signing import with_signatures_gathered
from .tables import LONG_AGREEMENT, with_annexes_blanked, with_tables_blanked
from .wording import with_gaps_marked, without_misprints

_SHINGLE = 4
_SAME_CLAUSE = 0.6
_SAME_WORDING = 0.85
_LEAST_SHARED = 0.8
"""Where the copies share less than this, what one has alone is its substance, and no rider."""


class Model(NamedTuple):
    """copy: the one that is followed. own: the paragraphs that no other copy has.
    is_cut: whether any of its clauses is left out.
    """

    copy: Copy
    paragraphs: list[TemplateClause]
    own: list[TemplateClause]
    is_cut: bool


def tidied(paragraphs: Sequence[TemplateClause], marks: Marks) -> list[TemplateClause]:
    marked = [
        replace(each, text=with_gaps_marked(without_misprints(each.text), marks)) for each in paragraphs
    ]
    whole = with_signatures_gathered(with_head(mended(marked, marks), marks), marks)
    return _levelled(with_tables_blanked(with_annexes_blanked(whole, marks), marks))


def _levelled(paragraphs: list[TemplateClause]) -> list[TemplateClause]:
    """Depths count from the numbered clauses, and not from a label or a heading that has gone."""
    numbered = [n for n, each in enumerate(paragraphs) if each.number and each.part != "annex"] or [-1]
    least = min((paragraphs[n].depth for n in numbered if n >= 0), default=0)
    levelled, deepest = [], 0
    for place, each in enumerate(paragraphs):
        if place > numbered[-1] and not paragraphs[place - 1].text.endswith(":"):
            deepest = 0
        depth = max(0, each.depth - least)
        deepest = depth + 1 if each.number else deepest
        levelled.append(replace(each, depth=min(depth, deepest)))
    return levelled


def model_of(copies: Sequence[Copy], meaning: Meaning) -> Model:
    encoder = WordEncoder(meaning)
    read = [tidied(read_paragraphs(copy, meaning.marks), meaning.marks) for copy in copies]
    documents = [encoder.passages((each.heading, each.text) for each in own) for own in read]
    order = _by_fitness(read, documents, meaning.marks)
    copies, read = [copies[n] for n in order], [read[n] for n in order]
    wordings = _wordings([documents[n] for n in order])
    own = [
        n for n, found in enumerate(wordings) if len(found) == 1 < len(copies) and is_prose(read[0][n].text)
    ]
    riders = _riders(read[0], own) if len(copies) > 2 and not copies[0].amends else set()
    copies = [
        copy._replace(
            terms=[
                *copy.terms,
                *(
                    ("party", each.text)
                    for each in paragraphs
                    if each.part == "addressee" and each.text[0] != "["
                ),
            ]
        )
        for copy, paragraphs in zip(copies, read, strict=True)
    ]
    source = " ".join(" ".join(each) for each in copies[0].wordings)
    bracketed = source if "/s/" in source.lower() else ""
    tidy = [
        copy._replace(wordings=[(each.heading, each.text) for each in paragraphs])
        for copy, paragraphs in zip(copies, read, strict=True)
    ]
    blanker, clauses = Blanker(tidy, copies, encoder, judged=False), []
    for place, (paragraph, found) in enumerate(zip(read[0], wordings, strict=True)):
        if place not in riders:
            usual = _standard_wording(found)
            paragraph.copies = len(copies)
            fields = blanker.blanked(paragraph, usual, _varying(usual, found, blanker, bracketed))
            clauses.append((paragraph, usual, fields, found))
    _blank_repeated_sums([(usual, fields) for _, usual, fields, _ in clauses])
    paragraphs = [
        replace(paragraph, heading=heading, text=text, slots=slots)
        for (paragraph, *_), (heading, text, slots) in zip(
            clauses, name_slots(clauses, copies, is_one_copy=True), strict=True
        )
    ]
    return Model(copies[0], paragraphs, [read[0][n] for n in own if n not in riders], bool(riders))


def _blank_repeated_sums(clauses: Sequence[tuple[EncodedText, list[PatternField]]]) -> None:
    """A sum that is a slot in one place is one in all, but in long agreements, which repeat round sums."""
    if sum(len(usual.text) for usual, _ in clauses) > LONG_AGREEMENT:
        return
    sums = [
        (read_figure(usual, start, end), fields, PatternField(start, end, kind))
        for usual, fields in clauses
        for start, end, kind in find_value_spans(usual.shape)
        if "$" in usual.shape[start:end]
    ]
    are_slots = [any(own.start < f.end and f.start < own.end for f in fields) for _, fields, own in sums]
    blanked = {figure for figure, _, _ in compress(sums, are_slots)}
    for (figure, fields, own), is_slot in zip(sums, are_slots, strict=True):
        if figure in blanked and not is_slot:
            insort(fields, own, key=lambda field: field.start)


def _by_fitness(
    read: Sequence[list[TemplateClause]], documents: Sequence[list[EncodedText]], marks: Marks
) -> list[int]:
    """First comes the copy that has most of the common wording, least of its own, and fewest faults."""
    shingles = []
    for passages in documents:
        words = [
            w for p in passages for w, shape in zip(p.code, p.shape, strict=True) if shape not in VALUE_SHAPES
        ]
        code = "".join(words)
        shingles.append({code[n : n + _SHINGLE] for n in range(len(code))})
    holders = Counter(shingle for own in shingles for shingle in own)
    common = {shingle for shingle, count in holders.items() if 2 * count > len(documents)}

    def fitness(index: int) -> float:
        own, paragraphs = shingles[index], read[index]
        stray = sum(
            each.part == "body" and not (each.number or is_prose(words_of(each))) for each in paragraphs
        )
        is_whole = any(SIGNATURES in each.text for each in paragraphs)
        return (
            len(own & common) / max(1, len(own | common))
            - 0.3 * stray / max(1, len(paragraphs))
            - 0.05 * min(len(faults(paragraphs, marks)), 4)
            + 0.05 * is_whole
        )

    return sorted(range(len(documents)), key=lambda index: -fitness(index))


def _wordings(documents: Sequence[list[EncodedText]]) -> list[dict[int, EncodedText]]:
    """For each paragraph of the first document, its wording in each document that has it, by index."""
    found = [{0: passage} for passage in documents[0]]
    places = [n for n, passage in enumerate(documents[0]) if passage.code]
    matcher = Matcher(documents[0][n] for n in places)
    for index, document in enumerate(documents[1:], 1):
        for entry, passage in matcher.match(document).passages.items():
            if entry < len(places):
                own = documents[0][places[entry]]
                if likeness(own, passage) >= _SAME_CLAUSE or not is_prose(own.text):
                    found[places[entry]][index] = passage
    return found


def _riders(paragraphs: Sequence[TemplateClause], own: Sequence[int]) -> set[int]:
    """The places of the whole sections, to which nothing refers, that the copy has alone."""
    sizes = [len(each.text) for each in paragraphs]
    if sum(sizes[n] for n in own) > (1 - _LEAST_SHARED) * sum(sizes):
        return set()
    wording, found = " ".join(each.text for each in paragraphs), set()
    for place in own:
        section = paragraphs[place]
        is_last = place + 1 == len(paragraphs) or paragraphs[place + 1].depth <= section.depth
        is_cited = any(
            f"{word} {section.number.split(' ')[-1]}" in wording for word in ("ection", "lause", "aragraph")
        )
        if (
            section.heading
            and section.number[-1:].isdigit()
            and is_last
            and not is_cited
            and "“" not in section.text
        ):
            found.add(place)
    return found


def _standard_wording(found: dict[int, EncodedText]) -> EncodedText:
    """Where most copies have nearly the same words, the copy's own change to them is undone, if it can be
    without bringing in another copy's names and figures. So is a page number within a sentence.
    """
    code, shape = found[0].code, found[0].shape
    unpaged = {
        code[:n] + code[n + 1 :]
        for n in range(1, len(code) - 1)
        if shape[n] == "N" and {shape[n - 1], shape[n + 1]} <= set("wj!")
    }
    if clean := next((each for each in found.values() if each.code in unpaged), None):
        return clean
    near = [each for each in found.values() if likeness(found[0], each) >= _SAME_WORDING]
    if len(near) < 3 or 2 * len(near) <= len(found):
        return found[0]
    usual = usual_wording(Counter(near))
    words, own = ({*zip(each.code, each.shape, strict=True)} for each in (usual, found[0]))
    has_other_values = any(shape in VALUE_SHAPES for _, shape in words - own)
    is_alike = usual.heading == found[0].heading and usual.text[-1:] == found[0].text[-1:]
    return usual if is_alike and not has_other_values else found[0]


def _varying(
    usual: EncodedText, found: dict[int, EncodedText], blanker: Blanker, signed: str
) -> list[PatternField]:
    """The wording's own blanks, and the values that the copies vary. Other words that differ are no values.

    signed: the copy's text, if it was signed. Words that it has in brackets are then no blanks.
    """
    fields = find_slots(usual, Counter(found.values()), max(1.0, len(found) / 10), figures=True)
    return [
        field
        for field in fields
        if (
            not (field.slot.name and usual.wording[field.slot.start : field.slot.end] in signed)
            if field.slot
            else blanker.is_value(usual, field, len(set(found.values())))
        )
    ]
