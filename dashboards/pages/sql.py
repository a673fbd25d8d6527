"""The read-only SQL box, and the rows of any view."""

from collections.abc import Sequence

from fastapi import APIRouter, HTTPException, Response

from ...core.errors import InputError
from ...services.datasets.queries.listings import FirstRows
from ...services.datasets.queries.pages import Query
from ...storage.query import sealed_results, single_query, view_query
from ...storage.views import views
from ..page import CurrentPage, Page
from ..tables import Table, TableColumn

router = APIRouter()


def query_table(
    page: Page, key: str, sql: str, columns: Sequence[TableColumn] = (), known: FirstRows | None = None
) -> Table:
    with sealed_results(page.workspace, seconds=15, memory="1GB") as results:
        return page.table(key, Query(single_query(sql)), columns, store=results, known=known)


@router.get("/sql")
@router.get("/d/{dataset}/sql")
def sql(page: CurrentPage, q: str = "") -> Response:
    table = error = None
    try:
        table = query_table(page, "result", q) if q.strip() else None
    except InputError as refusal:
        error = str(refusal)
    return page.render("sql", "SQL", q=q, table=table, error=error, views=views())


@router.get("/d/{dataset}/rows/{view}")
def rows(page: CurrentPage, view: str) -> Response:
    if view not in views():
        raise HTTPException(404, f"There is no view {view}.")
    table = page.table("rows", Query(f"SELECT * EXCLUDE (dataset) FROM ({view_query(page.store, view)})"))
    return page.render("rows", view.replace("_", " ").capitalize(), about=views()[view].about, table=table)
