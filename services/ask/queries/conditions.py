"""Conditions on items, and their SQL. `i` is the item and `d` its row of the dataset's own table.

A condition is true, false or, as NULL, unknown: a cell is empty, a term is redacted or was not found, or a
provision is in doubt. SQL's own logic carries that through `and`, `or` and `not`.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from ....storage.store import literal, quote
from .query import BoundQuery

FieldType = Literal["number", "money", "duration", "date", "category", "text", "list"]
Test = Literal["is", "contains", "present", "valued", "denied", "between", ">", ">=", "<", "<="]


@dataclass(frozen=True)
class Field:
    """Something that an item has.

    source: `column`, `key_term`, or that of one of the fields below.
    yes, no: its values that say so, if it has any. unit: that of a column of numbers, if it is known.
    grain: the day, week, month, quarter or year by which a date is grouped.
    holder: the provision that holds a key term. signs: with no such provision, a pattern that its text has.
    """

    name: str
    type: FieldType
    source: str = "column"
    yes: tuple[Any, ...] = ()
    no: tuple[Any, ...] = ()
    unit: str = ""
    grain: str = ""
    holder: str = ""
    signs: str = ""

    @property
    def label(self) -> str:
        return term_label(self.name) if self.source == "key_term" else self.name

    @property
    def is_numeric(self) -> bool:
        return self.type in ("number", "money", "duration") and not self.yes

    @property
    def is_ordered(self) -> bool:
        return self.is_numeric or self.type == "date"

    @property
    def is_plural(self) -> bool:
        """Whether one item can have several values of it."""
        return self.type == "list"


NAME = Field("name", "category", "name")
PROVISION = Field("provision", "list", "provision")
CLAUSE = Field("clause", "list", "clause")
WORDING = Field("wording", "list", "wording")
CLUSTER = Field("cluster", "category", "cluster")
REDACTION = Field("redaction", "list", "redaction")
PREDICTION = Field("prediction", "category", "prediction")
COVER = Field("cover", "list", "cover")
PARTY = Field("party", "list", "key_term")
TITLE = Field("title", "text", "key_term")

APPLIED_AMENDMENTS = "SELECT item_id FROM amendments WHERE applied AND kind = 'amendment'"


@dataclass(frozen=True)
class Condition:
    """`is` holds for any of `values`, and `contains` for any of these patterns.

    A provision `is` there, is `denied`, or is `present` either way. Durations are in days, and `unit` is a
    sum's currency. `words` gives the values as they are shown to the user.
    """

    field: Field
    test: Test
    values: tuple[Any, ...] = ()
    words: tuple[str, ...] = ()
    negated: bool = False
    unit: str | None = None

    def __invert__(self) -> "Condition":
        return replace(self, negated=not self.negated)


Filter = Sequence[Sequence[Condition]]
"""Every group must hold, and a group holds when one of its conditions does."""

DAYS = {"hour": 1 / 24, "day": 1, "week": 7, "month": 30, "year": 360}
"""Commercial reckoning, in which 90 days are three months, and twelve months or 365 days a year."""
POSSIBLE = {False: 0.2, True: 0.1}
"""From this probability, a provision that Kinfold does not stand by is unknown. It goes by `is_strict`."""
SURE = 0.85
"""A strict query needs more than this, of one document and of a whole list. `benchmarks.asking` tests it."""

_COUNTED_FROM = r"^(\d+) (day|week|month|year)s? (?:from|after|following) "
_MAY_END_SOONER = r"(?i)\b(or|whichever|until|unless|earlier)\b"
_REDACTED = (
    "SELECT wording_id FROM store.mentions WHERE concept = 'redacted' "
    "OR concept IN ('money', 'date', 'duration', 'percentage') AND value IS NULL "
    "AND regexp_matches(text, '(?i)[*]|redacted|omitted|confidential')"
)
_DISCLAIMERS = (
    "SELECT (content_id, position) FROM store.clauses JOIN store.wordings USING (dataset, wording_id) "
    "WHERE dataset = $dataset AND text ILIKE 'nothing %'"
)
"""Under the heading of a non-compete, such a clause says that there is none."""


def term_label(term: str) -> str:
    labels = {"renewal": "renewal term", "confidentiality_binds": "duty of confidence"}
    return labels.get(term, term.replace("_", " "))


def conditions_of(where: Filter) -> list[Condition]:
    return [condition for group in where for condition in group]


def in_days(number: float, unit: str) -> float:
    return number - 5 * (number // 365) if unit == "day" else number * DAYS[unit]


def items_where(query: BoundQuery, where: Filter, fields: Sequence[Field] = ()) -> str:
    """The FROM and WHERE of the items that pass. `fields` are those that the rest of the query reads."""
    used = [*fields, *(condition.field for condition in conditions_of(where))]
    own = any(field.source == "column" for field in used)
    joined = f" JOIN {query.store.data_table} d USING (item_id)" if own else ""
    tests = "".join(f"\n  AND {_any(query, group)}" for group in where)
    is_in_force = any(field.source in ("key_term", "provision", "clause") for field in used)
    if query.folds_amendments and is_in_force and NAME not in used:
        tests += f"\n  AND i.item_id NOT IN ({APPLIED_AMENDMENTS})"
    return f"FROM items i{joined}\nWHERE i.dataset = $dataset{tests}"


def chosen(query: BoundQuery, where: Filter) -> str:
    """The test that a row's `item_id` is that of an item that passes."""
    return f"item_id IN (SELECT item_id {items_where(query, where)})"


