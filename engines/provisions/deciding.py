"""The words of a passage that weighed most for its provision."""

from collections.abc import Callable

import numpy as np
import polars as pl

from ...core.sentences import FUNCTION_WORD, NEGATED
from .features import flattened, word_features
from .passages import Passages

MOST_WORDS = 6
_LEAST_SHARE = 0.25
"""Of the weightiest word's weight."""


def deciding_words(
    passages: Passages, rows: np.ndarray, weigh: Callable[[np.ndarray, np.ndarray], np.ndarray]
) -> pl.Series:
    """For each of some passages, the places of those words, from 1 and in order.

    `weigh` is given indices into `rows` and features, and says what each feature counts for there.
    A word has its own weight, and half that of each pair that it is in.
    """
    owner, words = flattened(passages.words(passages.context[rows]))
    single, pairs, denied = word_features(words)
    halves = weigh(owner[1:], pairs) * (owner[1:] == owner[:-1]) / 2
    weights = weigh(owner, single) + weigh(owner, denied) * (words >= NEGATED)
    weights[1:] += halves
    weights[:-1] += halves
    weights[words & FUNCTION_WORD > 0] = 0
    places = np.arange(len(owner)) - np.searchsorted(owner, owner) + 1
    weight = pl.col("weight")
    chosen = (
        pl.DataFrame({"owner": owner, "word": single, "deciding": places.astype(np.int32), "weight": weights})
        .filter(weight > 0, weight >= _LEAST_SHARE * weight.max().over("owner"))
        .sort("owner", -weight, "deciding")
        .unique(["owner", "word"], keep="first", maintain_order=True)
        .group_by("owner")
        .agg(pl.col("deciding").head(MOST_WORDS).sort())
    )
    owners = pl.DataFrame({"owner": np.arange(len(rows), dtype=np.int32)})
    return owners.join(chosen, on="owner", how="left", maintain_order="left")["deciding"]
