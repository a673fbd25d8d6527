"""The graph stage: a decision graph for the target or, without one, for the clusters."""

from ..storage.graphs import TABLES
from .stage import Job, Stage, StageResult


def compute(job: Job) -> StageResult:
    from ..services.graph_results import store_findings
    from ..services.graph_study import NothingToLearn, plan_study, spread_folds

    features = job.features()
    try:
        plan = plan_study(job.store, features, job.settings.graph)
    except NothingToLearn as reason:
        job.store.clear(*TABLES)
        return StageResult(0, [str(reason)])
    findings = plan.study.run(spread_folds(job.map, job.progress, len(plan.study.numbers) + 1))
    summary, hints = store_findings(job.store, features, plan, findings)
    return StageResult(features.items.height, summary, hints)


STAGE = Stage(
    name="graph",
    version=1,
    needs=("ingest", "describe", "cluster"),
    reads=lambda job: [job.settings.graph.model_dump(), job.settings.target, job.settings.group],
    compute=compute,
)
