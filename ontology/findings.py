"""Choosing, from what was found in a document's clauses, the one value of each key term."""

from collections.abc import Callable

import polars as pl

from .clause_types import ENOUGH
from .model import OPENING, SIGNATURES, Ontology, lineage
from .quotations import quotation

PREFERRED = 2
"""What a candidate gains by being in a clause that its term prefers."""
INTRODUCTION = "introduces_parties"
"""The hidden key term that marks where the parties are named, even after a list of contents."""
_FIRST_CLAUSES, _LATEST_INTRODUCTION = 3, 400
_ITEM_TERM = ["item_id", "term"]


def with_introductions(clauses: pl.DataFrame, findings: pl.DataFrame) -> pl.DataFrame:
    """Adds `introduction`: the position of the clause that introduces the document's parties, if any does."""
    introducing = clauses.join(findings.filter(term=INTRODUCTION), on="wording_id", how="semi")
    first = introducing.filter(pl.col("position") < _LATEST_INTRODUCTION).group_by("item_id")
    return clauses.join(first.agg(introduction=pl.col("position").min()), on="item_id", how="left")


def best_findings(
    ontology: Ontology, clauses: pl.DataFrame, types: pl.DataFrame, findings: pl.DataFrame
) -> pl.DataFrame:
    """For each item and term the weightiest finding, and of those the first, which `is_best`.

    After those come all the findings of the terms that keep `every` one, in the same order.
    """
    latest = pl.col("term").is_in([name for name, term in ontology.key_terms.items() if term.latest])
    ranked = (
        clauses.join(findings, on="wording_id", maintain_order="right")
        .join(types, on=["item_id", "position"], how="left", maintain_order="left")
        .with_columns(pl.col("weight") + PREFERRED * _is_preferred(ontology))
        .filter(pl.col("weight") >= ENOUGH)
        .sort(
            "weight",
            pl.when(latest).then("value"),
            "position",
            "sentence",
            descending=[True, True, False, False],
            nulls_last=True,
            maintain_order=True,
        )
        .select(*_ITEM_TERM, "position", *findings.drop("wording_id", "term").columns)
    )
    best = ranked.unique(_ITEM_TERM, keep="first")
    for name, term in ontology.key_terms.items():
        if not (term.alone or term.beside or term.yields_to or term.otherwise):
            continue
        own, others = best.filter(term=name), best.filter(pl.col("term") != name)
        if term.alone:
            ties = ranked.join(own, on=[*_ITEM_TERM, "weight"], suffix="_best")
            own = own.join(ties.filter(pl.col("value") != pl.col("value_best")), on="item_id", how="anti")
        if term.beside:
            own = ranked.filter(term=name).join(
                best.filter(term=term.beside), on=["item_id", "position"], how="semi"
            )
        if term.yields_to:
            rivals = own.join(best.filter(term=term.yields_to), on="item_id", suffix="_rival")
            rivals = rivals.filter(
                pl.col("weight_rival") > pl.col("weight"), pl.col("position_rival") != pl.col("position")
            )
            own = own.join(rivals, on="item_id", how="anti")
        if term.otherwise:
            stand_ins = best.filter(term=term.otherwise).join(own, on="item_id", how="anti")
            own = pl.concat([own, stand_ins.with_columns(term=pl.lit(name))])
        best = pl.concat([others, own])
    every = ranked.filter(
        pl.col("term").is_in([name for name, term in ontology.key_terms.items() if term.every])
    )
    return pl.concat([best.with_columns(is_best=True), every.with_columns(is_best=False)])


def with_sub_clauses(
    found: pl.DataFrame, clauses: pl.DataFrame, wordings_of: Callable[[pl.DataFrame], pl.DataFrame]
) -> pl.DataFrame:
    """Finishes each quotation that breaks off at a list, as "the greater of:" does."""
    unfinished = pl.col("value").str.ends_with(":")
    above = found.filter(unfinished).select("item_id", parent="position").unique()
    if (below := clauses.join(above, on=["item_id", "parent"])).is_empty():
        return found
    lists = (
        below.join(wordings_of(below.select("wording_id").unique()), on="wording_id")
        .group_by("item_id", position="parent")
        .agg(rest=pl.col("text").sort_by("position").str.join(" "))
    )
    whole = pl.concat_str(pl.when(unfinished).then("value"), "rest", separator=" ").str.strip_prefix(": ")
    whole = whole.map_elements(quotation, pl.String)
    return found.join(lists, on=["item_id", "position"], how="left", maintain_order="left").with_columns(
        value=pl.coalesce(whole, "value")
    )


def _is_preferred(ontology: Ontology) -> pl.Expr:
    places = {name: lineage(ontology.clause_types, name) for name in ontology.clause_types}
    places |= {OPENING: [OPENING], SIGNATURES: [SIGNATURES]}
    preferred = [
        f"{name} {place}"
        for name, term in ontology.key_terms.items()
        for place, above in places.items()
        if not {*above}.isdisjoint(term.prefer)
    ]
    position, role = pl.col("position"), pl.col("role")
    opens = (
        role.is_in(["title", "preamble"]) | (position < _FIRST_CLAUSES) | (position == pl.col("introduction"))
    )
    where = (
        pl.when(role == "signature").then(pl.lit(SIGNATURES)).when(opens).then(pl.lit(OPENING)),
        pl.col("clause_type"),
        pl.col("other_types").list.first(),
    )
    return pl.any_horizontal(
        pl.concat_str("term", place, separator=" ").is_in(preferred) for place in where
    ).fill_null(False)
