"""A dataset's features as the market's records."""

import numpy as np
import polars as pl

from ....core.records import Features
from ....engines.frames import as_codes
from ....engines.market.records import RecordArrays, RecordLayout, layout_of, read_frame, term_block

# No column's name holds a NUL.
TITLE, CONTENT = "\0title", "\0content"
TERM_EMPHASIS = {TITLE: 0.7, CONTENT: 1.0}
KIND_WEIGHTS = {"key_term": 0.3, "fact": 0.5, "clause": 0.7}
"""Kinds of term that say less of what kind of thing an item is than its concepts and words do."""


def layout_for(features: Features, columns: list[str]) -> RecordLayout:
    """Documents are clustered by descriptor alone, and records by these of their `columns` and by any
    terms."""
    if features.kind == "documents":
        return RecordLayout(terms=(TITLE, CONTENT), headings=(TITLE,))
    own = pl.DataFrame([features.columns.get_column(name) for name in columns])
    return layout_of(own)._replace(terms=(CONTENT,) if features.terms.height else ())


def as_records(features: Features, layout: RecordLayout) -> RecordArrays:
    count, terms = features.items.height, features.terms
    # Provisions tell items of one kind apart, and teaching one should move no item.
    terms = (
        terms.filter(pl.col("kind").cast(pl.String) != "provision") if features.kind == "documents" else terms
    )
    codes, kinds = as_codes(terms["kind"])
    of_kind = np.array([KIND_WEIGHTS.get(kind, 1.0) for kind in kinds], np.float32)
    rows, weights = terms["row"].to_numpy(), terms["weight"].to_numpy() * of_kind[codes]
    in_title = np.array([kind == "title" and TITLE in layout.terms for kind in kinds], bool)[codes]
    blocks = {}
    for name in layout.terms:
        own = in_title == (name == TITLE)
        blocks[name] = term_block(rows[own], terms["term"].filter(own), weights[own], count)
    return read_frame(features.columns, layout, count, blocks)


def filled_weights(weights: pl.Series | None, count: int) -> np.ndarray:
    """A record with no weight counts as much as the median one."""
    return np.ones(count) if weights is None else weights.fill_null(weights.median()).to_numpy()
