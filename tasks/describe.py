"""The describe stage: descriptors, facts, key terms, provisions, amendments and the search index."""

from typing import Any

from ..services.job import Job, StageResult
from ..storage.database import with_less_memory
from .stage import Stage


def reads(job: Job) -> Any:
    from ..services.amendments.due import come_into_effect
    from ..services.describe.steps.ontologies import ontology_inputs
    from ..services.provisions.queries.examples import examples_of

    examples = examples_of(job.workspace, job.store.dataset)
    return ontology_inputs(job.workspace, job.settings), examples, come_into_effect(job.store)


def compute(job: Job) -> StageResult:
    from ..services.describe.steps.update import DescriptorUpdate, summarise
    from ..services.search.steps import update_index

    update = DescriptorUpdate(job)
    with with_less_memory(job.store.connection, "800MB"):  # It works in batches, beside large workers.
        described = update.run(job.fresh)
        update_index(job)
    return StageResult(described, *summarise(job.store, update.ontology, job.settings))


STAGE = Stage("describe", 17, ("ingest",), reads, compute)
