"""What a reviewer notes of termination, assignment, liability and confidentiality.

Each detail is put together from hidden key terms that were found in the same sentence or close by.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from .key_terms import Term
from .sides import EACH, MUTUAL, Side, Sides, direction

_NEAR = 8
"""How many clauses from a cap its carve-outs may stand: further finds more, and more that are not its own."""
_MOST_QUOTES = 3
_NDA_TITLE = re.compile(r"(?i)confiden|non\W*disclos|secrecy|proprietary information|\b[cm]?nda\b")

Sentence = tuple[int, int]
"""A clause's position, and the number of a sentence in it."""


class Statement(NamedTuple):
    """One finding of a key term that keeps `every` one."""

    term: Term
    sentence: int


class Details:
    def __init__(self, terms: Mapping[str, Term], statements: Iterable[Statement], sides: Sides) -> None:
        """`statements` come weightiest first."""
        self._terms, self._sides = terms, sides
        self._said: dict[str, dict[Sentence, list[Term]]] = defaultdict(dict)
        for term, sentence in statements:
            self._said[term.term].setdefault((term.position or 0, sentence), []).append(term)

    def found(self) -> dict[str, Term]:
        terms = (*self._termination(), *self._assignment(), *self._liability(), *self._confidentiality())
        return {term.term: term for term in terms if term.status != "not_found"}

    def _termination(self) -> Iterator[Term]:
        rights = {at: self._named("terminating_party", at) for at in self._said["terminates_at_will"]}
        if not rights:
            return
        who, is_free = direction(rights.values()), rights.keys().isdisjoint(self._said["limits_termination"])
        yield _stated(
            "termination_right", who and (who if is_free else f"{who}, with conditions"), min(rights)
        )
        notices = {at: self._said["notice_to_terminate"].get(at, [None])[0] for at in sorted(rights)}
        if notice := _one_notice({at: term for at, term in notices.items() if term}, rights):
            yield notice._replace(term="termination_notice")
            if "notice_period" not in self._terms:
                yield notice._replace(term="notice_period")

    def _assignment(self) -> Iterator[Term]:
        bans, freedoms = self._said["bans_assignment"], self._said["allows_assignment"]
        if not bans:
            free = [at for at in self._said["assigns_freely"] if at in freedoms]
            who = direction(self._named("assigning_party", at) for at in free)
            if free and who:
                value = "not required" if who == MUTUAL else f"not required ({who})"
                yield _stated("assignment_consent", value, free[0])
            return
        first = next(iter(bans))
        close = [at for at in bans if abs(at[0] - first[0]) <= _NEAR]
        exceptions = self._quotes("assignment_exception", close)
        exceptions += self._quotes("allows_assignment", _around(freedoms, first, 2).keys() - bans.keys())
        needs_consent = any(at in self._said["asks_consent"] for at in close)
        value = "required" if needs_consent else "assignment is barred"
        yield _stated("assignment_consent", value + ", with exceptions" * bool(exceptions), first)
        yield _joined("assignment_exceptions", exceptions)
        bound = direction(self._named("assigning_party", at) for at in bans)
        yield _stated("assignment_binds", bound, first)

    def _liability(self) -> Iterator[Term]:
        """Of the ceiling, or else of the exclusion of kinds of loss that stands in for it."""
        cap = self._terms.get("liability_cap")
        if (
            not cap
            or cap.position is None
            or ("unlimited_liability" in self._terms and not self._said["liability_cap"])
        ):
            return
        limits = self._said["liability_cap"] or self._said["excluded_loss"]
        if not (own := next((at for at in limits if at[0] == cap.position), None)):
            return
        protected = direction(self._named("protected_party", at) for at in _around(limits, own, _NEAR))
        yield _stated("capped_party", protected, own)
        apart = _around(self._said["uncapped"], own, _NEAR)
        carved = self._quotes("cap_exception", [] if own in apart else [own]) + self._quotes(
            "uncapped", apart
        )
        yield _joined("cap_carve_outs", carved)

    def _confidentiality(self) -> Iterator[Term]:
        """Only a party that the opening introduces can be bound alone: `the Recipient` may be either."""
        title = self._terms["title"]
        named = re.sub(r"(?i)\b(?:letter|agreement|the|this)\b|\W", "", title.value or "")
        is_nda = _NDA_TITLE.search(title.value or "") if named else "opens_on_secrets" in self._terms
        duties = {at: self._named("keeps_secret", at) for at in self._said["keeps_secret"]}
        if mutual := self._terms.get("secrets_are_mutual"):
            yield mutual._replace(term="confidentiality_binds", value=MUTUAL)
        elif both := [at for at, sides in duties.items() if EACH in sides]:
            yield _stated("confidentiality_binds", MUTUAL, min(both))
        elif is_nda and (bound := {at: sides for at, sides in duties.items() if _are_parties(sides)}):
            yield _stated("confidentiality_binds", direction(bound.values()), min(bound))
        if not is_nda:
            return
        period = self._terms.get("confidentiality_period") or self._terms.get("obligations_period")
        if period:
            yield period._replace(term="confidentiality_period")
            term = self._terms.get("term")
            if not term or not re.search(r"\d", term.value or "1"):
                yield period._replace(term="term")

    def _named(self, name: str, at: Sentence) -> set[Side]:
        """Those whom the weightiest finding that names anyone names."""
        named = (self._sides.named_in(term.value or "") for term in self._said[name].get(at, ()))
        return next(filter(None, named), set())

    def _quotes(self, name: str, sentences: Iterable[Sentence]) -> list[Term]:
        return [self._said[name][at][0] for at in sorted(sentences) if at in self._said[name]]


def _stated(name: str, value: str | None, at: Sentence) -> Term:
    return Term(name, value, "stated" if value else "not_found", at[0])


def _are_parties(sides: set[Side]) -> bool:
    return bool(sides) and all(side.is_party or side.name == "you" for side in sides)


def _around(said: Mapping[Sentence, list[Term]], centre: Sentence, most: int) -> dict[Sentence, list[Term]]:
    return {at: terms for at, terms in said.items() if abs(at[0] - centre[0]) <= most}


def _joined(name: str, quotes: list[Term]) -> Term:
    if not quotes:
        return Term(name)
    values = list(dict.fromkeys(quote.value or "" for quote in quotes))
    more = ["…"] * (len(values) > _MOST_QUOTES)
    return quotes[0]._replace(term=name, value="; ".join(values[:_MOST_QUOTES] + more))


def _one_notice(notices: Mapping[Sentence, Term], rights: Mapping[Sentence, set[Side]]) -> Term | None:
    """A figure only if it holds for all who may terminate. Otherwise each side's, in words."""
    if not notices:
        return None
    first = next(iter(notices.values()))
    without = set().union(*rights.values()).difference(*(rights[at] for at in notices))
    if len({term.value for term in notices.values()}) == 1 and (
        not without or not first.value or any(EACH in rights[at] for at in notices)
    ):
        return first
    if not all(rights[at] and term.value for at, term in notices.items()):
        return None
    each = (f"{side.name}: {term.value}" for at, term in notices.items() for side in sorted(rights[at]))
    return Term(first.term, "; ".join(dict.fromkeys(each)), "stated", first.position)
