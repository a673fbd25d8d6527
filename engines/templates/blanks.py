"""Makes slots of what a form's copies only happen to share: dates, people and one deal's details."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile

from ...core.meaning import Marks
from ...core.templates import TemplateClause
from .copies import Copy
from .patterns import PatternField, words_between
from .value_spans import find_value_spans
from .word_encoding import EncodedText, WordEncoder

_NAME_WORD = frozenset("CUL")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b|\d/\d\d?/\d\d")
_FEWEST_FOR_ADDRESS = 10
"""Fewer copies may share an address only because they are for one site or one group."""
_FEWEST_FOR_SUM = 4
_OPENING = 12
_TITLE = 80
_DETERMINERS = frozenset({"the", "a", "an", "my", "your", "his", "her", "its"})
_PARTICLES = frozenset({"de", "la", "van", "von", "der", "du"})


def companies(wording: str, marks: Marks) -> list[tuple[int, int]]:
    """Where the names of companies stand, but not `a Utah corporation` or `the Holding Company`."""
    spans: list[tuple[int, int]] = []
    for found in marks.company.finditer(wording):
        if marks.law_name.match(wording, found.end()):
            continue
        start = marks.before_company.match(wording, found.start()).end()  # type: ignore[union-attr]
        if spans and spans[-1][1] + 1 == start and wording[: start - 1].lower().endswith(("bank", "trust")):
            start = spans.pop()[0]
        if " " in wording[start : found.end()] and not marks.no_company.search(
            wording[max(0, start - 12) : found.end()]
        ):
            spans.append((start, found.end()))
    return spans


class Blanker:
    """`copies` are a sample of the form's, and `as_read` the same with their headers and signatures.

    judged: copies are held against the template, so a sum that they all have is a part of the standard.
    """

    def __init__(
        self, copies: Sequence[Copy], as_read: Sequence[Copy], encoder: WordEncoder, judged: bool
    ) -> None:
        self.encoder, self.marks, self.judged = encoder, encoder.meaning.marks, judged
        self.texts = {"".join(passage.code for passage in encoder.passages(copy.wordings)) for copy in copies}
        self._holders = cache(lambda words: sum(words in text for text in self.texts))
        self._persons = cache(self._find_persons)
        people = [frozenset(self._people(copy)) for copy in as_read]
        self.people = frozenset().union(*people)
        parties = [encoder.codes(copy.values("party")) for copy in copies]
        openings = [" ".join(text for _, text in copy.wordings[:_OPENING]) for copy in copies[:2]]
        addressed = [own & encoder.codes([text]) for own, text in zip(people, openings, strict=False)]
        is_same_deal = len(set(parties)) == len(set(addressed)) == 1 and bool(addressed[0] or parties[0])
        self.is_one_deal = not judged and (len(self.texts) == 1 or is_same_deal)
        heads = " ".join(" ".join(wording) for copy in copies[:1] for wording in copy.wordings[:_OPENING])
        self.serial = encoder.code(found[0]) if (found := self.marks.serial.search(heads)) else ""
        self.is_numbered = not judged and bool(self.marks.serial.search(heads[:_TITLE]))
        self.firms = set() if judged or not copies else self._firms(copies[0], bool(addressed[0]))

    def _people(self, copy: Copy) -> Iterator[str]:
        """The codes of the words in the names of those who sign, are named, or are a party in person."""
        names = [
            name for name in copy.values("party") if not self.marks.organisation.search(name) and " " in name
        ]
        names += (name for wording in copy.wordings for name in self._persons(wording))
        firms = self.encoder.codes(
            name[slice(*next(iter(companies(name, self.marks)), (None,)))]
            for name in copy.values("party")
            if name not in names
        )
        for name in names:
            passage = self.encoder.passage("", name)
            for word, shape in zip(passage.code, passage.shape, strict=True):
                if shape in "CU" and word not in firms and self._is_proper(word):
                    yield word

    def _find_persons(self, wording: tuple[str, str]) -> list[str]:
        text = " ".join(wording)
        found = [
            *self.marks.signer.finditer(text),
            *(() if self.judged else self.marks.person.finditer("; ".join(filter(None, wording)))),
        ]
        names = [
            each[each.lastindex or 0] for each in found if not self.marks.no_person.match(text, each.end())
        ]
        return [name for name in names if not self.marks.organisation.search(name)]

    def _firms(self, copy: Copy, has_person: bool) -> set[str]:
        """The codes of the names, full and short, of the companies that are not the form's own.

        Between companies, the form is taken for that of the first, if it is the same in most copies.
        """
        found, own, count = set(), "", len(self.texts)
        whole = " ".join(text for _, text in copy.wordings).casefold()
        parties = self.encoder.passages(("", name) for name in copy.values("party"))
        first = next((text for _, text in copy.wordings if companies(text, self.marks)), "")
        opening = self.encoder.codes([first, *copy.values("party")])
        for position, (_, text) in enumerate(copy.wordings):
            for start, end in companies(text, self.marks):
                name = self.encoder.passage("", text[start:end])
                name = next((each for each in parties if each.code.endswith(name.code)), name)
                own = own or name.code
                is_party = position < _OPENING and not has_person and self.marks.opening.search(text)
                is_other = is_party and name.code[0] != own[0] and not self._is_private(own[:2], count)
                is_of_a_life = self.is_one_deal and has_person and name.code[0] not in opening
                if is_other or is_of_a_life or self._is_private(name.code[:2], count):
                    found.add(name.code)
                    found |= self._short_names(name, whole, bool(is_other))
        return found

    def _short_names(self, name: EncodedText, whole: str, is_other: bool) -> set[str]:
        """`Wells Fargo` for its bank, and the first word alone if the document defines that as a term."""
        short = "".join(takewhile(self._is_proper, name.code[: len(name.shape.rstrip("s"))]))
        first = self.encoder.spell(short[:1])[0] if short else ""
        if (
            len(first) < 3
            or self.marks.region.match(name.text)
            or not (is_other or self._is_private(short[0], len(self.texts)))
        ):
            return set()
        is_defined = re.search(rf"[\"“]{re.escape(first)}\W?[\"”]", whole)
        is_plain = len(short) == 1 and self.marks.plain_name.fullmatch(first)
        return ({short[0]} if is_defined else set()) | (set() if is_plain else {short})

    def _is_proper(self, word: str) -> bool:
        (spelt,) = self.encoder.spell(word)
        meaning = self.encoder.meaning
        is_common = spelt in meaning.roles or spelt in meaning.offices or self.marks.document.fullmatch(spelt)
        return word not in self.encoder.ordinary and not is_common

    def _is_private(self, words: str, copies: int) -> bool:
        """Whether half or fewer of so many copies have these words, anywhere."""
        return len(self.texts) > 1 and self._holders(words) <= max(1, min(copies, len(self.texts)) // 2)

    def is_value(self, usual: EncodedText, field: PatternField, wordings: int) -> bool:
        """Whether words that differ among so many wordings are a value, and not another way to put it."""
        start, end, kind, _ = field
        shape, before = usual.shape[start:end], usual.wording[: usual.places[start][0]]
        if kind == "date" or start < usual.lead:
            return kind == "date"
        if kind == "figure" and (
            set(shape) & set("$u") or self.marks.counted.match(usual.wording, usual.places[end - 1][1])
        ):
            return True
        if kind == "name" and self.marks.region.fullmatch(usual.quote(start, end)):
            return True
        is_cited = bool(self.marks.cited.search(before[-40:])) or "r" in shape
        is_proper = kind != "name" or any(map(self._is_proper, usual.code[start:end]))
        return (
            wordings > 3
            and kind != "text"
            and is_proper
            and not is_cited
            and self._is_private(usual.code[start:end], len(self.texts))
        )

    def blanked(
        self, clause: TemplateClause, usual: EncodedText, slots: list[PatternField]
    ) -> list[PatternField]:
        """The slots that the copies show, each widened to the whole of its value, and the further ones."""
        marked = [slot for slot in slots if slot.slot]
        found = [slot for slot in slots if not slot.slot and not self._ends_a_term(usual, slot)]
        found += [
            *self._values(clause, usual),
            *self._contacts(clause, usual),
            *self._names(usual, found, bool(clause.number)),
        ]
        found += self._titles(usual, found)
        fields: list[PatternField] = []
        for field in sorted(found, key=lambda each: (each.start, -each.end)):
            if field.start >= field.end or any(
                field.start < each.end and each.start < field.end for each in marked
            ):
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
            and self._holders(usual.code[word]) > 1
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

    def _values(self, clause: TemplateClause, usual: EncodedText) -> Iterator[PatternField]:
        for start, end, kind in find_value_spans(usual.shape):
            shape, first = usual.shape[start:end], usual.places[start][0]
            before = usual.wording[max(0, first - 100) : first]
            if set(shape) == {"I"} and len(shape) > 1 and not self.judged:
                years = (
                    n for n in range(start, end) if self.marks.year.match(usual.wording, usual.places[n][0])
                )
                yield from (
                    PatternField(n, n + 1, "date") for n in years if not self.marks.statute.search(before)
                )
            is_year = shape == "I" and not self.judged and self.marks.year.match(usual.wording, first)
            if kind == "date" or is_year:
                if _YEAR.search(usual.quote(start, end)) and not self.marks.statute.search(before):
                    has_day = is_year and usual.shape[:start].endswith("MN")
                    yield PatternField(start - 2 * bool(has_day), end, "date")
            elif kind == "figure" and (set(shape) & set("$u") or "," in usual.quote(start, end)):
                is_private = self._is_of_a_deal(usual.code[start:end], shape, before, clause)
                yield from [PatternField(start, end, kind)] * is_private
        for found in (
            self.marks.written_sum.finditer(usual.wording) if "n$" in usual.shape and not self.judged else ()
        ):
            start, end = words_between(usual, *found.span())
            if self._is_of_a_deal(usual.code[start:end], "$", usual.wording[: found.start()][-100:], clause):
                yield PatternField(start, end, "figure")
        for found in self.marks.written_date.finditer(usual.wording) if set(usual.shape) & set("MI") else ():
            yield PatternField(*words_between(usual, *found.span()), "text")
        if self.serial and (self.is_numbered or self._holders(self.serial) < len(self.texts)):
            for found in self.marks.serial.finditer(usual.wording):
                is_itself = self.is_numbered and usual.wording.endswith(("this ", "This "), 0, found.start())
                if is_itself or self.encoder.code(found[0]) == self.serial:
                    yield PatternField(*words_between(usual, *found.span(found.lastindex or 0)), "name")

    def _is_of_a_deal(self, figure: str, shape: str, before: str, clause: TemplateClause) -> bool:
        """A few copies may agree on a sum or a rate by chance. A period is the form's unless they differ."""
        if self.judged:
            return any(self._is_private(word, clause.copies) for word in figure)
        is_private, is_agreed = (
            self._is_private(figure, clause.copies),
            bool(self.marks.agreed.search(before)),
        )
        is_few = self.is_one_deal or len(self.texts) < _FEWEST_FOR_SUM
        if "u" not in shape:
            return is_private or self.is_one_deal or (is_few and is_agreed)
        words = self.encoder.spell(figure)
        is_rate = "percent" in words and "100" not in words
        return is_agreed and (is_private or (is_few and is_rate)) and (is_rate or "percent" not in words)

    def _contacts(self, clause: TemplateClause, usual: EncodedText) -> Iterator[PatternField]:
        if self.marks.copyright.match(usual.wording) or set(usual.shape).isdisjoint("NIXn"):
            return
        for mark in (self.marks.contact, self.marks.address):
            is_few = len(self.texts) < _FEWEST_FOR_ADDRESS and (mark is self.marks.address or not self.judged)
            is_doubtful = self.is_one_deal or is_few
            for found in mark.finditer(usual.wording):
                start, end = words_between(usual, *found.span())
                if is_doubtful or any(
                    self._is_private(word, clause.copies) for word in usual.code[start:end]
                ):
                    yield PatternField(start, end, "name")

    def _names(
        self, usual: EncodedText, slots: list[PatternField], is_section: bool
    ) -> Iterator[PatternField]:
        """Another company's name, or a person's with the capitalised words that adjoin it.

        A section's heading names no one, though someone who signs may be called Law or Price.
        """
        shape, code = usual.shape, usual.code
        for name in self.firms:
            for found in re.finditer(re.escape(name), code) if name in code else ():
                if shape[found.start()] in _NAME_WORD:
                    whole = (words_between(usual, *span) for span in companies(usual.wording, self.marks))
                    end = next((last for first, last in whole if first == found.start()), 0)
                    yield PatternField(found.start(), max(end, found.end()), "name")
        if self.people.isdisjoint(code):
            return
        in_names = {word for slot in slots if slot.kind == "name" for word in range(slot.start, slot.end)}
        kept = [
            range(*words_between(usual, *span))
            for span in (
                *companies(usual.wording, self.marks),
                *(each.span() for each in self.marks.region.finditer(usual.wording)),
            )
        ]
        for word in range(usual.lead if is_section else 0, len(code)):
            if shape[word] in "CU" and code[word] in self.people and not any(word in each for each in kept):
                start, end = word, word + 1
                while start and self._joins(usual, start, start - 1, in_names):
                    start -= 1
                while end < len(code) and self._joins(usual, end, end, in_names):
                    end += 1
                suffix = self.marks.name_suffix.match(usual.wording, usual.places[end - 1][1])
                yield PatternField(start, end + bool(suffix), "name")

    def _joins(self, usual: EncodedText, gap: int, word: int, in_names: set[int]) -> bool:
        if usual.shape[word] not in _NAME_WORD or usual.parts_at(gap) or "," in usual.gap_before(gap):
            return False
        code = usual.code[word]
        return usual.shape[word] == "L" or word in in_names or code in self.people or self._is_proper(code)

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
