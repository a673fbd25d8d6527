"""English: its function words, and the forms that a word takes."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import yaml

SHIPPED = Path(__file__).with_name("shipped")

_TOKEN = re.compile(r"[^\W_]+|(\S)\1*")
_WORD = re.compile(r"[^\W_]+")
_ENDING = re.compile(
    r"(?<=\w\w)(?:ies|ied|y)$|(?<=\w{3})(?:ings?|(?<!e)ed|es|(?<![sui])s|e)$|(?<=^us)(?:e|es|ed|ing)$"
)
_BRITISH = re.compile(r"(?<=\w{3})is(?=ation$|$)|(?<=\w{3})our$|(?<=en)c$")
_AMERICAN = {"is": "iz", "our": "or", "c": "s"}


class English(NamedTuple):
    modals: dict[str, list[str]]
    negated_modals: dict[str, list[str]]
    word_classes: dict[str, list[str]]
    negations: list[str]
    negation_ends: list[str]
    denial_frames: dict[str, list[str]]
    qualifiers: list[str]
    abbreviations: list[str]
    day_first_words: list[str]
    month_first_words: list[str]
    dollar_homes: dict[str, list[str]]
    not_plurals: list[str]
    vague_nouns: list[str]
    document_kinds: list[str]
    legal_forms: list[str]
    company_words: list[str]
    before_names: list[str]
    not_in_names: list[str]
    stop_words: frozenset[str]


@cache
def english() -> English:
    data = yaml.load((SHIPPED / "english.yaml").read_bytes(), yaml.CBaseLoader)
    return English(**data | {"stop_words": frozenset(data["stop_words"].split())})


@cache
def _expressions(file: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, choices in yaml.load((SHIPPED / f"{file}.yaml").read_bytes(), yaml.CBaseLoader).items():
        whole = f"(?:{'|'.join(choices)})".replace("'", "['’]")
        found[name] = re.sub(r"\{([a-z_]+)\}", lambda earlier: found[earlier[1]], whole)
    return found


@cache
def expression(file: str, name: str) -> re.Pattern[str]:
    """An entry of a shipped file of regular expressions, such as `policy_english`."""
    return re.compile(_expressions(file)[name], re.I)


def plain(text: str) -> str:
    """Text of the same length with straight apostrophes, and with spaces for hyphens."""
    return text.replace("’", "'").replace("-", " ").replace("\u2011", " ").replace("\u00a0", " ")


def either(words: Iterable[str]) -> str:
    """A regular expression, for Python or Polars, that matches the longest of some words."""
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, longest_first))})".replace("\\ ", " ")


def spellings(phrase: str) -> list[str]:
    """A hyphenated phrase is also written closed up: `non-exclusive`, `nonexclusive`."""
    return [phrase, phrase.replace("-", "")] if "-" in phrase else [phrase]


def tokens_of(phrase: str) -> tuple[str, ...]:
    """A phrase's words and marks in lower case, as the tokenizer splits them."""
    return tuple(match[0] for match in _TOKEN.finditer(plain(phrase).lower()))


@lru_cache(maxsize=10_000)
def stems_of(phrase: str) -> tuple[str, ...]:
    return tuple(map(stem, _WORD.findall(phrase)))


def stem(word: str) -> str:
    """What `licence`, `licenses` and `Licensed` share. It need not be a word."""
    word = _ENDING.sub(lambda ending: "i" if ending[0] in ("ies", "ied", "y") else "", word.lower(), count=1)
    if len(word) > 3 and word[-1] == word[-2]:
        word = word[:-1]
    return _BRITISH.sub(lambda ending: _AMERICAN[ending[0]], word)


def plural_of(noun: str) -> str:
    if noun.endswith(("ss", "x", "ch", "sh", "us")):
        return noun + "es"
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return noun[:-1] + "ies"
    return noun if noun.endswith("s") else noun + "s"


def content_word(word: str) -> str | None:
    """The singular of a lower-case word, or None for one that says nothing of a text's subject."""
    if not 2 < len(word) < 30 or not word.isalpha() or word in english().stop_words:
        return None
    if len(word) < 4 or word in english().not_plurals or word.endswith(("ss", "us", "is", "ics")):
        return word
    if word.endswith("ies") and len(word) > 4 and not word.endswith(("okies", "ovies")):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word.removesuffix("s")
