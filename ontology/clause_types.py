"""Each clause's type, from its cues, its heading and the headings above it."""

import polars as pl

from .model import Ontology

ENOUGH = 4
"""The weight at which a clause has a type, or a candidate is a key term's value."""
MOST_FROM_CUES = 12
SAID_FIRST = 4
HEADING = 8
HEADING_ABOVE = 2
_LEVELS_UP = 2
_CLAUSE = ["item_id", "position"]


def type_clauses(ontology: Ontology, clauses: pl.DataFrame, cues: pl.DataFrame) -> pl.DataFrame:
    """`item_id`, `position` and `clause_type`, for the clauses that have one."""
    names = pl.Enum(list(ontology.clause_types))
    cues = cues.with_columns(pl.col("clause_type").cast(names))
    body = clauses.filter(pl.col("role") == "body")
    own = body.select(*_CLAUSE, "wording_id").join(cues, on="wording_id")
    headed = own.filter("heading").select(*_CLAUSE, "clause_type")
    weights = pl.concat(
        [
            own.select(
                *_CLAUSE, "clause_type", weight=(pl.col("cues") + HEADING * pl.col("heading")).cast(pl.Int32)
            ),
            _under(body, headed).with_columns(weight=pl.lit(HEADING_ABOVE, pl.Int32)),
        ]
    )
    weights = weights.group_by(*_CLAUSE, "clause_type").agg(pl.col("weight").sum())
    parents = pl.DataFrame(
        [(name, entry.is_a) for name, entry in ontology.clause_types.items()],
        {"clause_type": names, "is_a": names},
        orient="row",
    )
    inherited = weights.select(*_CLAUSE, is_a="clause_type", inherited=pl.col("weight").clip(0))
    return (
        weights.filter(pl.col("weight") >= ENOUGH)
        .join(parents, on="clause_type")
        .join(inherited, on=[*_CLAUSE, "is_a"], how="left")
        .with_columns(pl.col("weight") + pl.col("inherited").fill_null(0))
        .sort(*_CLAUSE, "weight", "clause_type", descending=[False, False, True, False])
        .group_by(_CLAUSE, maintain_order=True)
        .agg(
            pl.col("clause_type").first().cast(pl.String),
            other_types=pl.col("clause_type").slice(1).cast(pl.String),
        )
    )


def _under(clauses: pl.DataFrame, headed: pl.DataFrame) -> pl.DataFrame:
    """Each clause with the types of the headings above it."""
    children = clauses.select("item_id", "parent", child="position")
    levels = [headed]
    for _ in range(_LEVELS_UP):
        below = levels[-1].join(children, left_on=_CLAUSE, right_on=["item_id", "parent"])
        levels.append(below.select("item_id", position="child", clause_type="clause_type"))
    return pl.concat(levels[1:]).unique()
