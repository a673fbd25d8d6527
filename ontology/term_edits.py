"""Descriptor terms as people corrected them."""

from collections.abc import Sequence

import polars as pl

from ..core.edits import Edit, SetDescriptorTerm


def with_term_edits(terms: pl.DataFrame, items: pl.Series, edits: Sequence[Edit], kind: str) -> pl.DataFrame:
    """The terms of `items` as people corrected them. An added term is of `kind`."""
    latest = {
        (edit.item_id, edit.term): edit.present for edit in edits if isinstance(edit, SetDescriptorTerm)
    }
    if not latest:
        return terms
    schema = {"item_id": pl.Int64, "term": pl.String, "present": pl.Boolean}
    wanted = pl.DataFrame([(*key, present) for key, present in latest.items()], schema, orient="row")
    wanted = wanted.filter(pl.col("item_id").is_in(items.implode()))
    added = wanted.filter("present").join(terms, on=["item_id", "term"], how="anti")
    added = added.select("item_id", kind=pl.lit(kind), term="term", weight=pl.lit(1, pl.Float32))
    return pl.concat(
        [terms.join(wanted.filter(~pl.col("present")), on=["item_id", "term"], how="anti"), added]
    )
