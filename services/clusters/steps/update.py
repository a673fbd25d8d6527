"""Keeps a dataset's clusters current."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl

from ....core.edits import MergeClusters, MoveItem, RenameCluster
from ....core.hashing import content_id, fingerprint
from ....core.records import Features
from ....engines.cluster_matching import overlaps
from ....engines.market.model import SECOND_MEMBERSHIP
from ....storage.erasure import erased_kinds
from ....storage.store import Store
from ...job import Job
from ..queries import clusters as stored
from .clustering import ClusteredItems, by_item, cluster_items, found_placement, stored_clustering
from .history import changes
from .naming import Names, borne_out
from .placement import BY_OFFER, NONE, PLACED_BY, Placement
from .profiles import ClusterProfiles, profile_clusters
from .state import save_shown, save_state


class Clustered(NamedTuple):
    """woken: how many items had to ask for offers. state: a hash of where every item is, and of the names."""

    clusters: pl.DataFrame
    assignments: pl.DataFrame
    unused_columns: list[str]
    woken: int
    state: str


def update_clusters(job: Job) -> Clustered:
    """Replaces the stage's tables and records what changed. The forms are current already."""
    store, features, settings = job.store, job.features(), job.settings.cluster
    item_ids, old = features.items["item_id"].to_numpy(), stored.clusters(store)
    job.progress("clustering steps", 0, 2)
    clustered = cluster_items(store, features, settings, job.fresh)
    save_state(store, state := clustered.state)

    job.progress("clustering steps", 1, 2)
    last = by_item(stored.assignments(store), item_ids)
    placement, assignments = _place(job, clustered)
    stored.record_sizes(store)
    clusters, before = stored.clusters(store), np.where(last != NONE, last, clustered.before)
    for kind, details in changes(old, clusters, before, placement.clusters, last != NONE).items():
        store.record_changes(kind, details)
    job.progress("clustering steps", 2, 2)

    places = content_id(item_ids.tobytes() + placement.ids.tobytes())
    unused = state.online.model.space.unused(state.layout)
    return Clustered(
        clusters,
        assignments,
        [name for name in unused if settings.column_weights.get(name) != 0],
        state.online.counters.woken,
        fingerprint(places, clusters.select("cluster_id", "name").rows()),
    )


def place_again(job: Job) -> None:
    """Applies the edits to the clusters as the last run found them."""
    if clustered := stored_clustering(job.store, job.features()):
        _place(job, clustered)


def _place(job: Job, clustered: ClusteredItems) -> tuple[Placement, pl.DataFrame]:
    """Stores where the items are once edits have had their say, and what the clusters then are."""
    store, features = job.store, job.features()
    placement = found_placement(store, features.items["item_id"].to_numpy())
    assert placement, "the state is stored"
    found = {*clustered.state.ids.ravel().tolist(), *placement.forms.tolist()}
    grown = _grown(by_item(stored.assignments(store), placement.item_ids), placement.clusters, found)
    for edit_id in placement.apply(job.edits.match_numbered(MergeClusters, MoveItem)):
        job.edits.set_aside(edit_id, "The two clusters are no longer on one level.")
    save_shown(store, shown := _shown(clustered, placement))
    clustered = clustered._replace(state=replace(clustered.state, shown=shown))

    renames = job.edits.match(RenameCluster)
    names = _names(store, features, renames, placement, grown)
    profiled = profile_clusters(features, clustered, placement, names)
    hidden = found - (set(profiled.clusters["cluster_id"]) - names.merged.keys())
    _store(store, profiled, {cluster_id: names.own[cluster_id] for cluster_id in hidden & names.own.keys()})
    stored.give_names(store, renames)
    store.replace("assignments", assignments := _assignments(clustered, placement))
    store.replace("memberships", _memberships(clustered, placement, assignments["strength"]))
    return placement, assignments


def clear_clusters(store: Store) -> None:
    """For a dataset with nothing to cluster."""
    old, nobody = stored.clusters(store), np.zeros(0, dtype=np.int64)
    for kind, details in changes(old, old.clear(), nobody, nobody, nobody > 0).items():
        store.record_changes(kind, details)
    store.clear(*stored.RESULTS)
    save_state(store, None)


def _grown(before: np.ndarray, after: np.ndarray, living: set[int]) -> set[int]:
    """The clusters that have a fifth of their items from one that is no more."""
    return {pair.new for pair in overlaps(before, after) if pair.old not in living and pair.of_new >= 0.2}


def _names(
    store: Store, features: Features, renames: Sequence[RenameCluster], placement: Placement, grown: set[int]
) -> Names:
    titled = features.items.join(stored.titles(store), on="item_id", how="left", maintain_order="left")
    own = {key: name for key, name in stored.own_names(store).items() if key not in grown}
    if "documents" in erased_kinds(store):
        named = pl.concat([titled["name"], titled["title"], titled["parties"].explode()]).drop_nulls()
        own = borne_out(own, [*named, *features.terms["term"].unique()])
    taken, opening = [edit.name for edit in renames], partial(stored.opening_of, store)
    return Names(
        own,
        taken,
        titled["title"],
        placement.taken_in(),
        features.kind == "documents",
        titled["parties"],
        opening,
    )


def _store(store: Store, profiled: ClusterProfiles, hidden: dict[int, str]) -> None:
    """`hidden` has the names of the clusters that edits have emptied or enlarged."""
    store.replace(
        "hidden_clusters", pl.DataFrame(sorted(hidden.items()), ["cluster_id", "own_name"], orient="row")
    )
    store.replace("clusters", profiled.clusters)
    store.replace("cluster_profiles", profiled.profiles)
    store.replace("cluster_outcomes", profiled.outcomes)
    store.replace("cluster_map", profiled.map)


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
