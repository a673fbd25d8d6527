"""The examples that people gave. They are decisions, so no run changes them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ....storage import Workspace
from ....storage.decisions import open_decisions


class StoredExample(NamedTuple):
    example_id: int
    provision: str
    text: str
    answer: str
    made_at: str


def examples_of(workspace: Workspace, dataset: str) -> list[StoredExample]:
    """Oldest first."""
    if not workspace.decisions_path.exists():
        return []
    with open_decisions(workspace.decisions_path) as connection:
        rows = connection.execute(
            f"SELECT {', '.join(StoredExample._fields)} FROM examples WHERE dataset = ? ORDER BY example_id",
            (dataset,),
        )
        return [StoredExample(*row) for row in rows]


def example_counts(workspace: Workspace, dataset: str) -> dict[str, int]:
    """By provision."""
    return dict(sorted(Counter(each.provision for each in examples_of(workspace, dataset)).items()))


def add_examples(
    workspace: Workspace, dataset: str, provision: str, examples: Iterable[tuple[str, str]]
) -> None:
    """Each is a text and its answer. A text that is given again gets its new answer."""
    with open_decisions(workspace.decisions_path) as connection:
        connection.executemany(
            "INSERT OR REPLACE INTO examples (dataset, provision, text, answer) VALUES (?, ?, ?, ?)",
            [(dataset, provision, *example) for example in examples],
        )


def delete_examples(workspace: Workspace, examples: Iterable[StoredExample]) -> None:
    if ids := [(example.example_id,) for example in examples]:
        with open_decisions(workspace.decisions_path) as connection:
            connection.execute("PRAGMA secure_delete = ON")
            connection.executemany("DELETE FROM examples WHERE example_id = ?", ids)
