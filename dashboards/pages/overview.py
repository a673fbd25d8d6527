"""The datasets, each one's overview, and its runs."""

from collections import Counter
from datetime import timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Form, Response
from fastapi.responses import JSONResponse

from ...core.errors import InputError
from ...core.phrases import plural
from ...flows.server_discovery import next_scheduled_run
from ...services.checks.queries import findings_of
from ...services.datasets.status import DatasetStatus, dataset_status
from ..page import CurrentPage, Page, redirect
from ..tables import TableColumn

router = APIRouter()

_DAYS = 7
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
        return page.render("overview", "Overview", status=status, schedule=_schedule(page))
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
        schedule=_schedule(page),
        attention=_attention(page, status, counts),
        page_of_stage=_PAGE_OF_STAGE | {"templates": "templates" if counts["documents"] else "clusters"},
        runs=page.table("runs", "runs", runs),
        intake=page.table("intake", "intake", intake),
    )


@router.get("/d/{dataset}/runs/{run_id}")
def run(page: CurrentPage, run_id: int) -> Response:
    stages = [
        TableColumn("stage"),
        TableColumn("outcome", style="badge"),
        TableColumn("seconds"),
        TableColumn("rows"),
    ]
    changes = [TableColumn("kind", style="badge", choose=True), TableColumn("detail", style="change")]
    return page.render(
        "run",
        f"Run {run_id}",
        run=page.record("run", run=run_id),
        checks=findings_of(page.store, run_id),
        stages=page.table("stages", "run_stages", stages, run=run_id),
        changes=page.table("changes", "run_changes", changes, run=run_id),
    )


@router.post("/d/{dataset}/run")
def run_now(page: CurrentPage, back: Annotated[str, Form()] = "") -> Response:
    page.site.launcher.start(page.dataset)
    return redirect(back or page.at())


@router.post("/d/{dataset}/accept")
def accept_changes(page: CurrentPage) -> Response:
    page.site.launcher.start(page.dataset, accept_changes=True)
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


def _schedule(page: Page) -> str:
    try:
        schedule = page.workspace.settings(page.dataset).schedule
    except InputError as fault:
        return str(fault)
    if schedule is None:
        return "It has no schedule, and runs when someone asks."
    told = (
        f"Scheduled every {_period(schedule.interval)}"
        if schedule.interval
        else f"Scheduled at {schedule.cron} (cron)"
    )
    if due := next_scheduled_run(page.workspace, page.dataset):
        local = due.astimezone(ZoneInfo(schedule.timezone))
        return f"{told}. The next run is at {local:%Y-%m-%d %H:%M} ({schedule.timezone})."
    return f"{told}, but no run is due: the scheduler is not running here, or the schedule is paused."


def _period(interval: timedelta) -> str:
    units = {"week": 604_800, "day": 86_400, "hour": 3600, "minute": 60, "second": 1}
    seconds = round(interval.total_seconds())
    unit = next(unit for unit, size in units.items() if seconds % size == 0)
    return plural(seconds // units[unit], unit).removeprefix("1 ")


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
        (counts["unplanned"], "Unplanned orders", page.at("loads") + "#unplanned"),
        (counts["outlying"], "Records that stand out from their cluster", page.rows_at("outlying_records")),
        (
            len(status.skipped),
            "Files that were skipped",
            page.at(**{"intake.is.outcome": "skipped"}) + "#intake",
        ),
        (falls, "Falls in the model's quality", page.rows_at("changes", kind="model_quality_fell")),
    ]
    return [matter for matter in matters if matter[0]]
