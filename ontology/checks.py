"""What can be wrong between an ontology's entries."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from ..core.errors import unknown
from .language import stems_of, tokens_of
from .model import (
    OPENING,
    SIGNATURES,
    VALUE_TYPES,
    ClauseType,
    Concept,
    KeyTerm,
    Ontology,
    Provision,
    lineage,
)
from .patterns import END, QUOTES, START, parse_pattern


def faults(ontology: Ontology) -> Iterator[tuple[str, str, str]]:
    """The section, the entry and the fault."""
    for name in ontology.concepts:
        found = chain(_tree_faults(ontology.concepts, name, "concept"), _wordless(ontology.phrases_of(name)))
        yield from (("concepts", name, fault) for fault in found)
        if name in VALUE_TYPES:
            yield "concepts", name, "This is the name of a value type. Choose another."
    for name, phrases in ontology.places.items():
        yield from (("places", name, fault) for fault in _wordless([name, *phrases]))
    for name, subject in ontology.cover_subjects.items():
        yield from (("cover_subjects", name, fault) for fault in _wordless([name, *subject.phrases]))
    for name, relation in ontology.relations.items():
        found = chain(
            _missing("concept", relation.domain + relation.range, ontology.concepts),
            _wordless([name, *relation.phrases]),
        )
        yield from (("relations", name, fault) for fault in found)
    for name, clause_type in ontology.clause_types.items():
        found = chain(
            _tree_faults(ontology.clause_types, name, "clause type"),
            _pattern_faults(ontology, chain(clause_type.headings, *clause_type.cues.values())),
        )
        yield from (("clause_types", name, fault) for fault in found)
    for name, term in ontology.key_terms.items():
        yield from (("key_terms", name, fault) for fault in _key_term_faults(ontology, term))
    for name, provision in ontology.provisions.items():
        yield from (("provisions", name, fault) for fault in _provision_faults(ontology, provision))


def shared_phrases(ontology: Ontology) -> Iterator[tuple[str, str, str]]:
    """Each phrase that two concepts claim: the phrase, the concept that loses it, and the one that has it."""
    owners: dict[tuple[str, ...], str] = {}
    for name in ontology.concepts:
        for phrase in ontology.phrases_of(name):
            if (earlier := owners.get(tokens_of(phrase), name)) != name:
                yield phrase, earlier, name
            owners[tokens_of(phrase)] = name


def _missing(what: str, names: Iterable[str], known: Iterable[str]) -> Iterator[str]:
    return (str(unknown(what, name, known)) for name in names if name not in known)


def _wordless(phrases: Iterable[str]) -> Iterator[str]:
    return (f"The phrase {phrase!r} has no word. Remove it." for phrase in phrases if not stems_of(phrase))


def _tree_faults(
    tree: Mapping[str, Concept] | Mapping[str, ClauseType], name: str, what: str
) -> Iterator[str]:
    if parent := tree[name].is_a:
        yield from _missing(what, [parent], tree)
    if tree[(above := lineage(tree, name))[-1]].is_a == name:
        yield f"`is_a` goes in a circle ({' > '.join([*above, name])}). Remove one link."


def _pattern_faults(ontology: Ontology, patterns: Iterable[str]) -> Iterator[str]:
    for pattern in patterns:
        try:
            slots = [
                step.slot for step in parse_pattern(pattern) if step.slot not in (None, START, END, *QUOTES)
            ]
        except ValueError as error:
            yield f"In the pattern {pattern!r}, {error}."
        else:
            yield from _missing("value type or concept", map(str, slots), [*VALUE_TYPES, *ontology.concepts])


def _provision_faults(ontology: Ontology, provision: Provision) -> Iterator[str]:
    types = filter(None, [provision.asked_of, provision.clause_type])
    yield from _missing("clause type", types, ontology.clause_types)
    yield from _missing("provision", provision.excepts, ontology.provisions)
    if set(provision.cues) - {2, 1, -1, -2}:
        yield "List a provision's cues under 2, 1, -1 or -2."
    yield from _pattern_faults(
        ontology, chain(provision.headings, provision.all_denials(), *provision.cues.values())
    )


def _key_term_faults(ontology: Ontology, term: KeyTerm) -> Iterator[str]:
    if term.type:
        yield from _missing("value type or concept", [term.type], [*VALUE_TYPES, *ontology.concepts])
    yield from _missing("clause type", term.prefer, [OPENING, SIGNATURES, *ontology.clause_types])
    yield from _missing(
        "key term", filter(None, [term.beside, term.yields_to, term.otherwise]), ontology.key_terms
    )
    yield from _pattern_faults(ontology, term.all_patterns())
