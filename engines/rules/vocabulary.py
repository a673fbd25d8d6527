"""A dataset's conditions, each with its rows' bitset and whether it may be an antecedent or consequent."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, permutations
from typing import NamedTuple

import numpy as np
import polars as pl

from ...core.errors import InputError, unknown
from ...core.records import DatasetKind, Features
from ...core.settings.rules import RuleSearch
from ..bitsets import pack_rows
from .baskets import Baskets
from .binning import BinnedColumn, bin_column
from .conditions import RuleCondition
from .miner import count_for, support_above
from .terms import Terms

MIN_COUNT = 5
"""The fewest rows on which a rule may rest, unless the settings give a support."""
_PREFERRED_KINDS = ["title", "key_term", "provision", "clause", "fact"]
"""Of terms that have the same rows, one of the earliest kind is kept."""
_MOST_BYTES = 400_000_000
_MOST_CONDITIONS = 50_000


@dataclass(frozen=True)
class ConditionVocabulary:
    """Arrays have an entry for each condition.

    bits: a bitset for each condition, and after them those that `known` points to.
    known: the bitset of the rows where the condition's column has a value; -1 when all do.
    wider: for a range, the next wider that is open below, and the next that is open above; -1 for none.
    subject: its index in `attributes` or, for a term, a higher number of its own.
    tries: how many conditions it stands for, when candidates are counted.
    given, chosen: whether it may be a condition, and whether a consequent.
    directed: whether the consequents were named, so that each is a class.
    topics: as in Features.
    """

    conditions: list[RuleCondition]
    attributes: list[BinnedColumn]
    rows: int
    bits: np.ndarray
    known: np.ndarray
    wider: np.ndarray
    subject: np.ndarray
    tries: np.ndarray
    given: np.ndarray
    chosen: np.ndarray
    directed: bool
    topics: dict[str, list[str]]


class _Entry(NamedTuple):
    """code: the condition's index in its attribute, or the code of its term."""

    condition: RuleCondition
    subject: int
    total: int
    code: int


def build_vocabulary(features: Features, terms: Terms, settings: RuleSearch) -> ConditionVocabulary:
    named = [*settings.given, *settings.chosen]
    rows, columns = features.items.height, features.columns.to_dict()
    outcomes = set(settings.chosen)
    if features.target is not None:
        columns[features.target.name] = features.target
        outcomes.add(features.target.name)
    _check_names(settings, [*columns], terms.names)
    least = (
        MIN_COUNT
        if settings.min_support is None
        else count_for(settings.min_support, 1 if outcomes else rows)
    )

    attributes = _attributes(columns, outcomes, least)
    useful = _useful_terms(terms, features.kind, named, bool(features.topics))
    useful = useful.filter(pl.col("total").is_between(least, rows - 1))
    entries = [*_column_entries(attributes, least), *_term_entries(useful, len(attributes))]
    if outcomes and settings.given:
        entries = [entry for entry in entries if _named(entry.condition, {*outcomes, *settings.given})]
    entries = _within_memory(entries, outcomes, rows, settings.min_support)

    bits, known = _bitsets(entries, attributes, terms.baskets)
    conditions, subjects = [entry.condition for entry in entries], [entry.subject for entry in entries]
    chosen, listed = (
        np.array([_named(condition, names) for condition in conditions], np.bool_)
        for names in (outcomes, set(settings.given))
    )
    return ConditionVocabulary(
        conditions=conditions,
        attributes=attributes,
        rows=rows,
        bits=bits,
        known=np.array([known.get(subject, -1) for subject in subjects], np.int32),
        wider=_wider(entries, bits),
        subject=np.array(subjects, np.int32),
        tries=np.array([attributes[s].tries if s < len(attributes) else 1 for s in subjects]),
        given=listed if settings.given else ~chosen,
        chosen=chosen if outcomes else ~listed & _conclusive(conditions),
        directed=bool(outcomes),
        topics=features.topics,
    )


def _useful_terms(terms: Terms, source: DatasetKind, named: list[str], has_provisions: bool) -> pl.DataFrame:
    """Documents' words and concepts mostly restate their clauses, so beside those they must be asked for.

    So must clauses and facts beside provisions: which topics go together tells less than which terms do.
    """
    names = terms.names.with_columns(total=terms.baskets.totals).with_row_index("code")
    if source != "documents" or "clause" not in names["kind"]:
        return names
    kinds = _PREFERRED_KINDS[:3] if has_provisions else _PREFERRED_KINDS
    return names.filter(pl.col("kind").is_in([*kinds, *named]) | pl.col("term").is_in(named))


def _conclusive(conditions: list[RuleCondition]) -> np.ndarray:
    """A single word makes a poor conclusion, unless there are only words."""
    words = np.array([c.operator == "has" and c.column in ("word", "title") for c in conditions], np.bool_)
    return ~words | words.all()


