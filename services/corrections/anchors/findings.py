"""Knowing a template's clause, a deviation and a rule again."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from ....core.templates import lasting_id
from ....storage import Store
from ...rules import queries as rules
from .. import queries
from .documents import DocumentAnchor
from .matches import SubjectMatch, doubtful, found, lapsed, present_names, word_marks

_SAME_CLAUSE = 0.7
"""The Jaccard index of its words from which a clause, if no other comes as near, is still the same."""


class ClauseAnchor(BaseModel):
    """key: the hash of its fixed words that the template gave it."""

    type: Literal["clause"] = "clause"
    key: int
    words: list[int]


def clause_anchor(store: Store, template_id: int, key: int) -> ClauseAnchor | None:
    wording = queries.template_wordings(store, template_id).get(key)
    return None if wording is None else ClauseAnchor(key=key, words=sorted(word_marks(wording)))


def find_clause(store: Store, template_id: int, anchor: ClauseAnchor, last_key: int | None) -> SubjectMatch:
    wordings, words = queries.template_wordings(store, template_id), set(anchor.words)
    for key in (anchor.key, last_key):
        if key is not None and key in wordings:
            return found(key)
    marks = {key: word_marks(wording) for key, wording in wordings.items()}
    shares = {key: len(words & own) / max(1, len(words | own)) for key, own in marks.items()}
    near = sorted((key for key in shares if shares[key] >= _SAME_CLAUSE), key=lambda key: -shares[key])
    if len(near) > 1:
        return doubtful(near[0], "Several clauses of the template are like it.")
    return found(near[0]) if near else lapsed("The template has no such clause now.")


class DeviationAnchor(BaseModel):
    """mark: a hash of its kind and wording. repeat: how often the document said the same before."""

    type: Literal["deviation"] = "deviation"
    document: DocumentAnchor
    mark: int
    repeat: int


def deviation_marks(store: Store, item_id: int) -> dict[int, tuple[int, int]]:
    """The mark and repeat of each of a document's deviations. Reasons change, and are left out."""
    marks: dict[int, tuple[int, int]] = {}
    for deviation_id, *finding in queries.deviations_of(store, item_id):
        mark = lasting_id(*finding)
        marks[deviation_id] = mark, sum(other == mark for other, _ in marks.values())
    return marks


def find_deviation(
    store: Store, item_id: int, anchors: Sequence[DeviationAnchor], last_id: int | None
) -> SubjectMatch:
    marks = deviation_marks(store, item_id)
    wanted = [(anchor.mark, anchor.repeat) for anchor in anchors]
    same = [deviation_id for deviation_id, mark in marks.items() if mark in wanted]
    if last_id is not None and last_id in marks:  # Its id is a hash of the document and its wording.
        return found(last_id)
    return found(same[0]) if same else lapsed("The document no longer has this deviation.")


class RuleAnchor(BaseModel):
    """key: the hash of its sides. conditions: each one's column and a mark of its test, consequent last."""

    type: Literal["rule"] = "rule"
    key: int
    header: list[str]
    conditions: list[tuple[str, int]]


def rule_anchor(store: Store, rule_id: int, header: list[str]) -> RuleAnchor | None:
    if not (sides := rules.rule_sides(store, rule_id)):
        return None
    tests = _tests(store)
    return RuleAnchor(key=rule_id, header=header, conditions=[tests[key] for key in (*sides[0], sides[1])])


def find_rule(store: Store, anchor: RuleAnchor, header: list[str]) -> SubjectMatch:
    if rules.rule_sides(store, anchor.key):
        return found(anchor.key)
    names, keys = present_names(anchor.header, header), {test: key for key, test in _tests(store).items()}
    *given, consequent = (keys.get((names.get(column, column), mark)) for column, mark in anchor.conditions)
    rule_id = queries.rule_with_sides(store, given, consequent)
    return lapsed("The rule is not among those found now.") if rule_id is None else found(rule_id)


def _tests(store: Store) -> dict[int, tuple[str, int]]:
    return {
        key: (column, lasting_id(*test)) for key, (_, column, *test) in rules.load_conditions(store).items()
    }
