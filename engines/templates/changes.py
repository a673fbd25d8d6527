"""Lists the changes of figures and wording between a template clause and one copy of it."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from ...core.phrases import plural
from ...core.templates import Slot
from .patterns import Pattern, PatternField, UnmatchedWords
from .value_spans import FIGURE_TYPES, Figure, read_figure
from .word_diff import Hunk
from .word_encoding import EncodedText, Words
from .wording_changes import ChangeRater, ChangeRating, ChangeSubject

_REFERENCE = re.compile(r"r[NXL][NXLj]*$")
_NO_QUANTITY = re.compile(r"\(|:\d\d\b(?! ?to)")
"""What follows the number of a paragraph, or an hour."""
_SEVERE = 1.5
_OTHER_ORDER = 3
_LARGE = 10_000
_SIMPLE_FRACTION = 20
_LEAD_IN = 9
_WHOLE_LEAD_IN = 16
_SENTENCE_END = re.compile(r"[.;]\W* |\n")
_CLOCK = re.compile(r"\d:\d\d")
_QUOTES = re.compile('[“”"]')
_SCOPE = 200
_LONGEST_HEADING = 12
_LONGEST_QUOTE = 14


class WordingChange(NamedTuple):
    """key: the same in every copy that makes this change. what: the change in words.
    at: its word in the template. cause: the same in the changes of a document that are one difference.
    """

    rating: ChangeRating
    key: str
    what: str
    old: Words
    new: Words
    at: int = 0
    cause: str = ""


class Fill(NamedTuple):
    """Where a copy's words for a slot start and end and, for a figure, what they amount to."""

    slot: Slot
    start: int
    end: int
    amounts: frozenset[float]


class Comparison(NamedTuple):
    changes: list[WordingChange]
    fills: list[Fill]


def compare(pattern: Pattern, copy: EncodedText, rater: Callable[[], ChangeRater]) -> Comparison:
    usual = pattern.passage
    comparison = Comparison([], [])
    if copy.code == usual.code:
        return comparison
    fills, rests = pattern.read(copy)
    typos = [rest.hunk for rest in rests if _is_typo(usual, copy, rest.hunk, rater())]
    for index, start, end in fills:
        field = pattern.fields[index]
        if field.slot:
            amounts = _amounts(field.slot, copy, start, end) if field.kind == "figure" else frozenset()
            comparison.fills.append(Fill(field.slot, start, end, amounts))
        elif field.kind == "figure" and not any(a <= field.start < b for a, b, _, _ in typos):
            comparison.changes.extend(_figure_change(usual, field, copy, start, end))
    for rest in rests:
        if rest.hunk not in typos:
            comparison.changes.extend(_wording_change(pattern, copy, rest, rater()))
    return comparison


def _is_typo(usual: EncodedText, copy: EncodedText, hunk: Hunk, rater: ChangeRater) -> bool:
    """A typing error in `five busness days` must not break up the figure."""
    a, b, c, d = hunk
    return rater.is_typo(Words(usual.code[a:b], usual.shape[a:b]), Words(copy.code[c:d], copy.shape[c:d]))


def _amounts(slot: Slot, copy: EncodedText, start: int, end: int) -> frozenset[float]:
    """A period without its unit has no length: "under 13" is not thirteen days."""
    figure = read_figure(copy, start, end)
    return frozenset() if slot.type == "duration" and figure.type == "number" else figure.amounts


def _figure_change(
    usual: EncodedText, field: PatternField, copy: EncodedText, start: int, end: int
) -> list[WordingChange]:
    if copy.code[start:end] == usual.code[field.start : field.end]:
        return []
    was, now = read_figure(usual, field.start, field.end), read_figure(copy, start, end)
    if now == was or not now.amounts or not was.amounts:
        return []
    old, new = list(range(field.start, field.end)), list(range(start, end))
    if was.type == now.type == "number" and not (
        counts(usual, field.start, field.end) and counts(copy, start, end)
    ):
        is_label = end <= copy.lead or _is_list_label(copy, start, end) or _is_house_number(copy, start, end)
        return [] if is_label else [_change(ChangeRating("low"), usual, old, copy, new)]
    if (was.type, was.unit) == (now.type, now.unit) and now.amounts < was.amounts:
        return [_change(ChangeRating("medium", "its words and digits now agree"), usual, old, copy, new)]
    before = min(was.amounts)
    ratio = max(max(after, before) / max(min(after, before), 1e-9) for after in now.amounts)
    is_far = ratio >= _OTHER_ORDER and not _is_in_fraction(copy, start, end)
    if start and field.start and usual.gap_before(field.start) == copy.gap_before(start) == "/":
        old, new = [field.start - 1, *old], [start - 1, *new]
    if was.type == now.type == "percentage" and before > 90 and max(now.amounts) <= 100:
        ratio = max(100.1 - before, 0.1) / (100.1 - min(now.amounts))
        ratio = max(ratio, 1 / ratio)
    is_like = was.type == now.type and (was.type != "number" or "I" not in copy.shape[start:end])
    subject = figure_subject(copy, start, end, now.type) if is_like else "wording"
    subject = "sum" if subject == "figure" and was.type == "money" and ratio < _OTHER_ORDER else subject
    effect = _effect(was, now, is_far) * is_like
    rating = ChangeRating("high", effect) if ratio >= _SEVERE else ChangeRating("medium")
    change = _change(rating._replace(subject=subject), usual, old, copy, new)
    return [change._replace(what=change.what + lead_in(copy, new[0]), cause=_cause(was, now))]