def _bitsets(
    entries: list[_Entry], attributes: list[BinnedColumn], terms: Baskets
) -> tuple[np.ndarray, dict[int, int]]:
    """The bitsets, and which of them holds the known rows of each attribute that has gaps."""
    with_gaps = [index for index, attribute in enumerate(attributes) if (attribute.codes < 0).any()]
    known = {subject: index for index, subject in enumerate(with_gaps, len(entries))}
    bits, first = np.zeros((len(entries) + len(known) + 1, -(-terms.rows // 64)), np.uint64), 0
    sources = [*attributes, terms]
    for source, members in groupby(entries, key=lambda entry: min(entry.subject, len(attributes))):
        codes = np.array([entry.code for entry in members])
        sources[source].write_bitsets(codes, bits[first:])
        first += len(codes)
    for subject, index in known.items():
        bits[index] = pack_rows(attributes[subject].codes >= 0)
    return bits[:-1], known


def _wider(entries: list[_Entry], bits: np.ndarray) -> np.ndarray:
    wider = np.full((len(entries), 2), -1, np.int32)
    for _, members in groupby(range(len(entries)), key=lambda index: entries[index].subject):
        numeric = [index for index in members if entries[index].condition.operator in ("between", "exactly")]
        for narrow, wide in permutations(sorted(numeric, key=lambda index: -entries[index].total), 2):
            bounds = (entries[wide].condition.low, entries[wide].condition.high)
            is_open = entries[wide].condition.operator == "between" and None in bounds
            if is_open and not (bits[narrow] & ~bits[wide]).any():
                wider[narrow, bounds.index(None)] = wide
    return wider


def _check_names(settings: RuleSearch, columns: list[str], terms: pl.DataFrame) -> None:
    if not (settings.given or settings.chosen):
        return
    known = [*columns, *terms["kind"].unique().sort(), *terms["term"].unique().sort()]
    for side, names in (("given", settings.given), ("chosen", settings.chosen)):
        for name in names:
            if name not in known:
                raise unknown(f"analysed column or item for rules.{side} named", name, known)
    if both := sorted(set(settings.given) & set(settings.chosen)):
        raise InputError(f"{both[0]!r} is in rules.given and in rules.chosen. Take it out of one.")


def _named(condition: RuleCondition, names: set[str]) -> bool:
    return condition.column in names or (condition.operator == "has" and condition.value in names)


def _attributes(columns: dict[str, pl.Series], outcomes: set[str], least: int) -> list[BinnedColumn]:
    chosen = [a for name in columns if name in outcomes for a in bin_column(columns[name], least, None)]
    classes = [attribute.codes for attribute in chosen]
    others = [
        a for name in columns if name not in outcomes for a in bin_column(columns[name], least, classes)
    ]
    return [*others, *chosen]


def _column_entries(attributes: list[BinnedColumn], least: int) -> Iterator[_Entry]:
    for subject, attribute in enumerate(attributes):
        totals = attribute.totals()
        for index in np.flatnonzero((totals >= least) & (totals < totals[: attribute.bins].sum())):
            if (condition := attribute.conditions[index]).text:
                yield _Entry(condition, subject, totals[index], int(index))


def _term_entries(terms: pl.DataFrame, first_subject: int) -> Iterator[_Entry]:
    preference = pl.col("kind").cast(pl.Enum(_PREFERRED_KINDS), strict=False)
    terms = terms.sort(preference, "kind", "term", nulls_last=True)
    for subject, (code, kind, term, total) in enumerate(terms.iter_rows(), first_subject):
        text = term if kind in ("item", "key_term") else f"{kind}: {term}"
        yield _Entry(RuleCondition(text, kind, "has", term), subject, total, code)


def _within_memory(
    entries: list[_Entry], outcomes: set[str], rows: int, support: float | None
) -> list[_Entry]:
    """The commonest conditions whose bitsets fit in memory. None that a given support needs is left out."""
    sizes = [entry.total for entry in entries if _named(entry.condition, outcomes)]
    smallest = min(sizes, default=rows)
    if support is not None:
        entries = [entry for entry in entries if entry.total >= count_for(support, smallest)]
    room = min(_MOST_CONDITIONS, _MOST_BYTES * 8 // max(rows, 1))
    if len(entries) <= room:
        return entries
    least = sorted((entry.total for entry in entries), reverse=True)[room] + 1
    if support is not None:
        fix = f"Use {support_above(least, smallest):g} or more, or" if least <= smallest else "Instead,"
        raise InputError(
            f"rules.min_support {support:g} leaves too many values to search. {fix} leave it unset."
        )
    return [entry for entry in entries if entry.total >= least]
