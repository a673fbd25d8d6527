"""The read-only SQL box, and the rows of any view."""

import re
from collections.abc import Sequence
from typing import Annotated, get_args
from urllib.parse import urlencode

from fastapi import APIRouter, Form, HTTPException, Response

from ...core.errors import InputError
from ...core.hashing import fingerprint
from ...core.templates import Severity
from ...services.datasets.queries.listings import FirstRows
from ...services.datasets.queries.pages import Query, with_names
from ...storage.query import PAGE_MEMORY, PAGE_SECONDS, sealed_results, single_query
from ...storage.views import views
from ..page import CurrentPage, Page, redirect
from ..tables import Table, TableColumn

router = APIRouter()

_LONGEST_IN_ADDRESS, _KEPT_QUERIES = 2000, 100
_FOR_PROGRAMS = re.compile(r"dataset|.+_ids?|clause_key|fingerprint|redline")
_PAGE_OF_ID = {
    "item_id": "items",
    "cluster_id": "clusters",
    "form_id": "clusters",
    "template_id": "templates",
    "load_id": "loads",
    "run_id": "runs",
}


def query_table(
    page: Page, key: str, sql: str, columns: Sequence[TableColumn] = (), known: FirstRows | None = None
) -> Table:
    with sealed_results(page.workspace, seconds=PAGE_SECONDS, memory=PAGE_MEMORY) as results:
        return page.table(key, Query(single_query(results, sql)), columns, store=results, known=known)


@router.get("/sql")
@router.get("/d/{dataset}/sql")
def sql(page: CurrentPage, q: str = "", kept: str = "") -> Response:
    q, table = page.site.long_queries.get(kept, q), None
    error = (
        "That query was too long for a link, and is no longer kept. Enter it again."
        if kept and not q
        else None
    )
    try:
        table = query_table(page, "result", q) if q.strip() else None
    except InputError as refusal:
        error = str(refusal)
    return page.render("sql", "SQL", q=q, table=table, error=error, views=views())


@router.post("/sql")
@router.post("/d/{dataset}/sql")
def enter_sql(page: CurrentPage, q: Annotated[str, Form()] = "") -> Response:
    """A query that is too long for an address is kept while the dashboard runs, and named there by a hash."""
    if len(asked := urlencode({"q": q})) > _LONGEST_IN_ADDRESS:
        page.site.long_queries[key := fingerprint(q)] = q
        for old in list(page.site.long_queries)[:-_KEPT_QUERIES]:
            page.site.long_queries.pop(old, None)
        asked = f"kept={key}"
    return redirect(f"{page.at('sql') if page.dataset else '/sql'}?{asked}")


@router.get("/d/{dataset}/rows/{view}")
def rows(page: CurrentPage, view: str) -> Response:
    if view not in views():
        raise HTTPException(404, f"There is no view {view}.")
    query, ids = with_names(page.store, view)
    links = {name: page.to(_PAGE_OF_ID[key], key) for name, key in ids.items()}
    links |= {key: page.to(_PAGE_OF_ID[key], key) for key in ("load_id", "run_id")}
    links |= {"sentence": page.to("rules", "rule_id")} if view == "rules" else {}
    columns = [
        TableColumn(
            name,
            name.removesuffix("_id").replace("_", " ").capitalize(),
            "change" if (view, name) == ("changes", "detail") else "exact",
            links.get(name),
            name == "severity" and view.endswith("deviations") and list(get_args(Severity)),
        )
        for name in dict.fromkeys([*ids, *views()[view].columns])
        if name in links or not _FOR_PROGRAMS.fullmatch(name)
    ]
    table = page.table("rows", query, columns)
    return page.render("rows", view.replace("_", " ").capitalize(), about=views()[view].about, table=table)
