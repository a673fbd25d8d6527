"""Keeping Prefect's record of runs complete, true and bounded."""

import time
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

from prefect import get_client
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.filters import FlowRunFilter, TaskRunFilter
from prefect.events.worker import EventsWorker
from prefect.logging.handlers import APILogHandler
from prefect.settings import get_current_settings
from prefect.states import Crashed

from ..core.errors import KinfoldError

KEPT_DAYS = 30
"""How long the workspace's own Prefect server keeps a run."""

_UNFINISHED = ["PENDING", "RUNNING", "CANCELLING"]
_FLUSH_SECONDS = 10
_PAGE_SIZE = 200
_PRUNED_AT_CLOSE = 10
"""Few, so that a run after a long pause is as fast as any."""

ended_tasks: list[UUID] = []
"""The task runs that this process has ended. Their records travel as events, some time later."""


def runs_where(**conditions: Any) -> FlowRunFilter:
    return FlowRunFilter.model_validate(conditions)


def check_api() -> None:
    with get_client(sync_client=True) as client:
        if error := client.api_healthcheck():
            raise KinfoldError(
                f"The Prefect server at {get_current_settings().api.url} does not answer ({error}). "
                "Start it, or unset PREFECT_API_URL."
            )


def close_records() -> None:
    """For a server about to stop: waits until it has all logs and task runs, and settles what is left."""
    EventsWorker.drain_all()  # Prefect has no public way to flush its events.
    APILogHandler().flush()
    deadline = time.monotonic() + _FLUSH_SECONDS
    with get_client(sync_client=True) as client:
        while _forget_stored_tasks(client) and time.monotonic() < deadline:
            time.sleep(0.02)
    crash_unfinished_runs()
    prune_runs(most=_PRUNED_AT_CLOSE)


def crash_runs(flow_run_ids: Iterable[str | UUID]) -> None:
    """Marks the runs of a killed process, and their tasks, which would otherwise stay Running."""
    with get_client(sync_client=True) as client:
        for run_id in flow_run_ids:
            these = runs_where(id={"any_": [run_id]})
            for task_run in client.read_task_runs(flow_run_filter=these):
                if not (task_run.state and task_run.state.is_final()):
                    client.set_task_run_state(task_run.id, Crashed(), force=True)
            for run in client.read_flow_runs(flow_run_filter=these):
                if not (run.state and run.state.is_final()):
                    client.set_flow_run_state(run.id, Crashed(message="Its process was stopped."), force=True)


def crash_unfinished_runs() -> None:
    """For a server that has only just started or is about to stop, and so can have no run in progress."""
    with get_client(sync_client=True) as client:
        unfinished = client.read_flow_runs(flow_run_filter=runs_where(state={"type": {"any_": _UNFINISHED}}))
    crash_runs(run.id for run in unfinished)


def crash_abandoned_runs(is_busy: Callable[[], bool]) -> None:
    """A command-line run holds the writer's lock throughout, so one that is unfinished without it is dead."""
    from_command_line = runs_where(
        state={"type": {"any_": _UNFINISHED}},
        deployment_id={"is_null_": True},
        parent_task_run_id={"is_null_": True},
    )
    with get_client(sync_client=True) as client:
        unfinished = client.read_flow_runs(flow_run_filter=from_command_line)
    if unfinished and not is_busy():
        crash_runs(run.id for run in unfinished)


def prune_runs(most: int = 200) -> None:
    """Deletes older runs. Prefect then deletes their tasks and logs, but would keep their artifacts."""
    old = runs_where(start_time={"before_": datetime.now(UTC) - timedelta(days=KEPT_DAYS)})
    with get_client(sync_client=True) as client:
        for run in client.read_flow_runs(flow_run_filter=old, limit=most):
            for artifact in client.read_artifacts(flow_run_filter=runs_where(id={"any_": [run.id]})):
                client.delete_artifact(artifact.id)
            client.delete_flow_run(run.id)


def _forget_stored_tasks(client: SyncPrefectClient) -> list[UUID]:
    """Returns those of `ended_tasks` that are left."""
    if asked := ended_tasks[:_PAGE_SIZE]:
        these = TaskRunFilter.model_validate({"id": {"any_": asked}})
        for task_run in client.read_task_runs(task_run_filter=these):
            if task_run.state and task_run.state.is_final():
                ended_tasks.remove(task_run.id)
    return ended_tasks
