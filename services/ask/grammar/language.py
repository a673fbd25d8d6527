"""The language agent: a question as tokens, with its amounts, dates and quotations read."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from ....core.errors import InputError
from ....engines.router.words import stem
from .amounts import Amount, find_amounts
from .english import english

if TYPE_CHECKING:
    from spacy.tokenizer import Tokenizer

LONGEST_QUESTION = 1000

_BREAKS = re.compile(r"[<>!=]=|<>|(?<!\d)[.,]|[.,](?!\d)|[^\w.,]|_|(?<=\d)(?=[^\W\d])|(?<=[^\W\d])(?=\d)")
_QUOTED = re.compile(r"[\"“]([^\"“”]+)[\"”]|(?<!\w)['‘]([^'‘’]+)['’](?!\w)")
_TOKENIZING = Lock()


class Token(NamedTuple):
    """`word` is in lower case, with a contraction spelt out."""

    word: str
    start: int
    end: int


class Question(NamedTuple):
    """`amounts` and `quotations` are keyed by their span in `text`."""

    text: str
    tokens: list[Token]
    amounts: dict[tuple[int, int], Amount]
    quotations: dict[tuple[int, int], str]

    @property
    def wording(self) -> str:
        """The same for questions that differ only in letter case, spacing or closing punctuation."""
        return " ".join(token.word for token in self.tokens).rstrip("?.! ")


def parse(text: str, today: date | None = None) -> Question:
    text = " ".join(text.encode(errors="replace").decode().replace("\0", " ").split())
    if len(text) > LONGEST_QUESTION:
        raise InputError(f"The question has {len(text):,} characters; the limit is {LONGEST_QUESTION:,}.")
    if not any(map(str.isalnum, text)):
        raise InputError('The question is empty. Ask one such as: "How many clusters are there?"')
    tokens = tokenize(text)
    quotations = {found.span(): found[1] or found[2] for found in _QUOTED.finditer(text)}
    return Question(text, tokens, find_amounts(text, tokens, today or date.today()), quotations)


def tokenize(text: str) -> list[Token]:
    with _TOKENIZING:
        found = [(token.text.lower(), token.idx, token.idx + len(token)) for token in _tokenizer()(text)]
    return [Token("not" if word in ("n't", "n’t") else word, *span) for word, *span in found if word.strip()]


def is_significant(word: str) -> bool:
    """Whether a token is a word, a number or a sign, and no mere punctuation."""
    return word[0].isalnum() or word[0] in "<>=&%+≤≥" or word == "!="


def key(words: Sequence[str]) -> tuple[str, ...]:
    """What a phrase is looked up by, whatever its inflection and punctuation."""
    numbers = english().numbers
    return tuple(str(numbers.get(word, stem(word))) for word in words if is_significant(word))


def phrase_words(phrase: str) -> list[str]:
    if phrase.isascii() and phrase.replace(" ", "").isalpha():
        return phrase.lower().split()
    return [token.word for token in tokenize(phrase) if is_significant(token.word)]


def name_words(name: str) -> list[str]:
    """The words of a name such as `MonthlyCharges`, `body_mass_g` or `OrderID`."""
    return phrase_words(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name))


def stretches(words: Sequence[str]) -> Iterator[Sequence[str]]:
    """Every shorter run of the words."""
    for size in range(1, len(words)):
        for start in range(len(words) - size + 1):
            yield words[start : start + size]


@cache
def _tokenizer() -> "Tokenizer":
    """spaCy's tokenizer with its English contractions, breaking at each sign that is not inside a number."""
    from spacy.lang.en.tokenizer_exceptions import TOKENIZER_EXCEPTIONS
    from spacy.tokenizer import Tokenizer
    from spacy.vocab import Vocab

    contractions = {text: own for text, own in TOKENIZER_EXCEPTIONS.items() if re.search(r"\w['’]\w", text)}
    return Tokenizer(
        Vocab(),
        rules=contractions,
        prefix_search=re.compile(r"^(?:[<>!=]=|<>|[^\w.]|\.(?!\d)|_)").search,
        suffix_search=re.compile(r"(?:[<>!=]=|<>|\W|_)$").search,
        infix_finditer=_BREAKS.finditer,
    )
