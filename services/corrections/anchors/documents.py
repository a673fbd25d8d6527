"""Knowing a document again after it was moved, renamed or edited, and telling it from another of its form."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import PurePosixPath
from typing import Literal

import numpy as np
import polars as pl
from pydantic import BaseModel

from ....engines.forms.sketches import BINS, overlap
from ....storage import Store
from ...clusters.queries.forms import sketches
from ...clusters.steps.forms import sketch_new_contents
from .. import queries
from .matches import SubjectMatch, doubtful, found, lapsed, share_within, word_marks

_LEAST_OVERLAP = 0.5
_KEPT_IN_PLACE, _KEPT_ELSEWHERE, _KEPT_OF_PARTIES = 0.5, 0.75, 0.8
"""The shares of its particulars that an edited document must keep. More would flag ordinary edits; less
would take the next contract on the same form for this one. A path that is still the same counts for some."""
_COMPARED, _REMEMBERED, _MOST_PARTICULARS = 3, 20, 64


class DocumentAnchor(BaseModel):
    """particulars: marks of the words that the documents most like it lacked. parties: those of its parties.
    others: the paths of those documents and of its identical copies. An edit never passes to one of them.
    """

    type: Literal["document"] = "document"
    name: str
    content_id: int | None = None
    sketch: str = ""
    particulars: list[int] = []
    parties: list[int] = []
    others: list[str] = []


class DocumentFinder:
    def __init__(self, store: Store, items: pl.DataFrame) -> None:
        self._store, self._items = store, items

    def anchor(self, item_id: int) -> DocumentAnchor:
        _, name, content = self._items.filter(item_id=item_id).row(0)
        content_ids, rows = self._sketches
        sketch = rows[content_ids.search_sorted(content)]
        near = self._nearest(sketch).filter(pl.col("item_id") != item_id)
        words = self._words(content)
        siblings = near.filter(pl.col("content_id") != content)["content_id"].unique(maintain_order=True)
        particulars = words.difference(*map(self._words, siblings.head(_COMPARED)))
        return DocumentAnchor(
            name=name,
            content_id=content,
            sketch=sketch.tobytes().hex(),
            particulars=sorted(particulars)[:_MOST_PARTICULARS],
            parties=sorted(word_marks(" ".join(queries.parties(self._store, item_id))) & words),
            others=near["name"].head(_REMEMBERED).to_list(),
        )

    def is_current(self, anchor: DocumentAnchor, item_id: int) -> bool:
        return self._items.filter(item_id=item_id).row(0)[1:] == (anchor.name, anchor.content_id)

    def find(self, anchors: Sequence[DocumentAnchor]) -> SubjectMatch:
        """Its own path comes before its content elsewhere, so that an edit stays with an edited original."""
        for search in (self._unchanged, self._edited, self._moved, self._moved_and_edited):
            for anchor in anchors:
                candidates = search(anchor)
                if candidates.height > 1:
                    ending = pl.col("name").str.split("/").list.last() == PurePosixPath(anchor.name).name
                    if (alike := candidates.filter(ending)).height != 1:
                        reason = f"Several documents could be the one that was {anchor.name}."
                        return doubtful(candidates["item_id"][0], reason)
                    candidates = alike
                if candidates.height:
                    return found(candidates["item_id"][0])
        if (taken := self._items.filter(name=anchors[-1].name)).height:
            return doubtful(taken["item_id"][0], "The file of this name seems to be another document now.")
        return lapsed("The document is not in the source, or cannot be read.")

    def _unchanged(self, anchor: DocumentAnchor) -> pl.DataFrame:
        return self._items.filter(pl.col("content_id").eq_missing(anchor.content_id), name=anchor.name)

    def _edited(self, anchor: DocumentAnchor) -> pl.DataFrame:
        return self._versions(anchor, pl.col("name") == anchor.name, _KEPT_IN_PLACE)

    def _moved(self, anchor: DocumentAnchor) -> pl.DataFrame:
        same = pl.col("content_id").eq_missing(anchor.content_id)
        return self._items.filter(same, ~pl.col("name").is_in(anchor.others))

    def _moved_and_edited(self, anchor: DocumentAnchor) -> pl.DataFrame:
        return self._versions(anchor, ~pl.col("name").is_in(anchor.others), _KEPT_ELSEWHERE)

    def _versions(self, anchor: DocumentAnchor, among: pl.Expr, kept: float) -> pl.DataFrame:
        if not anchor.sketch or self._items.filter(among).is_empty():
            return self._items.clear()
        near = self._nearest(np.frombuffer(bytes.fromhex(anchor.sketch), "<u2")).filter(among)
        near = near.filter(pl.col("overlap") >= _LEAST_OVERLAP).head(_REMEMBERED)
        are_same = [
            share_within(anchor.particulars, words) >= kept
            and share_within(anchor.parties, words) >= _KEPT_OF_PARTIES
            for words in map(self._words, near["content_id"])
        ]
        return near.filter(pl.Series(are_same, dtype=pl.Boolean))

    def _nearest(self, sketch: np.ndarray) -> pl.DataFrame:
        content_ids, rows = self._sketches
        overlaps = pl.DataFrame({"content_id": content_ids, "overlap": overlap(rows, sketch)})
        return self._items.join(overlaps, on="content_id").sort("overlap", "name", descending=[True, False])

    def _words(self, content: int) -> set[int]:
        return word_marks(queries.whole_text(self._store, content))

    @cached_property
    def _sketches(self) -> tuple[pl.Series, np.ndarray]:
        sketch_new_contents(self._store)
        return sketches(self._store, BINS)
