"""An item's concepts, facts and words, counted over its wordings."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from .analysis import SEPARATOR

MOST_TERMS = {"concept": 80, "fact": 30, "word": 100}
"""How many of its most frequent terms of each kind an item keeps."""
_NO_CHANGES = pl.DataFrame(schema={"term": pl.String})


def counted_terms(
    passages: pl.DataFrame, bags: pl.DataFrame, inherited: pl.DataFrame | None = None
) -> pl.DataFrame:
    """`item_id`, `kind`, `term` and `weight`, which is 1 + ln(count).

    `passages` links items to wordings. `inherited` has the facts that lead-ins add and withdraw.
    """
    items = passages["item_id"].unique().sort()
    bags = bags.sort("wording_id")
    uses = _counts(
        items.search_sorted(passages["item_id"]),
        bags["wording_id"].search_sorted(passages["wording_id"]),
        (len(items), bags.height),
    )
    frames = []
    for kind, most in MOST_TERMS.items():
        terms = (
            bags.select(term=pl.col(kind).str.split(SEPARATOR)).with_row_index().explode("term").drop_nulls()
        )
        terms = terms.filter(pl.col("term") != "")
        changes = inherited.drop_nulls("term") if inherited is not None and kind == "fact" else _NO_CHANGES
        names = pl.concat([terms["term"], changes["term"]]).unique().sort()
        held = _counts(
            terms["index"], terms["term"].cast(pl.Enum(names)).to_physical(), (bags.height, len(names))
        )
        totals = csr_array(uses @ held)
        if changes.height:
            places = items.search_sorted(changes["item_id"]), names.search_sorted(changes["term"])
            signed = _counts(*places, (len(items), len(names)), 1 - 2 * changes["withdrawn"].to_numpy())
            totals = csr_array(totals + signed)
            totals.data = totals.data.clip(0)
            totals.eliminate_zeros()
        rows, columns, counts = _most_frequent(totals, most)
        frame = {
            "item_id": items.gather(rows),
            "term": names.gather(columns),
            "weight": 1 + np.log(counts, dtype=np.float32),
        }
        frames.append(pl.DataFrame(frame).select("item_id", pl.lit(kind).alias("kind"), "term", "weight"))
    return pl.concat(frames)


def _counts(
    rows: pl.Series, columns: pl.Series, shape: tuple[int, int], each: np.ndarray | int = 1
) -> csr_array:
    return csr_array(
        (np.full(len(rows), each, np.float32), (rows.to_numpy(), columns.to_numpy())), shape=shape
    )


def _most_frequent(counts: csr_array, most: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The row, column and count of each row's largest entries. Of equal ones, the first columns stay."""
    sizes = np.diff(counts.indptr)
    kept = np.ones(len(counts.data), bool)
    for row in np.flatnonzero(sizes > most):
        entries = slice(counts.indptr[row], counts.indptr[row + 1])
        ranks = counts.indices[entries] - (counts.data[entries].astype(np.int64) << 32)
        kept[entries] = ranks <= np.partition(ranks, most - 1)[most - 1]
    return np.repeat(np.arange(len(sizes)), np.minimum(sizes, most)), counts.indices[kept], counts.data[kept]
