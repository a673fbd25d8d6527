"""Conditions on items, and their SQL. `i` is the item and `d` its row of the dataset's own table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ....storage.store import literal, quote
from .query import BoundQuery

FieldType = Literal["number", "money", "duration", "date", "category", "text", "list"]
Test = Literal["is", "contains", "present", "between", ">", ">=", "<", "<="]


@dataclass(frozen=True)
class Field:
    """Something that an item has. `yes` and `no` are its values that say so, if it has any.

    `grain` is the day, week, month, quarter or year by which a date is grouped, if the question says.
    """

    name: str
    type: FieldType
    source: Literal[
        "column",
        "key_term",
        "name",
        "clause",
        "wording",
        "cluster",
        "form",
        "redaction",
        "fact",
        "prediction",
    ] = "column"
    yes: tuple[Any, ...] = ()
    no: tuple[Any, ...] = ()
    grain: str = ""

    @property
    def label(self) -> str:
        return self.name.replace("_", " ") if self.source == "key_term" else self.name

    @property
    def is_numeric(self) -> bool:
        return self.type in ("number", "money", "duration")

    @property
    def is_ordered(self) -> bool:
        return (self.is_numeric or self.type == "date") and not self.yes

    @property
    def is_plural(self) -> bool:
        """Whether one item can have several values of it."""
        return self.type == "list"


NAME = Field("name", "category", "name")
CLAUSE = Field("clause", "list", "clause")
WORDING = Field("wording", "list", "wording")
CLUSTER = Field("cluster", "category", "cluster")
FORM = Field("form", "category", "form")
REDACTION = Field("redaction", "list", "redaction")
FACT = Field("fact", "list", "fact")
PREDICTION = Field("prediction", "category", "prediction")


@dataclass(frozen=True)
class Condition:
    """`is` and `contains` hold for any of `values`. Durations are in days; `unit` is a sum's currency.

    `words` gives the values as they are shown to the user.
    """

    field: Field
    test: Test
    values: tuple[Any, ...] = ()
    words: tuple[str, ...] = ()
    negated: bool = False
    unit: str | None = None


class WantedFact(NamedTuple):
    """A value of `FACT`. modality: must, may or must not. With no subjects or objects, any will do."""

    subjects: tuple[str, ...]
    modality: str
    relation: str
    objects: tuple[str, ...]


Filter = Sequence[Sequence[Condition]]
"""Every group must hold, and a group holds when one of its conditions does."""

DAYS = {"hour": 1 / 24, "day": 1, "week": 7, "month": 30, "year": 360}
"""Commercial reckoning, in which 90 days are three months and twelve months a year."""

_REDACTED = (
    "SELECT wording_id FROM store.mentions WHERE concept = 'redacted' "
    "OR concept IN ('money', 'date', 'duration', 'percentage') AND value IS NULL "
    "AND regexp_matches(text, '(?i)[*]|redacted|omitted|confidential')"
)


def items_where(query: BoundQuery, where: Filter, fields: Sequence[Field] = ()) -> str:
    """The FROM and WHERE of the items that pass. `fields` are those that the rest of the query reads."""
    used = [*fields, *(condition.field for group in where for condition in group)]
    own = any(field.source == "column" for field in used)
    joined = f" JOIN {query.store.data_table} d USING (item_id)" if own else ""
    tests = "".join(f"\n  AND {_any(query, group)}" for group in where)
    return f"FROM items i{joined}\nWHERE i.dataset = $dataset{tests}"


def passes(query: BoundQuery, where: Filter) -> str:
    return " AND ".join(_any(query, group) for group in where) or "true"


def value_of(field: Field, *, number: bool = False) -> str:
    """The field's value for the item; with `number`, one that can be added up and sorted."""
    if field.source == "column":
        return f"d.{quote(field.name)}"
    if field.source == "name":
        return "i.name"
    if field.source == "cluster":
        named = "assignments a JOIN clusters c USING (dataset, cluster_id)"
        return f"(SELECT c.name FROM {named} WHERE a.item_id = i.item_id)"
    if field.source == "prediction":
        return "(SELECT predicted FROM predictions p WHERE p.item_id = i.item_id)"
    value = _comparable(field) if number else "value"
    gathered = "list(value ORDER BY value)" if field.is_plural else f"max({value})"
    own = f"k.item_id = i.item_id AND term = {literal(field.name)} AND value IS NOT NULL"
    return f"(SELECT {gathered} FROM key_terms k WHERE {own})"


def phrase_pattern(phrases: Sequence[str], edge: str = r"\b") -> str:
    """Any of the phrases as whole words, singular or plural, with any spaces or hyphens between."""
    choices = []
    for phrase in dict.fromkeys(phrases):
        body = r"[\s-]+".join(re.escape(word) for word in re.split(r"[\s-]+", phrase.strip()))
        opening, closing = (bool(re.match(r"\w", end, re.ASCII)) for end in (body[:1], body[-1:]))
        choices.append(edge * opening + body + f"(?:e?s)?{edge}" * closing)
    return "(?i)" + "|".join(choices)


