"""Each clause's type, from its cues, its provisions, its heading and the headings above it."""

import polars as pl

from .analysis import DescriptorEvidence
from .model import Ontology

ENOUGH = 4
"""The weight at which a clause has a type, or a candidate is a key term's value."""
MOST_FROM_CUES = 12
SAID_FIRST = 4
HEADING = 11
HEADING_ABOVE = 3
FROM_PROVISION = MOST_FROM_CUES
_MOSTLY = 0.3
"""A document is about a type that this share of its clauses have."""
_LEVELS_UP = 2
_CLAUSE = ["item_id", "position"]


def type_clauses(
    ontology: Ontology, clauses: pl.DataFrame, evidence: DescriptorEvidence, provided: pl.DataFrame
) -> pl.DataFrame:
    """`item_id`, `position`, `clause_type` and `other_types`, for the clauses that have a type.

    A bare heading has none: it says nothing itself, and may be a line in a list of contents.
    `provided` has the types that provisions give to clauses. The heading of such a type counts only in a
    document that has the provision, since "Non-Competition" may head a denial.
    """
    names = pl.Enum(list(ontology.clause_types))
    body = clauses.filter(pl.col("role") == "body")
    own = body.select(*_CLAUSE, "wording_id").join(
        evidence.cues.cast({"clause_type": names}), on="wording_id"
    )
    provided = provided.cast({"clause_type": names}).join(body, on=_CLAUSE, how="semi")
    learned = [entry.clause_type for entry in ontology.provisions.values() if entry.clause_type]
    is_stated = provided.select("item_id", "clause_type", is_stated=True).unique()
    own = own.join(is_stated, on=["item_id", "clause_type"], how="left").with_columns(
        heading=pl.col("heading")
        & (pl.col("is_stated").is_not_null() | ~pl.col("clause_type").is_in(learned))
    )
    above = _under(body, own.filter("heading").select(*_CLAUSE, "clause_type"))
    bare = body.join(evidence.bags.filter(~pl.col("has_text")), on="wording_id", how="semi")
    weights = (
        pl.concat(
            [
                own.select(*_CLAUSE, "clause_type", weight=pl.col("cues") + HEADING * pl.col("heading")),
                above.with_columns(weight=HEADING_ABOVE),
                provided.with_columns(weight=FROM_PROVISION),
            ],
            how="vertical_relaxed",
        )
        .group_by(*_CLAUSE, "clause_type")
        .agg(pl.col("weight").sum())
        .filter(pl.col("weight") >= ENOUGH)
        .join(bare, on=_CLAUSE, how="anti")
    )
    return (
        _above_parents(ontology, weights)
        .sort(*_CLAUSE, "weight", "clause_type", descending=[False, False, True, False])
        .group_by(_CLAUSE, maintain_order=True)
        .agg(pl.col("clause_type").first(), other_types=pl.col("clause_type").slice(1))
        .cast({"clause_type": pl.String, "other_types": pl.List(pl.String)})
    )


def clauses_about(
    clause_type: str, clauses: pl.DataFrame, types: pl.DataFrame, cues: pl.DataFrame
) -> pl.DataFrame:
    """The clauses that have a type or are under its heading, with their sub-clauses; and all the clauses of a
    document whose title names the type, or which is mostly about it.
    """
    cued = clauses.join(cues.filter(clause_type=clause_type), on="wording_id")
    has_type = (pl.col("clause_type") == clause_type) | pl.col("other_types").list.contains(clause_type)
    own = pl.concat(each.select(_CLAUSE) for each in (types.filter(has_type), cued.filter("heading")))
    own = own.with_columns(clause_type=pl.lit(clause_type))
    about = pl.concat([own, _under(clauses, own)]).unique()
    titled = cued.filter(role="title")["item_id"].implode()
    is_about = pl.col("clause_type").is_not_null()
    is_whole = pl.col("item_id").is_in(titled) | (is_about.mean().over("item_id") >= _MOSTLY)
    return clauses.join(about, on=_CLAUSE, how="left").filter(is_about | is_whole).select(_CLAUSE)


def _above_parents(ontology: Ontology, weights: pl.DataFrame) -> pl.DataFrame:
    """A type with enough weight of its own outranks the broader type that it is a kind of."""
    names = weights.schema["clause_type"]
    links = [(name, entry.is_a) for name, entry in ontology.clause_types.items()]
    parents = pl.DataFrame(links, {"clause_type": names, "is_a": names}, orient="row")
    broader = weights.select(*_CLAUSE, is_a="clause_type", broader=pl.col("weight") + 1)
    weights = weights.join(parents, on="clause_type").join(broader, on=[*_CLAUSE, "is_a"], how="left")
    return weights.with_columns(weight=pl.max_horizontal("weight", "broader"))


def _under(clauses: pl.DataFrame, headed: pl.DataFrame) -> pl.DataFrame:
    """Each clause with the types of the headings above it."""
    children = clauses.select("item_id", "parent", child="position")
    levels = [headed]
    for _ in range(_LEVELS_UP):
        below = levels[-1].join(children, left_on=_CLAUSE, right_on=["item_id", "parent"])
        levels.append(below.select("item_id", position="child", clause_type="clause_type"))
    return pl.concat(levels[1:]).unique()
