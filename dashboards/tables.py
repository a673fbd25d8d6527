"""A table on a page. Its sorting, filters and page number live in the URL, under its key."""

import io
import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from fastapi import Request, Response

from ..core.errors import InputError
from ..services.datasets.queries.listings import PAGE_ROWS, Listing, Selection
from ..services.writers.tables import SHEET_ROWS, WRITERS

Row = Mapping[str, Any]

_MOST_DOWNLOAD_ROWS = 5_000_000
_ENDINGS = (".csv", ".xlsx")
_NUMBER = re.compile(r"U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\(.*\)")


@dataclass(frozen=True)
class TableColumn:
    """style: plain, exact, percent, badge, prose or change. link: where a cell leads.

    choose: offer a filter, by the column's commonest values or by these, which it is also sorted as.
    """

    name: str
    label: str = ""
    style: str = "plain"
    link: Callable[[Row], str | None] | None = None
    choose: bool | list[str] = False

    @property
    def title(self) -> str:
        return self.label or self.name.replace("_", " ").capitalize()


class Download(Exception):
    """Raised in place of a page when the URL asks for one of its tables as a file."""

    def __init__(self, response: Response) -> None:
        self.response = response


def selection_of(request: Request, key: str, columns: Sequence[TableColumn]) -> Selection:
    """The filter form sends one more `column` with its `value`."""
    own = {
        name.removeprefix(f"{key}."): value
        for name, value in request.query_params.items()
        if name.startswith(f"{key}.")
    }
    page = own.get("page", "")
    if own.get("value"):
        own[f"is.{own.get('column')}"] = own["value"].strip()
    return Selection(
        sort=own.get("sort", ""),
        descending=own.get("order") == "down",
        words=own.get("find", ""),
        equal={
            name.removeprefix("is."): value for name, value in own.items() if name.startswith("is.") and value
        },
        page=int(page) if page.isdecimal() and len(page) < 10 else 1,
        shown=[column.name for column in columns],
        ranks={column.name: column.choose for column in columns if isinstance(column.choose, list)},
    )


class Table:
    def __init__(
        self,
        request: Request,
        key: str,
        listing: Listing,
        selection: Selection,
        columns: Sequence[TableColumn],
    ) -> None:
        for ending in _ENDINGS:
            if request.query_params.get("download") == key + ending:
                raise Download(_as_file(listing, key, ending))
        self.key, self.selection, self.columns = key, selection, columns
        self.rows, self.page, self.total = listing.page()
        self.pages = max(1, math.ceil(self.total / PAGE_ROWS))
        self.first = (self.page - 1) * PAGE_ROWS + 1
        self.choices = {
            column.name: listing.choices(column.name) if column.choose is True else column.choose
            for column in columns
            if column.choose
        }
        self.numeric = {name for name, type_ in listing.types.items() if _NUMBER.fullmatch(type_)}
        self.filtered = bool(selection.words or selection.equal)
        self._request = request

    def url(self, **changes: object) -> str:
        """This page with some of the table's parameters changed; it goes back to the first page of rows."""
        url = self._request.url.remove_query_params([f"{self.key}.page"])
        url = url.include_query_params(**{f"{self.key}.{name}": value for name, value in changes.items()})
        return f"?{url.query}#{self.key}"

    def sort_url(self, name: str) -> str:
        down = not self.selection.descending if self.selection.sort == name else name in self.numeric
        return self.url(sort=name, order="down" if down else "up")

    def download_url(self, ending: str) -> str:
        return f"?{self._request.url.include_query_params(download=self.key + ending).query}"

    def unfiltered_url(self) -> str:
        own = [name for name in self._request.query_params if name.startswith(f"{self.key}.")]
        return f"?{self._request.url.remove_query_params(own).query}#{self.key}"

    def carried(self) -> list[tuple[str, str]]:
        """The parameters that the filter form hands on untouched."""
        asked = [
            pair
            for pair in self._request.query_params.multi_items()
            if not pair[0].startswith(f"{self.key}.")
        ]
        own = {
            f"is.{name}": value for name, value in self.selection.equal.items() if name not in self.choices
        }
        own |= {"sort": self.selection.sort, "order": "down" if self.selection.descending else "up"}
        return asked + [(f"{self.key}.{name}", value) for name, value in own.items()]


def _as_file(listing: Listing, key: str, ending: str) -> Response:
    most = SHEET_ROWS if ending == ".xlsx" else _MOST_DOWNLOAD_ROWS
    if (count := listing.count()) > most:
        raise InputError(
            f"{count:,} rows pass the {most:,} of a download. Filter them, or use: kinfold export"
        )
    WRITERS[ending]([listing.frame()], file := io.BytesIO())
    return attachment(file.getvalue(), key + ending)


def attachment(content: bytes, name: str) -> Response:
    """The name is never a user's text."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type="application/octet-stream", headers=headers)
