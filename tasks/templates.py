"""The templates stage: templates and deviations for documents, typical and outlying records for tables."""

from typing import Any

from ..services.job import Job, StageResult
from .stage import Stage


def reads(job: Job) -> Any:
    settings = job.settings.templates
    if not settings.standards:
        return settings.model_dump()
    from ..services.templates.steps.standards import standards_state

    reading = job.settings.ingest.model_dump()
    return settings.model_dump(), reading, standards_state(job.workspace, settings.standards)


def compute(job: Job) -> StageResult:
    from ..services.templates.steps.update import update_templates

    return update_templates(job)


STAGE = Stage("templates", 4, ("ingest", "describe", "cluster"), reads, compute)
