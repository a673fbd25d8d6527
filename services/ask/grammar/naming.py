"""The documents, records and clusters that a question calls by name."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ....sources.kinds import DOCUMENT_ENDINGS
from ....storage import Store
from ..queries import names
from ..queries.conditions import CLUSTER, NAME
from .amounts import Span
from .english import english
from .language import Question, key, phrase_words
from .lexicon import FieldValue
from .vocabulary import Vocabulary

_FILE = re.compile(rf"[\w/-]+\.(?:{'|'.join(DOCUMENT_ENDINGS)})\b", re.I)
_OF_CLUSTERS = re.compile(r"\b(?:cluster|form|group|segment|template)", re.I)
_CALLED = re.compile(r"(?<=the )(\w+) (?:cluster|group|segment)\b", re.I)


def find_names(question: Question, vocabulary: Vocabulary, store: Store) -> dict[Span, FieldValue | None]:
    """None stands for a file name that no document has."""
    text, of_documents = question.text, vocabulary.kind == "documents"
    named: dict[Span, FieldValue | None] = {
        found.span(): None for found in _FILE.finditer(text) if of_documents
    }
    items = _documents(text, vocabulary, store) if of_documents else _records(question, vocabulary, store)
    for field, spellings in ((CLUSTER, _clusters(text, vocabulary)), (NAME, items)):
        meant = defaultdict(list)
        for spelling, one in spellings:
            meant[spelling.lower()].append(one)
        for spelling, ones in meant.items():
            labels = dict.fromkeys(vocabulary.clusters[one] if field == CLUSTER else one for one in ones)
            for found in re.finditer(rf"(?<![\w/-]){re.escape(spelling)}(?![\w-]|\.\w)", text, re.I):
                named[found.span()] = FieldValue(field, tuple(dict.fromkeys(ones)), " or ".join(labels))
    return named


def _clusters(text: str, vocabulary: Vocabulary) -> Iterator[tuple[str, int]]:
    """By its whole name, or as `the licence cluster`."""
    for cluster, name in vocabulary.clusters.items() if _OF_CLUSTERS.search(text) else ():
        if name.lower() in text.lower() and not _is_known(name, vocabulary):
            yield name, cluster
    for found in _CALLED.finditer(text):
        word = found[1].lower()
        is_cue = any(isinstance(meaning, str) for meaning in vocabulary.lexicon.meanings(key([word])))
        for cluster, name in vocabulary.clusters.items():
            if word in name.lower().split() and not is_cue and word not in english().fillers:
                yield found[0], cluster


def _documents(text: str, vocabulary: Vocabulary, store: Store) -> Iterator[tuple[str, str]]:
    """A name that is also a known word, such as `insurance.pdf`, needs its ending."""
    for name in names.documents_named_in(store, text):
        file = name.rpartition("/")[2]
        yield from ((name, name), (file, name))
        if _is_distinctive(bare := file.rpartition(".")[0], vocabulary):
            yield bare, name


def _records(question: Question, vocabulary: Vocabulary, store: Store) -> Iterator[tuple[str, str]]:
    words = [word.strip("?.,;:!\"'“”()").removesuffix("'s") for word in question.text.split()]
    words += [" ".join(pair) for pair in pairwise(words)] + list(question.quotations.values())
    if words := [word for word in words if _is_distinctive(word, vocabulary)]:
        yield from ((name, name) for name in names.records_named(store, words))


def _is_distinctive(name: str, vocabulary: Vocabulary) -> bool:
    """Whether a name could not be taken for a number or for ordinary words of a question."""
    if re.fullmatch(r"[\d.,]*", name) or _is_known(name, vocabulary):
        return False
    is_code = " " not in name and any(map(str.isdigit, name))
    strange = (
        word not in english().fillers and not _is_known(word, vocabulary) for word in phrase_words(name)
    )
    return is_code or any(strange)


def _is_known(phrase: str, vocabulary: Vocabulary) -> bool:
    return bool(vocabulary.lexicon.meanings(key(phrase_words(phrase))))
