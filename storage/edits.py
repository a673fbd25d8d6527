"""The stored corrections."""

from pathlib import Path
from typing import NamedTuple

from ..core.edits import EDIT, Edit
from ..core.errors import InputError
from .decisions import open_decisions


class StoredEdit(NamedTuple):
    edit_id: int
    edit: Edit
    sentence: str
    made_at: str


class Edits:
    def __init__(self, path: Path) -> None:
        self._path = path

    def add(self, dataset: str, edit: Edit, sentence: str = "") -> int:
        with open_decisions(self._path) as connection:
            return connection.execute(
                "INSERT INTO edits (dataset, body, sentence) VALUES (?, ?, ?) RETURNING edit_id",
                (dataset, edit.model_dump_json(), sentence),
            ).fetchall()[0][0]

    def undo(self, dataset: str, edit_id: int) -> None:
        with open_decisions(self._path) as connection:
            undone = connection.execute(
                "UPDATE edits SET undone_at = CURRENT_TIMESTAMP "
                "WHERE dataset = ? AND edit_id = ? AND undone_at IS NULL",
                (dataset, edit_id),
            )
            if not undone.rowcount:
                raise InputError(f"Dataset {dataset} has no edit {edit_id} in force. See: kinfold edit list")

    def undo_all(self, dataset: str) -> None:
        for stored in self.in_force(dataset):
            self.undo(dataset, stored.edit_id)

    def in_force(self, dataset: str) -> list[StoredEdit]:
        """The edits that are not undone, oldest first."""
        if not self._path.exists():
            return []
        with open_decisions(self._path) as connection:
            rows = connection.execute(
                "SELECT edit_id, body, sentence, made_at FROM edits "
                "WHERE dataset = ? AND undone_at IS NULL ORDER BY edit_id",
                (dataset,),
            ).fetchall()
        return [StoredEdit(edit_id, EDIT.validate_json(body), *rest) for edit_id, body, *rest in rows]
