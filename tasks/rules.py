"""The rules stage: the few if-then rules worth reading."""

from typing import Any

from ..services.job import Job, StageResult
from .stage import Stage


def reads(job: Job) -> Any:
    return job.settings.rules.model_dump(), job.settings.time


def compute(job: Job) -> StageResult:
    from ..services.rules.steps import summarise, update_rules

    rules = update_rules(job)
    return StageResult(rules.height, summarise(job, rules))


STAGE = Stage("rules", 4, ("ingest", "describe"), reads, compute)
