"""The documents, parties, records and clusters that a question calls by name."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ....sources.kinds import DOCUMENT_ENDINGS
from ....storage import Store
from ..queries import names
from ..queries.conditions import CLUSTER, NAME, PARTY, Condition, Field
from .amounts import Span
from .contracts import ContractVocabulary, plain_words
from .language import Question, is_significant, key, phrase_words
from .lexicon import GUESS, Sense, cues_of
from .vocabulary import ITEM, Vocabulary

_FILE = re.compile(rf"[\w/-]+\.(?:{'|'.join(DOCUMENT_ENDINGS)})\b", re.I)
_OF_CLUSTERS = re.compile(r"\b(?:cluster|form|group|segment|template)", re.I)
_NUMBERED = re.compile(r"\b([a-z]*[a-rt-z]) (?:#|no\.? |number |id )?(\d{1,12})(?![\w-]|[.,]\d)", re.I)
_CALLED = re.compile(r"(?<=the )((?:[A-Z][\w&-]+ ?){1,3}) (\w+)")
_NAME = r"([A-Z][\w&]+(?: (?!NDA|MSA|Agreement)[A-Z][\w&]+){0,2})"
_PAIR = re.compile(rf"(?<=the ){_NAME}(?: ?[/–-] ?| and ){_NAME}")
_STRANGER = re.compile(r"(?<=with )[A-Z][a-z]+(?=\??$)")
_LONGEST_NAME = 8


def find_names(question: Question, vocabulary: Vocabulary, store: Store) -> dict[Span, list[Sense]]:
    """A span with no sense names something that is not there."""
    text, contracts = question.text, vocabulary.contracts
    named: dict[Span, list[Sense]] = {found.span(): [] for found in _FILE.finditer(text) if contracts}
    named |= _numbered(question, vocabulary, store)
    for found in _CALLED.finditer(text) if contracts else ():  # The party was not found, but one text has it.
        is_new = not _is_known(found[1], vocabulary) and _is_item(found[2].lower(), vocabulary)
        is_new = is_new and contracts and f" {' '.join(plain_words(found[1]))} " not in contracts.parties
        if is_new and len(having := names.documents_with(store, found[1])) == 1:
            named[found.span(1)] = [Sense(_is(NAME, having, vocabulary))]
    for found in _STRANGER.finditer(text) if contracts else ():
        if not _is_known(found[0], vocabulary) and not names.documents_with(store, found[0]):
            named[found.span()] = [Sense(_party(found[0]))]
    named |= _parties(question, vocabulary, contracts, store) if contracts else {}
    for found in _PAIR.finditer(text) if contracts else ():  # One side is a party, and one text has both.
        sides = [found.span(side) in named for side in (1, 2)]
        is_half = sum(sides) == 1 and not any(_is_known(one, vocabulary) for one in found.groups())
        if is_half and len(having := names.documents_with(store, *found.groups())) == 1:
            named[found.span()] = [Sense(_is(NAME, having, vocabulary))]
    items = _documents(text, vocabulary, store) if contracts else _records(question, vocabulary, store)
    meant: defaultdict[str, dict[Field, list]] = defaultdict(lambda: defaultdict(list))
    for spelling, field, value in [*_clusters(text, vocabulary), *items]:
        meant[spelling.lower()][field].append(value)
    for spelling, fields in meant.items():
        for found in re.finditer(rf"(?<![\w/-]){re.escape(spelling)}(?![\w-]|\.\w)", text, re.I):
            named[found.span()] = [Sense(_is(field, values, vocabulary)) for field, values in fields.items()]
    return named


def _is(field: Field, values: list, vocabulary: Vocabulary) -> Condition:
    own = tuple(dict.fromkeys(values))
    words = tuple(vocabulary.clusters[one] if field == CLUSTER else str(one) for one in own)
    return Condition(field, "is", own, words)


def _numbered(question: Question, vocabulary: Vocabulary, store: Store) -> Iterator[tuple[Span, list[Sense]]]:
    """`cluster 3`, `patient 17`, `order 1204`."""
    for found in _NUMBERED.finditer(question.text):
        noun, number = found[1].lower(), int(found[2])
        cues = cues_of(meanings := vocabulary.lexicon.look_up([noun]))
        column = vocabulary.ids.get(key([noun]))
        if cues & {"cluster", "form"} and len(meanings) == 1:
            known = number in vocabulary.clusters
            yield found.span(), [Sense(_is(CLUSTER, [number], vocabulary))] if known else []
        elif column and column.is_numeric:
            yield found.span(), [Sense(_is(column, [number], vocabulary))]
        elif ("item" in cues or noun == "id") and not vocabulary.contracts:
            own = [Sense(_is(NAME, [name], vocabulary)) for name in names.records_named(store, [found[2]])]
            at = names.item_at(store, number) if noun == "row" and number else None
            yield found.span(), own or [Sense(_is(NAME, [at], vocabulary), GUESS)] * bool(at)


def _clusters(text: str, vocabulary: Vocabulary) -> Iterator[tuple[str, Field, int]]:
    for cluster, name in vocabulary.clusters.items() if _OF_CLUSTERS.search(text) else ():
        if name.lower() in text.lower() and not _is_known(name, vocabulary):
            yield name, CLUSTER, cluster


def _documents(text: str, vocabulary: Vocabulary, store: Store) -> Iterator[tuple[str, Field, str]]:
    """A name that is also a known word, such as `insurance.pdf`, needs its ending."""
    for name in names.documents_named_in(store, text):
        file = name.rpartition("/")[2]
        yield from ((name, NAME, name), (file, NAME, name))
        if _is_distinctive(bare := file.rpartition(".")[0], vocabulary):
            yield bare, NAME, name


def _parties(
    question: Question, vocabulary: Vocabulary, contracts: ContractVocabulary, store: Store
) -> Iterator[tuple[Span, list[Sense]]]:
    """Any run of a party's words. In lower case, it must not be an ordinary word of the documents."""
    tokens = [token for token in question.tokens if is_significant(token.word)]
    fillers = vocabulary.lexicon.fillers
    for place, first in enumerate(tokens):
        for last in reversed(tokens[place : place + _LONGEST_NAME]):
            text = question.text[first.start : last.end]
            words = plain_words(text)
            if not words or not any(f" {gap.join(words)} " in contracts.parties for gap in (" ", "")):
                continue
            is_titled = place > 0 and text[0].isupper() and not question.text.isupper()
            is_edged = {words[0], words[-1]} & {*fillers, "and", "or"} or _is_item(words[-1], vocabulary)
            is_strange = _is_distinctive(text, vocabulary) or (is_titled and len(words) > 1)
            if is_edged or not is_strange or _is_known(text, vocabulary) or key(words) in contracts.concepts:
                continue
            if not is_titled and text[1:] == text[1:].lower() and names.is_ordinary(store, text.lower()):
                continue
            yield (first.start, last.end), [Sense(_party(text))]
            break


