"""Sentences as numbers: what the ontology makes of them, and what provisions are learned from."""

from typing import Literal, get_args

import polars as pl

from .hashing import content_id

SENTENCE_SCHEMA = {
    "wording_id": pl.Int64, "sentence": pl.Int32, "start_char": pl.Int32, "end_char": pl.Int32,
    "is_open": pl.Boolean, "words": pl.List(pl.UInt32), "marks": pl.List(pl.UInt32),
}  # fmt: skip
"""A wording's heading is its sentence 0, and its text's sentences count from 1.

is_open: it has no full stop, so a sub-clause may finish it.
words: a hash of each word's stem, plus NEGATED if a negation governs it, and FUNCTION_WORD if it says
    nothing by itself.
marks: the concepts, values and cues that it has, each as its `mark`.
"""

HEADING_SENTENCE = 0
NEGATED, FUNCTION_WORD = 1 << 31, 1 << 30

CueKind = Literal["2", "1", "-1", "-2", "heading"]
CUE_KINDS: tuple[CueKind, ...] = get_args(CueKind)
DENIAL = "denial"


def mark(*names: str) -> int:
    return content_id(" ".join(names)) % FUNCTION_WORD


def cue_mark(provision: str, kind: str) -> int:
    """The mark of a sentence that matches a provision's pattern of one of the CUE_KINDS, or DENIAL."""
    return mark("provision", provision, kind)
