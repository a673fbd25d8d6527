"""The `ingest` table of a dataset's settings. What is left out is guessed; `intake` records each guess."""

import codecs
from typing import Literal

from pydantic import Field, field_validator

from .section import Address, SecretReference, Section


class IngestSettings(Section):
    kind: Literal["documents", "table", "baskets"] | None = None
    """What the source holds; `baskets` means one basket a line."""
    labels: Address | None = None
    """A table that gives documents a class and other columns, with a row for each file name."""
    sheet: str | None = None
    """The sheet of a workbook. Without it, the first visible sheet that holds a table."""
    table: str | None = None
    """The table or view of a database: PostgreSQL, SQLite or DuckDB."""
    query: str | None = None
    """A SELECT statement over a database, in place of `table`."""
    credentials: SecretReference | None = None
    """Where a server's password or keys are kept: `env:NAME` or `block:NAME`.
    Without it, the server's usual variables."""
    endpoint: Address | None = None
    """The address of an S3-compatible server. Without it, `AWS_ENDPOINT_URL`, or else Amazon's."""
    basket: str | None = None
    """For order lines: the column that names the basket."""
    item: str | None = None
    """For order lines: the column that names the item."""
    encoding: str | None = None
    """The encoding of text files that are not Unicode, such as `cp1250`. Without it, `cp1252`."""
    separator: str | None = Field(default=None, min_length=1, max_length=1)
    """The character between cells or basket items; `tab` and `space` name those two."""
    header_row: int | None = Field(default=None, ge=0)
    """The row that holds the column names, counted from 1; 0 when there is none."""
    footer_rows: int | None = Field(default=None, ge=0)
    """How many rows at the end, not counting empty ones, are notes or totals; 0 also keeps subtotals."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark, for numbers such as `1.250` that fit both."""
    date_order: Literal["day-first", "month-first"] | None = None
    """How to read dates such as `03/04/2026` that fit both."""
    missing: list[str] | None = None
    """The cells that mean "no value", in place of the usual `NA`, `N/A`, `NULL`, `?` and the like."""
    types: dict[str, Literal["number", "date", "category", "text", "verbatim"]] = Field(default={})
    """Column types by name. `text` is free text; `verbatim` is a category whose letter case matters."""
    keep: list[str] = Field(default=[])
    """Columns to analyse as they are, though they look like identifiers or hold extreme values."""
    ocr_language: str = Field(default="eng", pattern=r"^\w+(\+\w+)*$")
    """Tesseract's language for scans, such as `deu` or `eng+fra`."""

    @field_validator("separator", mode="before")
    @classmethod
    def _named_separator(cls, value: object) -> object:
        return {"tab": "\t", "\\t": "\t", "space": " "}.get(value, value) if isinstance(value, str) else value

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str | None) -> str | None:
        try:
            return name and "".encode(name).decode(name) + codecs.lookup(name).name
        except LookupError:
            raise ValueError(f"{name!r} is no encoding; try one such as cp1250 or shift_jis") from None
