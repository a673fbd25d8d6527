"""Which language a document is in. Key terms and clause types are found only in English."""

from functools import cache
from typing import Any

from ..core.records import ENGLISH

_COMMON_WORDS = (" the ", " and ", " shall ", " that ", " with ", " this ", " any ", " you ", " to ", " of ")
"""Commonest first. A few of them are words in other languages too, so two must occur."""
_PROSE, _SOME = 120, 300
"""How many characters there are, at most, for each of those words."""
_PASSAGE, _PASSAGES = 600, 24
_ENGLISH_SHARE = 0.25
"""Of its passages. A contract in two languages has all its terms in English too."""
_FEWEST_LETTERS = 40
_SURE = 0.75
_NO_LANGUAGE, _PIDGIN = "zxx", "pcm"
_DIALECTS = ("wuu", "yue", "arz", "ary")
"""Of Chinese and Arabic. The other rare languages are mostly what names and codes get mistaken for."""


def has_english_words(text: str, spacing: int = _PROSE) -> bool:
    """A quick test, which English prose passes."""
    sample = text[:1500].lower()
    counts = [count for count in map(sample.count, _COMMON_WORDS) if count]
    return len(counts) > 1 and sum(counts) * spacing > len(sample)


def language_of(text: str) -> str:
    """Its ISO 639 code. Text with too few words to tell, such as a price list, counts as English."""
    step = max(_PASSAGE, len(text) // _PASSAGES)
    starts, others = range(0, len(text), step), []
    for seen, start in enumerate(starts, 1):
        passage = " ".join(text[start : start + _PASSAGE].split())
        if not has_english_words(passage, _SOME):
            others.append(passage)
        elif seen - len(others) >= _ENGLISH_SHARE * len(starts):
            return ENGLISH
    words = " ".join(word for word in " ".join(others).split() if any(map(str.isalpha, word)))
    if len(words.encode(errors="replace")) < _FEWEST_LETTERS:
        return ENGLISH
    # Close kin, such as Croatian and Bosnian, share their probability.
    likeliest = dict(_identifier().rank(words)[:3])
    language = next(iter(likeliest))
    is_other = (len(language) == 2 or language in _DIALECTS) and likeliest.get(ENGLISH, 0) + likeliest.get(
        _PIDGIN, 0
    ) < 0.1
    return language if is_other and sum(likeliest.values()) >= _SURE else ENGLISH


def is_no_language(text: str) -> bool:
    language, probability = _identifier().classify(text)
    return language == _NO_LANGUAGE and probability >= _SURE / 3


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
