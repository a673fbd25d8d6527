"""The words that may stand for each other in a search: those of English, and those of an ontology."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import yaml

from ...engines.search.terms import Thesaurus, phrase
from ...ontology.language import SHIPPED

WORDS_FILE = SHIPPED / "search_english.yaml"
_JARGON, _RELATED, _NARROWER = 0.9, 0.8, 0.5
_SYNONYMS = {"concept": 0.8, "place": 0.8, "relation": 0.6}
"""How much another phrase of an entry counts. A relation's verbs are the loosest."""


class OntologyRow(NamedTuple):
    """A row of `store.ontology_entries`."""

    kind: str
    name: str
    label: str
    parent: str | None
    phrases: list[str]


def topic(kind: str, name: str) -> str:
    return f"{kind}:{name}"


@cache
def plain_thesaurus() -> Thesaurus:
    """For texts that no ontology has described."""
    return thesaurus_of([])


def thesaurus_of(entries: Sequence[OntologyRow]) -> Thesaurus:
    words = _english()
    thesaurus = Thesaurus(words["stop_words"], words["frames"], words["absences"], words["denials"])
    for group in words["related"]:
        thesaurus.relate(group, group, _RELATED)
    for names, wordings in words["jargon"].items():
        thesaurus.relate(called := names.split("|"), [*called, *wordings], _JARGON)
        thesaurus.jargon.update(map(phrase, called))
    narrower = defaultdict(list)
    for entry in entries:
        narrower[entry.kind, entry.parent] += entry.phrases
    for kind, name, label, _, phrases in entries:
        if kind in _SYNONYMS:
            thesaurus.relate(phrases, phrases, _SYNONYMS[kind])
            thesaurus.relate(phrases, narrower[kind, name], _NARROWER)
        elif kind in ("clause_type", "provision"):
            thesaurus.name_topic(topic(kind, name), [name, label, *phrases])
    return thesaurus


@cache
def _english() -> dict[str, Any]:
    return yaml.load(WORDS_FILE.read_bytes(), yaml.CBaseLoader)