def of_clause_types(query: BoundQuery, types: Sequence[str]) -> str:
    others = f"list_has_any(other_types, [{', '.join(map(query.bind, types))}])"
    return f"({query.among('clause_type', types)} OR {others})"


def wordings_with(query: BoundQuery, phrases: Sequence[str]) -> str:
    """The FROM and WHERE of the distinct wordings that have a phrase.

    The search is three times as fast without word boundaries, so those are tested only where it finds some.
    """
    query.reads_text = True
    rough, exact = (query.bind(phrase_pattern(phrases, edge)) for edge in ("", r"\b"))
    in_text = f"CASE WHEN regexp_matches(text, {rough}) THEN regexp_matches(text, {exact}) END"
    in_heading = f"regexp_matches(heading, {exact})"
    return f"FROM store.wordings WHERE dataset = $dataset\n    AND ({in_text} OR {in_heading})"


def _any(query: BoundQuery, group: Sequence[Condition]) -> str:
    tests = [_holds(query, condition) for condition in group]
    return tests[0] if len(tests) == 1 else f"({' OR '.join(tests)})"


def _holds(query: BoundQuery, condition: Condition) -> str:
    field = condition.field
    if field.source in ("column", "name"):
        test = holds_for(query, condition, value_of(field))
        empty_counts = condition.test == "contains" or field.is_plural
        return test if not condition.negated else f"({test}) IS NOT TRUE" if empty_counts else f"NOT ({test})"
    view, test = _lookup(query, condition)
    having = f"SELECT item_id FROM {view} WHERE dataset = $dataset AND {test}"
    return f"i.item_id {'NOT ' * condition.negated}IN ({having})"


def _lookup(query: BoundQuery, condition: Condition) -> tuple[str, str]:
    field, values = condition.field, condition.values
    if field.source == "clause":
        return "store.items JOIN store.clause_types USING (dataset, content_id)", of_clause_types(
            query, values
        )
    if field.source == "wording":
        return _having_wording(f"SELECT wording_id {wordings_with(query, values)}")
    if field.source == "cluster":
        members = "(SELECT dataset, item_id, unnest([cluster_id, form_id]) AS cluster_id FROM assignments)"
        return members, query.among("cluster_id", values)
    if field.source == "fact":
        return "facts", f"({' OR '.join(_states(query, fact) for fact in values)})"
    if field.source == "form":
        return "assignments", "form_id IS NOT NULL"
    if field.source == "redaction":
        return _having_wording(_REDACTED)
    if field.source == "prediction":
        return "predictions", query.among("lower(predicted)", [str(value).lower() for value in values])
    return "key_terms", _of_key_term(query, condition)


def _having_wording(wordings: str) -> tuple[str, str]:
    return (
        "store.items",
        f"content_id IN (SELECT content_id FROM store.clauses WHERE wording_id IN ({wordings}))",
    )


def _of_key_term(query: BoundQuery, condition: Condition) -> str:
    field = condition.field
    term = f"term = {literal(field.name)}"
    # A hidden value may or may not meet a test, so such a document is in neither the answer nor its opposite.
    if condition.test == "present":
        return f"{term} AND status <> 'not_found'"
    test = holds_for(query, condition, _comparable(field))
    if condition.unit:
        test += f" AND unit = {query.bind(condition.unit)}"
    if condition.negated:
        undecided = "value IS NULL" if field.is_numeric or field.type == "date" else "status = 'redacted'"
        test = f"({test} OR {undecided})"
    return f"{term} AND {test}"


def _states(query: BoundQuery, fact: WantedFact) -> str:
    forbids = "negated AND modality IN ('must', 'may')"
    tests = [
        forbids if fact.modality == "must not" else f"NOT negated AND modality = {query.bind(fact.modality)}"
    ]
    for column, values in (
        ("subject", fact.subjects),
        ("relation", [fact.relation]),
        ("object", fact.objects),
    ):
        tests += [query.among(column, values)] if values else []
    return " AND ".join(tests)


def holds_for(query: BoundQuery, condition: Condition, value: str) -> str:
    test, values = condition.test, condition.values
    if condition.field.source == "column" and condition.field.is_plural:
        has = [f"list_contains({value}, {query.bind(item)})" for item in values]
        return f"({' OR '.join(has)})" if has else f"len({value}) > 0"
    if test == "present":
        return f"{value} IS NOT NULL"
    if test == "contains":
        return f"regexp_matches({value}, {query.bind(phrase_pattern(values))})"
    if condition.field.source == "column" and condition.field.type == "date":
        value += "::DATE"
    if test == "is":
        return query.among(value, values)
    if test == "between":
        return f"{value} BETWEEN {query.bind(values[0])} AND {query.bind(values[1])}"
    return f"{value} {test} {query.bind(values[0])}"


def _comparable(field: Field) -> str:
    """A key term's text, such as `30 days` or `2027-03`, as a number or a date that can be compared."""
    if field.type == "date":
        return "try_cast(left(value || '-01', 10) AS DATE)"
    if not field.is_numeric:
        return "value"
    if field.type != "duration":
        return "number"
    sizes = " ".join(f"WHEN '{unit}' THEN {days}" for unit, days in DAYS.items())
    return f"number * CASE replace(unit, 'business ', '') {sizes} END"
