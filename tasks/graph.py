"""The graph stage: a decision graph for the target or, without one, for the clusters."""

from typing import Any

from ..services.graphs.queries import TABLES
from ..services.job import Job, StageResult
from .stage import Stage


def reads(job: Job) -> Any:
    return job.settings.graph.model_dump(), job.settings.target, job.settings.group


def compute(job: Job) -> StageResult:
    from ..services.graphs.steps.plan import NothingToLearn, plan_validation, spread_folds
    from ..services.graphs.steps.results import store_results

    features = job.features()
    try:
        plan = plan_validation(job.store, features, job.settings.graph)
    except NothingToLearn as reason:
        job.store.clear(*TABLES)
        return StageResult(0, [str(reason)])
    results = plan.validation.run(spread_folds(job.map, job.progress, len(plan.validation.numbers) + 1))
    summary, hints = store_results(job.store, features, plan, results)
    return StageResult(features.items.height, summary, hints)


STAGE = Stage("graph", 2, ("ingest", "describe", "cluster"), reads, compute)