def passes(query: BoundQuery, where: Filter) -> str:
    return f"({' AND '.join(_any(query, group) for group in where) or 'true'})"


def value_of(field: Field, *, number: bool = False) -> str:
    """The field's value for the item; with `number`, one that can be added up and sorted."""
    if field.source == "column":
        return f"d.{quote(field.name)}"
    if field.source == "name":
        return "i.name"
    if field.source == "cluster":
        named = "assignments a JOIN clusters c USING (dataset, cluster_id)"
        return f"(SELECT c.name FROM {named} WHERE a.item_id = i.item_id)"
    if field.is_plural:
        return _of_term(field.name, "list(value ORDER BY value) FILTER (value IS NOT NULL)")
    return _of_term(field.name, f"max({_comparable(field) if number else 'value'})")


def phrase_pattern(phrases: Iterable[str], ending: str = "(?:e?s)?") -> str:
    """Any of the phrases as whole words, singular or plural, with any spaces or dashes between."""
    choices = []
    for phrase in dict.fromkeys(phrases):
        body = r"[\s\-–]+".join(re.escape(word) for word in re.split(r"[\s-]+", phrase.strip()))
        opening, closing = (bool(re.match(r"\w", end, re.ASCII)) for end in (body[:1], body[-1:]))
        choices.append(r"\b" * opening + body + rf"{ending}\b" * closing)
    return "(?i)" + "|".join(choices)


def of_clause_types(query: BoundQuery, types: Sequence[str]) -> str:
    others = f"list_has_any(other_types, [{', '.join(map(query.bind, types))}])"
    return f"({query.among('clause_type', types)} OR {others})"


def wordings_with(query: BoundQuery, patterns: Sequence[str]) -> str:
    """The distinct wordings that have a pattern.

    The search is three times as fast without word boundaries, so those are tested only where it finds some.
    """
    query.reads_text = True
    pattern = "|".join(patterns)
    rough, exact = query.bind(pattern.replace(r"\b", "")), query.bind(pattern)
    in_text = f"CASE WHEN regexp_matches(text, {rough}) THEN regexp_matches(text, {exact}) END"
    tests = f"dataset = $dataset\n    AND ({in_text} OR regexp_matches(heading, {exact}))"
    return f"SELECT wording_id FROM store.wordings WHERE {tests}"


def holds_for(query: BoundQuery, condition: Condition, value: str) -> str:
    """Whether `value` meets the condition, before any negation."""
    test, values = condition.test, condition.values
    if condition.field.source == "column" and condition.field.is_plural:
        has = [f"list_contains({value}, {query.bind(item)})" for item in values]
        return f"coalesce({' OR '.join(has) or f'len({value}) > 0'}, false)"
    if test == "present":
        return f"{value} IS NOT NULL"
    if test == "valued":  # True or unknown.
        return f"{value} = {value}"
    if test == "contains":
        return f"regexp_matches({value}, {query.bind('|'.join(values))})"
    if condition.field.source == "column" and condition.field.type == "date":
        value += "::DATE"
    if test == "is":
        return query.among(value, values)
    if test == "between":
        return f"{value} BETWEEN {query.bind(values[0])} AND {query.bind(values[1])}"
    return f"{value} {test} {query.bind(values[0])}"


