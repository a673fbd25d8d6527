"""The graph stage: a decision graph for the target or, without one, for the clusters."""

from typing import Any

from ..services.graphs.queries import TABLES
from ..services.job import Job, StageResult
from .stage import Stage


def reads(job: Job) -> Any:
    return job.settings.graph.model_dump(), job.settings.target, job.settings.group


def compute(job: Job) -> StageResult:
    from ..services.graphs.steps.results import store_findings
    from ..services.graphs.steps.study import NothingToLearn, plan_study, spread_folds

    features = job.features()
    try:
        plan = plan_study(job.store, features, job.settings.graph)
    except NothingToLearn as reason:
        job.store.clear(*TABLES)
        return StageResult(0, [str(reason)])
    findings = plan.study.run(spread_folds(job.map, job.progress, len(plan.study.numbers) + 1))
    summary, hints = store_findings(job.store, features, plan, findings)
    return StageResult(features.items.height, summary, hints)


STAGE = Stage("graph", 2, ("ingest", "describe", "cluster"), reads, compute)
