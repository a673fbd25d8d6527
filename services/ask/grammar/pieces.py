"""Cutting a question into pieces, each with all that it could mean in one dataset."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from ....core.numbers import CURRENCY_SIGNS
from ....storage import Store
from ..queries import names
from ..queries.conditions import CLUSTER, NAME, Field
from .amounts import Amount, Span
from .english import english
from .language import Question, Token, is_significant, key, parse, phrase_words
from .lexicon import FieldValue, Guess, Meaning
from .naming import find_names
from .vocabulary import Vocabulary

_LONGEST_PHRASE = 12
_SHORTEST_MISSPELLING = 6


@dataclass(eq=False)
class Piece:
    """lead: the filler words and commas since the piece before. doubt: applies if the piece is used."""

    text: str
    start: int
    end: int
    lead: tuple[str, ...] = ()
    cues: set[str] = field(default_factory=set)
    fields: list[Field] = field(default_factory=list)
    values: list[FieldValue] = field(default_factory=list)
    amount: Amount | None = None
    quotation: str | None = None
    doubt: str | None = None

    @property
    def is_known(self) -> bool:
        return bool(self.cues or self.fields or self.values or self.amount or self.quotation)

    @property
    def names_nothing(self) -> bool:
        """Whether it names an item or a cluster that is not there. `doubt` then says so."""
        return not self.is_known and self.doubt is not None

    def values_of(self, wanted: Field) -> list[FieldValue]:
        return [value for value in self.values if value.field == wanted]

    def mean(self, meanings: Sequence[Meaning]) -> None:
        for meaning in dict.fromkeys(meanings):
            if isinstance(meaning, Guess):
                meaning, self.doubt = meaning
            if isinstance(meaning, str):
                self.cues.add(meaning)
            elif isinstance(meaning, Field):
                self.fields.append(meaning)
            else:
                self.values.append(meaning)


def cut(question: Question, vocabulary: Vocabulary, store: Store) -> list[Piece]:
    """From left to right, the longest known phrase each time. An unknown word is a piece by itself."""
    named = find_names(question, vocabulary, store)
    pieces = _settled(list(_longest_first(question, vocabulary, named)))
    return _with_numbered(pieces, question, vocabulary, store)


def _longest_first(
    question: Question, vocabulary: Vocabulary, named: dict[Span, FieldValue | None]
) -> Iterator[Piece]:
    tokens, lead, reached = question.tokens, [], 0
    spans = [*named, *question.amounts, *question.quotations]
    for index, token in enumerate(tokens):
        if token.start < reached:
            continue
        end, meanings, rewrite = _phrase_at(tokens[index:], vocabulary)
        longest = max([end, *(last for first, last in spans if first == token.start)])
        if not longest and not is_significant(token.word):
            lead += [","] * (token.word in ",;")
            continue
        reached = longest or token.end
        span = token.start, reached
        piece = Piece(question.text[slice(*span)], *span, tuple(lead))
        lead = []
        if rewrite and end == longest:
            yield from (replace(part, text=piece.text, start=piece.start, end=piece.end) for part in rewrite)
            continue
        piece.amount, piece.quotation = question.amounts.get(span), question.quotations.get(span)
        if piece.quotation:
            quoted = vocabulary.lexicon.meanings(key(phrase_words(piece.quotation)))
            piece.mean([meaning for meaning in quoted if not isinstance(meaning, str)])
        inner = named.get(span) or (piece.quotation and named.get((span[0] + 1, span[1] - 1)))
        piece.mean([inner] if inner else meanings if end == longest else [])
        if span in named and not piece.is_known:
            piece.doubt = f"There is no document {piece.text}."
        yield piece if piece.is_known or piece.doubt else _respelt(piece, vocabulary)


def _phrase_at(tokens: Sequence[Token], vocabulary: Vocabulary) -> tuple[int, list[Meaning], list[Piece]]:
    """Where the longest phrase that starts here ends, and its meanings or the pieces that it stands for."""
    if not is_significant(tokens[0].word):
        return 0, [], []
    for size in range(min(len(tokens), _LONGEST_PHRASE), 0, -1):
        words = [token.word for token in tokens[:size]]
        if not is_significant(words[-1]):
            continue
        if other := english().rewrites.get(" ".join(words)):
            parts = list(_longest_first(parse(other), vocabulary, {}))
            if all(part.is_known for part in parts):
                return tokens[size - 1].end, [], parts
        meanings = vocabulary.lexicon.meanings(key(words))
        # "and over" ends "60 and over", but not "under 20 and over 10".
        if _comes_before_amount(tokens[size:]) and size > 1:
            meanings = [meaning for meaning in meanings if meaning not in ("or_more", "or_less")]
        if "," in words:
            meanings = [meaning for meaning in meanings if "," in str(meaning)]
        if meanings:
            return tokens[size - 1].end, meanings, []
    return 0, [], []


def _comes_before_amount(tokens: Sequence[Token]) -> bool:
    word = tokens[0].word if tokens else "."
    return word == "than" or word[0].isdigit() or word in CURRENCY_SIGNS or word in english().numbers


def _respelt(piece: Piece, vocabulary: Vocabulary) -> Piece:
    """An unknown word that is one slip from a known one is taken as that, with a doubt."""
    word = piece.text.lower()
    if len(word) >= _SHORTEST_MISSPELLING and word not in english().fillers:
        near = extract(word, sorted(vocabulary.lexicon.spellings), scorer=OSA.distance, score_cutoff=1)
        for spelling, *_ in near:
            if spelling[0] == word[0] and (meanings := vocabulary.lexicon.meanings(key([spelling]))):
                piece.doubt = f"I took “{piece.text}” to mean “{spelling}”."
                piece.mean(meanings)
                break
    return piece


def _settled(pieces: list[Piece]) -> list[Piece]:
    """Drops the fillers, and the values that are more likely plain English: the grade A, the answer No."""
    fillers, kept, lead = english().fillers, [], ()
    for index, piece in enumerate(pieces):
        words = phrase_words(piece.text)
        is_filler = piece.text.lower() in fillers and not piece.amount and not _is_acronym(piece, pieces)
        piece.lead = (*lead, *piece.lead)
        following = next((other for other in pieces[index + 1 :] if other.text.lower() not in fillers), None)
        plain = is_filler or piece.cues & english().grammar.keys() or len(piece.text) == 1
        if plain or (piece.amount and len(words) == 1 and piece.amount.period is None):
            piece.values = [value for value in piece.values if _is_meant(value, piece, kept, following)]
            piece.cues -= english().grammar.keys() if piece.values else set()
        if any(field.name.lower() == piece.text.lower() for field in piece.fields):
            piece.cues.discard("predicted")  # A column called class has the stem of "classed".
        if is_filler:
            piece.cues = set()
            piece.fields = [field for field in piece.fields if field.name == piece.text and piece.start]
        if is_filler and not piece.is_known:
            lead = (*piece.lead, piece.text.lower())
        else:
            kept.append(piece)
            lead = ()
    return kept


def _is_acronym(piece: Piece, pieces: Sequence[Piece]) -> bool:
    """`US` is no pronoun, unless the whole question is in capitals."""
    return len(piece.text) > 1 and piece.text.isupper() and not all(other.text.isupper() for other in pieces)


def _is_meant(value: FieldValue, piece: Piece, before: Sequence[Piece], following: Piece | None) -> bool:
    if value.field.source in ("name", "cluster"):
        return True
    anchor = next((other for other in reversed(before) if not other.cues & {"is", "not", "or"}), None)
    beside = (
        anchor and (value.field in anchor.fields or anchor.values_of(value.field)) and "," not in piece.lead
    )
    stated = before and ("is" in before[-1].cues or piece.lead[-1:] in (("is",), ("as",)))
    leads_on = following and not following.lead and not following.cues & {"and", "or"}
    written = piece.text == value.label and piece.start > 0 and piece.text[0].isupper()
    if "not" in piece.cues or "yes" in piece.cues:
        return bool((beside or (written and not leads_on)) and (stated or written or not leads_on))
    return bool(
        written
        or (beside and (piece.amount or stated or not following or piece.text not in english().fillers))
    )


def _with_numbered(
    pieces: list[Piece], question: Question, vocabulary: Vocabulary, store: Store
) -> list[Piece]:
    """Joins `row 17` and `cluster 3` into one piece each."""
    joined: list[Piece] = []
    for piece in pieces:
        number = piece.amount.whole if piece.amount and not piece.lead else None
        last = joined[-1] if joined and number is not None and piece.text.isdigit() else None
        if last is None or number is None or last.fields:
            joined.append(piece)
            continue
        both = Piece(question.text[last.start : piece.end], last.start, piece.end, last.lead)
        if last.cues & {"cluster", "form"}:
            if number in vocabulary.clusters:
                both.values = [FieldValue(CLUSTER, (number,), vocabulary.clusters[number])]
        elif last.text.lower() in english().numbered_items and vocabulary.kind != "documents":
            _name_record(both, piece.text, store)
        else:
            joined.append(piece)
            continue
        both.doubt = both.doubt if both.values else f"There is no {both.text}."
        joined[-1] = both
    return joined


def _name_record(piece: Piece, number: str, store: Store) -> None:
    name = next(iter(names.records_named(store, [number])), None)
    if name is None and piece.text.lower().startswith("row") and int(number):
        name = names.item_at(store, int(number))
        piece.doubt = (
            f"Rows are named by their id. I took {piece.text} to be {name}, the one first read there."
        )
    if name is not None:
        piece.values = [FieldValue(NAME, (name,), name)]
