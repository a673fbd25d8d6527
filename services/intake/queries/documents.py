"""Storing what was read of documents, so that each is read once."""

from collections.abc import Collection
from typing import NamedTuple

import polars as pl

from ....core.citations import CitedClause, citation
from ....core.records import ENGLISH
from ....storage.store import Store

_FLUSH_ROWS = 250_000


class FileRecord(NamedTuple):
    """One row of `store.files`. detail: what was read or why not, then a line for each note."""

    file: str
    stamp: str
    name: str
    bytes_id: int | None
    content_id: int | None
    detail: str
    language: str | None = None


def load_readings(store: Store) -> list[FileRecord]:
    rows = store.rows(
        f"SELECT {', '.join(FileRecord._fields)} FROM store.files WHERE dataset = $dataset ORDER BY name"
    )
    return [FileRecord(*row) for row in rows]


def read_files(store: Store) -> set[tuple[str, str]]:
    """The name and own stamp of each file that gave a document. A stored stamp also hashes the options."""
    rows = store.rows(
        "SELECT file, stamp FROM store.files WHERE dataset = $dataset AND content_id IS NOT NULL"
    )
    return {(name, stamp.rpartition(" ")[0]) for name, stamp in rows}


def clear_documents(store: Store) -> None:
    store.clear("files", "clauses", "wordings")


class ClauseWriter:
    """Appends the clauses and wordings that the store lacks, in large batches."""

    def __init__(self, store: Store, stored: set[int]) -> None:
        self._store, self._contents = store, set(stored)
        self._had_wordings = bool(stored)
        self._wording_ids: set[int] = set()
        self._clauses: list[pl.DataFrame] = []
        self._wordings: list[pl.DataFrame] = []

    def add(self, clauses: pl.DataFrame, wordings: pl.DataFrame) -> None:
        new = set(clauses["content_id"].unique()) - self._contents
        self._contents |= new
        self._clauses.append(clauses.filter(pl.col("content_id").is_in(list(new))))
        ids = wordings["wording_id"].to_list()
        unseen = pl.Series([wording not in self._wording_ids for wording in ids], dtype=pl.Boolean)
        self._wording_ids.update(ids)
        # Through Arrow, or the kept rows would hold on to the text of all the others.
        self._wordings.append(pl.DataFrame(wordings.filter(unseen).to_arrow()))
        if sum(map(len, self._clauses)) > _FLUSH_ROWS:
            self.flush()

    def flush(self) -> None:
        if not self._clauses:
            return
        wordings = pl.concat(self._wordings)
        if self._had_wordings:
            known = self._store.frame(
                "SELECT wording_id FROM store.wordings SEMI JOIN offered USING (wording_id) "
                "WHERE dataset = $dataset",
                offered=wordings.select("wording_id"),
            )
            wordings = wordings.join(known, on="wording_id", how="anti", maintain_order="left")
        self._store.append("clauses", pl.concat(self._clauses))
        self._store.append("wordings", wordings)
        self._clauses, self._wordings = [], []


def save_readings(store: Store, readings: list[FileRecord], former: set[int]) -> None:
    """Also drops the clauses of `former` contents that are gone, and then unused wordings."""
    types = (pl.String, pl.String, pl.String, pl.Int64, pl.Int64, pl.String, pl.String)
    schema = dict(zip(FileRecord._fields, types, strict=True))
    store.replace("files", pl.DataFrame([*map(tuple, readings)], schema=schema, orient="row"))
    if gone := former - {reading.content_id for reading in readings}:
        store.execute(
            "DELETE FROM store.clauses WHERE dataset = $dataset AND content_id IN (FROM gone)",
            gone=pl.DataFrame({"content_id": sorted(gone)}),
        )
        store.execute(
            "DELETE FROM store.wordings WHERE dataset = $dataset "
            "AND wording_id NOT IN (SELECT wording_id FROM store.clauses WHERE dataset = $dataset)"
        )


def count_clauses(store: Store) -> int:
    return store.value(
        "SELECT count(*) FROM store.clauses JOIN store.items USING (dataset, content_id) "
        "WHERE dataset = $dataset"
    )


def reading_of(store: Store, name: str) -> tuple[str, list[str]]:
    """A stored document's language, and the notes on how it was read."""
    rows = store.rows(
        "SELECT language, detail FROM store.files WHERE dataset = $dataset AND name = $name", name=name
    )
    language, detail = rows[0] if rows else (None, "")
    return language or ENGLISH, [*detail.split("\n")[1:]]


def other_languages(store: Store) -> dict[int, str]:
    """The documents that are not in English, by `item_id`."""
    rows = store.rows(
        "SELECT item_id, language FROM store.items JOIN store.files USING (dataset, content_id) "
        "WHERE dataset = $dataset AND language <> $english",
        english=ENGLISH,
    )
    return dict(rows)


def cited_clauses(store: Store, clause_ids: Collection[int]) -> dict[int, tuple[str, str, str]]:
    """For each of these clauses: its document's name, its citation and its text."""
    known: dict[int, tuple] = {}
    wanted = set(clause_ids)
    while wanted:  # The clauses, then those that they are part of, and so on up.
        rows = store.rows(
            f"""SELECT id, item_id * 1000000 + parent, name, text, {", ".join(CitedClause._fields)}
            FROM (SELECT id, id // 1000000 AS item_id, id % 1000000 AS position FROM wanted)
            JOIN store.items USING (item_id) JOIN store.clauses USING (dataset, content_id, position)
            JOIN store.wordings USING (dataset, wording_id) WHERE dataset = $dataset""",
            wanted=pl.DataFrame({"id": list(wanted)}),
        )
        known |= {row[0]: row[1:] for row in rows}
        wanted = {row[1] for row in rows} - {None} - known.keys()

    def lineage(clause_id: int | None) -> list[CitedClause]:
        return (
            [] if clause_id is None else [*lineage(known[clause_id][0]), CitedClause(*known[clause_id][3:])]
        )

    return {one: (known[one][1], citation(lineage(one)), known[one][2]) for one in clause_ids if one in known}
