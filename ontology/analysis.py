"""What is known of wordings, whichever documents they are in."""

from typing import NamedTuple

import polars as pl

SEPARATOR = "\t"
"""Joins the terms of a bag."""

ANY_DOLLAR = "$"
"""The unit of a sum that does not say which dollar it is in, until its document does."""

NO_TERMS = pl.DataFrame(
    schema={"item_id": pl.Int64, "kind": pl.String, "term": pl.String, "weight": pl.Float32}
)


class Analysis(NamedTuple):
    """Each frame has a `wording_id`.

    mentions: `concept`, `text`, `value`, `unit`, `month_first`, `attribute`, `start_char`, `end_char`.
    facts: `subject`, `relation`, `object`, `modality`, `negated`.
    fragments: the parts of facts at its start and end, which `lead_ins.Fragment` describes.
    cues: for each `clause_type` with evidence, the weight of its `cues` and whether its `heading` matched.
    findings: each key `term`'s best candidate, or all: `sentence`, `weight`, `value`, `unit`, `month_first`,
        `redacted`, and `qualifier`, the words around a figure that is not a plain number.
    bags: one row a wording. `concept`, `fact` and `word` hold its terms of that kind, once for each time that
        they occur. `day_first` sums the signs of how its writer orders dates.
        `dollars` counts its bare dollar sums. `has_text` is false for a bare heading.
    sentences: as `core.sentences` describes them.
    """

    mentions: pl.DataFrame
    facts: pl.DataFrame
    fragments: pl.DataFrame
    cues: pl.DataFrame
    findings: pl.DataFrame
    bags: pl.DataFrame
    sentences: pl.DataFrame


class DescriptorEvidence(NamedTuple):
    """The parts of an analysis that descriptors are made from, for at least the wordings in hand."""

    fragments: pl.DataFrame
    cues: pl.DataFrame
    findings: pl.DataFrame
    bags: pl.DataFrame
