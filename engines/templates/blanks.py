"""Makes slots of what a form's copies only happen to share: dates, people and one deal's details."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from ...core.templates import TemplateClause
from .copies import Copy
from .patterns import PatternField, words_between
from .value_spans import find_value_spans
from .word_encoding import EncodedText, WordEncoder

_NAME_WORD = frozenset("CUL")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b|\d/\d\d?/\d\d")
_FEWEST_FOR_ADDRESS = 10
"""Fewer copies may share an address only because they are for one site or one group."""
_DETERMINERS = frozenset({"the", "a", "an", "my", "your", "his", "her", "its"})
_PARTICLES = frozenset({"de", "la", "van", "von", "der", "du"})


class Blanker:
    """`copies` are a sample of the form's, and `as_read` the same with their headers and signatures.

    judged: copies are held against the template, so a sum that they all have is a part of the standard.
    """

    def __init__(
        self, copies: Sequence[Copy], as_read: Sequence[Copy], encoder: WordEncoder, judged: bool
    ) -> None:
        self.encoder, self.marks = encoder, encoder.meaning.marks
        words = {"".join(passage.code for passage in encoder.passages(copy.wordings)) for copy in copies}
        self.holders = Counter(word for own in words for word in set(own))
        self.distinct = len(words)
        self._signers = cache(self._find_signers)
        people = [frozenset(self._people(copy)) for copy in as_read]
        self.people = frozenset().union(*people)
        named = {own | encoder.codes(copy.values("party")) for own, copy in zip(people, copies, strict=True)}
        is_same_deal = len(named) == 1 and (bool(self.people) or len(copies[0].values("party")) > 1)
        self.is_one_deal = not judged and (self.distinct == 1 or is_same_deal)

    def _people(self, copy: Copy) -> Iterator[str]:
        """The codes of the words in the names of those who sign, are addressed, or are a party in person."""
        names = [
            name for name in copy.values("party") if not self.marks.organisation.search(name) and " " in name
        ]
        names += (name for wording in copy.wordings for name in self._signers(wording))
        companies = self.encoder.codes(name for name in copy.values("party") if name not in names)
        for name in names:
            passage = self.encoder.passage("", name)
            for word, shape in zip(passage.code, passage.shape, strict=True):
                if shape in "CU" and word not in companies and self._is_proper(word):
                    yield word

    def _find_signers(self, wording: tuple[str, str]) -> list[str]:
        found = self.marks.signer.finditer(" ".join(wording))
        return [each[1] for each in found if not self.marks.organisation.search(each[1])]

    def _is_proper(self, word: str) -> bool:
        (spelt,) = self.encoder.spell(word)
        meaning = self.encoder.meaning
        return (
            word not in self.encoder.ordinary and spelt not in meaning.roles and spelt not in meaning.offices
        )

    def blanked(
        self, clause: TemplateClause, usual: EncodedText, slots: list[PatternField]
    ) -> list[PatternField]:
        """The slots that the copies show, each widened to the whole of its value, and the further ones."""
        marked = [slot for slot in slots if slot.slot]
        found = [slot for slot in slots if not slot.slot]
        found += [*self._values(clause, usual), *self._names(clause, usual, found)]
        found = [field for field in found if not self._ends_a_term(usual, field)]
        found += self._titles(usual, found)
        fields: list[PatternField] = []
        for field in sorted(found, key=lambda each: (each.start, -each.end)):
            if any(field.start < each.end and each.start < field.end for each in marked):
                continue
            if fields and self._are_one(usual, fields[-1], field):
                earlier = fields.pop()
                kind = (
                    earlier.kind
                    if earlier.end >= field.end
                    else "text"
                    if "text" in (earlier.kind, field.kind)
                    else "name"
                )
                field = PatternField(earlier.start, max(earlier.end, field.end), kind)
            fields.append(field)
        fields = [self._trimmed(usual, field) for field in fields]
        return sorted(marked + fields, key=lambda field: field.start)

    def _ends_a_term(self, usual: EncodedText, field: PatternField) -> bool:
        """Of `the Notice Period`, the last word is no name, if more than one copy has it."""
        word = field.start
        if (
            field.kind != "name"
            or word < 2
            or usual.shape[word - 1 : field.end] != "CC"
            or usual.parts_at(word)
        ):
            return False
        return (
            usual.quote(word - 2, word - 1).lower() in _DETERMINERS
            and not self._is_proper(usual.code[word - 1])
            and usual.code[word] not in self.people
            and self.holders[usual.code[word]] > 1
        )

    def _trimmed(self, usual: EncodedText, field: PatternField) -> PatternField:
        """Of `This Ninth Amendment`, only the middle is a name."""
        start, end = field.start, field.end
        while (
            field.kind == "name"
            and end - start > 1
            and usual.quote(start, start + 1).lower() in ("this", "dear")
        ):
            start += 1
        while (
            field.kind == "name"
            and end - start > 1
            and self.marks.document.fullmatch(usual.quote(end - 1, end))
        ):
            end -= 1
        return field._replace(start=start, end=end)

    def _are_one(self, usual: EncodedText, first: PatternField, second: PatternField) -> bool:
        between = self.encoder.spell(usual.code[first.end : second.start])
        are_names = first.kind == second.kind == "name" and bool(between) and _PARTICLES.issuperset(between)
        return second.start < first.end or are_names

    def _is_private(self, word: str, clause: TemplateClause) -> bool:
        """Whether too few of the copies that have the clause have this word, anywhere."""
        return self.distinct > 1 and self.holders[word] <= max(1, min(clause.copies, self.distinct) // 2)

    def _values(self, clause: TemplateClause, usual: EncodedText) -> Iterator[PatternField]:
        for start, end, kind in find_value_spans(usual.shape):
            shape = usual.shape[start:end]
            if kind == "date":
                first = usual.places[start][0]
                is_of_law = self.marks.statute.search(usual.wording, max(0, first - 60), first)
                if _YEAR.search(usual.quote(start, end)) and not is_of_law:
                    yield PatternField(start, end, kind)
            elif kind == "figure" and (set(shape) & set("$u") or "," in usual.quote(start, end)):
                is_private = any(self._is_private(word, clause) for word in usual.code[start:end])
                if is_private or (self.is_one_deal and "$" in shape):
                    yield PatternField(start, end, kind)
        for found in self.marks.written_date.finditer(usual.wording) if set(usual.shape) & set("MI") else ():
            yield PatternField(*words_between(usual, *found.span()), "text")
        if self.marks.copyright.match(usual.wording):
            return
        for mark in (self.marks.contact, self.marks.address):
            is_doubtful = self.is_one_deal or (
                mark is self.marks.address and self.distinct < _FEWEST_FOR_ADDRESS
            )
            for found in mark.finditer(usual.wording) if set(usual.shape) & set("NIX") else ():
                start, end = words_between(usual, *found.span())
                if is_doubtful or any(self._is_private(word, clause) for word in usual.code[start:end]):
                    yield PatternField(start, end, "name")

    def _names(
        self, clause: TemplateClause, usual: EncodedText, slots: list[PatternField]
    ) -> Iterator[PatternField]:
        """A person's name, or one that few copies have, with the capitalised words that adjoin it."""
        shape, code = usual.shape, usual.code
        in_names = {word for slot in slots if slot.kind == "name" for word in range(slot.start, slot.end)}
        for word in range(len(code)):
            if shape[word] not in "CU" or not self._is_proper(code[word]):
                continue
            is_in_sentence = word > usual.lead and not usual.parts_at(word) and shape[word] == "C"
            is_private = self._is_private(code[word], clause) and (is_in_sentence or clause.part != "body")
            if code[word] in self.people or (is_private and not _is_defined(usual, word)):
                start, end = word, word + 1
                while start and self._joins(usual, start, start - 1, in_names):
                    start -= 1
                while end < len(code) and self._joins(usual, end, end, in_names):
                    end += 1
                yield PatternField(start, end, "name")

    def _joins(self, usual: EncodedText, gap: int, word: int, in_names: set[int]) -> bool:
        if usual.shape[word] not in _NAME_WORD or usual.parts_at(gap) or "," in usual.gap_before(gap):
            return False
        code = usual.code[word]
        return usual.shape[word] == "L" or word in in_names or self._is_proper(code)

    def _titles(self, usual: EncodedText, slots: list[PatternField]) -> list[PatternField]:
        """A job title is one slot if a part of it varies, or if it is the post that someone is given."""
        fields = []
        for found in self.marks.job_title.finditer(usual.wording) if "C" in usual.shape else ():
            start, end = words_between(usual, *found.span())
            is_given = self.marks.appointment.search(
                usual.wording, max(0, found.start() - 120), found.start()
            )
            if is_given or any(start < slot.end and slot.start < end for slot in slots):
                fields.append(PatternField(start, end, "name"))
        return fields


def _is_defined(usual: EncodedText, word: int) -> bool:
    """Whether a word stands in quotation marks, as a term that is being defined."""
    before = usual.wording[: usual.places[word][0]][-40:]
    return before.count("“") > before.count("”") or bool(re.search(r'"\w[\w ]*$|"$', before))
