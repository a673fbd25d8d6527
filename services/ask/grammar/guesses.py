"""What a word that was not understood might mean. A guess is offered, and is used only once it is chosen."""

from rapidfuzz.distance import OSA
from rapidfuzz.fuzz import partial_ratio
from rapidfuzz.process import extract

from ..queries.conditions import WORDING, Condition, Field, phrase_pattern
from ..router import LEFT_OUT
from ..wording import stated
from .amounts import Amount
from .language import key, phrase_words
from .lexicon import GUESS, Meaning, Topic
from .vocabulary import Vocabulary, flag
from .words import Word

_SHORTEST_MISSPELLING = 5
_MOST_FIELDS = 60


def subject_of(word: Word) -> str:
    return " ".join(key(phrase_words(word.text))) or word.text


def label_of(meaning: Meaning) -> str:
    match meaning:
        case Field():
            return meaning.label
        case Condition():
            return stated([[meaning]])
        case Topic():
            return meaning.label
        case Amount():
            return "a figure"
    return " or ".join(sorted(meaning)) or LEFT_OUT


def guesses(word: Word, vocabulary: Vocabulary) -> list[Meaning]:
    """In order: the lexicon's own guesses, respellings, what is spelt alike, leaving it out, the rest."""
    text, lexicon = word.text.lower(), vocabulary.lexicon
    own = [meaning for meaning, rank in word.senses if rank >= GUESS]
    if word.is_name:
        return own
    if len(text) >= _SHORTEST_MISSPELLING and not word.is_known:
        near = extract(text, sorted(lexicon.spellings), scorer=OSA.distance, score_cutoff=1 + (len(text) > 8))
        own += [meaning for spelling, *_ in near for meaning, _ in lexicon.look_up([spelling])]
    others: dict[Meaning, str] = {}
    if contracts := vocabulary.contracts:
        if not word.cues:
            own.append(Condition(WORDING, "contains", (phrase_pattern([word.text]),), (word.text,)))
        topics = {pattern.topic.provisions: pattern.topic for pattern in reversed(contracts.patterns)}
        others = {topic: contracts.abouts[provisions[0]] for provisions, topic in topics.items()}
    for field in sorted(vocabulary.fields[:_MOST_FIELDS], key=lambda one: one != vocabulary.target):
        values = vocabulary.values[field] if field.source == "column" and not field.yes else []
        others |= {Condition(field, "is", (one,), (str(one),)): str(one) for one in values if not values[6:]}
        others |= dict.fromkeys([field, ~flag(field)] if field.yes else [field], field.label)
    likeness = {one: partial_ratio(text, about.lower(), score_cutoff=70) for one, about in others.items()}
    ranked = sorted(others, key=lambda meaning: -likeness[meaning])
    alike = sum(map(bool, likeness.values()))
    return list(dict.fromkeys([*own, *ranked[:alike], frozenset(), *ranked[alike:]]))
