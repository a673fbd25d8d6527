"""The loads stage: orders into truck loads, where a fleet is set."""

from ..services.job import Job, StageResult
from ..services.loads.steps.inputs import load_inputs
from .stage import Stage


def compute(job: Job) -> StageResult:
    from ..services.loads.queries import clear_loads, count_loads

    if job.settings.loads is None:
        clear_loads(job.store)
        return StageResult(0, [])
    from ..services.loads.steps.update import update_loads

    summary = update_loads(job)
    return StageResult(count_loads(job.store), summary)


STAGE = Stage(
    "loads", 3, ("ingest",), lambda job: load_inputs(job.settings.loads, job.workspace.resolve), compute
)
