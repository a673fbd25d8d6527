"""Knowing a record again, by its key or by its cells, whatever its row and the names of the columns."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

import numpy as np
import polars as pl
from pydantic import BaseModel

from ....sources.tables.identity import cell_marks, content_ids, key_column
from ....sources.tables.records import Column
from ....storage import Store
from ...intake.queries.items import column_types, stored_columns
from .matches import SubjectMatch, doubtful, found, lapsed, present_names

_GONE = "The record is not in the source."


class RecordAnchor(BaseModel):
    """cells: a mark of each cell, by column. twins: how many rows differed in nothing but the key.
    copy_number: how many identical rows came before it.
    """

    type: Literal["record"] = "record"
    name: str
    content_id: int
    cells: dict[str, int]
    key_column: str | None
    key: str | None
    twins: int
    copy_number: int


class RecordFinder:
    """`items` is in order of id."""

    def __init__(self, store: Store, items: pl.DataFrame) -> None:
        self._store, self._items = store, items
        self.header = list(column_types(store))
        self._marks: dict[str, np.ndarray] = {}

    def anchor(self, item_id: int) -> RecordAnchor:
        row = int(self._items["item_id"].search_sorted(item_id))
        _, name, content = self._items.row(row)
        cells = {column: int(self._marks_of(column)[row]) for column in self.header}
        key = self._key
        return RecordAnchor(
            name=name,
            content_id=content,
            cells=cells,
            key_column=key and key.name,
            key=key and key.values[row : row + 1].cast(pl.String)[0],
            twins=int((self._differences(cells, key and key.name) == 0).sum()) - 1,
            copy_number=int((self._items["content_id"].head(row) == content).sum()),
        )

    def is_current(self, anchor: RecordAnchor, item_id: int) -> bool:
        return self._items.filter(item_id=item_id).row(0)[1:] == (anchor.name, anchor.content_id)

    def find(self, anchors: Sequence[RecordAnchor]) -> SubjectMatch:
        for anchor in anchors:
            if len(same := self._items.filter(content_id=anchor.content_id)["item_id"]) > anchor.copy_number:
                return found(same[anchor.copy_number])
        matches = [self._by_key(anchor) or self._by_cells(anchor) for anchor in anchors]
        return next((match for match in matches if match.status == "applied"), matches[-1])

    def keys_and_contents(self, header: Sequence[str]) -> pl.DataFrame:
        """Each record's `key`, and the `content_id` that it would have under an earlier header."""
        contents = self._items["content_id"]
        if set(header) != set(self.header):
            names = present_names(header, self.header)
            columns = [Column(old, self._columns[new].values, "category") for old, new in names.items()]
            contents = content_ids(columns, len(contents))
        keys = self._key.values.cast(pl.String) if self._key else pl.lit(None, pl.String)
        return contents.to_frame("content_id").with_columns(key=keys)

    def _by_key(self, anchor: RecordAnchor) -> SubjectMatch | None:
        """An id that the user named is trusted. One that was only recognised may be a mere row counter."""
        if not (name := present_names(list(anchor.cells), self.header).get(anchor.key_column or "")):
            return None
        column = self._columns[name]
        rows = (column.values.cast(pl.String) == anchor.key).arg_true().to_numpy()
        if not len(rows):
            return self._by_cells(anchor, renumbered=True)
        differences = self._differences(anchor.cells, anchor.key_column)
        own, item_id = differences[rows].min(), self._id(rows[differences[rows].argmin()])
        if column.role == "id" or not own:
            return found(item_id)
        if not anchor.twins and not differences.all():
            return self._by_cells(anchor, renumbered=True)
        if len(rows) == 1 and own <= max(1, (len(anchor.cells) - 1) // 3):
            return found(item_id)
        return doubtful(item_id, f"The row with this {name} seems to be another record now.")

    def _by_cells(self, anchor: RecordAnchor, renumbered: bool = False) -> SubjectMatch:
        differences = self._differences(anchor.cells, anchor.key_column)
        same = np.flatnonzero(differences == 0)
        if anchor.key_column:
            if len(same) == 1 and not anchor.twins:
                reason = f"A row has the same cells, under another {anchor.key_column}."
                return doubtful(self._id(same[0]), reason) if renumbered else found(self._id(same[0]))
            return lapsed(_GONE)
        if len(same) > anchor.copy_number and len(same) == anchor.twins + 1:
            return found(self._id(same[anchor.copy_number]))
        near = same if len(same) else np.flatnonzero(differences == 1)
        if len(same) > anchor.twins or (len(near) == 1 and len(anchor.cells) > 2):
            return doubtful(self._id(near[0]), "A row is nearly the same, and no column identifies the rows.")
        return lapsed(_GONE)

    def _differences(self, cells: dict[str, int], leave_out: str | None) -> np.ndarray:
        """For each row, in how many cells it differs. With half of the columns gone, it differs in all."""
        names = present_names(list(cells), self.header)
        counts = np.full(self._items.height, 0 if 2 * len(names) > len(cells) else len(cells))
        for old, new in names.items():
            if old != leave_out:
                counts += self._marks_of(new) != cells[old]
        return counts

    def _marks_of(self, name: str) -> np.ndarray:
        if name not in self._marks:
            self._marks[name] = cell_marks(self._columns[name].values)
        return self._marks[name]

    def _id(self, row: np.integer) -> int:
        return self._items["item_id"][int(row)]

    @cached_property
    def _columns(self) -> dict[str, Column]:
        return {column.name: column for column in stored_columns(self._store)}

    @cached_property
    def _key(self) -> Column | None:
        return key_column(stored_columns(self._store, "id", "identifier"))
