"""What the results said on an earlier day."""

from datetime import date

from fastapi import APIRouter, HTTPException, Response

from ...core.errors import InputError
from ...services.history import queries
from ..page import CurrentPage
from ..tables import TableColumn

router = APIRouter()

_SHOWN = {
    "key_terms": ("name", "term", "value", "status", "role"),
    "provisions": ("name", "provision", "answer", "citation", "text"),
    "deviations": ("name", "severity", "kind", "heading", "reason"),
    "clusters": ("name", "kind", "level", "size", "description"),
    "assignments": ("name", "cluster", "strength", "outlier_score"),
    "rules": ("sentence", "confidence", "lift"),
    "models": ("model", "target", "conditions", "balanced_accuracy", "auc", "brier", "rows"),
}
_STYLES: dict[str, str] = dict.fromkeys(("status", "severity", "outcome", "today"), "badge")
_STYLES |= dict.fromkeys(("value", "text", "reason", "description", "sentence"), "prose")
_STYLES |= dict.fromkeys(("confidence", "balanced_accuracy"), "percent")
_CHOSEN = ("term", "provision", "severity", "cluster", "outcome", "today")


@router.get("/d/{dataset}/history")
def history(page: CurrentPage, view: str = "", day: str = "", run: int | None = None) -> Response:
    store, labels = page.store, queries.recorded_views(page.store)
    if view and view not in labels:
        raise HTTPException(404, f"{page.dataset} has no such history.")
    try:
        then = queries.run_as_of(store, date.fromisoformat(day) if day else None, run)
    except ValueError:
        raise InputError("Give the day as year, month and day, such as 2026-03-31.") from None
    view, table, graph = view or next(iter(labels), ""), None, None
    if then and view == "graphs":
        graph = _as_text(queries.graph_then(store, then.run_id))
    elif then and view:
        query, names = queries.rows_then(store, view)
        shown = [name for name in (*_SHOWN.get(view, names[:-1]), "today") if name in names]
        to_item = page.to("items", "item_id") if "item_id" in names and page.contents["documents"] else None
        columns = [
            TableColumn(
                name,
                "AUC" if name == "auc" else "",
                _STYLES.get(name, "plain"),
                to_item if name == "name" else None,
                name in _CHOSEN,
            )
            for name in shown
            if not name.endswith("_id")
        ]
        table = page.table("rows", query, columns, run=then.run_id)
    return page.render(
        "history",
        "History",
        labels=labels,
        view=view,
        day=day or (then.finished_at.date() if then else ""),
        then=then,
        earliest=queries.earliest_run(store),
        table=table,
        graph=graph,
    )


def _as_text(stored: str | None) -> str | None:
    from ...engines.graph.model import Graph
    from ...engines.graph.text import to_text

    return stored and to_text(Graph.from_json(stored))
