"""The templates stage: templates, deviations and the playbook, or typical and outlying records."""

from dataclasses import replace
from typing import Any

from ..services.job import Job, StageResult
from ..storage.views import create_views
from .stage import Stage


def reads(job: Job) -> Any:
    from ..services.playbook.steps import playbook_state

    settings = job.settings.templates
    if not settings.standards:
        return settings.model_dump(), playbook_state(job)
    from ..services.templates.steps.standards import standards_state

    standards = standards_state(job.workspace, settings.standards)
    return settings.model_dump(), playbook_state(job), job.settings.ingest.model_dump(), standards


def compute(job: Job) -> StageResult:
    from ..services.playbook.steps import update_playbook
    from ..services.templates.steps.update import update_templates

    create_views(job.store.connection)  # The playbook and the queue read them.
    outcomes = update_playbook(job)  # First, since its failures are accepted along with the deviations.
    result = update_templates(job)
    return replace(result, summary=[*result.summary, *outcomes])


STAGE = Stage("templates", 12, ("ingest", "describe", "cluster"), reads, compute)
