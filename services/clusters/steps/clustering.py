"""Brings the clustering up to date with the items, and gives its clusters their lasting ids."""

from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl

from ....core.errors import InputError, unknown
from ....core.hashing import fingerprint
from ....core.records import Features
from ....core.settings.cluster import ClusterSettings, GeneticObjective
from ....engines.cluster_matching import match_clusters, overlaps
from ....engines.market.fitting import ClusteringOptions
from ....engines.market.model import ExemplarAssignments, FittedModel
from ....engines.market.online import OnlineClustering
from ....engines.market.records import RecordArrays, RecordLayout
from ....storage.store import Store
from ...describe.queries.descriptors import stored_ontology
from ...describe.queries.features import analysed_columns
from ..queries import clusters as stored
from ..queries.forms import members
from .inputs import TERM_EMPHASIS, as_records, filled_weights, layout_for
from .placement import NONE, Placement
from .state import MarketState, PreviousRun, load_previous_run, load_state

FINEST_SHOWN = 40
"""A level below the default is published only if it has no more clusters than this."""


class ClusteredItems(NamedTuple):
    """`records`, `assignments` and `before` follow the items' order.

    before: the cluster of the default level that each item had, or that it would have joined; -1 if novel.
    """

    state: MarketState
    records: RecordArrays
    assignments: ExemplarAssignments
    before: np.ndarray


def cluster_items(store: Store, features: Features, settings: ClusterSettings, fresh: bool) -> ClusteredItems:
    count, item_ids = features.items.height, features.items["item_id"].to_numpy()
    weights = filled_weights(stored.weights(store, settings.weight) if settings.weight else None, count)
    layout = _layout(store, features, settings)
    records, options = as_records(features, layout), _options(features, settings)
    # Terms are weighed when the exemplars are drawn, so those of another ontology need a new model.
    ontology = stored_ontology(store) if layout.terms else None
    unused = {"objective"} if settings.method == "market" else None
    setup = fingerprint(features.kind, layout, settings.model_dump(exclude=unused), ontology)
    former = load_previous_run(store)
    before, former_default = _ids_by_item(former, item_ids)
    state = None if fresh else load_state(store, options)
    if state is None or state.setup != setup:
        order = np.arange(count)
        online = OnlineClustering(options).open(records, weights)
    else:
        online = state.online
        order = _update(state, item_ids, records, weights, before)
    assignments = online.assignments.take(np.argsort(order))
    levels, default = _published(online.model, features.kind == "documents")
    ids = _lasting_ids(store, levels, default, assignments.exemplar, before, former_default)
    state = MarketState(online, layout, setup, item_ids[order], ids, default, ids[default])
    return ClusteredItems(state, records, assignments, before[former_default])


def stored_clustering(store: Store, features: Features) -> ClusteredItems | None:
    """As the last run left it, for the same items."""
    if (state := load_state(store)) is None:
        return None
    assignments = state.online.assignments.take(
        places_in(state.item_ids, features.items["item_id"].to_numpy())
    )
    own = state.ids[state.default, assignments.exemplar]
    return ClusteredItems(state, as_records(features, state.layout), assignments, own)


def found_placement(store: Store, item_ids: np.ndarray) -> Placement | None:
    """Where the stored clusters and forms put the items, before any edit."""
    if (previous := load_previous_run(store)) is None:
        return None
    ids, default = _ids_by_item(previous, item_ids)
    forms = by_item(members(store).select("item_id", "form_id").drop_nulls(), item_ids)
    placement = Placement(item_ids, ids, forms, default)
    placement.gather_forms(by_item(stored.assignments(store), item_ids))
    return placement


def by_item(pairs: pl.DataFrame, item_ids: np.ndarray) -> np.ndarray:
    """The second column of `pairs` for each item, or NONE."""
    keys, values = (column.cast(pl.Int64).to_numpy() for column in pairs.get_columns())
    return np.append(values, NONE)[places_in(keys, item_ids)]


def _layout(store: Store, features: Features, settings: ClusterSettings) -> RecordLayout:
    columns = list(analysed_columns(store))
    for name in settings.column_weights:
        if name not in columns:
            raise unknown("column to cluster on", name, columns)
    return layout_for(features, [name for name in columns if name != settings.weight])


