"""Citations for many clauses at once."""

import polars as pl

from ..core.citations import CitedClause, citation


def with_citations(found: pl.DataFrame, outline: pl.DataFrame, document: str = "item_id") -> pl.DataFrame:
    """Rows of a `document` and a `position`, with their `citation`. `outline` has the clauses above."""
    keys = outline.select(document, "position").rows()
    clauses = dict(zip(keys, outline.select("parent", *CitedClause._fields).rows(), strict=True))

    def cited(key: int, position: int | None) -> str:
        lineage = []
        while position is not None:
            position, *clause = clauses[key, position]
            lineage.append(CitedClause(*clause))
        return citation(lineage[::-1])

    places = found.select(document, "position").unique()
    places = places.with_columns(
        citation=pl.Series([cited(*place) for place in places.rows()], dtype=pl.String)
    )
    return found.join(places, on=[document, "position"], maintain_order="left")
