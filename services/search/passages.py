"""A passage: a clause with its nearest heading and the lead-in that it finishes, or a free-text cell."""

import polars as pl

from ...storage import Store
from ..citing import with_citations
from . import queries

PLACE = ["content_id", "position"]
"""Where a passage is. Identical documents share their places. In a table, the position is the column's."""
_LEVELS_UP = 3
_FINISHED = r"""[.!?]["”')]*$"""
_LEAD_IN = r"(?:^|\s)(\S.{0,300})$"
"""Of a long lead-in, only the end is kept."""

WHOLE_TEXT = pl.concat_str("lead_in", "text", separator=" ", ignore_nulls=True).alias("text")


def passages_in(store: Store, contents: pl.DataFrame) -> pl.DataFrame:
    """PLACE, `wording_id`, `title`, `lead_in` and `text`, for some `content_id`s."""
    if queries.is_table(store):
        return queries.cells(store, contents).drop("citation")
    clauses = _worded(store, queries.outlines(store, contents).select(*PLACE, "parent", "wording_id"))
    return _in_context(clauses, clauses)


def passages_at(store: Store, places: pl.DataFrame) -> pl.DataFrame:
    """The `title`, whole `text` and `citation` of some PLACEs, in their order."""
    if queries.is_table(store):
        found = queries.cells(store, places)
    else:
        outline = queries.outlines(store, places)
        levels = [outline.join(places, on=PLACE, how="semi")]
        while (above := levels[-1].select("content_id", position="parent").drop_nulls()).height:
            levels.append(outline.join(above, on=PLACE, how="semi"))
        clauses = _worded(store, pl.concat(levels).unique(PLACE))
        found = _in_context(clauses.join(places, on=PLACE, how="semi"), clauses)
        found = with_citations(found, clauses, "content_id")
    return (
        places.select(PLACE)
        .join(found, on=PLACE, maintain_order="left")
        .select("title", WHOLE_TEXT, "citation")
    )


def _worded(store: Store, clauses: pl.DataFrame) -> pl.DataFrame:
    """With each one's `heading` and `text`, and the `ending` that a sub-clause would finish."""
    text = pl.col("text")
    is_open = ~text.str.tail(4).str.contains(_FINISHED)
    parents = clauses.join(clauses.select("content_id", position="parent"), on=PLACE, how="semi")
    wordings = queries.wordings(store, clauses)
    endings = wordings.join(parents, on="wording_id", how="semi").filter(is_open)
    endings = endings.select("wording_id", ending=text.str.tail(400).str.extract(_LEAD_IN))
    return clauses.join(wordings.join(endings, on="wording_id", how="left"), on="wording_id")


def _in_context(own: pl.DataFrame, clauses: pl.DataFrame) -> pl.DataFrame:
    """`clauses` has all those above the `own` ones. A bare heading is a passage if nothing is under it."""
    under = clauses.select("content_id", position="parent").drop_nulls()
    is_bare = pl.col("text") == ""
    lone = own.filter(is_bare, pl.col("heading") != "").join(under, on=PLACE, how="anti")
    own = pl.concat([own.filter(~is_bare), lone.with_columns(text="heading")])
    own = own.select(*PLACE, "wording_id", "text", up="parent", title="heading")
    above = clauses.join(under, on=PLACE, how="semi").select(
        "content_id", "heading", "ending", "parent", up="position"
    )
    for level in range(_LEVELS_UP):
        nearest = pl.when(pl.col("title") == "").then(pl.col("heading").fill_null("")).otherwise("title")
        own = own.join(above, on=["content_id", "up"], how="left").select(
            *PLACE, "wording_id", "text", up="parent", title=nearest, lead_in="lead_in" if level else "ending"
        )
    return own.drop("up")
