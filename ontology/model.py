"""An ontology, with all that it extends merged in."""

from collections.abc import Mapping
from functools import cache, cached_property
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict

from ..core.hashing import fingerprint
from .language import english

ValueType = Literal["money", "date", "duration", "percentage", "place"]
VALUE_TYPES: tuple[str, ...] = get_args(ValueType)

PolicyTermKind = Literal["benefit", "limit", "excess", "exclusion", "fee"]

OPENING, SIGNATURES = "opening", "signatures"
"""The parts of a document that a key term may prefer, besides clause types."""


class OntologyModel(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Concept(OntologyModel):
    """Its name is one of its phrases, unless it is abstract. A phrase in `never` holds no mention."""

    is_a: str | None = None
    abstract: bool = False
    phrases: list[str] = []
    never: list[str] = []
    attributes: dict[str, ValueType] = {}


class Relation(OntologyModel):
    domain: list[str] = []
    range: list[str] = []
    phrases: list[str] = []


class ClauseType(OntologyModel):
    """`headings` and `cues` are patterns; cues are listed under their weight."""

    label: str | None = None
    is_a: str | None = None
    important: bool = False
    headings: list[str] = []
    cues: dict[int, list[str]] = {}


class KeyTerm(OntologyModel):
    """`type` is a value type or a concept. With `value`, any match gives that value.

    `qualifiers` weigh whether a figure is more than a plain number, and a quotation stops before any of
    `until`. `every`: all findings are kept, for the details that are put together from them. `alone`: there
    is no value if two that differ are equally weighty.

    The last three name another key term. `beside`: this one counts only in the clause that gave that one.
    `yields_to`: this one is dropped if that one is better supported, in another clause. `otherwise`: that one
    stands in where this one is not found.
    """

    type: str | None = None
    value: str | None = None
    shown: bool = True
    prefer: list[str] = []
    patterns: dict[int, list[str]] = {}
    qualifiers: dict[int, list[str]] = {}
    until: list[str] = []
    latest: bool = False
    every: bool = False
    alone: bool = False
    beside: str | None = None
    yields_to: str | None = None
    otherwise: str | None = None

    def all_patterns(self) -> list[str]:
        weighted = [*self.patterns.values(), *self.qualifiers.values()]
        return [*(text for texts in weighted for text in texts), *self.until]


class CoverSubject(OntologyModel):
    """What a term of a policy is for. A `broad` one gives way to others; `of` names its only kinds."""

    phrases: list[str] = []
    broad: bool = False
    of: list[PolicyTermKind] = []


class Provision(OntologyModel):
    """A question that the shipped weights answer. `headings` and `cues` are features of those weights.

    A sentence answers no if it matches one of `denials`, or denies what the provision `forbids` or `confers`.
    `asked_of` is a clause type: the question is asked only of such clauses, and of documents that are mostly
    about it. A clause that has the provision is of its `clause_type`. A rule between two provisions that
    share one of their `topics` holds by definition. One that `excepts` from others needs one of them.
    """

    label: str | None = None
    about: str = ""
    asked_of: str | None = None
    clause_type: str | None = None
    topics: list[str] = []
    excepts: list[str] = []
    headings: list[str] = []
    cues: dict[int, list[str]] = {}
    forbids: str | None = None
    confers: str | None = None
    denials: list[str] = []

    def all_denials(self) -> list[str]:
        subjects = {"forbids": self.forbids, "confers": self.confers}
        frames = english().denial_frames
        return [
            *self.denials,
            *(each.format(own) for key, own in subjects.items() if own for each in frames[key]),
        ]


class Ontology(OntologyModel):
    name: str
    about: str = ""
    signs: list[str] = []
    places: dict[str, list[str]] = {}
    concepts: dict[str, Concept] = {}
    relations: dict[str, Relation] = {}
    clause_types: dict[str, ClauseType] = {}
    key_terms: dict[str, KeyTerm] = {}
    provisions: dict[str, Provision] = {}
    cover_subjects: dict[str, CoverSubject] = {}

    @cached_property
    def digest(self) -> str:
        return fingerprint(self.model_dump_json())

    def phrases_of(self, concept: str) -> list[str]:
        entry = self.concepts[concept]
        return entry.phrases if entry.abstract else [concept, *entry.phrases]

    def attributes_of(self, concept: str) -> dict[str, ValueType]:
        """A concept's own attributes, then those that it inherits."""
        found: dict[str, ValueType] = {}
        for name in lineage(self.concepts, concept):
            found |= {key: type_ for key, type_ in self.concepts[name].attributes.items() if key not in found}
        return found

    def kinds_of(self, *concepts: str) -> set[str]:
        """These concepts and all below them."""
        return {name for name, above in self._lineages.items() if not above.isdisjoint(concepts)}

    def label_of(self, clause_type: str) -> str:
        return self.clause_types[clause_type].label or clause_type.replace("_", " ")

    def provision_term(self, name: str, answer: str) -> str:
        """An answer as a term of the descriptor."""
        return self.provision_label(name) + ": no" * (answer == "no")

    def provision_label(self, provision: str) -> str:
        """Also for one that was taught, and so is no entry."""
        entry = self.provisions.get(provision)
        return (entry and entry.label) or provision.replace("_", " ")

    @cached_property
    def ends(self) -> dict[str, tuple[set[str], set[str]]]:
        """The concepts that can be each relation's subject, and its object."""
        kinds_of = cache(self.kinds_of)
        return {
            name: (kinds_of(*entry.domain or self.concepts), kinds_of(*entry.range or self.concepts))
            for name, entry in self.relations.items()
        }

    @cached_property
    def _lineages(self) -> dict[str, set[str]]:
        return {name: set(lineage(self.concepts, name)) for name in self.concepts}


def lineage(tree: Mapping[str, Concept] | Mapping[str, ClauseType], name: str) -> list[str]:
    """An entry, its parent, and so on up. It stops short of going round a circle."""
    names = [name]
    while (parent := tree[names[-1]].is_a) and parent in tree and parent not in names:
        names.append(parent)
    return names
