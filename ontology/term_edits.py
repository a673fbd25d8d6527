"""Descriptor terms and parties as people corrected them."""

from collections.abc import Sequence

import polars as pl

from ..core.edits import Edit, SetDescriptorTerm, SetKeyTerm, party_mark
from .key_terms import Term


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


def with_party_edits(parties: list[Term], edits: Sequence[SetKeyTerm]) -> list[Term]:
    """Each edit adds, replaces or removes one party. One with no value that replaces none removes all."""
    for edit in (edit for edit in edits if edit.term == "party"):
        marks = {edit.replaces, party_mark(edit.value)} if edit.value or edit.replaces else None
        named = [party for party in parties if party.value and marks]
        old = [party for party in named if party_mark(party.value or "") in (marks or ())]
        new = (old[0] if old else Term("party"))._replace(value=edit.value, status="stated", corrected=True)
        parties = [party for party in named if party not in old]
        if edit.value:
            parties.insert(named.index(old[0]) if old else len(parties), new)
        parties = parties or [Term("party", corrected=True)]
    return parties
