"""The datasets, each one's overview, and its runs."""

import shlex
from collections import Counter

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from ...services.datasets.status import DatasetStatus, dataset_status
from ..page import CurrentPage, Page, redirect
from ..tables import TableColumn

router = APIRouter()

_DAYS = 7
_RERUN = "run again with:"
_PAGE_OF_STAGE = {
    "ingest": "items",
    "describe": "items",
    "cluster": "clusters",
    "loads": "loads",
    "rules": "rules",
    "graph": "graph",
}


@router.get("/")
def datasets(page: CurrentPage) -> Response:
    statuses = [dataset_status(page.workspace, name, days=_DAYS) for name in page.workspace.datasets()]
    return page.render("datasets", "Datasets", statuses=statuses)


@router.get("/d/{dataset}")
def overview(page: CurrentPage) -> Response:
    status = dataset_status(page.workspace, page.dataset, days=_DAYS)
    if not status.findings:
        return page.render("overview", "Overview", status=status)
    counts = page.record("counts") | page.contents
    runs = [
        TableColumn("run_id", "Run", "exact", page.to("runs", "run_id")),
        TableColumn("status", style="badge", choose=True),
        TableColumn("started_at", "Started (UTC)"),
        TableColumn("seconds"),
        TableColumn("computed", style="prose"),
        TableColumn("changes", link=page.to("runs", "run_id")),
    ]
    intake = [
        TableColumn("source"),
        TableColumn("outcome", style="badge", choose=True),
        TableColumn("detail", style="prose"),
    ]
    return page.render(
        "overview",
        "Overview",
        status=status,
        figures=_figures(page, counts),
        advice=_advice(status),
        attention=_attention(page, status, counts),
        page_of_stage=_PAGE_OF_STAGE | {"templates": "templates" if counts["documents"] else "clusters"},
        runs=page.table("runs", "runs", runs),
        intake=page.table("intake", "intake", intake),
    )


@router.get("/d/{dataset}/runs/{run_id}")
def run(page: CurrentPage, run_id: int) -> Response:
    stages = [
        TableColumn("stage"),
        TableColumn("version"),
        TableColumn("outcome", style="badge"),
        TableColumn("seconds"),
        TableColumn("rows"),
        TableColumn("fingerprint"),
    ]
    changes = [TableColumn("kind", style="badge", choose=True), TableColumn("detail", style="prose")]
    return page.render(
        "run",
        f"Run {run_id}",
        run=page.record("run", run=run_id),
        stages=page.table("stages", "run_stages", stages, run=run_id),
        changes=page.table("changes", "run_changes", changes, run=run_id),
    )


@router.post("/d/{dataset}/run")
def run_now(page: CurrentPage) -> Response:
    page.site.launcher.start(page.dataset)
    return redirect(page.at())


@router.get("/activity")
def activity(page: CurrentPage) -> Response:
    now = page.site.launcher.activity()
    return JSONResponse(now and now._asdict())


@router.post("/logout")
def log_out(page: CurrentPage) -> Response:
    page.site.guard.log_out(page.request)
    return redirect("/login")


def _figures(page: Page, counts: dict[str, int]) -> list[tuple[int, str, str]]:
    figures = [
        (counts["items"], "documents" if counts["documents"] else "records", page.at("items")),
        (counts["clusters"], "clusters", page.at("clusters")),
    ]
    if counts["documents"]:
        figures.append((counts["templates"], "templates", page.at("templates")))
        figures.append(
            (counts["high"], "high deviations", page.at("deviations", **{"deviations.is.severity": "high"}))
        )
    if counts["loads"]:
        figures.append((counts["loads"], "loads", page.at("loads")))
    return [*figures, (counts["relevant"], "rules worth reading", page.at("rules"))]


def _advice(status: DatasetStatus) -> list[str]:
    """The hints that are about how to run. The others lead to what the pages show."""
    command = f"run in a terminal: kinfold run --dataset {shlex.quote(status.name)}"
    return [hint.replace(_RERUN, command) for hint in status.hints if _RERUN in hint]


def _attention(page: Page, status: DatasetStatus, counts: dict[str, int]) -> list[tuple[int, str, str]]:
    falls = sum(change.total for change in status.changes if change.kind == "model_quality_fell")
    edits = Counter(edit.status for edit in status.edits)
    matters = [
        *(
            (edits[name], f"Corrections that are {name}", page.at("edits", **{"edits.is.status": name}))
            for name in ("doubtful", "lapsed", "waiting")
        ),
        (counts["risky"], "Documents with a high deviation", page.at("deviations")),
        (counts["deadlines"], "Notice deadlines in the next 90 days", page.at("key-terms") + "#renewals"),
        (counts["unplanned"], "Orders that fit no truck", page.at("loads") + "#unplanned"),
        (counts["outlying"], "Records that stand out from their cluster", page.rows_at("outlying_records")),
        (
            len(status.skipped),
            "Files that were skipped",
            page.at(**{"intake.is.outcome": "skipped"}) + "#intake",
        ),
        (falls, "Falls in the model's quality", page.rows_at("changes", kind="model_quality_fell")),
    ]
    return [matter for matter in matters if matter[0]]
