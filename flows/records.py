"""Keeping Prefect's record of runs complete, true and bounded."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

from prefect import get_client
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.filters import FlowRunFilter
from prefect.events.worker import EventsWorker
from prefect.exceptions import ObjectNotFound
from prefect.logging.handlers import APILogWorker
from prefect.settings import get_current_settings
from prefect.states import Crashed

from ..core.errors import KinfoldError

KEPT_DAYS = 30
"""How long the workspace's own Prefect server keeps a run."""

_UNFINISHED = ["PENDING", "RUNNING", "CANCELLING"]
_FLUSH_SECONDS = 10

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


def flush_records() -> None:
    """Waits until the server has stored the logs and the final state of each task run."""
    EventsWorker.drain_all()
    APILogWorker.drain_all()
    deadline = time.monotonic() + _FLUSH_SECONDS
    with get_client(sync_client=True) as client:
        while ended_tasks and time.monotonic() < deadline:
            if _has_ended(client, ended_tasks[-1]):
                ended_tasks.pop()
            else:
                time.sleep(0.02)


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
    """For a server that has only just started, and so can have no run in progress."""
    with get_client(sync_client=True) as client:
        unfinished = client.read_flow_runs(flow_run_filter=runs_where(state={"type": {"any_": _UNFINISHED}}))
    crash_runs(run.id for run in unfinished)


def crash_abandoned_runs(is_busy: Callable[[], bool]) -> None:
    """A command-line run holds the writer's lock throughout, so one that is unfinished without it is dead."""
    by_hand = runs_where(
        state={"type": {"any_": _UNFINISHED}},
        deployment_id={"is_null_": True},
        parent_task_run_id={"is_null_": True},
    )
    with get_client(sync_client=True) as client:
        unfinished = client.read_flow_runs(flow_run_filter=by_hand)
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


def _has_ended(client: SyncPrefectClient, task_run_id: UUID) -> bool:
    with suppress(ObjectNotFound):
        state = client.read_task_run(task_run_id).state
        return state is not None and state.is_final()
    return False
