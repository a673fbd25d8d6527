"""Encodes text as strings of token ids and of token shapes, one character a word, for fast diffing.

Comparing, searching and counting words are then string operations, which run at the speed of C. Case,
punctuation, list labels and the spelling of words and numbers are gone. The shapes are:

    w  a lower-case word    C  a capitalised word    U  a word in capitals    L  a capital or Roman numeral
    !  a word of weight     j  a joiner (of, and)    s  a company ending      r  "section", "clause", ...
    N  a number             n  a number word         I  a year or long id     X  a code, address or link
    $  a currency           u  a unit                q  its qualifier         M  a month
    D  a date in digits     _  a blank to fill in
"""

import re
import sys
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, compress
from typing import Any, NamedTuple

from rapidfuzz.distance import Indel

from ...core.amounts import CURRENCY_WORDS, NUMBER_WORDS
from ...core.dates import MONTHS
from ...core.errors import InputError
from ...core.meaning import Meaning
from ...core.numbers import CURRENCY_CODES, CURRENCY_SIGNS, read_number
from ...core.templates import join_wording

VALUE_SHAPES = frozenset("CULsNnIX$uqMD_")
"""The shapes of words that may belong to a name, a date or a figure."""

MASK = "\0"
"""The code of no word, which therefore matches nothing."""

_TOKEN = re.compile(
    rf"""(?P<label>\((?:[a-zA-Z]|[ivx]{{2,4}})\)|^[a-z]\)$|(?<=\])\(\S+\)|['’][sS]\b)
    |(?P<X>(?:https?://|www\.)\S*[\w/]|[\w.+-]{{1,64}}@\w[\w.-]*\w)
    |(?P<D>\d{{1,2}}[-/.]\d{{1,2}}[-/.]\d{{4}}|\d{{4}}-\d\d-\d\d|\d{{1,2}}/\d{{1,2}}/\d\d\b)
    |(?P<sign>{"|".join(map(re.escape, CURRENCY_SIGNS))}|(?:{"|".join(sorted(CURRENCY_CODES))})(?![^\W\d]))
    |(?P<code>[A-Z]{{1,8}}(?:[-/]?\d+[A-Z]*)+\b)
    |(?P<number>\d+(?:[.,]\d+)*|(?<![^\s($€£])\.\d+\b(?![.,]\d))(?:(?:st|nd|rd|th)\b)?
    |(?P<initials>[A-Z](?:\.[A-Z])+\b)
    |(?P<word>per-cent\b|[^\W\d_][^\W_]*(?:['’](?:t|ll|re|ve|T|LL|RE|VE)\b|(?<=\b[iI]t)['’]s\b)?|[&§%©])
    |(?P<blank>_{{3,}}|\[[*●•.]+\]|●)""",
    re.VERBOSE,
)
_CURRENCY_NAMES = {"sterling"} | {word + ending for word in CURRENCY_WORDS for ending in ("", "s")}
_STOP_IN_SENTENCE = re.compile(r"\.(?:,| [a-z(])")
_IS_PLAIN = bytes(chr(byte) in "wj!" for byte in range(256))
_FEWEST_PLAIN = 6
_LABEL = re.compile(r'["“]([^"”]{2,60})["”]|([^:.]{2,40}): ')
_BREAK = re.compile(r"[\n;:()\"“”]")
_NUMBERED = re.compile(r"\bN[oO](?=\. ?[\d\[_)])")
_ROMAN = re.compile(r"[A-Z]|[IVX]{2,5}")


def _chunks_of(text: str) -> list[str]:
    """The one unit that is written as two words is closed up, and `No. 5` is no negation. Lengths stay."""
    if "No." in text or "NO." in text:
        text = _NUMBERED.sub("Nr", text)
    return text.replace("per cent", "per-cent").replace("\n", " ").split(" ")


class Words(NamedTuple):
    code: str
    shape: str


