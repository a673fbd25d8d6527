"""Passages: a clause's sentences, each with the lead-in that it finishes and the headings above it."""

from typing import NamedTuple

import numpy as np
import polars as pl

from ...core.sentences import HEADING_SENTENCE

PASSAGE = ["item_id", "position", "sentence"]
"""What names a passage."""
CONTEXT = ["lead_in", "own", "heading", "heading_above"]
_CLAUSE = ["item_id", "position"]
_LEVELS_UP = 3


class Passages(NamedTuple):
    """rows: one for each passage, in reading order, with PASSAGE, `parent` and `context`.
    contexts: the distinct passages. Each column of CONTEXT is a row of `sentences`, or null.
    """

    rows: pl.DataFrame
    contexts: pl.DataFrame
    sentences: pl.DataFrame

    def part(self, name: str, column: str) -> pl.Series:
        """For each context, a column of the sentence that is its `name`."""
        return self.sentences[column].gather(self.contexts[name])

    @property
    def context(self) -> np.ndarray:
        """Each passage's row of `contexts`."""
        return self.rows["context"].to_numpy()

    def runs(self, *keys: str | pl.Expr) -> tuple[np.ndarray, np.ndarray]:
        """Which run of a document's passages with equal `keys` each is in, and where each run starts."""
        run = self.rows.select(pl.struct("item_id", *keys).rle_id()).to_series().to_numpy().astype(np.int64)
        return run, np.flatnonzero(np.diff(run, prepend=-1))

    def leads_in(self) -> np.ndarray:
        """Which passages are lead-ins that others finish."""
        return self.contexts["own"].is_in(self.contexts["lead_in"].implode()).to_numpy()[self.context]

    def words(self, contexts: np.ndarray) -> pl.Series:
        """Of each of some contexts: the lead-in's, then its own."""
        parts = (self.sentences["words"].gather(self.contexts[name].gather(contexts)) for name in CONTEXT[:2])
        return pl.select(pl.concat_list([pl.lit(part).fill_null([]) for part in parts])).to_series()

    def only(self, clauses: pl.DataFrame) -> "Passages":
        """Those in some clauses, which still have the lead-ins and headings of the others."""
        rows = self.rows.join(clauses, on=_CLAUSE, how="semi", maintain_order="left")
        kept = rows["context"].unique().sort()
        renumbered = rows.with_columns(context=kept.search_sorted(rows["context"]))
        return Passages(renumbered, self.contexts[kept], self.sentences)


def passages_of(clauses: pl.DataFrame, sentences: pl.DataFrame) -> Passages:
    """`clauses` has `item_id`, `position`, `parent` and `wording_id`."""
    numbered = sentences.select("wording_id", "sentence", "is_open").with_row_index("own")
    is_heading = pl.col("sentence") == HEADING_SENTENCE
    headings = numbered.filter(is_heading).select("wording_id", heading="own")
    texts = numbered.filter(~is_heading)
    last = texts.filter(pl.col("sentence") == pl.col("sentence").max().over("wording_id"))
    clauses = clauses.select(*_CLAUSE, "parent", "wording_id").join(headings, on="wording_id", how="left")
    lead_ins = clauses.join(last.filter("is_open"), on="wording_id").select(
        "item_id", parent="position", lead_in="own"
    )
    rows = (
        _with_headings(clauses)
        .join(lead_ins, on=["item_id", "parent"], how="left")
        .join(texts, on="wording_id")
        .with_columns(lead_in=pl.when(pl.col("sentence") == 1).then("lead_in"))
        .sort(PASSAGE)
    )
    contexts = rows.select(CONTEXT).unique(maintain_order=True)
    rows = rows.join(contexts.with_row_index("context"), on=CONTEXT, nulls_equal=True, maintain_order="left")
    return Passages(rows.select(*PASSAGE, "parent", "context"), contexts, sentences)


def _with_headings(clauses: pl.DataFrame) -> pl.DataFrame:
    """Each clause's nearest `heading`, its own or one above it, and the next `heading_above` that."""
    above = clauses.select("item_id", up="position", further="parent", found="heading")
    clauses = clauses.with_columns(up="parent", heading_above=pl.lit(None, pl.UInt32))
    for _ in range(_LEVELS_UP):
        clauses = (
            clauses.join(above, on=["item_id", "up"], how="left")
            .with_columns(
                heading=pl.coalesce("heading", "found"),
                heading_above=pl.coalesce(
                    "heading_above", pl.when(pl.col("heading").is_not_null()).then("found")
                ),
                up="further",
            )
            .drop("further", "found")
        )
    return clauses.drop("up")
