"""The cluster stage: which items belong together, in clusters, forms and loads."""

from typing import TYPE_CHECKING, Any

from ..core.phrases import listed, plural
from ..services.loads import load_inputs, update_loads
from .stage import Job, Stage, StageResult

if TYPE_CHECKING:
    from ..services.clustering.update import Clustered

_NOUNS = {"documents": "document", "table": "record", "baskets": "basket"}


def _reads(job: Job) -> Any:
    return job.settings.cluster.model_dump(), load_inputs(job.settings.loads, job.workspace.resolve)


def _compute(job: Job) -> StageResult:
    from ..engines.threads import one_thread
    from ..services.clustering.update import clear_clusters, update_clusters
    from ..services.forms import update_forms

    store, features = job.store, job.features()
    forms = update_forms(store, job.fresh)
    loads = update_loads(store, job.settings.loads, job.workspace.resolve, job.fresh)
    noun = _NOUNS.get(features.kind, "item")
    if features.items.is_empty():
        clear_clusters(store)
        return StageResult(0, [f"There is no {noun} to cluster.", *loads])
    with one_thread():
        found = update_clusters(
            store, features, forms, job.settings.cluster, job.edits, job.fresh, job.progress
        )
    return StageResult(found.woken, [*_summary(found, noun), *loads], _hints(found), found.state)


def _summary(found: "Clustered", noun: str) -> list[str]:
    items = plural(found.assignments.height, noun)
    clusters = found.clusters.filter("is_default").sort("size", "cluster_id", descending=[True, False])
    if clusters.height == 1:
        sentences = [f"One cluster holds the {items}: no distinct groups stand out."]
    else:
        named = [f"{name} ({size:,})" for name, size in clusters.select("name", "size").head(4).iter_rows()]
        more = f"; and {clusters.height - 4:,} more" if clusters.height > 4 else ""
        sentences = [f"{plural(clusters.height, 'cluster')} of {items}: {'; '.join(named)}{more}."]
    if noun == "document":
        forms, one_offs = found.clusters.filter(kind="form"), found.assignments["form_id"].null_count()
        shared = f"{plural(forms.height, 'form')} with {plural(int(forms['size'].sum()), noun)}"
        sentences.append(
            f"{shared}, and {plural(one_offs, 'one-off')}."
            if forms.height
            else "No two documents share their wording."
        )
    if found.unused_columns:
        sentences.append(
            "Not used for clusters, being constant, nearly unique or too little tied to the others: "
            f"{listed(found.unused_columns)}."
        )
    return sentences


def _hints(found: "Clustered") -> list[str]:
    if found.clusters.filter("is_default").height < 2:
        return ["To divide them all the same, set cluster.count."] if found.assignments.height > 9 else []
    return ["See why an item sits where it does: kinfold explain ITEM"]


STAGE = Stage("cluster", 1, ("ingest", "describe"), _reads, _compute)