def _options(features: Features, settings: ClusterSettings) -> ClusteringOptions:
    if (settings.count or 0) > features.items.height:
        raise InputError(
            f"cluster.count is {settings.count}, but there are only {features.items.height} items. Lower it."
        )
    return ClusteringOptions(
        count=settings.count,
        half_life=settings.half_life,
        ranges=features.ranges,
        emphasis=TERM_EMPHASIS | settings.column_weights,
        partition=partial(_evolve, settings.objective) if settings.method == "genetic" else None,
    )


def _evolve(objective: GeneticObjective, points: np.ndarray, count: int) -> np.ndarray:
    from ....engines.genetic import GeneticClustering

    return GeneticClustering(count, objective=objective, random_state=0).fit(points).labels_


def _ids_by_item(former: PreviousRun | None, item_ids: np.ndarray) -> tuple[np.ndarray, int]:
    """Each item's former cluster on each level, or -1, and the former default level."""
    if former is None:
        return np.full((1, len(item_ids)), -1), 0
    places = places_in(former.item_ids, item_ids)
    return np.where(places >= 0, former.ids[:, places], -1), former.default


def places_in(known: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Where each of `wanted` stands in `known`, or -1."""
    index = pl.DataFrame({"key": known}).with_row_index("place")
    found = pl.DataFrame({"key": wanted}).join(index, on="key", how="left", maintain_order="left")
    return found["place"].cast(pl.Int64).fill_null(-1).to_numpy()


def _update(
    state: MarketState, item_ids: np.ndarray, records: RecordArrays, weights: np.ndarray, before: np.ndarray
) -> np.ndarray:
    """A changed item leaves and arrives again. Returns the items' rows in their new order of arrival.

    For each arrival, `before` gets the clusters that it would have joined, so ids last even if no item does.
    """
    online, rows = state.online, places_in(item_ids, state.item_ids)
    same = (rows >= 0) & (records.hashes[rows] == online.log.hashes) & (weights[rows] == online.log.weights)
    kept, arrived = np.flatnonzero(same), np.delete(np.arange(len(item_ids)), rows[same])
    arrivals, order = records[arrived], np.concatenate([rows[same], arrived])
    assignments = online.model.assign(arrivals)
    before[:, arrived] = np.where(online.model.is_novel(assignments), -1, state.ids[:, assignments.exemplar])
    online.update(arrivals, weights[arrived], lambda: records[order], kept)
    return order


def _published(model: FittedModel, has_forms: bool) -> tuple[np.ndarray, int]:
    """The default level, the nearest clearly coarser one, and the nearest clearly finer unless forms take
    its place."""
    counts = np.array([len(np.unique(level)) for level in model.levels])
    count = counts[model.default]
    above = np.flatnonzero((counts > 1) & (counts <= count / 2))[-1:]
    below = np.flatnonzero((counts >= count * 1.5) & (counts <= FINEST_SHOWN))[
        : int(count > 1 and not has_forms)
    ]
    return model.levels[[*above, model.default, *below]], len(above)


def _lasting_ids(
    store: Store,
    levels: np.ndarray,
    default: int,
    exemplars: np.ndarray,
    before: np.ndarray,
    former_default: int,
) -> np.ndarray:
    """Each exemplar's cluster id on each level. A cluster may keep its id on another level, but prefers its
    own.
    """
    keys = levels * len(levels) + np.arange(len(levels))[:, None]
    voters = np.flatnonzero((before >= 0).any(axis=0))
    voters = voters[:: max(1, len(voters) // 100_000)]
    novel = np.flatnonzero((before < 0).all(axis=0))
    voters = np.concatenate([voters, novel[:: max(1, (len(exemplars) - len(novel)) // 100_000)]])
    claims = []
    for level, own in enumerate(keys):
        for former, ids in enumerate(before):
            same_place = level - default == former - former_default
            bonus = (0.3 if level == default else 0.01) if same_place else 0
            claims += [(pair.jaccard + bonus, pair) for pair in overlaps(ids[voters], own[exemplars[voters]])]
    found = match_clusters(pair for _, pair in sorted(claims, key=lambda claim: -claim[0]) if pair.alike).ids
    for level in (default, *range(len(keys))):
        labels, places = np.unique(keys[level], return_inverse=True)
        by_size = labels[np.argsort(-np.bincount(places[exemplars], minlength=len(labels)), kind="stable")]
        if born := [key for key in by_size.tolist() if key not in found]:
            found.update(zip(born, store.new_ids("cluster", len(born)), strict=True))
    return np.array([[found[key] for key in own] for own in keys.tolist()], dtype=np.int64)
