"""The user's own standard forms, and the documents that descend from them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from ....core.errors import InputError
from ....core.hashing import content_id
from ....core.records import Clause
from ....core.settings.ingest import IngestSettings
from ....core.templates import lasting_id
from ....engines.forms.sketches import BINS, overlap, sketch_document
from ....engines.forms.thresholds import HALF_SHARED
from ....storage import Store, Workspace
from ...clusters.queries import forms
from ...intake.actions.new_document import read_file
from ..queries import templates


class Standard(NamedTuple):
    template_id: int
    name: str
    clauses: list[Clause]


def _located(workspace: Workspace, setting: str) -> Path:
    if not (path := workspace.resolve(setting)).is_file():
        raise InputError(
            f"templates.standards names {path}, which is no file. A relative path starts at the workspace."
        )
    return path


def standards_state(workspace: Workspace, paths: Sequence[str]) -> list[int]:
    return [content_id(_located(workspace, path).read_bytes()) for path in paths]


def read_standards(workspace: Workspace, paths: Sequence[str], ingest: IngestSettings) -> list[Standard]:
    return [
        Standard(lasting_id(path), Path(path).name, read_file(_located(workspace, path), ingest).clauses)
        for path in paths
    ]


def _sketch(clauses: Sequence[Clause]) -> np.ndarray:
    return sketch_document([f"{clause.heading} {clause.text}" for clause in clauses])


def followed_standards(store: Store, documents: pl.DataFrame, standards: Sequence[Standard]) -> pl.Series:
    """For each document, the index of the standard that it descends from, or null. A form goes as one."""
    if not standards or documents.is_empty():
        return pl.repeat(None, documents.height, dtype=pl.Int64, eager=True)
    content_ids, sketches = forms.sketches(store, BINS)
    overlaps = {str(index): overlap(sketches, _sketch(each.clauses)) for index, each in enumerate(standards)}
    shared = (
        documents.join(
            content_ids.to_frame().with_columns(**overlaps),
            on="content_id",
            how="left",
            maintain_order="left",
        )
        .select(pl.col(*overlaps).fill_null(0).median().over(pl.coalesce("form_id", -pl.col("item_id"))))
        .to_numpy()
    )
    return pl.Series(shared.argmax(axis=1)).set(pl.Series(shared.max(axis=1) < HALF_SHARED), None)


def nearest_standard(store: Store, clauses: Sequence[Clause]) -> int | None:
    """The stored template of the standard that a new document descends from."""
    sketch = _sketch(clauses)
    shared = {
        key: float(overlap(sketch_document(texts), sketch))
        for key, texts in templates.standard_wordings(store).items()
    }
    return max((key for key in shared if shared[key] >= HALF_SHARED), key=shared.__getitem__, default=None)
