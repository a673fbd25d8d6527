"""Running a workspace's deployments, and keeping them in step with `kinfold.toml`."""

import asyncio
import time
from collections.abc import Callable
from datetime import UTC, datetime
from uuid import UUID
from zoneinfo import ZoneInfo

import httpx
from prefect import get_client
from prefect.client.orchestration import PrefectClient
from prefect.client.schemas.filters import FlowFilter
from prefect.client.schemas.sorting import FlowRunSort
from prefect.runner import Runner
from prefect.schedules import Cron, Interval, Schedule
from prefect.states import Cancelled
from prefect.types.entrypoint import EntrypointType

from ..core.errors import InputError
from ..storage import Workspace
from .analyze import analyze
from .deployments import FLOW_NAME, Deployment, deployments
from .records import crash_abandoned_runs, prune_runs, runs_where

_POLL_SECONDS = 2
_PREFETCH_SECONDS = 6
"""A run's process starts up to this long before it is due, loads the flow, and waits."""
_PRUNE_SECONDS = 120


class WorkspaceRunner:
    """Starts one run at a time, so the others wait in Prefect's queue."""

    def __init__(
        self, workspace: Workspace, scheduler: str, warn: Callable[[str], None], *, owns_server: bool
    ) -> None:
        self._owns_server = owns_server
        self._workspace, self._scheduler, self._warn = workspace, scheduler, warn
        self._runner = Runner(
            FLOW_NAME, _POLL_SECONDS, prefetch_seconds=_PREFETCH_SECONDS, limit=1, pause_on_shutdown=False
        )
        self._applied: dict[str, tuple[Deployment, UUID]] = {}
        self._warned: set[str] = set()

    async def run(self, on_ready: Callable[[], None]) -> None:
        """Until it is told to stop."""
        async with get_client() as client:
            await self._apply_changes(client)
            await self._drop_backlog(client)
            on_ready()
            maintenance = asyncio.create_task(self._maintain(client))
            try:
                await self._runner.start()
            finally:
                maintenance.cancel()

    async def _maintain(self, client: PrefectClient) -> None:
        pruned = time.monotonic()
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            try:
                await self._apply_changes(client)
                await self._drop_backlog(client)
                if self._owns_server:
                    await asyncio.to_thread(crash_abandoned_runs, self._workspace.is_busy)
                if self._owns_server and time.monotonic() - pruned > _PRUNE_SECONDS:
                    await asyncio.to_thread(prune_runs)
                    pruned = time.monotonic()
            except httpx.HTTPError:
                continue  # The next round tries again.
            except Exception as error:  # Otherwise no later change of kinfold.toml would be picked up.
                self._warn_once(error)

    async def _apply_changes(self, client: PrefectClient) -> None:
        try:
            listed = deployments(
                self._workspace, self._scheduler, self._warn_once, shared=not self._owns_server
            )
        except (InputError, OSError) as error:
            self._warn_once(error)
            return
        wanted = {each.name: each for each in listed}
        if wanted == {name: deployment for name, (deployment, _) in self._applied.items()}:
            return
        self._applied = {
            name: self._applied[name]
            if self._applied.get(name, [None])[0] == each
            else await self._apply(each)
            for name, each in wanted.items()
        }
        for found in await client.read_deployments(
            flow_filter=FlowFilter.model_validate({"name": {"any_": [FLOW_NAME]}})
        ):
            if found.name not in wanted and self._is_ours(found.parameters.get("workspace")):
                await client.delete_deployment(found.id)

    async def _apply(self, deployment: Deployment) -> tuple[Deployment, UUID]:
        prepared = await analyze.ato_deployment(
            deployment.name,
            description=deployment.description,
            parameters=deployment.parameters,
            schedules=[_as_schedule(**schedule) for schedule in deployment.schedules],
            entrypoint_type=EntrypointType.MODULE_PATH,
        )
        return deployment, await self._runner.aadd_deployment(prepared)

    async def _drop_backlog(self, client: PrefectClient) -> None:
        """A run catches up on all that it finds, so of a schedule's overdue runs the oldest is enough."""
        overdue = runs_where(
            deployment_id={"any_": [deployment_id for _, deployment_id in self._applied.values()]},
            state={"type": {"any_": ["SCHEDULED"]}},
            expected_start_time={"before_": datetime.now(UTC)},
            tags={"all_": ["auto-scheduled"]},
        )
        waiting = set()
        for run in await client.read_flow_runs(
            flow_run_filter=overdue, sort=FlowRunSort.EXPECTED_START_TIME_ASC
        ):
            if run.deployment_id in waiting:
                await client.set_flow_run_state(run.id, Cancelled(message="An earlier run is still waiting."))
            waiting.add(run.deployment_id)

    def _is_ours(self, folder: str | None) -> bool:
        """On the workspace's own server every deployment is, even one from before the folder was moved."""
        return self._owns_server or folder == str(self._workspace.root)

    def _warn_once(self, error: Exception) -> None:
        if str(error) not in self._warned:
            self._warned.add(str(error))
            self._warn(str(error))


def _as_schedule(timezone: str, cron: str = "", interval: float = 0) -> Schedule:
    # A fixed anchor keeps the interval's phase through restarts.
    anchor = datetime(2000, 1, 3, tzinfo=ZoneInfo(timezone))
    return (
        Cron(cron, timezone=timezone) if cron else Interval(interval, anchor_date=anchor, timezone=timezone)
    )
