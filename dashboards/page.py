"""What a page is given: its request, its dataset's results, and ways to link, list and render."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from typing import Annotated, Any
from urllib.parse import quote, urlencode

from fastapi import Depends, HTTPException, Request
from fastapi.responses import HTMLResponse, RedirectResponse

from ..core.errors import KinfoldError
from ..services.checks.queries import is_held
from ..services.corrections.actions import corrected_results
from ..services.datasets.queries.listings import FirstRows, Listing
from ..services.datasets.queries.pages import Query, queries, with_own_columns
from ..services.intake.queries.items import column_types
from ..storage import Store
from .site import Site, html
from .tables import Row, Table, TableColumn, selection_of


class Page:
    def __init__(self, request: Request, exits: ExitStack) -> None:
        self.request, self._exits = request, exits
        self.site: Site = request.app.state.site
        self.workspace = self.site.workspace
        self.dataset: str = request.path_params.get("dataset", "")
        self._results: Store | None = None
        self._pending = False

    @property
    def store(self) -> Store:
        """The dataset's results, with every correction showing."""
        if self._results is None:
            self._results, self._pending = self._exits.enter_context(
                corrected_results(self.workspace, self.dataset)
            )
        return self._results

    @cached_property
    def contents(self) -> dict[str, Any]:
        """What kinds of result the dataset has. The menu and most pages both ask."""
        return self.record("contents")

    def at(self, *parts: object, **parameters: object) -> str:
        """The URL of one of the dataset's pages."""
        path = "/".join(quote(str(part), safe="") for part in (self.dataset, *parts))
        return f"/d/{path}{'?' if parameters else ''}{urlencode(parameters)}"

    def rows_at(self, view: str, **equal: object) -> str:
        return self.at("rows", view, **{f"rows.is.{name}": value for name, value in equal.items()})

    def to(self, page: str, key: str) -> Callable[[Row], str | None]:
        """Links a row to the page of the id in its column `key`."""
        return lambda row: None if row[key] is None else self.at(page, row[key])

    def passage(self, item_id: int, clause_id: int | None) -> str:
        if clause_id is None:
            return self.at("items", item_id)
        holder, position = divmod(clause_id, 1_000_000)  # A clause in force may be an amendment's.
        return f"{self.at('items', holder or item_id, at=position)}#clause-{position}"

    def records(self, query: str, **given: Any) -> list[dict[str, Any]]:
        return self.store.records(queries()[query].ordered, **given)

    def record(self, query: str, **given: Any) -> dict[str, Any]:
        if not (found := self.records(query, **given)):
            raise HTTPException(404, f"That is not in {self.dataset}. A later run may have dropped it.")
        return found[0]

    def table(
        self,
        key: str,
        query: str | Query,
        columns: Sequence[TableColumn] = (),
        *,
        store: Store | None = None,
        known: FirstRows | None = None,
        **given: Any,
    ) -> Table:
        """Without `columns`, it has all those of the query, unrounded."""
        query = queries()[query] if isinstance(query, str) else query
        selection = selection_of(self.request, key, columns)
        listing = Listing(store or self.store, query, given, selection, known)
        columns = columns or [TableColumn(name, name, "exact") for name in listing.types]
        return Table(self.request, key, listing, selection, columns)

    def items_table(self, key: str, query: str, **given: Any) -> Table:
        """The items that a query gives, as `with_own_columns` shows them."""
        (sql, named_by), to_item = with_own_columns(self.store, query), self.to("items", "item_id")
        if self.contents["documents"]:
            columns = [TableColumn("name", "Document", link=to_item), TableColumn("title", style="prose")]
        else:
            others = (
                TableColumn(name, name, "exact") for name in column_types(self.store) if name != named_by
            )
            columns = [TableColumn(named_by, named_by, "exact", to_item), *others]
        return self.table(key, sql, columns, **given)

    def render(self, template: str, title: str, *, status_code: int = 200, **context: Any) -> HTMLResponse:
        url, launcher = self.request.url, self.site.launcher
        shared = {
            "title": title,
            "dataset": self.dataset,
            "menu": self._menu() if self.dataset else [],
            "page": self,
            "at": self.at,
            "path": url.path,
            "here": f"{self.request.scope['raw_path'].decode()}?{url.query}".rstrip("?"),
            "csrf": self.site.guard.csrf_token(self.request),
            "prefect_ui": self.site.prefect_ui,
            "activity": launcher.activity(),
            "run_error": self._run_error(),
            "held": self._results is not None and is_held(self._results),
            "pending": self._pending,
        }
        return HTMLResponse(html().get_template(f"{template}.html").render(shared | context), status_code)

    def _menu(self) -> list[tuple[str, str, bool]]:
        try:
            has = self.contents
        except KinfoldError:
            has = {}
        entries = [
            ("Overview", "", True),
            ("Documents" if has.get("documents") else "Records", "items", has),
            ("Clusters", "clusters", has),
            ("Loads", "loads", has.get("loads") or has.get("unplanned")),
            ("Templates", "templates", has.get("documents")),
            ("Deviations", "deviations", has.get("documents")),
            ("Playbook", "playbook", has.get("documents")),
            ("Key terms", "key-terms", has.get("documents")),
            ("Provisions", "provisions", has.get("documents")),
            ("Check a file", "check", has.get("documents")),
            ("Rules", "rules", has),
            ("Decision graph", "graph", has),
            ("History", "history", has),
            ("Search", "search", has.get("documents")),
            ("Ask", "ask", has),
            ("SQL", "sql", has),
            ("Corrections", "edits", has),
        ]
        section = [*self.request.scope["path"].split("/"), ""][3]
        return [
            (label, self.at(*filter(None, [part])), part == section)
            for label, part, shown in entries
            if shown
        ]

    def _run_error(self) -> str | None:
        """Why the last run that the dashboard started failed, unless another has completed since."""
        if not (failure := self.site.launcher.failures.get(self.dataset)):
            return None
        with suppress(KinfoldError):
            if (completed := self.record("last_completed")["finished_at"]) and completed > failure.at:
                return None
        return failure.message


def _open_page(request: Request) -> Iterator[Page]:
    with ExitStack() as exits:
        page = Page(request, exits)
        if page.dataset and page.dataset not in page.workspace.datasets():
            raise HTTPException(404, f"This workspace has no dataset {page.dataset}.")
        yield page


CurrentPage = Annotated[Page, Depends(_open_page, scope="function")]


def redirect(path: str) -> RedirectResponse:
    """Only ever to a page of this dashboard."""
    own = path.startswith("/") and not path.startswith("//") and path.isprintable() and "\\" not in path
    return RedirectResponse(path if own else "/", 303)
