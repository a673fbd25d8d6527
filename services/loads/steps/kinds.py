"""Matching the orders' kinds, as they were typed, to those that `never_together` names."""

import re
import unicodedata
from difflib import SequenceMatcher

import polars as pl

from ....core.phrases import listed
from ....core.settings.loads import LoadsSettings
from .files import as_key

_PARTS = re.compile(r"\d+|[^\W\d_]+")
_NEGATIONS = ("no", "non", "not")
_LEAST_LIKENESS = 0.75
"""One wrong letter in four. Less would keep apart goods that only sound alike."""


def match_kinds(orders: pl.DataFrame, settings: LoadsSettings) -> tuple[pl.DataFrame, list[str]]:
    """The orders with each `kind` as the rules spell it, and what the summary must say of that.

    A near miss of one named kind is planned as that kind, which can only keep more orders apart. One that
    could be several gets a `reason`.
    """
    written = sorted({kind for rule in settings.never_together for kind in rule})
    named = dict(zip(as_key(pl.Series(written, dtype=pl.String)), written, strict=True))
    typed = set(orders["kind"].drop_nulls().unique())
    taken: dict[str, str] = {}
    reasons: dict[str, str] = {}
    guesses, free = [], []
    for kind in sorted(typed - named.keys()):
        same = [each for each in named if _bare(each) == _bare(kind)]
        alike = [each for each in named if _is_alike(kind, each)]
        near = same or [each for each in alike if _codes(kind) in ([], _codes(each))]
        if len(near) == 1:
            taken[kind] = near[0]
            guesses += [] if same else [f"“{kind}” as {named[near[0]]}"]
        elif near:
            choices = " or ".join(named[each] for each in near)
            reasons[kind] = (
                f"Its {settings.kind}, “{kind}”, could be {choices}. "
                "Correct it, or name it in never_together."
            )
        elif alike:
            free.append(kind)
    notes = []
    if guesses:
        notes.append(f"To be safe, never_together takes {listed(guesses)}. Check {settings.kind}.")
    if free:
        notes.append(f"Not in never_together, so free to share any truck: {listed(free)}.")
    if absent := [named[each] for each in named if each not in typed and each not in taken.values()]:
        notes.append(f"No order's {settings.kind} is {listed(absent)}, which never_together names.")
    doubt = pl.col("kind").replace_strict(reasons, default=None, return_dtype=pl.String)
    return orders.with_columns(pl.col("kind").replace(taken), reason=pl.coalesce("reason", doubt)), notes


def _parts(kind: str) -> list[str]:
    """Words and numbers, without accents or leading zeros."""
    plain = "".join(each for each in unicodedata.normalize("NFKD", kind) if not unicodedata.combining(each))
    return [part.lstrip("0") or "0" for part in _PARTS.findall(plain)]


def _bare(kind: str) -> str:
    """Without spacing or punctuation, except between numbers: class 6.1 is not class 61."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(_parts(kind))) or kind


def _codes(kind: str) -> list[str]:
    """The numbers and single letters that tell `type 3` from `type 2`, and `class C` from `class B`."""
    return [part for part in _parts(kind) if part.isdigit() or len(part) == 1]


def _is_alike(kind: str, named: str) -> bool:
    """Whether one has all the words of the other, or nearly its letters. `non-toxic` is unlike `toxic`."""
    if _bare(kind) in [negation + _bare(named) for negation in _NEGATIONS]:
        return False
    fewer, more = sorted([set(_parts(kind)), set(_parts(named))], key=len)
    if fewer and fewer <= more:
        return True
    ours, theirs = _bare(kind), _bare(named)
    likeness = SequenceMatcher(None, ours, theirs).ratio()
    return likeness > _LEAST_LIKENESS or (likeness == _LEAST_LIKENESS and ours[0] == theirs[0])