def possible(query: BoundQuery) -> str:
    """The test that a row of `provision_candidates` may hold."""
    return f"(stands OR answer_probability >= {POSSIBLE[query.is_strict]})"


def is_open(query: BoundQuery, condition: Condition) -> str:
    """Whether the condition is unknown for an item, and not merely because it has no such term."""
    field, tests = condition.field, [f"({_holds(query, condition)}) IS NULL"]
    if (field.holder or field.signs) and condition.test != "present" and not field.yes:
        stated = _in("key_terms", f"term = {literal(field.name)} AND status <> 'not_found'")
        hinted = _may_hold(query, field) if field.holder else _has_wording(query, [field.signs])
        tests.append(f"({stated} OR {hinted} OR i.language <> 'en')")
    if field.name == "governing_law" and condition.test == "is" and not condition.negated:
        place = phrase_pattern(condition.values)
        named = f"regexp_matches(text, {query.bind(place)})"
        tests.append(_may_hold(query, field, named) if field.holder else _has_wording(query, [place]))
    return f"({' AND '.join(tests + [f'NOT {_renews()}'] * (field.name == 'expiry_date'))})"


def _renews() -> str:
    return _in("key_terms", "term = 'renews_automatically' AND lower(value) = 'yes'")


def _any(query: BoundQuery, group: Sequence[Condition]) -> str:
    tests = [f"NOT ({_holds(query, one)})" if one.negated else _holds(query, one) for one in group]
    return tests[0] if len(tests) == 1 else f"({' OR '.join(tests)})"


def _holds(query: BoundQuery, condition: Condition) -> str:
    field, values = condition.field, condition.values
    match field.source:
        case "column" | "name":
            return holds_for(query, condition, value_of(field))
        case "key_term":
            return _term_holds(query, condition)
        case "provision":
            return _provision_holds(query, condition)
        case "clause":
            typed = "store.items JOIN store.clause_types USING (dataset, content_id)"
            # A clause that only touches on a type, beside its main one, may or may not be such a clause.
            mainly = query.among("clause_type", values)
            touched = [_in(typed, of_clause_types(query, values))]
            if query.is_strict:
                mainly += f" AND (content_id, position) NOT IN ({_DISCLAIMERS})"
                stems = (max(re.findall(r"\w+", label), key=len)[:7] for label in condition.words)
                touched.append(_has_wording(query, [f"(?i){stem}" for stem in stems]))
            return _if_english(_in(typed, mainly), " OR ".join(touched))
        case "cover":
            own = f"subject = {query.bind(values[0])} AND kind"
            barred, given = (_in("policy_terms", f"{own} {test} 'exclusion'") for test in ("=", "<>"))
            found, other = (barred, given) if condition.test == "denied" else (given, barred)
            said = f"({found} OR NOT {other}) AND {_has_wording(query, values[1:])}"
            return _if_english(f"{found} AND NOT {other}", f"({said})")
        case "cluster":
            members = "(SELECT dataset, item_id, unnest([cluster_id, form_id]) AS id FROM assignments)"
            return _in(members, query.among("id", values))
        case "prediction":
            return _in("predictions", query.among("lower(predicted)", [str(one).lower() for one in values]))
    return _has_wording(query, values)


def _has_wording(query: BoundQuery, patterns: Sequence[str], among: str = "true") -> str:
    """Or, with no pattern, a redaction."""
    wordings = wordings_with(query, patterns) if patterns else _REDACTED
    clauses = f"SELECT content_id FROM store.clauses WHERE {among} AND wording_id IN ({wordings})"
    return _in("store.items", f"content_id IN ({clauses})")


def _in(view: str, test: str) -> str:
    return f"i.item_id IN (SELECT item_id FROM {view} WHERE dataset = $dataset AND {test})"


def _if_english(found: str, possible: str = "") -> str:
    """Nothing is extracted from other languages, so there the lack of a finding says nothing."""
    unknown = " OR ".join(filter(None, [possible, "i.language <> 'en'"]))
    return f"CASE WHEN {found} THEN true\n    WHEN {unknown} THEN NULL ELSE false END"


