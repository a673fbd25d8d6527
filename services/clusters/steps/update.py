"""Keeps a dataset's clusters current."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl

from ....core.edits import Edit, RenameCluster
from ....core.hashing import content_id, fingerprint
from ....core.records import Features
from ....engines.cluster_matching import overlaps
from ....engines.market.model import SECOND_MEMBERSHIP
from ....storage.store import Store
from ...job import Job
from ..queries import clusters as stored
from .clustering import ClusteredItems, cluster_items, places_in
from .history import changes
from .naming import Names
from .placement import BY_OFFER, NONE, PLACED_BY, Placement
from .profiles import ClusterProfiles, profile_clusters
from .state import save_state


class Clustered(NamedTuple):
    """woken: how many items had to ask for offers. state: a hash of where every item is, and of the names."""

    clusters: pl.DataFrame
    assignments: pl.DataFrame
    unused_columns: list[str]
    woken: int
    state: str


def update_clusters(job: Job, forms: pl.DataFrame) -> Clustered:
    """Replaces the stage's tables and records what changed. `forms` has an `item_id` and its `form_id`."""
    store = job.store
    features = job.features()
    settings = job.settings.cluster
    edits = job.edits
    progress = job.progress
    item_ids, old = features.items["item_id"].to_numpy(), stored.clusters(store)
    progress("clustering steps", 0, 3)
    clustered = cluster_items(store, features, settings, job.fresh)
    state, offered = clustered.state, clustered.state.ids[:, clustered.assignments.exemplar]
    last = _by_item(stored.assignments(store), item_ids)
    placement = Placement(item_ids, offered, _by_item(forms, item_ids), state.default)
    placement.gather_forms(last)
    placement.apply(edits)
    clustered = clustered._replace(state=replace(state, shown=_shown(clustered, placement)))

    progress("clustering steps", 1, 3)
    names = _names(store, features, edits, clustered.set_up_anew)
    profiled = profile_clusters(features, clustered, placement, names)

    progress("clustering steps", 2, 3)
    assignments = _assignments(clustered, placement)
    hidden = {*state.ids.ravel().tolist(), *forms["form_id"].unique()} - set(profiled.clusters["cluster_id"])
    _store(store, profiled, {cluster_id: names.own[cluster_id] for cluster_id in hidden & names.own.keys()})
    store.replace("assignments", assignments)
    store.replace("memberships", _memberships(clustered, placement, assignments["strength"]))
    save_state(store, clustered.state)
    before = np.where(last != NONE, last, clustered.before)
    for kind, details in changes(old, profiled.clusters, before, placement.clusters, last != NONE).items():
        store.record_changes(kind, details)
    progress("clustering steps", 3, 3)

    places = content_id(item_ids.tobytes() + placement.ids.tobytes())
    unused = state.online.model.space.unused(state.layout)
    return Clustered(
        profiled.clusters,
        assignments,
        [name for name in unused if settings.column_weights.get(name) != 0],
        state.online.counters.woken,
        fingerprint(places, profiled.clusters.select("cluster_id", "name").rows()),
    )


def clear_clusters(store: Store) -> None:
    """For a dataset with nothing to cluster."""
    old, nobody = stored.clusters(store), np.zeros(0, dtype=np.int64)
    for kind, details in changes(old, old.clear(), nobody, nobody, nobody > 0).items():
        store.record_changes(kind, details)
    store.clear(*stored.RESULTS)
    save_state(store, None)


def _names(store: Store, features: Features, edits: Sequence[Edit], set_up_anew: bool) -> Names:
    given = {edit.cluster_id: edit.name for edit in edits if isinstance(edit, RenameCluster)}
    titled = features.items.join(stored.titles(store), on="item_id", how="left", maintain_order="left")
    return Names(
        stored.own_names(store), given, titled["title"], set_up_anew and features.kind != "documents"
    )


def _store(store: Store, profiled: ClusterProfiles, hidden: dict[int, str]) -> None:
    """`hidden` has the names of the clusters that edits have emptied."""
    store.replace(
        "hidden_clusters", pl.DataFrame(sorted(hidden.items()), ["cluster_id", "own_name"], orient="row")
    )
    store.replace("clusters", profiled.clusters)
    store.replace("cluster_profiles", profiled.profiles)
    store.replace("cluster_map", profiled.map)
    stored.record_sizes(store)


def _by_item(pairs: pl.DataFrame, item_ids: np.ndarray) -> np.ndarray:
    """The second column of `pairs` for each item, or NONE."""
    keys, values = (column.cast(pl.Int64).to_numpy() for column in pairs.get_columns())
    return np.append(values, NONE)[places_in(keys, item_ids)]


def _shown(clustered: ClusteredItems, placement: Placement) -> np.ndarray:
    """Each exemplar's cluster, or if that has lost all its items, the one that got most of them."""
    own = clustered.state.ids[clustered.state.default]
    offered, living = own[clustered.assignments.exemplar], set(np.unique(placement.clusters).tolist())
    lost = ~np.isin(offered, list(living))
    pairs = sorted(overlaps(offered[lost], placement.clusters[lost]), key=lambda pair: pair.of_old)
    successors = {pair.old: pair.new for pair in pairs}
    return np.array(
        [cluster if cluster in living else successors.get(cluster, min(living)) for cluster in own.tolist()]
    )


def _assignments(clustered: ClusteredItems, placement: Placement) -> pl.DataFrame:
    assignments = clustered.assignments
    joined = (assignments.runner_up >= 0) & (
        clustered.state.shown[assignments.runner_up] == placement.clusters
    )
    strength = np.where(
        placement.placed_by == BY_OFFER, assignments.strength + joined * assignments.runner_up_strength, 1
    )
    return pl.DataFrame(
        {
            "item_id": placement.item_ids,
            "cluster_id": placement.clusters,
            "form_id": pl.Series(placement.forms).replace(NONE, None),
            "strength": strength.astype(np.float64).round(4).clip(1e-4, 1),
            "outlier_score": clustered.state.online.model.outlier_scores(assignments)
            .astype(np.float64)
            .round(4),
            "placed_by": pl.Series(PLACED_BY).gather(placement.placed_by),
        }
    )


def _memberships(clustered: ClusteredItems, placement: Placement, strength: pl.Series) -> pl.DataFrame:
    assignments, items = clustered.assignments, placement.item_ids
    certain = pl.repeat(1.0, len(items), eager=True)
    levels = [
        pl.DataFrame({"item_id": items, "cluster_id": ids, "strength": certain if is_form else strength})
        for ids, is_form in zip(placement.ids, np.arange(len(placement.ids))[::-1] == 0, strict=True)
    ]
    runners_up = clustered.state.shown[assignments.runner_up]
    torn = (
        (assignments.runner_up_strength >= SECOND_MEMBERSHIP)
        & (placement.placed_by == BY_OFFER)
        & (runners_up != placement.clusters)
    )
    second = pl.DataFrame(
        {
            "item_id": items,
            "cluster_id": runners_up,
            "strength": assignments.runner_up_strength.astype(np.float64).round(4),
        }
    ).filter(torn)
    first = pl.concat(levels).filter(pl.col("cluster_id") != NONE)
    return pl.concat([first.with_columns(is_second=False), second.with_columns(is_second=True)])
