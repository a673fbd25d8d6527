"""The describe stage: descriptors, clause types, mentions, facts and key terms."""

from typing import Any

from ..services.job import Job, StageResult
from .stage import Stage


def reads(job: Job) -> Any:
    from ..services.describe.steps.ontologies import ontology_inputs

    return ontology_inputs(job.workspace, job.settings)


def compute(job: Job) -> StageResult:
    from ..services.describe.steps.update import DescriptorUpdate, summarise

    update = DescriptorUpdate(job)
    return StageResult(update.run(job.fresh), *summarise(job.store, update.ontology, job.settings))


STAGE = Stage("describe", 2, ("ingest",), reads, compute)