def same_answer(condition: Condition) -> str:
    """Narrows a provision's passages to those that give the answer asked for."""
    return {"is": " AND answer = 'yes'", "denied": " AND answer = 'no'"}.get(condition.test, "")


def _provision_holds(query: BoundQuery, condition: Condition) -> str:
    own, answer = query.among("provision", condition.values), same_answer(condition)
    sure = "NOT doubtful" + f" AND answer_probability > {SURE}" * query.is_strict
    unsure = _in("provision_candidates", f"{own}{answer} AND {possible(query)}")
    unsure += f" AND NOT {_in('provisions', f'{own} AND {sure}')}" * query.is_strict
    return _if_english(_in("provisions", f"{own}{answer} AND {sure}"), unsure)


def _may_hold(query: BoundQuery, field: Field, also: str = "true") -> str:
    own = f"provision = {literal(field.holder)} AND answer = 'yes' AND {also}"
    return _in("provision_candidates", f"{own} AND {possible(query)}")


def _of_term(term: str, aggregate: str) -> str:
    return f"(SELECT {aggregate} FROM key_terms k WHERE k.item_id = i.item_id AND term = {literal(term)})"


def _term_holds(query: BoundQuery, condition: Condition) -> str:
    field = condition.field
    if condition.test == "present" or field.yes:
        own = f"term = {literal(field.name)} AND status <> 'not_found'"
        said = "lower(value) = 'yes'" if field.yes else "coalesce(value, '') NOT LIKE 'no ceiling%'"
        unknown = [_in("key_terms", own + " AND value IS NULL" * bool(field.yes))]
        if query.is_strict or (field.holder and not field.yes):
            unknown.append(_may_hold(query, field) if field.holder else "true")
        found = _in("key_terms", f"{own} AND status <> 'amended' AND {said}")
        return _if_english(found, " OR ".join(unknown))
    test = holds_for(query, condition, _comparable(field))
    if field.type == "duration" and condition.test in ("<", "<=", ">", ">="):
        test = f"coalesce({test}, {_holds_from_any_start(query, condition)})"
    if condition.unit:
        test = f"CASE WHEN unit = {query.bind(condition.unit)} THEN {test} END"
    holds = _of_term(field.name, f"bool_or({test})")
    if query.is_strict and field in (PARTY, TITLE) and condition.test == "contains":
        unknown = _has_wording(query, condition.values)  # One that was missed is still in the text.
        if field == TITLE:
            titles = [rf"(?i)(?:{one})[\w\s&]{{0,30}}(agreement|contract)" for one in condition.values]
            unknown += f" AND {holds} IS NULL OR {_has_wording(query, titles, 'position < 8')}"
        return f"CASE WHEN {holds} THEN true\n    WHEN {unknown} THEN NULL ELSE false END"
    if field.name != "expiry_date":
        return holds
    # Once a contract has renewed itself, the end of its first term no longer says when it expires.
    past = f"{value_of(field, number=True)} < current_date"
    return f"CASE WHEN {_renews()}\n    AND {past} THEN NULL\n    ELSE {holds} END"


def _holds_from_any_start(query: BoundQuery, condition: Condition) -> str:
    """`10 years after the last disclosure` lasts that long at least, which may settle a comparison."""
    number, unit = (f"regexp_extract(value, {literal(_COUNTED_FROM)}, {group})" for group in (1, 2))
    shortest = holds_for(query, condition, _days(f"try_cast({number} AS DOUBLE)", unit))
    if_longer = condition.test.startswith(">")
    may_end_sooner = f"regexp_matches(value, {literal(_MAY_END_SOONER)})"
    return f"CASE WHEN ({shortest}) = {if_longer} AND NOT {may_end_sooner} THEN {if_longer} END"


def _comparable(field: Field) -> str:
    """A key term's text, such as `30 days` or `2027-03`, as a number or a date that can be compared."""
    if field.type == "date":
        return "try_cast(left(value || '-01', 10) AS DATE)"
    if field.type != "duration":
        return "number" if field.is_numeric else "value"
    return _days("number", "unit")


def _days(number: str, unit: str) -> str:
    sizes = " ".join(f"WHEN '{name}' THEN {number} * {days}" for name, days in DAYS.items() if name != "day")
    return f"CASE {unit} {sizes} ELSE {number} - 5 * floor({number} / 365) END"