class EncodedText:
    """Some wording with its words' codes and shapes. The first `lead` words are its heading."""

    def __init__(self, encoder: "WordEncoder", heading: str, text: str) -> None:
        self.encoder = encoder
        self.heading = heading
        self.text = text
        head = encoder.encode(heading)
        both = head + encoder.encode(text)
        self.lead = len(head) // 2
        self.code = both[::2]
        self.shape = both[1::2]

    @cached_property
    def wording(self) -> str:
        return join_wording(self.heading, self.text)

    @cached_property
    def places(self) -> Sequence[tuple[int, int]]:
        """Where each word starts and ends in `wording`."""
        return _Places(self.encoder, self.wording)

    @cached_property
    def label(self) -> str:
        """The codes of what a clause with text is about: its heading, the term that it defines,
        or a field's name.
        """
        if self.lead or not self.text:
            return self.code[: self.lead] if self.text else ""
        found = _LABEL.match(self.text)
        return self.encoder.code(found[1] or found[2]) if found else ""

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The characters of some words, with a bracket that closes them or the stop of an abbreviation."""
        first, last, wording = self.places[start][0], self.places[end - 1][1], self.wording
        for opening, closing in ("()", "[]"):
            last += wording.startswith(closing, last) and wording.rfind(opening, first, last) > wording.rfind(
                closing, first, last
            )
            before_closing = wording[first:last].partition(closing)
            first -= (
                wording[first - 1 : first] == opening
                and bool(before_closing[1])
                and opening not in before_closing[0]
            )
        return first, last + bool(self.shape[end - 1] in "sLU" and _STOP_IN_SENTENCE.match(wording, last))

    def quote(self, start: int, end: int) -> str:
        """Some of the words, as they are written."""
        return self.wording[slice(*self.span(start, end))].replace("\n", " ") if start < end else ""

    def parts_at(self, word: int) -> bool:
        """Whether punctuation before a word ends any name."""
        gap = self.gap_before(word)
        after_abbreviation = len(self.quote(word - 1, word)) <= 2
        return bool(_BREAK.search(gap)) or (". " in gap and not after_abbreviation)

    def gap_before(self, word: int) -> str:
        """The spaces and punctuation between a word and the one before it."""
        return self.wording[self.places[word - 1][1] if word else 0 : self.places[word][0]]


def likeness(one: EncodedText | Words, other: EncodedText | Words) -> float:
    """From 0 to 1: the share of words in common, or of ordinary words where names and
    figures hide the likeness.
    """
    whole = Indel.normalized_similarity(one.code, other.code)
    if whole > 0.85 or whole < 0.25:
        return whole
    plain = ["".join(compress(each.code, each.shape.encode().translate(_IS_PLAIN))) for each in (one, other)]
    if min(map(len, plain)) < _FEWEST_PLAIN:
        return whole
    return max(whole, 0.85 * Indel.normalized_similarity(*plain))


class _Places(Sequence[tuple[int, int]]):
    """Few words' places are ever asked for, so each is worked out from running totals when it is."""

    def __init__(self, encoder: "WordEncoder", wording: str) -> None:
        chunks = _chunks_of(wording)
        self._within = list(map(encoder.places.__getitem__, chunks))
        self._words = [0, *accumulate(map(len, self._within))]
        self._characters = [0, *accumulate(map(len, chunks))]

    def __len__(self) -> int:
        return self._words[-1]

    def __getitem__(self, word: Any) -> Any:
        chunk = bisect_right(self._words, word) - 1
        start, end = self._within[chunk][word - self._words[chunk]]
        offset = self._characters[chunk] + chunk
        return offset + start, offset + end


class _Chunks(dict[str, str]):
    """What stands between two spaces, as a code and a shape for each of its words. Each is read once."""

    def __init__(self, encoder: "WordEncoder") -> None:
        self.encoder = encoder

    def __missing__(self, chunk: str) -> str:
        self[chunk] = encoded = self.encoder.read_chunk(chunk)
        return encoded


