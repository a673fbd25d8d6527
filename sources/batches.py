"""The work that one process does on a batch of documents."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import polars as pl

from ..core.errors import InputError
from ..core.hashing import content_id
from ..core.parallel import collector_paused
from ..core.phrases import plural
from .clauses import split_clauses
from .documents import document_text
from .formats import ReadOptions
from .layout.memory import remembered

_CLAUSES = {
    "content_id": pl.Int64, "position": pl.Int32, "role": pl.String, "number": pl.String,
    "wording_id": pl.Int64, "parent": pl.Int32, "depth": pl.Int32, "start_char": pl.Int32,
    "end_char": pl.Int32, "page": pl.Int32,
}  # fmt: skip
_WORDINGS = {"wording_id": pl.Int64, "heading": pl.String, "text": pl.String}


class Document(NamedTuple):
    bytes_id: int
    name: str
    data: bytes


class Batch(NamedTuple):
    """series: the same for all batches of one run, and for no others. number: its place among them."""

    series: str
    number: int
    documents: list[Document]


class ReadOutcome(NamedTuple):
    """content_id: None if it was skipped. detail: what was read or why not, then a line for each note."""

    content_id: int | None
    detail: str
    language: str | None = None


class BatchResult(NamedTuple):
    """outcomes: by the id of each document's bytes.

    wordings: may lack those that an earlier batch of the series has.
    """

    outcomes: dict[int, ReadOutcome]
    clauses: pl.DataFrame
    wordings: pl.DataFrame


@dataclass(slots=True)
class _Wording:
    """first_batch: the earliest in which this process has met it."""

    wording_id: int
    first_batch: float = inf


@remembered
def _wording(_series: str, heading: str, text: str) -> _Wording:
    return _Wording(content_id(f"{heading}\n{text}"))


@collector_paused()
def read_batch(batch: Batch, options: ReadOptions) -> BatchResult:
    outcomes: dict[int, ReadOutcome] = {}
    columns: list[list] = [[] for _ in _CLAUSES]
    wordings: dict[int, tuple[int, str, str]] = {}
    contents = set()
    for document in batch.documents:
        try:
            text, language, notes = document_text(document.name, document.data, options)
            if not (clauses := split_clauses(text)):
                raise InputError("It has no text.")
        except InputError as error:
            outcomes[document.bytes_id] = ReadOutcome(None, " ".join(str(error).split()))
            continue
        content = content_id(text)
        detail = "\n".join([plural(len(clauses), "clause"), *notes])
        outcomes[document.bytes_id] = ReadOutcome(content, detail, language)
        if content in contents:
            continue
        contents.add(content)
        roles, numbers, headings, texts, *places = zip(*clauses, strict=True)
        ids = _wording_ids(batch, headings, texts, wordings)
        own = [content] * len(ids), range(len(ids)), roles, numbers, ids, *places
        for column, values in zip(columns, own, strict=True):
            column += values
    worded = [list(column) for column in zip(*wordings.values(), strict=True)]
    return BatchResult(
        outcomes,
        pl.DataFrame(columns, schema=_CLAUSES, orient="col"),
        pl.DataFrame(worded, schema=_WORDINGS, orient="col"),
    )


def _wording_ids(
    batch: Batch, headings: tuple[str, ...], texts: tuple[str, ...], new: dict[int, tuple[int, str, str]]
) -> list[int]:
    """Adds to `new` the wordings that no earlier batch is known to have, so a batch can safely be redone."""
    ids, series, number = [], batch.series, batch.number
    for heading, text in zip(headings, texts, strict=True):
        wording = _wording(series, heading, text)
        ids.append(wording.wording_id)
        if wording.first_batch >= number:
            wording.first_batch = number
            new[wording.wording_id] = wording.wording_id, heading, text
    return ids
