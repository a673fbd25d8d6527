"""The describe stage: descriptors, clause types, mentions, facts and key terms."""

from typing import Any

from .stage import Job, Stage, StageResult


def reads(job: Job) -> Any:
    from ..services.ontologies import ontology_inputs

    return ontology_inputs(job.workspace, job.settings)


def compute(job: Job) -> StageResult:
    from ..services.describing import Describing, summarise

    describing = Describing(job.workspace, job.store, job.settings, job.edits, job.map, job.progress)
    count = describing.update(job.fresh)
    return StageResult(count, *summarise(job.store, describing.ontology, job.settings))


STAGE = Stage("describe", 1, ("ingest",), reads, compute)
