"""What users taught by their feedback, their rewordings and the readings that they chose."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ....core.errors import InputError
from ....storage.decisions import open_decisions

EVERY_DATASET = ""


class Feedback(NamedTuple):
    wording: str
    specialist: str
    helpful: bool


class Choice(NamedTuple):
    """How `subject`, a word or a point of doubt, was taken. A `lasting` one is a fact about the dataset."""

    subject: str
    option: str
    lasting: bool = False


class Pairing(NamedTuple):
    """`second` is answered whenever `first` is asked; with no dataset, in the whole workspace."""

    pairing_id: int
    dataset: str
    first: str
    second: str
    made_at: str


_PAIRING = ", ".join(Pairing._fields)
_REJECT = "UPDATE pairings SET rejected_at = CURRENT_TIMESTAMP WHERE rejected_at IS NULL AND"


class Lessons:
    def __init__(self, path: Path) -> None:
        self._path = path

    def add_feedback(self, dataset: str, feedback: Feedback) -> None:
        """The latest word on a question and a specialist replaces any earlier one."""
        with open_decisions(self._path) as connection:
            sql = (
                "INSERT OR REPLACE INTO feedback (dataset, wording, specialist, helpful) VALUES (?, ?, ?, ?)"
            )
            connection.execute(sql, (dataset, *feedback))

    def feedback(self, dataset: str) -> list[Feedback]:
        """Oldest first."""
        sql = "SELECT wording, specialist, helpful FROM feedback WHERE dataset IN ('', ?) ORDER BY rowid"
        rows = self._read(sql, dataset)
        return [Feedback(wording, specialist, bool(helpful)) for wording, specialist, helpful in rows]

    def drop_feedback(self, dataset: str, wording: str) -> int:
        """Returns how many verdicts and choices there were for the question."""
        with open_decisions(self._path) as connection:
            sql = "DELETE FROM {} WHERE dataset IN ('', ?) AND wording = ?"
            tables = ("feedback", "choices")
            return sum(connection.execute(sql.format(one), (dataset, wording)).rowcount for one in tables)

    def add_choices(self, dataset: str, wording: str, choices: Sequence[Choice]) -> None:
        """They replace those of any reading that was chosen for the question before."""
        with open_decisions(self._path) as connection:
            connection.execute("DELETE FROM choices WHERE dataset = ? AND wording = ?", (dataset, wording))
            sql = "INSERT OR REPLACE INTO choices (dataset, wording, subject, option) VALUES (?, ?, ?, ?)"
            connection.executemany(sql, [(dataset, wording, *choice[:2]) for choice in choices])

    def choices(self, dataset: str) -> list[tuple[str, Choice]]:
        """Each with the wording of its question, oldest first."""
        sql = "SELECT wording, subject, option FROM choices WHERE dataset = ? ORDER BY rowid"
        rows = self._read(sql, dataset)
        return [(wording, Choice(subject, option)) for wording, subject, option in rows]

    def pair(self, dataset: str, wording: str, first: str, second: str) -> Pairing:
        """Takes the place of any pairing of the same wording."""
        with open_decisions(self._path) as connection:
            connection.execute(f"{_REJECT} dataset = ? AND wording = ?", (dataset, wording))
            sql = "INSERT INTO pairings (dataset, wording, first, second) VALUES (?, ?, ?, ?)"
            added = connection.execute(f"{sql} RETURNING {_PAIRING}", (dataset, wording, first, second))
            return Pairing(*added.fetchall()[0])

    def pairing(self, dataset: str, wording: str) -> Pairing | None:
        own = "dataset IN ('', ?) AND wording = ? AND rejected_at IS NULL"
        rows = self._read(f"SELECT {_PAIRING} FROM pairings WHERE {own} ORDER BY 1 DESC", dataset, wording)
        return Pairing(*rows[0]) if rows else None

    def pairings(self) -> list[Pairing]:
        """Those in force, oldest first."""
        rows = self._read(f"SELECT {_PAIRING} FROM pairings WHERE rejected_at IS NULL ORDER BY pairing_id")
        return [Pairing(*row) for row in rows]

    def reject(self, pairing_id: int) -> None:
        if all(pairing.pairing_id != pairing_id for pairing in self.pairings()):
            raise InputError(f"No pairing {pairing_id} is in force. See: kinfold ask --pairings")
        with open_decisions(self._path) as connection:
            connection.execute(f"{_REJECT} pairing_id = ?", (pairing_id,))

    def _read(self, sql: str, *parameters: str) -> list[tuple]:
        if not self._path.exists():
            return []
        with open_decisions(self._path) as connection:
            return connection.execute(sql, parameters).fetchall()
