"""A dataset's own words: its columns and values, and its ontology's terms."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from ....storage import Store
from ...describe.queries.features import dataset_kind
from ..queries import names
from ..queries.conditions import CLAUSE, DAYS, WORDING, Field, FieldType
from ..queries.names import OntologyEntry
from .english import english
from .language import key, name_words, phrase_words
from .lexicon import FieldValue, Guess, Key, cue_lexicon

_COLUMN_TYPES: dict[str, FieldType] = {"number": "number", "date": "date", "text": "text", "items": "list"}
_TERM_TYPES: dict[FieldType, str] = {
    "date": r"\d{4}-\d\d(-\d\d)?",
    "duration": rf"[\d.]+ (business )?({'|'.join(DAYS)})s?",
    "money": r"[\d.]+ [A-Z]{3}",
    "number": r"[\d.]+%?",
}
_FREE_TERMS: dict[str, FieldType] = {"party": "list", "title": "text"}


class Vocabulary:
    """Read once for each published result.

    fields: the columns and key terms. values: the values of those that have few.
    concepts: for a phrase, its concept and the kinds of it. relations: for a phrase, its relation.
    shared_ids: for a word such as `order`, the column `order_id` if several rows have one value of it.
    """

    def __init__(self, store: Store) -> None:
        self.kind = dataset_kind(store)
        self.noun = {"documents": "document", "baskets": "basket"}.get(self.kind, "row")
        self.lexicon = cue_lexicon(self.kind)
        self.fields: list[Field] = []
        self.values: dict[Field, list[Any]] = {}
        self.clause_labels: dict[str, str] = {}
        self.concepts: dict[Key, tuple[str, ...]] = {}
        self.relations: dict[Key, str] = {}
        self.shared_ids: dict[Key, Field] = {}
        self.target: Field | None = None
        self.clusters = names.cluster_names(store)
        self.has_loads = names.has_loads(store)
        self.some_names = [name for name in [names.item_at(store, 1)] if name]
        self._add_columns(store)
        if self.kind == "documents":
            entries = names.ontology_entries(store)
            self._add_key_terms(store, [entry for entry in entries if entry.kind == "place"])
            self._add_clause_types([entry for entry in entries if entry.kind == "clause_type"])
            self._add_concepts([entry for entry in entries if entry.kind == "concept"])
            for entry in (entry for entry in entries if entry.kind == "relation"):
                self.relations |= {key(phrase_words(phrase)): entry.name for phrase in entry.phrases}
        self._add_dataset_name(store.dataset)

    def key_term(self, name: str) -> Field | None:
        return next(
            (field for field in self.fields if (field.source, field.name) == ("key_term", name)), None
        )

    def _add_columns(self, store: Store) -> None:
        columns = names.columns(store)
        values = names.column_values(store, columns)
        for column in columns:
            known = values.get(column.name, [])
            type_ = _COLUMN_TYPES.get(column.type, "category" if known else "text")
            yes, no = _truth(known) if type_ != "list" else ((), ())
            field = Field(column.name, type_, "column", yes, no)
            self.fields.append(field)
            self.lexicon.add_name(name_words(column.name), field)
            self.lexicon.add(phrase_words(column.name), field)
            self.target = field if column.role == "target" else self.target
            if column.role != "id":
                self._add_shared_id(store, field)
        for field in self.fields:
            self.values[field] = values.get(field.name, [])
            for value in self.values[field]:
                self._add_value(field, value)

    def _add_shared_id(self, store: Store, field: Field) -> None:
        noun, *ending = name_words(field.name) or [""]
        is_id = ending in (["id"], ["no"], ["number"]) and self._names_items([noun])
        if is_id and names.repeats(store, field.name):
            self.shared_ids[key([noun])] = field
            self.lexicon.add_phrases(
                [f"{word} {noun}" for word in ("different", "distinct", "unique")], field
            )

    def _add_value(self, field: Field, value: Any) -> None:
        meaning, words = FieldValue(field, (value,), str(value)), phrase_words(str(value))
        if field.yes and (value in field.no or len(field.yes) == 1) and len(words) == 1:
            self.lexicon.add(words, meaning)
            self.lexicon.add_phrases(english().truth["no" if value in field.no else "yes"][:2], meaning)
        # F is female only in a column of sex.
        elif len(str(value)) == 1 and not {"sex", "gender"} & set(name_words(field.name)):
            self.lexicon.add(words, meaning)
        # "No internet service" is the negation of another column, and is read as that.
        elif not (value in field.no and key(words[1:]) in self.lexicon.exact):
            self.lexicon.add_name(words, meaning)

    def _add_key_terms(self, store: Store, places: Sequence[OntologyEntry]) -> None:
        place_names = {place.name for place in places}
        for term, values in names.key_term_values(store).items():
            type_ = _FREE_TERMS.get(term) or _term_type(term, values)
            field = Field(term, type_, "key_term", yes=("yes",) if values == ["yes"] else ())
            self.fields.append(field)
            self.values[field] = values
            self.lexicon.add_phrases([term, *english().key_terms.get(term, ())], field)
            if term == "governing_law" or (type_ == "category" and place_names & set(values)):
                self._add_places(field, places)
            for value in values if type_ == "category" and not field.yes else ():
                if value not in place_names:
                    self.lexicon.add(phrase_words(value), FieldValue(field, (value,), value))

    def _add_places(self, field: Field, places: Sequence[OntologyEntry]) -> None:
        for place in places:
            # England's law is also that of "England and Wales".
            joint = [other.name for other in places if place.name in other.name.split(" and ")]
            same = tuple(dict.fromkeys([place.name, *joint]))
            doubt = f"Only documents that name {place.name} itself count, and none that names a part of it."
            is_federal = place.name in english().federations
            self.lexicon.add_phrases(
                place.phrases, FieldValue(field, same, " or ".join(same), doubt if is_federal else None)
            )

    def _add_clause_types(self, entries: Sequence[OntologyEntry]) -> None:
        for entry in entries:
            self.clause_labels[entry.name] = entry.label
            meaning = FieldValue(
                CLAUSE, tuple(kind.name for kind in _with_kinds(entry, entries)), entry.label
            )
            own = [entry.name, entry.label, *english().clause_types.get(entry.name, ())]
            self.lexicon.add_phrases(own, meaning)
            for phrase in entry.phrases:
                if not self._names_items(words := phrase_words(phrase)):
                    doubt = f"I took “{phrase}” to mean the clause on {entry.label}."
                    self.lexicon.add(words, meaning._replace(doubt=doubt), loose=True)

    def _add_concepts(self, entries: Sequence[OntologyEntry]) -> None:
        for entry in entries:
            phrases = tuple(phrase for kind in _with_kinds(entry, entries) for phrase in kind.phrases)
            for phrase in entry.phrases:
                if not self._names_items(words := phrase_words(phrase)):
                    doubt = f"I took “{phrase}” to mean that a document mentions it."
                    self.lexicon.add(words, FieldValue(WORDING, phrases, entry.label, doubt), loose=True)
                    self.concepts[key(words)] = tuple(kind.name for kind in _with_kinds(entry, entries))

    def _names_items(self, words: Sequence[str]) -> bool:
        return "item" in self.lexicon.exact.get(key(words[-1:]), ())

    def _add_dataset_name(self, dataset: str) -> None:
        """The name stands for the items, or for a yes-or-no target: `churn` in `churn.csv`."""
        for word in name_words(dataset):
            if key([word]) in self.lexicon.exact or not word.isalpha() or word in english().fillers:
                continue
            if self.target and self.target.yes and key([word]) not in self.lexicon.loose:
                doubt = f"No column is called {word}, so I took it to mean the target, {self.target.name}."
                self.lexicon.add_phrases([word, f"{word}er"], Guess(self.target, doubt))
            elif all(isinstance(meaning, Field) for meaning in self.lexicon.meanings(key([word]))):
                self.lexicon.add([word], "item")


def _truth(values: Sequence[Any]) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """The values that say yes and those that say no. Among DSL, Fibre and None, the first two say yes."""
    yes_words, no_words = english().truth["yes"], english().truth["no"]
    spelt = {value: str(value).lower() for value in values}
    if spelt and all(word in yes_words + no_words for word in spelt.values()) and len(spelt) <= 2:
        no = [value for value in values if spelt[value] in no_words]
    else:
        no = [value for value in values if re.match(r"(no|none|false)($|[ _-])", spelt[value])]
    yes = [value for value in values if spelt[value] in yes_words[:2]]
    yes = yes or [value for value in values if value not in no]
    return (tuple(yes), tuple(no)) if yes and no and len(values) <= 20 else ((), ())


def _term_type(term: str, values: Sequence[str]) -> FieldType:
    for type_, pattern in _TERM_TYPES.items():
        if any(re.fullmatch(pattern, value) for value in values):
            return type_
    return "date" if re.search("date|deadline|next_", term) else "category"


def _with_kinds(entry: OntologyEntry, entries: Sequence[OntologyEntry]) -> Iterator[OntologyEntry]:
    yield entry
    for child in entries:
        if child.parent == entry.name:
            yield from _with_kinds(child, entries)
