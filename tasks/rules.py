"""The rules stage: the few if-then rules worth reading."""

from ..services.job import Job, StageResult
from .stage import Stage


def compute(job: Job) -> StageResult:
    from ..services.rules.steps import summarise, update_rules

    rules = update_rules(job)
    return StageResult(rules.height, summarise(job, rules))


STAGE = Stage("rules", 2, ("ingest", "describe"), lambda job: job.settings.rules.model_dump(), compute)
