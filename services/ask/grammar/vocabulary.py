"""A dataset's own words: its columns and their values, and for documents those of `contracts.py`."""

import re
from collections.abc import Sequence
from itertools import product
from typing import Any

from ....storage import Store
from ...describe.queries.features import dataset_kind
from ..queries import names
from ..queries.conditions import Condition, Field, FieldType
from .amounts import measure_of
from .contracts import ContractVocabulary
from .english import contract_words, english
from .language import key, name_words, phrase_words
from .lexicon import GUESS, LOOSE, OWN, PLAIN, Key, Lexicon, synonyms

ITEM = frozenset(["item"])
_COLUMN_TYPES: dict[str, FieldType] = {"number": "number", "date": "date", "text": "text", "items": "list"}


class Vocabulary:
    """Read once for each published result.

    fields: the columns and key terms. values: the values of those that have few.
    spans: the lowest and highest value of each column of numbers.
    ids: for a word such as `order`, the column `order_id`. shared_ids: those in which a value repeats.
    """

    def __init__(self, store: Store, titles: Sequence[str] = (), of_ndas: bool = False) -> None:
        """`titles` name further kinds of document. With `of_ndas`, every question is about NDAs."""
        self.kind = dataset_kind(store)
        self.noun = {"documents": "document", "baskets": "basket"}.get(self.kind, "row")
        lists, own = english(), contract_words() if self.kind == "documents" else None
        fillers = f"{lists.fillers['any']} {own.fillers if own else lists.fillers['records']}".split()
        cues = lists.grammar | lists.cues | {cue: [cue] for cue in lists.plain_cues}
        self.lexicon = Lexicon(cues | (own.cues if own else {}), fillers)
        self.rewrites = lists.rewrites | (own.rewrites if own else {})
        self.fields: list[Field] = []
        self.values: dict[Field, list[Any]] = {}
        self.spans: dict[str, tuple[float, float]] = {}
        self.ids: dict[Key, Field] = {}
        self.shared_ids: set[Field] = set()
        self.target: Field | None = None
        self.clusters = names.cluster_names(store)
        self.has_loads = names.has_loads(store)
        self.rewrites |= {} if self.has_loads else lists.by_price
        self.some_name = names.item_at(store, 1) or ""
        self.linking = {key([verb]) for verb in lists.linking.split()}
        columns = names.columns(store)
        said = set(key(name_words(" ".join([store.dataset, *(one.name for one in columns)]))))
        self._subjects = [one for one in lists.subjects if not own and said & set(key(one["signs"]))]
        self._subjects = [one for one in self._subjects if not said & set(key(one.get("unless", ())))]
        for cut in range(1, 100):
            ending = {1: "st", 2: "nd", 3: "rd"}.get(cut % 10 * (cut // 10 != 1), "th")
            cues = frozenset(["percentile", f"{cut}{ending} percentile"])
            self.lexicon.add([str(cut), ending, "percentile"], cues, PLAIN)
        self._add_columns(store, columns)
        if not own and not any(self.lexicon.look_up([word]) for word in ("positive", "negative")):
            for cue, phrases in lists.findings.items():
                self.lexicon.add_phrases(phrases, frozenset([cue]), PLAIN)
        self.contracts = ContractVocabulary(store, self.lexicon, titles, of_ndas) if own else None
        if self.contracts:
            self.fields += self.contracts.terms
            self.values |= self.contracts.terms
        self._add_item_nouns(store.dataset)

    def key_term(self, name: str) -> Field | None:
        return next((one for one in self.fields if (one.source, one.name) == ("key_term", name)), None)

    def _subject(self, part: str) -> list[Any]:
        return [each for subject in self._subjects for each in subject.get(part, ())]

    def _add_columns(self, store: Store, columns: Sequence[names.KnownColumn]) -> None:
        units = english().usual_units | dict(self._subject("units"))
        values = names.column_values(store, columns)
        self.spans = names.spans(store, [column.name for column in columns if column.type == "number"])
        for column in columns:
            known, words = values.get(column.name, []), name_words(column.name)
            type_ = _COLUMN_TYPES.get(column.type, "category" if known else "text")
            is_coded = type_ == "number" and " ".join(words).replace("gender", "sex") in english().coded
            yes, no = _truth(known) if type_ != "list" and not is_coded else ((), ())
            if own := tuple(one for one in known if type_ == "category" and name_words(str(one)) == words):
                yes, no = own, tuple(one for one in known if one not in own)  # "late" in the column "late".
            unit = _unit(words, self.spans[column.name][1], units) if column.name in self.spans else ""
            field = Field(column.name, "category" if is_coded and known else type_, "column", yes, no, unit)
            self.fields.append(field)
            self.values[field] = known
            self._add_column(field, words, store)
            if column.role == "target" or (not self.target and column.name.lower() in english().target_names):
                self.target = field
        for field in self.fields:
            # A word that opens all its values, as in City_1 and City_2, names the column.
            firsts = {tuple(phrase_words(str(one))[:-1][:1]) for one in self.values[field]}
            self.lexicon.add(firsts.pop() if len(firsts) == 1 else (), field, LOOSE)
            for value in self.values[field]:
                self._add_value(field, value)
        if self.target:
            self.lexicon.add_phrases([*english().target_names, *self._subject("target")], self.target, LOOSE)

    def _add_column(self, field: Field, words: list[str], store: Store) -> None:
        noun, *ending = words or [""]
        nouns = {key([one]) for family in english().items.values() for one in family}
        # A column "contract" of three kinds of contract is no id.
        is_id = ending in (["id"], ["no"], ["number"]) or not (ending or noun in english().items["documents"])
        if is_id and key([noun]) in nouns and not field.yes:
            self.ids[key([noun])] = field
            self.shared_ids |= {field} if names.repeats(store, field.name) else set()
        self._add_field(field, words)
        self.lexicon.add(phrase_words(field.name), field)
        self.lexicon.add(words[1:] if noun in ("on", "is", "has") else (), field)
        for word in [*words, "".join(words[-2:])]:
            self.lexicon.add_phrases(english().adverbs.get(word, ()), field, LOOSE)
        coded = english().coded.get(noun.replace("gender", "sex"), ()) if self.values[field] == [0, 1] else ()
        for meaning in coded:
            for value in (0, 1):
                self.lexicon.add_name([meaning], Condition(field, "is", (value,), (str(value),)), GUESS)
        # Setting the two against each other needs no knowledge of which is which.
        for pair in [("men", "women"), ("male", "female"), ("males", "females")] if coded else ():
            for (first, second), joint in product(
                [pair, pair[::-1]], ["or", "and", "vs", "versus", "than", "/"]
            ):
                both = f"{first} {joint} {second}"
                self.rewrites |= dict.fromkeys([both, f"between {both}"], f"by {field.name}")

    def _add_field(self, field: Field, words: list[str]) -> None:
        self.lexicon.add_name(words, field)
        said = {key(one) for part in [words, words[:1]] for one in [part, *synonyms(part)]}
        for pair in english().opposites if field.yes else ():
            for word, opposite in (pair, pair[::-1]):
                if key([word]) in said:
                    self.lexicon.add_name([opposite], ~flag(field), LOOSE)

    def _add_value(self, field: Field, value: Any) -> None:
        meaning, words = Condition(field, "is", (value,), (str(value),)), phrase_words(str(value))
        if not isinstance(value, str) or (field.yes and value.lower() in ("yes", "no", "true", "false")):
            return
        if name_words(value) == name_words(field.name):
            return
        if words[1:] and words[:1] == name_words(field.name)[-1:]:  # "type_2" in the column "danger_type".
            self.lexicon.add([*name_words(field.name), *words[1:]], meaning)
        # F is female only in a column of sex.
        if len(value) == 1 and not {"sex", "gender"} & set(name_words(field.name)):
            self.lexicon.add(words, meaning)
        # "No internet service" is the negation of another column, and is read as that.
        elif not (value in field.no and key(words[1:]) in self.lexicon.senses):
            self.lexicon.add_name(words, meaning, LOOSE if value in field.no and len(words) == 1 else OWN)

    def _add_item_nouns(self, dataset: str) -> None:
        lists = english()
        families = {name: nouns for name, nouns in lists.items.items() if name != "documents"}
        named = {name for name, nouns in families.items() if any(key([one]) in self.ids for one in nouns)}
        for name, nouns in ({"records": lists.items["documents"]} if self.contracts else families).items():
            is_meant = name == "records" or name in named or not named - {"records"}
            self.lexicon.add_phrases(nouns, ITEM, PLAIN if is_meant else GUESS)
        self.lexicon.add_phrases(self._subject("items"), ITEM, PLAIN)
        self.lexicon.add_phrases(lists.buying if self.kind == "baskets" else (), ITEM, PLAIN)
        words = [word for word in name_words(dataset) if word.isalpha() and word not in self.lexicon.fillers]
        for word in (word for word in words if not self.contracts and not self.lexicon.look_up([word])):
            if word in lists.outcomes and self.target and self.target.yes:
                self._add_field(self.target, [word])
            elif word not in lists.outcomes:
                self.lexicon.add([word], ITEM if word.endswith("s") else frozenset(["dataset"]), PLAIN)


def flag(field: Field) -> Condition:
    """That a yes-or-no field says yes."""
    return Condition(field, "is", field.yes, tuple(map(str, field.yes)))


def _unit(words: Sequence[str], highest: float, usual: dict[str, Any]) -> str:
    if named := next((word for word in words[1:] or words if measure_of(word) and word != "year"), ""):
        return named.removesuffix("s")
    unit, least, most = usual.get("age" if "age" in words else " ".join(words), ("", 0, 0))
    return unit if least <= highest <= most else ""


def _truth(values: Sequence[Any]) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """The values that say yes and those that say no. Among DSL, Fibre and None, the first two say yes."""
    yes_words, no_words = english().truth["yes"], english().truth["no"]
    spelt = {value: str(value).lower() for value in values}
    if spelt and all(word in yes_words + no_words for word in spelt.values()) and len(spelt) <= 2:
        no = [value for value in values if spelt[value] in no_words]
    else:
        no = [value for value in values if re.match(r"(no|none|false)($|[ _-])", spelt[value])]
    yes = [value for value in values if value not in no]
    has_plain_no = any(spelt[value] in no_words for value in no)
    return (tuple(yes), tuple(no)) if yes and has_plain_no and len(values) <= 20 else ((), ())
