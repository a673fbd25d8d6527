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
    return f" where {stated(where)}" if where else ""


def stated(where: Filter) -> str:
    groups = [" or ".join(map(_stated, group)) for group in where]
    if len(groups) > 1:
        groups = [f"({text})" if len(group) > 1 else text for text, group in zip(groups, where, strict=True)]
    return " and ".join(groups)


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def quoted(phrases: Sequence[str]) -> str:
    return listed([f"“{phrase}”" for phrase in phrases])


def rounded(value: Any) -> Any:
    """A fraction to two decimals, or to three digits if it is small. Any other value stays as it is."""
    if not isinstance(value, float | Decimal):
        return value
    return round(float(value), 2) if abs(value) >= 1 else float(f"{value:.3g}")


def shown(value: Any) -> str:
    if isinstance(value, float | Decimal | int) and not isinstance(value, bool):
        return figure(rounded(value))
    if isinstance(value, list):
        return listed([shown(item) for item in value])
    return "empty" if value is None else str(value)


def percent(value: float | None) -> str:
    return "no share" if value is None else f"{figure(round(value + 1e-9, 1 if value >= 1 else 2))}%"


def _article(words: str) -> str:
    return "an" if words.startswith(("a", "e", "i", "o", "un")) else "a"


def _stated(condition: Condition) -> str:
    field, test, negated = condition.field, condition.test, condition.negated
    words = " or ".join(dict.fromkeys(condition.words))
    if field.source == "provision" and (test == "denied" or words.startswith("NDA ")):
        if test == "present":
            return f"{'nothing' if negated else 'something'} was found on whether the {words}"
        return f"{'nothing was found to say that ' * negated}{'the ' * (test != 'denied')}{words}"
    if field.source == "cover":
        verb = "excludes" if test == "denied" else "covers"
        return f"{'nothing was found to say that ' * negated}the policy {verb} {words}"
    if field.source in ("provision", "clause"):
        words = f"“{words}”" if words.startswith("no ") else words
        return f"{'no' if negated else _article(words)} {words} {field.source} was found"
    if field.source == "key_term" and field.yes:
        return f"{'nothing was found to say that ' * negated}the contract {field.label}"
    if test == "present" and field.source != "column":
        return f"{'no' if negated else _article(field.label)} {field.label} was found"
    if test == "present":
        return f"{field.label} is {'empty' if negated else 'given'}"
    if field.name == "party":
        return f"{words} is {'not ' * negated}a party"
    if test == "contains":
        phrases = " or ".join(f"“{phrase}”" for phrase in condition.words)
        return f"the {field.label} {'does not have' if negated else 'has'} {phrases}"
    if field.is_plural:
        return f"{field.label} {'do not include' if negated else 'include'} {words}"
    if negated and field.yes and condition.values == field.yes:
        return f"{field.label} is {' or '.join(map(str, field.no))}"
    if test == "between":
        words = f"from {condition.words[0]} to {condition.words[1]}"
    elif test != "is":
        words = f"{(_DATES if field.type == 'date' else _NUMBERS)[test]} {words}"
    return f"{'the ' * (field.source != 'column')}{field.label} is {'not ' * negated}{words}"
