"""The cluster stage: which items belong together, in clusters and forms."""

from ..services.job import Job, StageResult
from .stage import Stage


def compute(job: Job) -> StageResult:
    from ..engines.threads import one_thread
    from ..services.clusters.steps.forms import update_forms
    from ..services.clusters.steps.summary import summarise
    from ..services.clusters.steps.update import clear_clusters, update_clusters

    features = job.features()
    update_forms(job.store, job.fresh)
    if features.items.is_empty():
        clear_clusters(job.store)
        return StageResult(0, ["There is nothing to cluster."])
    with one_thread():
        found = update_clusters(job)
    return StageResult(found.woken, *summarise(found, features.kind), found.state)


STAGE = Stage("cluster", 5, ("ingest", "describe"), lambda job: job.settings.cluster.model_dump(), compute)
