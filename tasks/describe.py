"""The describe stage: descriptors, clause types, mentions, facts, key terms, provisions and amendments."""

from typing import Any

from ..services.job import Job, StageResult
from .stage import Stage


def reads(job: Job) -> Any:
    from ..services.describe.steps.ontologies import ontology_inputs
    from ..services.provisions.queries.examples import examples_of

    return ontology_inputs(job.workspace, job.settings), examples_of(job.workspace, job.store.dataset)


def compute(job: Job) -> StageResult:
    from ..services.describe.steps.update import DescriptorUpdate, summarise

    update = DescriptorUpdate(job)
    return StageResult(update.run(job.fresh), *summarise(job.store, update.ontology, job.settings))


STAGE = Stage("describe", 7, ("ingest",), reads, compute)
