"""Putting items' descriptors together from what is known of their wordings."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import polars as pl

from ..core.dates import DateOrder
from ..core.edits import Edit, SetKeyTerm
from .amending import CITED, own_dates
from .analysis import ANY_DOLLAR, NO_TERMS, DescriptorEvidence
from .bags import counted_terms
from .clause_types import type_clauses
from .details import Details, Statement
from .dollars import NO_DOLLARS, USUAL, dollars_of, with_own_dollars
from .findings import best_findings, with_introductions, with_sub_clauses
from .key_terms import CALENDAR_TERMS, TERM_SCHEMA, Term, corrected, qualified, stated, with_derived
from .language import content_word
from .lead_ins import inherited_facts
from .model import VALUE_TYPES, Ontology
from .openings import Opening, opening_clauses, parties_of, title_of
from .parties import PartyReader
from .policy_terms import policy_terms
from .sides import MUTUAL, ONE_WAY, Sides
from .term_edits import with_party_edits

_FIGURES = {"item_id": pl.Int64, "name": pl.String, "value": pl.Float64}
_DAYS = {"hour": 1 / 24, "day": 1, "business day": 1.4, "week": 7, "month": 30, "year": 360}


class Descriptors(NamedTuple):
    """Each frame has an `item_id`. `orders` has `day_first` and `dollar`, null if nothing shows them."""

    terms: pl.DataFrame
    figures: pl.DataFrame
    clause_types: pl.DataFrame
    key_terms: pl.DataFrame
    orders: pl.DataFrame
    inherited_facts: pl.DataFrame
    policy_terms: pl.DataFrame


class Describer:
    def __init__(self, ontology: Ontology, date_order: DateOrder | None, edits: Sequence[Edit] = ()) -> None:
        self._ontology, self._date_order = ontology, date_order
        self._parties = PartyReader(ontology)
        self._corrections: dict[int, list[SetKeyTerm]] = defaultdict(list)
        for edit in edits:
            if isinstance(edit, SetKeyTerm):
                self._corrections[edit.item_id].append(edit)
        shown = [name for name, term in ontology.key_terms.items() if term.shown]
        self._shown = [*shown, *(CALENDAR_TERMS if "renews_automatically" in shown else ())]

    def documents(
        self,
        clauses: pl.DataFrame,
        evidence: DescriptorEvidence,
        provided: pl.DataFrame,
        wordings_of: Callable[[pl.DataFrame], pl.DataFrame],
        languages: Mapping[int, str],
    ) -> Descriptors:
        """`clauses` has `item_id`, `position`, `parent`, `role`, `number` and `wording_id`.

        provided: the `clause_type` that provisions give to some of them.
        languages: those of the documents that are not in English. They get no clause type, and no key term
        but their title and what a person has entered.
        """
        in_english = ~pl.col("item_id").is_in([*languages])
        clauses = with_introductions(clauses, evidence.findings)
        types = type_clauses(self._ontology, clauses, evidence, provided).filter(in_english)
        found = best_findings(self._ontology, clauses, types, evidence.findings).filter(in_english)
        orders = self.date_orders(clauses, evidence.bags, dollars_of(found))
        policies, excesses = policy_terms(self._ontology, clauses, wordings_of)
        found = pl.concat([excesses, found], how="diagonal_relaxed")
        found = with_sub_clauses(found, clauses, wordings_of).join(
            orders, on="item_id", maintain_order="left"
        )
        openings = opening_clauses(clauses, evidence.findings)
        openings = openings.join(
            wordings_of(openings.select("wording_id").unique()), on="wording_id", maintain_order="left"
        )
        key_terms = [
            (item_id, term)
            for item_id, term in self._all_key_terms(openings, found)
            if item_id not in languages or term.term in ("title", *self._corrections.get(item_id, ()))
        ]
        told = [(item_id, *own, 1) for item_id, term in key_terms for own in self._told(term)]
        told += [
            (item_id, "key_term", f"language: {languages[item_id]}", 1)
            for item_id in languages.keys() & set(clauses["item_id"].unique())
        ]
        inherited = inherited_facts(self._ontology, clauses, evidence.fragments)
        labels = {name: self._ontology.label_of(name) for name in self._ontology.clause_types}
        typed = types.select("item_id", "clause_type").unique()
        terms = [
            counted_terms(clauses, evidence.bags, inherited),
            typed.select(
                "item_id",
                kind=pl.lit("clause"),
                term=pl.col("clause_type").replace(labels),
                weight=pl.lit(1, pl.Float32),
            ).unique(),
            pl.DataFrame(told, NO_TERMS.schema, orient="row"),
        ]
        return Descriptors(
            pl.concat(terms),
            pl.DataFrame(
                [(item_id, *_figure(term)) for item_id, term in key_terms if term.number is not None],
                _FIGURES,
                orient="row",
            ),
            types,
            pl.DataFrame(
                [(item_id, *term) for item_id, term in key_terms],
                {"item_id": pl.Int64} | TERM_SCHEMA,
                orient="row",
            ),
            orders,
            inherited.drop("term"),
            with_own_dollars(policies, orders),
        )

    def date_orders(
        self, passages: pl.DataFrame, bags: pl.DataFrame, dollars: pl.DataFrame = NO_DOLLARS
    ) -> pl.DataFrame:
        """Each item's `day_first`, beside its `dollar`. A US dollar is a sign of the month coming first."""
        signs = passages.join(bags.select("wording_id", "day_first", "dollars"), on="wording_id")
        signs = signs.group_by("item_id").agg(pl.col("day_first", "dollars").sum())
        lean = pl.col("dollar").fill_null(USUAL).replace_strict({USUAL: -1, "CAD": 0}, default=1)
        total = pl.col("day_first") + lean * pl.col("dollars")
        order = (
            pl.lit(self._date_order == "day-first")
            if self._date_order
            else pl.when(total != 0).then(total > 0)
        )
        return signs.join(dollars, on="item_id", how="left").select("item_id", "dollar", day_first=order)

    def _all_key_terms(self, openings: pl.DataFrame, found: pl.DataFrame) -> Iterator[tuple[int, Term]]:
        findings = found.rows_by_key("item_id", named=True)
        for item_id, clauses in openings.select("item_id", *Opening._fields).rows_by_key("item_id").items():
            opening = [Opening(*clause) for clause in clauses]
            yield from (
                (item_id, term) for term in self._key_terms(item_id, opening, findings.get(item_id, []))
            )

    def _key_terms(self, item_id: int, openings: list[Opening], findings: list[dict]) -> list[Term]:
        dollar = (findings[0]["dollar"] if findings else None) or USUAL
        edits = self._corrections.get(item_id, [])
        corrections = {edit.term: corrected(edit.term, edit.value, dollar) for edit in edits}
        found = {row["term"]: _stated(row, dollar) for row in findings if row["is_best"]}
        terms = {"title": title_of(openings)} | found | corrections
        terms |= own_dates(terms, [row["value"] for row in findings if row["term"] == CITED]) | corrections
        parties = with_party_edits(parties_of(self._parties, openings) if self._shown else [], edits)
        said = [Statement(_stated(row, dollar), row["sentence"]) for row in findings if not row["is_best"]]
        details = Details(terms, said, Sides(parties, self._parties.roles)).found()
        terms = with_derived(terms | details | corrections)
        others = [
            name for name in dict.fromkeys([*self._shown, *corrections]) if name not in ("title", "party")
        ]
        return [terms["title"], *parties, *(terms.get(name, Term(name)) for name in others)]

    def _told(self, term: Term) -> Iterator[tuple[str, str]]:
        """The descriptor terms that a key term gives: a title's words, and any value that is one of a few."""
        entry = self._ontology.key_terms.get(term.term)
        if term.value and term.term == "title":
            words = map(content_word, re.findall(r"[^\W_]+", term.value.lower()))
            yield from (("title", word) for word in dict.fromkeys(words) if word)
        elif way := re.match(f"({MUTUAL}|{ONE_WAY})($|[:,])", term.value or ""):
            yield "key_term", f"{term.term.replace('_', ' ')}: {way[1]}"
        elif (
            term.value
            and entry
            and (entry.value or entry.type == "place" or entry.type not in (None, *VALUE_TYPES))
        ):
            label = term.term.replace("_", " ")
            yield "key_term", label if term.value == "yes" else f"{label}: {term.value}"


def _stated(finding: dict, dollar: str) -> Term:
    """A date that could be read both ways, in a document that shows neither order, keeps both readings."""
    value, other = finding["value"], finding["month_first"]
    if other and not finding["day_first"]:
        value = f"{value} or {other}" if finding["day_first"] is None else other
    unit = dollar if finding["unit"] == ANY_DOLLAR else finding["unit"]
    term = stated(finding["term"], finding["position"], value, unit, finding["redacted"])
    return qualified(term, finding["qualifier"])


def _figure(term: Term) -> tuple[str, float]:
    """Durations of one term share a unit: days for notice, and otherwise months, at 30 days to the month."""
    label, number = term.term.replace("_", " "), term.number or 0
    if term.unit not in _DAYS:
        return f"{label} ({term.unit})", number
    days = number * _DAYS[term.unit]
    return (
        (f"{label} (days)", round(days, 1))
        if "notice" in label
        else (f"{label} (months)", round(days / 30, 1))
    )
