"""The parties, places, dates and figures in which two documents differ. Alone, these are no deviations."""

from collections.abc import Iterator

from ...core.meaning import Meaning
from ...core.templates import Particular
from .copies import Copy
from .matching import Matcher
from .value_spans import NAME, find_value_spans, read_figure
from .word_diff import Hunk, differences
from .word_encoding import VALUE_SHAPES, EncodedText, WordEncoder

_ORDER = ("Party", "Place", "Date", "Figure", "Name")


def changed_particulars(old: Copy, new: Copy, meaning: Meaning) -> list[Particular]:
    """Each pair of values once, with the first clause in which it stands."""
    encoder = WordEncoder(meaning)
    known = encoder.passages(old.wordings)
    match = Matcher(known).match(encoder.passages(new.wordings))
    terms = [(term, encoder.code(value)) for term, value in (*old.terms, *new.terms)]
    found: dict[tuple[str, str], Particular] = {}
    for entry, now in match.passages.items():
        was = known[entry] if entry < len(known) else now
        for a, b, c, d in _changed_values(was, now) if was.code != now.code else ():
            if kind := _kind(was, now, (a, b, c, d), terms):
                where = new.section_of(match.positions[entry][0])
                changed = Particular(kind, was.quote(a, b), now.quote(c, d), where)
                found.setdefault((was.code[a:b], now.code[c:d]), changed)
    return sorted(found.values(), key=lambda each: _ORDER.index(each.kind))


def _changed_values(was: EncodedText, now: EncodedText) -> Iterator[Hunk]:
    """The differences, each widened to the whole name, date or figure that it is a part of."""
    hunks: list[Hunk] = []
    for a, b, c, d in differences(was.code, now.code):
        while a and c and _goes_on(was, a) and was.code[a - 1] == now.code[c - 1]:
            a, c = a - 1, c - 1
        while b < len(was.code) and _goes_on(was, b) and was.code[b] == now.code[d : d + 1]:
            b, d = b + 1, d + 1
        if hunks and (a < hunks[-1][1] or (a == hunks[-1][1] and _goes_on(was, a))):
            a, _, c, _ = hunks.pop()
        hunks.append((a, b, c, d))
    for a, b, c, d in hunks:
        if NAME.fullmatch(was.shape[a:b].strip("j")) and NAME.fullmatch(now.shape[c:d].strip("j")):
            yield a, b, c, d


def _goes_on(passage: EncodedText, word: int) -> bool:
    """Whether a word and the one before it belong to one value."""
    pair = passage.shape[max(0, word - 1) : word + 1]
    return len(pair) == 2 and VALUE_SHAPES.issuperset(pair) and not passage.parts_at(word)


def _kind(was: EncodedText, now: EncodedText, hunk: Hunk, terms: list[tuple[str, str]]) -> str:
    a, b, c, d = hunk
    shape, encoder = now.shape[c:d], now.encoder
    kinds = {span.kind for span in find_value_spans(now.shape) if span.start < d and span.end > c}
    named = {term for term, code in terms if code and (code in was.code[a:b] or code in now.code[c:d])}
    if "date" in kinds or shape == "I":
        return "Date"
    if "s" in shape + was.shape[a:b] or "party" in named:
        return "Party"
    lead_in = encoder.spell(now.code[max(0, c - 2) : c])
    if (
        "governing_law" in named
        or not encoder.meaning.address_words.isdisjoint(encoder.spell(now.code[c:d]))
        or (set(shape) <= set("CU") and not encoder.meaning.place_words.isdisjoint(lead_in))
    ):
        return "Place"
    if "figure" in kinds and set(shape) & set("$u"):
        return "Figure" * (read_figure(was, a, b) != read_figure(now, c, d))
    return "Name" if set(shape) & set("CUX") and "reference" not in kinds else ""
