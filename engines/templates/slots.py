"""Finds a clause's slots: where its copies differ by a name, a date, a figure or a few free words."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import groupby

from ...core.templates import Slot
from .patterns import Pattern, PatternField, words_between
from .value_spans import NAME, read_figure
from .word_encoding import EncodedText, likeness

_PLACEHOLDER = re.compile(
    r"\[\[?([^\[\]\n]{1,200})\]?\](?!\()|\{\{?([^{}\n]{1,100})\}?\}"
    r"|<<?([A-Za-z][\w '-]{1,60})>?>|«([\w -]+)»|_{3,}"
)
_SIGNED = re.compile(r"\b(?:signed|signature|by:)[^_]*$", re.IGNORECASE)
_NUMBERING = re.compile(r"\d+$|\d+(?:\.\d+)*\. ")
_LONGEST_FILL = 12
_MOST_RESTS = 4


def placeholders(passage: EncodedText) -> list[PatternField]:
    """The places that the wording itself marks for filling in: `[Customer]`, `{start_date}` or a blank."""
    fields = []
    for mark in _PLACEHOLDER.finditer(passage.wording):
        start, end = words_between(passage, *mark.span())
        label = " ".join(re.findall(r"[^\W_][^_\s]*|—", next(filter(None, mark.groups()), "")))
        is_remark = passage.encoder.meaning.is_remark(label)
        is_in_word = label[:1].islower() and passage.wording[: mark.start()][-1:].isalpha()
        is_note = (
            len(label) == 1
            or bool(_NUMBERING.match(label))
            or passage.shape[max(0, start - 2) : start] in ("rN", "rX")
        )
        is_signed = not label and _SIGNED.search(passage.wording, max(0, mark.start() - 80), mark.start())
        if start < end and not (is_remark or is_in_word or is_note or is_signed):
            name = (label[:1].upper() + label[1:]).partition(" — ")[0].rstrip(".")
            fields.append(PatternField(start, end, "text", Slot(name, "text", *mark.span())))
    return fields


def find_slots(
    usual: EncodedText, copies: Mapping[EncodedText, int], rare: float, figures: bool
) -> list[PatternField]:
    """The slots of `usual`, given the wordings of a sample of copies with their counts.

    What more than `rare` copies vary is a slot, and what fewer vary is their deviation.
    """
    marked = placeholders(usual)
    if all(copy.code == usual.code for copy in copies):
        return marked
    fill_counts = _FillCounts(Pattern(usual, marked), rare)
    for copy, count in copies.items():
        if likeness(usual, copy) >= 0.5 or len(copy.code) <= 2 * _LONGEST_FILL:
            fill_counts.add(copy, count)
    kinds = fill_counts.kinds(figures)
    _widen_names(usual, fill_counts, kinds)
    for field in marked:
        kinds[field.start : field.end] = [""] * (field.end - field.start)
    return sorted(marked + _runs(fill_counts.pattern, kinds), key=lambda field: field.start)


class _FillCounts:
    """What the copies have put in each field of the usual wording, and for each of its other words."""

    def __init__(self, pattern: Pattern, rare: float) -> None:
        self.pattern = pattern
        self.rare = rare
        self.copies = 0
        self.in_names: set[int] = set()
        self.values: dict[int, Counter[object]] = defaultdict(Counter)
        self.names: dict[int, Counter[str]] = defaultdict(Counter)
        self.texts: dict[int, Counter[str]] = defaultdict(Counter)

    def add(self, copy: EncodedText, count: int) -> None:
        self.copies += count
        fills, rests = self.pattern.read(copy)
        for index, start, end in fills:
            is_figure = self.pattern.fields[index].kind == "figure"
            self.values[index][read_figure(copy, start, end) if is_figure else copy.code[start:end]] += count
        for old, new, (a, b, c, d) in rests:
            if max(b - a, d - c) > _LONGEST_FILL:
                continue
            shapes = self.pattern.passage.shape[a:b].strip("j"), copy.shape[c:d].strip("j")
            if all(NAME.fullmatch(shape) for shape in shapes if shape):
                self.in_names.update(range(a, b))
            if old and new and (len(rests) <= _MOST_RESTS or self.in_names.issuperset(old)):
                is_name = NAME.fullmatch(copy.shape[new[0] : new[-1] + 1].strip("j"))
                for fill_counts in (self.texts, self.names) if is_name else (self.texts,):
                    for word in old:
                        fill_counts[word][copy.code[new[0] : new[-1] + 1]] += count

    def _is_many(self, count: int) -> bool:
        return count > self.rare or 0 < self.copies <= 2 * count

    def kinds(self, figures: bool) -> list[str]:
        """For each word, the kind of slot that it belongs to, or nothing."""
        usual = self.pattern.passage
        shape, ordinary = usual.shape, usual.encoder.ordinary
        kinds = [""] * len(shape)
        for word, texts in self.texts.items():
            names = self.names.get(word, Counter())
            is_capitalised = shape[word] not in "w!j"
            is_proper = (
                not ordinary.issuperset("".join(names) + usual.code[word]) or "s" in shape[word : word + 3]
            )
            variety = 3 if not (is_capitalised and is_proper) else 1 if self.copies <= 4 else 2
            is_often = self._is_many(names.total()) and (is_capitalised or 2 * names.total() >= self.copies)
            if shape[word] == "!" or (word < len(usual.label) and not (is_proper and len(names) > 2)):
                continue
            if is_often and len(names) >= variety and 2 * names.total() >= texts.total():
                kinds[word] = "name"
            elif len(texts) >= max(4, self.copies / 4) and texts.total() >= 0.6 * self.copies >= 1.5 * max(
                texts.values()
            ):
                kinds[word] = "text"
        for index, values in self.values.items():
            start, end, kind, slot = self.pattern.fields[index]
            varies = self._is_many(values.total() - max(values.values()))
            if varies and not slot and kind != "reference" and (figures or kind != "figure"):
                kinds[start:end] = [kind] * (end - start)
        return kinds


def _widen_names(usual: EncodedText, fill_counts: _FillCounts, kinds: list[str]) -> None:
    """A name takes in its company ending, its house number, and the words that many copies share with it."""
    shape, encoder = usual.shape, usual.encoder
    measures, bare = set(), set()
    for start, end, kind, _ in fill_counts.pattern.fields:
        (bare if kind == "code" or shape[start:end] == "N" else measures).update(range(start, end))
    for words, step in ((range(1, len(kinds)), -1), (range(len(kinds) - 2, -1, -1), 1)) * 2:
        for word in words:
            if kinds[word + step] != "name" or word in measures or usual.parts_at(max(word, word + step)):
                continue
            is_enclosed = kinds[max(0, word - step) : word - step + 1] == ["name"]
            is_street = encoder.spell(usual.code[word])[0] in encoder.meaning.address_words
            is_part = shape[word] in "CULXIN" and (is_enclosed or is_street or word in fill_counts.in_names)
            if is_part or (shape[word] == "s" and step < 0) or (word in bare and kinds[word]):
                kinds[word] = "name"


def _runs(pattern: Pattern, kinds: list[str]) -> list[PatternField]:
    """Neighbouring words of one kind are one slot, unless punctuation parts them."""
    usual = pattern.passage
    fields = [
        PatternField(start, end, kind)
        for start, end, kind, _ in pattern.fields
        if kinds[start] == kind != "text"
    ]
    loose = [kind in ("name", "text") for kind in kinds]
    for word in range(1, len(kinds) - 1):
        loose[word] |= kinds[word - 1] == kinds[word + 1] == "text" and usual.shape[word] in "wj"
    for is_loose, run in groupby(range(len(kinds)), loose.__getitem__):
        words = list(run)
        if is_loose:
            starts = [words[0], *(word for word in words[1:] if usual.parts_at(word))]
            for start, end in zip(starts, [*starts[1:], words[-1] + 1], strict=True):
                fields.append(PatternField(start, end, "text" if "text" in kinds[start:end] else "name"))
    return fields
