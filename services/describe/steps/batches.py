"""Batches of rows, and the work on one. Each worker imports this module, so it imports little."""

import polars as pl

from ....ontology.analysis import Analysis
from ....ontology.model import Ontology


def analyse(ontology: Ontology, pipeline: str | None, wordings: pl.DataFrame) -> Analysis:
    """Imports spaCy only in the process that does the work."""
    from ....ontology.extractor import analyse_wordings

    return analyse_wordings(ontology, pipeline, wordings)


def in_parts(rows: pl.DataFrame, sizes: pl.Series, most: int) -> list[pl.DataFrame]:
    """Consecutive rows whose sizes come to about `most`."""
    starts = sizes.cast(pl.Int64).cum_sum() - sizes
    return rows.with_columns(part=starts // most).partition_by("part", include_key=False)