class WordEncoder:
    """The words of one form. Codes mean nothing outside their encoder.

    ordinary: the codes of the words that have been seen in lower case.
    """

    def __init__(self, meaning: Meaning) -> None:
        self.meaning = meaning
        self.words = [""]
        self.places: dict[str, list[tuple[int, int]]] = {}
        self.ordinary: set[str] = set()
        self._chunks = _Chunks(self)
        self._codes: dict[str, str] = {}
        self._encoded_words: dict[str, str] = {}
        self._passages: dict[tuple[str, str], EncodedText] = {}
        self._respellings = list(meaning.spelling_rules.values())
        self._spelling = re.compile("|".join(f"({rule})" for rule in meaning.spelling_rules))
        self._shapes = {
            word: shape
            for shape, words in {
                "r": meaning.references,
                "j": meaning.joiners,
                "q": meaning.unit_qualifiers,
                "u": meaning.units,
                "$": _CURRENCY_NAMES,
                "n": NUMBER_WORDS,
                "!": meaning.negations.union(meaning.exceptions, meaning.weighty, *meaning.modals.values()),
            }.items()
            for word in words
        }

    def passage(self, heading: str, text: str) -> EncodedText:
        """The same object for the same wording, so that work on it can be kept by identity."""
        if (found := self._passages.get((heading, text))) is None:
            found = self._passages[heading, text] = EncodedText(self, heading, text)
        return found

    def passages(self, wordings: Iterable[tuple[str, str]]) -> list[EncodedText]:
        known = self._passages.get
        return [known(wording) or self.passage(*wording) for wording in wordings]

    def forget_passages(self) -> None:
        """They point back here, and would otherwise have to wait for the garbage collector."""
        self._passages.clear()

    def encode(self, text: str) -> str:
        return "".join(map(self._chunks.__getitem__, _chunks_of(text)))

    def code(self, text: str) -> str:
        return self.encode(text)[::2]

    def codes(self, texts: Iterable[str]) -> frozenset[str]:
        return frozenset(self.code(" ".join(texts)))

    def spell(self, code: str) -> list[str]:
        """The words of some codes, each in the one spelling that stands for all of its spellings."""
        return [self.words[ord(character)] for character in code]

    def read_chunk(self, chunk: str) -> str:
        if chunk.isalpha() and chunk.islower():
            encoded = self._encoded_words.get(chunk) or self._read_word(chunk)
            self.places[chunk] = [(0, len(chunk))] * (len(encoded) // 2)
            return encoded
        encoded, places = "", []
        for token in _TOKEN.finditer(chunk):
            words = self._read_token(token)
            encoded += words
            places += [token.span()] * (len(words) // 2)
        self.places[chunk] = places
        return encoded

    def _read_token(self, token: re.Match[str]) -> str:
        match kind := token.lastgroup:
            case "word":
                return self._encoded_words.get(token[0]) or self._read_word(token[0])
            case "initials":
                return self._read_word(token[0].replace(".", ""))
            case "number":
                return self._read_number(token["number"])
            case "sign":
                return self._code_of(CURRENCY_SIGNS.get(token[0], token[0])) + "$"
            case "blank":
                return self._code_of("___") + "_"
            case "label":
                return ""
            case _:
                return self._code_of(token[0].lower()) + ("D" if kind == "D" else "X")

    def _read_number(self, digits: str) -> str:
        if (value := read_number(digits)) is None:
            return self._code_of(digits) + "X"
        is_id = digits.isdigit() and len(digits) >= 4 and not digits.endswith("00")
        return self._code_of(f"{value.normalize():f}") + ("I" if is_id else "N")

    def _read_word(self, written: str) -> str:
        word = written.lower().replace("’", "'")
        if spelled_out := self.meaning.contractions.get(word):
            return "".join(map(self._read_word, spelled_out.split()))
        word = self.meaning.spellings.get(word, word)
        code = self._code_of(self._spelling.sub(self._respelt, word) if len(word) > 4 else word)
        if written.islower():
            self.ordinary.add(code)
        encoded = self._encoded_words[written] = code + self._shape_of(written, word)
        return encoded

    def _respelt(self, rule: re.Match[str]) -> str:
        return self._respellings[(rule.lastindex or 1) - 1]

    def _shape_of(self, written: str, word: str) -> str:
        if word in MONTHS and written[0].isupper() and written != "MAY":
            return "M"
        if shape := self._shapes.get(word):
            may_be_name = shape == "!" and written.istitle() and word not in self.meaning.negations
            return "C" if may_be_name else shape
        if word in self.meaning.company_endings and (written != word or word in ("plc", "ltd", "inc", "llc")):
            return "s"
        if not written[0].isupper():
            return "w" if written.isalpha() else "X"
        return "L" if _ROMAN.fullmatch(written) else "U" if written.isupper() else "C"

    def _code_of(self, word: str) -> str:
        if (code := self._codes.get(word)) is None:
            if len(self.words) > sys.maxunicode:
                raise InputError(
                    f"One form has over {sys.maxunicode:,} distinct words. Split its folder in two."
                )
            code = self._codes[word] = chr(len(self.words))
            self.words.append(word)
        return code
