"""The stored corrections."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ..core.edits import Edit
from ..core.errors import InputError
from .decisions import open_decisions

Anchors = Mapping[str, Mapping[str, Any] | None]
"""For each field of an edit that holds an id, how its subject is known again; None if it was already gone."""


class StoredEdit(NamedTuple):
    """fields: the edit's own, without those that are anchored. sentence: empty but for one of format 1."""

    edit_id: int
    fields: dict[str, Any]
    anchors: Anchors | None
    made_at: str
    request: str | None
    sentence: str

    @property
    def kind(self) -> str:
        return self.fields["kind"]


class Edits:
    def __init__(self, path: Path) -> None:
        self._path = path

    def add(self, dataset: str, edit: Edit, anchors: Anchors | None = None, request: str = "") -> int:
        """Without anchors, its ids are those of the present results, until `anchor` is called."""
        with open_decisions(self._path) as connection:
            return connection.execute(
                "INSERT INTO edits (dataset, body, anchors, request, sentence) VALUES (?, ?, ?, ?, '') "
                "RETURNING edit_id",
                (dataset, *_columns(edit.model_dump(), anchors), request),
            ).fetchall()[0][0]

    def anchor(self, stored: StoredEdit, anchors: Anchors) -> None:
        with open_decisions(self._path) as connection:
            connection.execute(
                "UPDATE edits SET body = ?, anchors = ?, sentence = '' WHERE edit_id = ? AND anchors IS NULL",
                (*_columns(stored.fields, anchors), stored.edit_id),
            )

    def renew(self, edit_id: int, anchors: Anchors) -> int:
        """Makes the edit again, of other subjects, in place of the old one."""
        with open_decisions(self._path) as connection:
            connection.execute("UPDATE edits SET undone_at = CURRENT_TIMESTAMP WHERE edit_id = ?", (edit_id,))
            return connection.execute(
                "INSERT INTO edits (dataset, body, anchors, sentence) "
                "SELECT dataset, body, ?, '' FROM edits WHERE edit_id = ? RETURNING edit_id",
                (json.dumps(anchors), edit_id),
            ).fetchall()[0][0]

    def undo(self, dataset: str, edit_id: int) -> None:
        with open_decisions(self._path) as connection:
            undone = connection.execute(
                "UPDATE edits SET undone_at = CURRENT_TIMESTAMP, sentence = '' "
                "WHERE dataset = ? AND edit_id = ? AND undone_at IS NULL",
                (dataset, edit_id),
            )
            if not undone.rowcount:
                raise InputError(f"Dataset {dataset} has no edit {edit_id} in force.")

    def delete_all(self, dataset: str) -> None:
        with open_decisions(self._path) as connection:
            connection.execute("DELETE FROM edits WHERE dataset = ?", (dataset,))

    def in_force(self, dataset: str) -> list[StoredEdit]:
        """The edits that are not undone, oldest first."""
        if not self._path.exists():
            return []
        with open_decisions(self._path) as connection:
            rows = connection.execute(
                "SELECT edit_id, body, anchors, made_at, request, sentence FROM edits "
                "WHERE dataset = ? AND undone_at IS NULL ORDER BY edit_id",
                (dataset,),
            ).fetchall()
        return [
            StoredEdit(edit_id, json.loads(body), anchors and json.loads(anchors), *rest)
            for edit_id, body, anchors, *rest in rows
        ]


def _columns(fields: Mapping[str, Any], anchors: Anchors | None) -> tuple[str, str | None]:
    body = {name: value for name, value in fields.items() if name not in (anchors or ())}
    return json.dumps(body), None if anchors is None else json.dumps(anchors)
