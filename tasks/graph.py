"""The graph stage: a decision graph for the target or, without one, for the clusters."""

from typing import Any

from ..services.graphs.queries import TABLES
from ..services.job import Job, StageResult
from ..sources.files import list_files, state_of
from .stage import Stage


def reads(job: Job) -> Any:
    settings = job.settings
    test = settings.graph.test and state_of(list_files(job.workspace.resolve(settings.graph.test)))
    return settings.graph.model_dump(), settings.target, settings.group, settings.time, test


def compute(job: Job) -> StageResult:
    from ..services.graphs.steps.plan import NothingToLearn, plan_validation, spread_folds
    from ..services.graphs.steps.results import store_results, store_test_scores

    features = job.features()
    try:
        plan = plan_validation(job.store, features, job.settings)
    except NothingToLearn as reason:
        job.store.clear(*TABLES)
        return StageResult(0, [str(reason)])
    results = plan.validation.run(spread_folds(job.map, job.progress, len(plan.validation.splits) + 1))
    summary, hints = store_results(job.store, features, plan, results)
    return StageResult(features.items.height, summary + store_test_scores(job, plan, results), hints)


STAGE = Stage("graph", 5, ("ingest", "describe", "cluster"), reads, compute)
