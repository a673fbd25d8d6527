"""What the cluster stage found, in words."""

from ....core.phrases import listed, plural
from ....core.records import DatasetKind
from .update import Clustered

_NOUNS = {"documents": "document", "table": "record", "baskets": "basket"}


def summarise(found: Clustered, kind: DatasetKind) -> tuple[list[str], list[str]]:
    """What was found, and what to try next."""
    return _summary(found, _NOUNS[kind]), _hints(found)


def _summary(found: Clustered, noun: str) -> list[str]:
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


def _hints(found: Clustered) -> list[str]:
    if found.clusters.filter("is_default").height < 2:
        return ["To divide them all the same, set cluster.count."] if found.assignments.height > 9 else []
    return ["See why an item sits where it does: kinfold explain ITEM"]
