"""How likely it is that a whole list of documents is exactly right."""

from collections.abc import Iterator
from math import prod

from .conditions import PROVISION, Condition, Filter, conditions_of, items_where, passes, same_answer
from .query import BoundQuery

_MISSED, _MISSED_IN_NDA = 0.012, 0.05
"""How often a provision is there though no passage hints at it. `benchmarks.asking lists` measures both."""
_FULL_LENGTH = 10_000
"""A document with fewer characters has that much less room to hide a provision."""


def chance_of_error(provision: str, probability: float | None, length: int) -> float:
    """That the likelier verdict on one document is wrong. With no passage, there is no `probability`."""
    if probability:
        return min(probability, 1 - probability)
    return (_MISSED_IN_NDA if provision.startswith("nda_") else _MISSED) * min(1, length / _FULL_LENGTH)


def certainty(query: BoundQuery, where: Filter) -> tuple[float, list[str]]:
    """The chance that no document is on the wrong side of `where`, and the documents, least sure first."""
    chances: dict[str, float] = {}
    for condition in dict.fromkeys(conditions_of(where)):
        for name, error in _errors(query, where, condition):
            chances[name] = chances.get(name, 1) * (1 - error)
    return prod(chances.values()), sorted(chances, key=lambda name: (chances[name], name))


def _errors(query: BoundQuery, where: Filter, condition: Condition) -> Iterator[tuple[str, float]]:
    """For the documents whose place hangs on this condition, if it rests on a provision."""
    field = condition.field
    if field == PROVISION:
        provisions, answer, tests = condition.values, same_answer(condition), []
    elif field.holder and (field.yes or condition.test == "present"):
        provisions, answer = (field.holder,), " AND answer = 'yes'"
        tests = [f"NOT {passes(query, [[Condition(field, 'present')]])}"]
    else:
        return
    for group in where:
        if others := [one for one in group if one != condition]:
            tests.append(f"{passes(query, [others])} IS NOT {'TRUE' if condition in group else 'FALSE'}")
    own = f"dataset = $dataset AND {query.among('provision', provisions)}{answer}"
    best = f"SELECT max(answer_probability) FROM provision_candidates c WHERE c.item_id = i.item_id AND {own}"
    length = "SELECT max(end_char) FROM store.items s JOIN store.clauses USING (dataset, content_id)"
    length += " WHERE s.item_id = i.item_id AND dataset = $dataset"
    source = " AND ".join([items_where(query, [], [one.field for one in conditions_of(where)]), *tests])
    for name, probability, size in query.rows(f"SELECT i.name, ({best}), ({length}) {source}"):
        yield name, chance_of_error(provisions[0], probability, size or 0)