def figure_subject(passage: EncodedText, start: int, end: int, kind: str) -> ChangeSubject:
    """Whether a figure is a term of the contract, a particular of the deal, or perhaps no quantity at all."""
    (first, last), meaning = passage.span(start, end), passage.encoder.meaning
    before = _SENTENCE_END.split(passage.wording[max(0, first - _SCOPE) : first])[-1]
    after = _SENTENCE_END.split(passage.wording[last : last + _SCOPE // 4])[0]
    context = f"{before.rstrip('($ ')} #{after.lstrip(')')}".lower()
    if kind != "duration" and meaning.particular.search(context):
        return "particular"
    return "figure" if kind != "number" or meaning.quantity.search(context) else "wording"


def lead_in(passage: EncodedText, word: int) -> str:
    """The words that tell what a figure is of: from the start of its sentence, if that is near."""
    near = range(word - 2, max(passage.lead, word - _WHOLE_LEAD_IN) - 1, -1)
    opens = (at for at in near if at == passage.lead or _SENTENCE_END.search(passage.gap_before(at)))
    words = passage.quote(next(opens, max(passage.lead, word - _LEAD_IN)), word)
    return f" after “{_QUOTES.sub('', words)}”" * bool(words)


def _effect(was: Figure, now: Figure, is_far: bool) -> str:
    if len(now.amounts) > 1:
        return "its words and digits disagree"
    if not is_far or len(was.amounts) > 1 or (was.type == "money" and was.unit != now.unit):
        return ""
    return f"a far {'higher' if max(now.amounts) > max(was.amounts) else 'lower'} figure"


def _is_in_fraction(passage: EncodedText, start: int, end: int) -> bool:
    """The parts of a fraction do not tell its size one by one."""
    gaps = [word for word in (start, end) if 0 < word < len(passage.code)]
    return any(passage.gap_before(w) == "/" and passage.shape[w - 1 : w + 1] == "NN" for w in gaps)


def _cause(was: Figure, now: Figure) -> str:
    """A price and its instalments change by one odd ratio. Two sums may well double, or two periods go
    from 30 days to 60, each for a reason of its own.
    """
    before, after = max(was.amounts), max(now.amounts)
    if min(before, after) < _LARGE or not {was.type, now.type} <= {"money", "number"}:
        return ""
    ratio = max(before, after) / min(before, after)
    is_round = abs(Fraction(ratio).limit_denominator(_SIMPLE_FRACTION) - ratio) < 1e-6
    return f"{before}>{after}" if is_round else f"{after / before:.5f}"


def counts(passage: EncodedText, start: int, end: int) -> bool:
    """Whether a bare number is a quantity, and no part of an address, a citation or the numbering."""
    if end <= passage.lead or _is_list_label(passage, start, end) or _is_house_number(passage, start, end):
        return False
    first = passage.places[start][0]
    if _CLOCK.match(passage.wording, max(0, first - 2)) and passage.quote(start, end).isdigit():
        return False
    is_ordinal = start > 1 and passage.shape[start - 1] in "CU" and len(passage.quote(start, end)) <= 2
    if _NO_QUANTITY.match(passage.wording, passage.places[end - 1][1]) or (
        is_ordinal and not passage.parts_at(start)
    ):
        return False
    is_last = end == len(passage.code) or passage.gap_before(end) != " "
    if is_last:
        return start > 0 and (
            passage.shape[start - 1] in "wj!" or bool(set(passage.gap_before(start)) & set(":|="))
        )
    return passage.shape[end] in "wj!" or (
        start > 0 and passage.shape[start - 1] in "wj!" and passage.shape[end] == "C"
    )


def _is_house_number(passage: EncodedText, start: int, end: int) -> bool:
    street = passage.encoder.spell(passage.code[end : end + 4])
    return passage.shape[start:end] == "N" and not passage.encoder.meaning.address_words.isdisjoint(street)


def _is_list_label(passage: EncodedText, start: int, end: int) -> bool:
    """A number that stands alone between two sentences or items: `...; (2) the` or `3. The`."""
    if passage.shape[start:end].strip("NL"):
        return False
    opens = not start or bool(set(passage.gap_before(start)) & set(".;:(\n"))
    if not opens or end == len(passage.code):
        return opens and ":" not in passage.gap_before(start)
    return bool(set(passage.gap_before(end)) & set(".)")) or passage.quote(end, end + 1)[0].isupper()


def _wording_change(
    pattern: Pattern, copy: EncodedText, rest: UnmatchedWords, rater: ChangeRater
) -> list[WordingChange]:
    usual = pattern.passage
    a, b, _, _ = rest.hunk
    old, new = _substance(usual, rest.old), _substance(copy, rest.new)
    if all(not words or _is_aside(side, words) for side, words in ((usual, old), (copy, new))):
        return []
    for start, end, _, slot in pattern.fields:
        if slot and old == list(range(start, end)):
            usually = f"“{slot.example}”" if slot.example else f"[{slot.name}]"
            what = f"says {_quoted(copy, new)} in place of" if new else "leaves out"
            what += f" a value such as {usually}" if slot.example else f" {usually}"
            rating = ChangeRating("medium" if slot.type in FIGURE_TYPES else "low")
            return [_change(rating, usual, old, copy, new, a)._replace(what=what)]
    before, after = usual.code[max(0, a - 2) : a], usual.code[b : b + 2]
    rating = rater.rating(_words(usual, old), _words(copy, new), before, after)
    return [_change(rating, usual, old, copy, new, a, pattern.fields)] if rating else []


def _substance(passage: EncodedText, words: list[int]) -> list[int]:
    """The words that are no heading and no blank.
    A text that opens with its heading's words can hide which went.
    """
    lead = passage.lead if passage.lead <= _LONGEST_HEADING else 0
    if (
        words
        and words[0] <= lead == len(words)
        and all(passage.code[word] in passage.code[:lead] for word in words)
    ):
        return []
    return [word for word in words if word >= lead and passage.shape[word] != "_"]


def _is_aside(passage: EncodedText, words: list[int]) -> bool:
    """Whether words are a clause's number, a cross-reference, a link,
    or a heading that runs into the text.
    """
    start, end = words[0], words[-1] + 1
    shape = passage.shape[start:end]
    references = _REFERENCE.search(passage.shape, max(0, start - _LONGEST_HEADING), end)
    is_at_edge = start == passage.lead or end == len(passage.code)
    if (
        shape == "X"
        or (is_at_edge and passage.encoder.spell(passage.code[start:end]) in (["and"], ["or"]))
        or (references and references.start() <= start)
    ):
        return True
    if not shape.strip("NL"):
        return end == len(passage.code) or _is_list_label(passage, start, end)
    if (
        end - start > _LONGEST_HEADING
        or end >= len(passage.code)
        or shape.lstrip("rNX")[:1] not in ("C", "U")
    ):
        return False
    opens = not start or bool(set(passage.gap_before(start)) & set(".\n"))
    lower = [
        word
        for word, form in zip(passage.encoder.spell(passage.code[start:end]), shape, strict=True)
        if form == "w"
    ]
    is_title = not set(shape) & set("!$u") and (
        shape in ("Cw", "Cjw") or all(len(word) <= 3 for word in lower)
    )
    return opens and is_title and (bool(set(passage.gap_before(end)) & set(".:")) or shape[-1] in "NX")


def _words(passage: EncodedText, words: list[int]) -> Words:
    return Words(*("".join([each[word] for word in words]) for each in (passage.code, passage.shape)))


def _change(
    rating: ChangeRating,
    usual: EncodedText,
    old: list[int],
    copy: EncodedText,
    new: list[int],
    at: int | None = None,
    fields: Sequence[PatternField] = (),
) -> WordingChange:
    was, now = _words(usual, old), _words(copy, new)
    at = old[0] if at is None else at
    key = f"{at}:{' '.join(usual.encoder.spell(was.code))}>{' '.join(usual.encoder.spell(now.code))}"
    if old and new:
        what = f"says {_quoted(copy, new)} for {_quoted(usual, old, fields)}"
    else:
        what = f"adds {_quoted(copy, new)}" if new else f"drops {_quoted(usual, old, fields)}"
        side, words, fields = (copy, new, ()) if new else (usual, old, fields)
        if len(words) <= 3 and words[0] > side.lead:
            what += f" after “{_blanked(side, max(side.lead, words[0] - 2), words[0], fields)}”"
    cause = key.partition(":")[2] if rating.subject == "law" else ""
    return WordingChange(rating, key, what, was, now, at, cause)


def _quoted(passage: EncodedText, words: list[int], fields: Sequence[PatternField] = ()) -> str:
    start, end = words[0], words[-1] + 1
    if end - start <= _LONGEST_QUOTE:
        return f"“{_blanked(passage, start, end, fields)}”"
    opening = _blanked(passage, start, start + _LONGEST_QUOTE - 4, fields)
    return f"“{opening} …” ({plural(end - start, 'word')})"


def _blanked(passage: EncodedText, start: int, end: int, fields: Sequence[PatternField]) -> str:
    """Some words of a template, with a blank for each slot, whose name no document has."""
    (first, last), wording = passage.span(start, end), passage.wording
    parts = []
    for slot in (field.slot for field in fields if field.slot and field.start < end and field.end > start):
        parts += [wording[first : max(first, slot.start)], "____"]
        first = slot.end
    return "".join([*parts, wording[first:last]]).replace("\n", " ")
