"""The ingest stage: files to clauses, or rows to typed columns."""

from ..services.intake.steps.source import source_inputs
from ..services.job import Job, StageResult
from .stage import Stage


def compute(job: Job) -> StageResult:
    from ..services.intake.steps.summary import summarise
    from ..services.intake.steps.update import update_items

    found, records, turnover = update_items(job, STAGE.version)
    return StageResult(turnover.new, *summarise(found, records))


STAGE = Stage("ingest", 9, (), lambda job: source_inputs(job.feed, job.settings), compute)
