"""What a trained spaCy pipeline adds: the names of organisations and people."""

from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from ..core.errors import InputError

if TYPE_CHECKING:
    from spacy.language import Language

_CONCEPTS = {"ORG": "organisation", "PERSON": "person", "PER": "person"}
_SCHEMA = {
    "wording_id": pl.Int64,
    "concept": pl.String,
    "text": pl.String,
    "start_char": pl.Int64,
    "end_char": pl.Int64,
}
_LONGEST_TEXT = 100_000


def pipeline_state(pipeline: str) -> object:
    """Changes when the pipeline is retrained or upgraded."""
    if (folder := Path(pipeline)).is_dir():
        return sorted((file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in folder.rglob("*"))
    try:
        return version(pipeline)
    except ImportError:
        raise _missing(pipeline) from None


def named_entities(pipeline: str, wordings: pl.DataFrame) -> pl.DataFrame:
    docs = _load(pipeline).pipe(wordings["text"].str.head(_LONGEST_TEXT), batch_size=64)
    rows = [
        (wording_id, _CONCEPTS[entity.label_], entity.text, entity.start_char, entity.end_char)
        for wording_id, doc in zip(wordings["wording_id"], docs, strict=True)
        for entity in doc.ents
        if entity.label_ in _CONCEPTS
    ]
    return pl.DataFrame(rows, _SCHEMA, orient="row")


@cache
def _load(pipeline: str) -> "Language":
    import spacy

    try:
        return spacy.load(pipeline, exclude=["tagger", "parser", "senter", "attribute_ruler", "lemmatizer"])
    except OSError:
        raise _missing(pipeline) from None


def _missing(pipeline: str) -> InputError:
    return InputError(f"There is no spaCy pipeline {pipeline!r}. Install it, or correct `describe.pipeline`.")
