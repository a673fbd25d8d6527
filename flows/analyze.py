"""The flow: ingest, describe, cluster, loads, templates, rules, graph, publish."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from prefect import flow, get_run_logger, runtime
from prefect.client.schemas.objects import State
from prefect.states import Failed

from ..core.errors import HeldError, KinfoldError
from ..core.phrases import listed
from ..storage import Workspace
from ..storage.runs import STAGE_NAMES, StageName, StageRun
from ..tasks.chain import Run, RunOptions, open_run, stage_named
from ..tasks.prefect_tasks import publish_task, stage_task
from .deployments import ALL_DATASETS, FLOW_NAME
from .mapping import mapper_for
from .records import crash_runs, ended_tasks
from .reporting import RunProgress, report_summary
from .schedules import checked_schedules

_HELD = "Held"


@flow(
    name=FLOW_NAME,
    flow_run_name=lambda: runtime.flow_run.parameters.get("dataset") or ALL_DATASETS,
    retries=0,
    persist_result=False,
)
def analyze(
    dataset: str = "",
    force: Sequence[StageName] = (),
    overrides: Mapping[str, Any] = {},  # None as a default would hide the field in Prefect's form.
    workspace: str = "",
    scheduler: str = "",
    accept_changes: bool = False,
) -> State | None:
    """Brings a dataset's clusters, templates, rules and decision graph up to date.

    Args:
        dataset: A dataset of kinfold.toml. Leave it empty for all of them.
        force: Stages to compute even if nothing has changed.
        overrides: Settings for this run alone, such as {"rules.most_relevant": 10}.
        workspace: The workspace folder. Leave it empty for KINFOLD_WORKSPACE.
        scheduler: The address of a Dask scheduler that takes the heavy work. Leave it empty for this machine.
        accept_changes: Lets data through that the checks would hold back.
    """
    home = Workspace(workspace or os.environ.get("KINFOLD_WORKSPACE") or "kinfold-workspace")
    if not dataset:
        return _analyze_each(
            home, force=force, overrides=overrides, scheduler=scheduler, accept_changes=accept_changes
        )
    with mapper_for(scheduler) as mapper:
        progress = RunProgress(home, dataset)
        options = RunOptions(
            force=force,
            overrides=overrides,
            map=mapper,
            progress=progress.count,
            on_wait=lambda: get_run_logger().info("Waiting for another run in this workspace."),
            flow_run_id=runtime.flow_run.id,
            accept_changes=accept_changes,
        )
        with suppress(HeldError), open_run(home, dataset, options) as run:
            crash_runs(run.stale_flow_runs)
            checked_schedules(dataset, home.settings_file.written()[dataset])
            _perform_stages(run, progress)
        progress.finish()
    report_summary(home, dataset)
    return _held(run.hold) if run.hold else None  # pyright: ignore[reportPossiblyUnboundVariable]


def _perform_stages(run: Run, progress: RunProgress) -> None:
    done: dict[str, StageRun] = {}
    steps = [(stage_task(run, stage), stage.needs) for stage in map(stage_named, STAGE_NAMES)]
    for task, needs in [*steps, (publish_task(run), STAGE_NAMES)]:
        progress.begin(task.name)
        state = task([done[name] for name in needs], return_state=True)
        ended_tasks.extend(filter(None, [state.state_details.task_run_id]))
        done[task.name] = state.result()


def _held(error: HeldError) -> State:
    """A failure to Prefect's automations and to whoever called the flow, under a name of its own."""
    return Failed(name=_HELD, message=str(error), data=error)


def _analyze_each(home: Workspace, **parameters: Any) -> State | None:
    """One dataset's failure does not stop the others."""
    states = {
        name: analyze(name, workspace=str(home.root), return_state=True, **parameters)
        for name in home.datasets() or [home.choose_dataset()]
    }
    held = [name for name, state in states.items() if state.name == _HELD]
    if failed := [name for name, state in states.items() if not state.is_completed() and name not in held]:
        raise KinfoldError(f"{listed(failed)} failed. Each one's own run says why.")
    return _held(HeldError(f"New data is held back in {listed(held)}.")) if held else None
