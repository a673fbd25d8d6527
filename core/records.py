"""The records that pass between layers."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import polars as pl

DatasetKind = Literal["documents", "table", "baskets"]
ClauseRole = Literal["title", "preamble", "body", "signature"]
ENGLISH = "en"


class Clause(NamedTuple):
    """One clause of a document. Its position is its index in the document's list of clauses.

    `text` is the clause's own wording on one line: without its number, its heading or its sub-clauses.
    `start_char` and `end_char` place the number, heading and wording in the document's text.
    """

    role: ClauseRole
    number: str
    heading: str
    text: str
    parent: int | None
    depth: int
    start_char: int
    end_char: int
    page: int | None


class ReadDocument(NamedTuple):
    """language: its ISO 639 code. notes: what was not read or was left out, in whole sentences."""

    clauses: list[Clause]
    language: str
    notes: list[str]


@dataclass(frozen=True)
class Features:
    """What the stages after `describe` know of a dataset, whatever its source.

    items: `item_id`, `name` and `content_id`, in order of `item_id`. Everything else follows this order.
    columns: the numbers, categories, flags and dates to analyse. Never the target, an identifier or an
        ignored column. It has no columns, and so no rows, when there are none.
    terms: descriptor terms or basket items, as `row` (an index into `items`), `kind`, `term`, `weight`.
        A stored dataset's kinds and terms are enums, whose codes hold for that frame alone.
    ranges: for a numeric column with extreme values, the lowest and highest value that may set a scale.
    keys: the identifiers and the ignored columns, which may show which rows belong together.
    topics: for a term, what it is about. Terms that share a topic go together by definition.
    """

    kind: DatasetKind
    items: pl.DataFrame
    columns: pl.DataFrame
    terms: pl.DataFrame
    target: pl.Series | None = None
    groups: pl.Series | None = None
    ranges: dict[str, tuple[float, float]] = field(default_factory=dict)
    keys: pl.DataFrame = field(default_factory=pl.DataFrame)
    topics: dict[str, list[str]] = field(default_factory=dict)
