"""Conditions and figures in the words that an answer shows."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from ...core.phrases import figure, listed
from .queries.conditions import Condition, Filter

_NUMBERS = {">": "above", ">=": "at least", "<": "below", "<=": "at most"}
_DATES = {">": "after", ">=": "on or after", "<": "before", "<=": "on or before"}


def describe(where: Filter) -> str:
    """` where a and (b or c)`, or nothing."""
    groups = [" or ".join(map(_describe, group)) for group in where]
    if len(groups) > 1:
        groups = [f"({text})" if len(group) > 1 else text for text, group in zip(groups, where, strict=True)]
    return f" where {' and '.join(groups)}" if groups else ""


def quoted(phrases: Sequence[str]) -> str:
    return listed([f"“{phrase}”" for phrase in phrases])


def shown(value: Any) -> str:
    if isinstance(value, float | Decimal):
        return figure(round(float(value), 2) if abs(value) >= 1 else float(f"{value:.3g}"))
    if isinstance(value, list):
        return listed([shown(item) for item in value])
    return "empty" if value is None else str(value)


def _describe(condition: Condition) -> str:
    field, test, negated = condition.field, condition.test, condition.negated
    words = " or ".join(dict.fromkeys(condition.words))
    if field.source == "clause":
        return f"{'no' if negated else 'a'} clause on {words} was found"
    if field.source == "fact":
        return f"{'no' if negated else 'a'} clause was found to say that {words}"
    if field.source == "key_term" and field.yes:
        return f"{'nothing was found to say that ' * negated}it {field.label}"
    if test == "present" and field.source != "column":
        return f"{'no' if negated else 'some'} {field.label} was found"
    if test == "present":
        return f"{field.label} is {'empty' if negated else 'given'}"
    if test == "contains":
        phrases = " or ".join(f"“{phrase}”" for phrase in condition.words)
        return f"the {field.label} {'does not contain' if negated else 'contains'} {phrases}"
    if field.is_plural:
        return f"{field.label} {'do not include' if negated else 'include'} {words}"
    if test == "between":
        words = f"from {condition.words[0]} to {condition.words[1]}"
    elif test != "is":
        words = f"{(_DATES if field.type == 'date' else _NUMBERS)[test]} {words}"
    return f"{field.label} is {'not ' * negated}{words}"