def _party(name: str) -> Condition:
    pattern = r"(?i)(?:^|\PL)" + r"[^\pL\pN]*".join(plain_words(name)) + r"(?:\PL|$)"
    return Condition(PARTY, "contains", (pattern,), (name,))


def _records(question: Question, vocabulary: Vocabulary, store: Store) -> Iterator[tuple[str, Field, str]]:
    """By a record's name, or by a code in a column whose values are too many to list."""
    words = [word.strip("?.,;:!\"'“”()#").removesuffix("'s") for word in question.text.split()]
    words += [" ".join(pair) for pair in pairwise(words)] + list(question.quotations.values())
    if not (words := [word for word in words if _is_distinctive(word, vocabulary)]):
        return
    found = names.records_named(store, words)
    yield from ((name, NAME, name) for name in found)
    codes = [word for word in words if " " not in word and any(map(str.isdigit, word))]
    for field in vocabulary.fields if codes and not found else ():
        if field.type == "text":
            yield from ((value, field, value) for value in names.values_among(store, field.name, codes))


def _is_distinctive(name: str, vocabulary: Vocabulary) -> bool:
    """Whether a name could not be taken for a number or for ordinary words of a question."""
    if re.fullmatch(r"[\d.,$%]*", name) or _is_known(name, vocabulary):
        return False
    is_code = " " not in name and any(map(str.isdigit, name))
    fillers = vocabulary.lexicon.fillers
    return is_code or any(one not in fillers and not _is_known(one, vocabulary) for one in phrase_words(name))


def _is_item(word: str, vocabulary: Vocabulary) -> bool:
    return any(sense.meaning == ITEM for sense in vocabulary.lexicon.look_up([word]))


def _is_known(phrase: str, vocabulary: Vocabulary) -> bool:
    return any(sense.rank < GUESS for sense in vocabulary.lexicon.look_up(phrase_words(phrase)))
