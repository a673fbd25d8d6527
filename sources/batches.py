"""The work that one process does on a batch of documents."""

from functools import lru_cache
from typing import NamedTuple

import polars as pl

from ..core.errors import InputError
from ..core.hashing import content_id
from ..core.phrases import plural
from .clauses import split_clauses
from .documents import ReadOptions, document_text

_CLAUSES = {
    "content_id": pl.Int64, "position": pl.Int32, "role": pl.String, "number": pl.String,
    "wording_id": pl.Int64, "parent": pl.Int32, "depth": pl.Int32, "start_char": pl.Int32,
    "end_char": pl.Int32, "page": pl.Int32,
}  # fmt: skip


class Document(NamedTuple):
    bytes_id: int
    name: str
    data: bytes


class Batch(NamedTuple):
    """results: for each document's bytes, its content id (None if skipped) and what there is to say of it."""

    results: dict[int, tuple[int | None, str]]
    clauses: pl.DataFrame
    wordings: pl.DataFrame


@lru_cache(maxsize=1 << 15)
def wording_id(heading: str, text: str) -> int:
    return content_id(f"{heading}\n{text}")


def read_batch(documents: list[Document], options: ReadOptions) -> Batch:
    results: dict[int, tuple[int | None, str]] = {}
    columns: list[list] = [[] for _ in _CLAUSES]
    wordings: dict[int, tuple[str, str]] = {}
    contents = set()
    for document in documents:
        try:
            text, notes = document_text(document.name, document.data, options)
            if not (clauses := split_clauses(text)):
                raise InputError("It has no text.")
        except InputError as error:
            results[document.bytes_id] = None, " ".join(str(error).split())
            continue
        content = content_id(text)
        results[document.bytes_id] = content, "\n".join([plural(len(clauses), "clause"), *notes])
        if content in contents:
            continue
        contents.add(content)
        roles, numbers, headings, texts, *places = zip(*clauses, strict=True)
        ids = list(map(wording_id, headings, texts))
        wordings.update(zip(ids, zip(headings, texts, strict=True), strict=True))
        own = [content] * len(ids), range(len(ids)), roles, numbers, ids, *places
        for column, values in zip(columns, own, strict=True):
            column += values
    worded = [
        list(wordings),
        [heading for heading, _ in wordings.values()],
        [text for _, text in wordings.values()],
    ]
    return Batch(
        results,
        pl.DataFrame(columns, schema=_CLAUSES, orient="col"),
        pl.DataFrame(
            worded, schema={"wording_id": pl.Int64, "heading": pl.String, "text": pl.String}, orient="col"
        ),
    )
