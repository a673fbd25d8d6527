"""What each cluster and form is: names, descriptions, typical members, profiles and the map."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from ....core.bits import scramble
from ....core.records import Features
from ....engines.profiles.cluster_map import TYPICAL, flat_map, typical_members
from ....engines.profiles.conditions import candidates
from ....engines.profiles.descriptions import ClusterDescription, find_rules, measure
from ....engines.profiles.form_names import form_names
from ....engines.profiles.names import common_titles, first_free
from ....engines.profiles.outcomes import target_rates
from ....engines.profiles.sample import ItemTable, stratified
from ....engines.profiles.traits import Trait, find_traits, measured
from ....ontology.meaning import load_meaning
from .clustering import ClusteredItems
from .naming import Names, own_names
from .placement import NONE, Node, Placement

_NAMED_FROM = 30
CLUSTER_SCHEMA: dict[str, Any] = {
    "cluster_id": pl.Int64,
    "kind": pl.String,
    "parent_id": pl.Int64,
    "level": pl.Int32,
    "is_default": pl.Boolean,
    "own_name": pl.String,
    "name": pl.String,
    "size": pl.Int64,
    "description": pl.String,
    "precision": pl.Float64,
    "coverage": pl.Float64,
    "typical_ids": pl.List(pl.Int64),
}


class ClusterProfiles(NamedTuple):
    clusters: pl.DataFrame
    profiles: pl.DataFrame
    outcomes: pl.DataFrame
    map: pl.DataFrame


def profile_clusters(
    features: Features, clustered: ClusteredItems, placement: Placement, names: Names
) -> ClusterProfiles:
    space, layout, ids = clustered.state.online.model.space, clustered.state.layout, placement.ids
    used = {*layout.numbers, *layout.categories} - set(space.unused(layout))
    columns = [column for column in features.columns.get_columns() if column.name in used]
    table = ItemTable.of(features.items.height, columns, features.terms)
    uniform = scramble(clustered.records.hashes + placement.item_ids.astype(np.uint64)) / 2.0**64
    rows, weights = stratified(ids[-2], uniform)
    sample, points = table.take(rows), space.embed(clustered.records[rows])

    nodes = placement.nodes()
    members = np.array([ids[node.level, rows] == node.cluster_id for node in nodes])
    labels = np.unique(placement.clusters[rows], return_inverse=True)[1]
    found = candidates(sample, labels)
    everyone = (np.flatnonzero(ids[node.level] == node.cluster_id) for node in nodes)
    traits = measured(find_traits(sample, found, members, weights), table, everyone)
    rules = find_rules(found, members, weights)
    descriptions = measure(
        rules, table, [ids[node.level] for node in nodes], [node.cluster_id for node in nodes]
    )
    titles = common_titles(names.titles[rows].to_list(), members, weights)
    own = own_names(nodes, placement.default, traits, titles, names)
    clusters = [
        _cluster_row(node, placement.default, own[node.cluster_id], description)
        | {"typical_ids": placement.item_ids[rows[typical_members(points, inside, weights)]].tolist()}
        for node, description, inside in zip(nodes, descriptions, members, strict=True)
    ]
    clusters += _form_rows(features, clustered, placement, names)
    profiles = [
        {"cluster_id": node.cluster_id, "rank": rank, **dict(zip(Trait._fields[:-1], trait, strict=False))}
        for node, own_traits in zip(nodes, traits, strict=True)
        for rank, trait in enumerate(own_traits, 1)
    ]
    x, y = flat_map(points, labels).T
    return ClusterProfiles(
        pl.DataFrame(clusters, CLUSTER_SCHEMA),
        pl.DataFrame(profiles),
        pl.DataFrame()
        if features.target is None
        else pl.concat(target_rates(features.target, features.groups, level) for level in ids[:-1]),
        pl.DataFrame({"item_id": placement.item_ids[rows], "x": x, "y": y}).sort("item_id"),
    )


def _cluster_row(node: Node, default: int, own: str, description: ClusterDescription) -> dict[str, Any]:
    return node._asdict() | {
        "kind": "cluster",
        "level": node.level + 1,
        "is_default": node.level == default,
        "own_name": own,
        "name": own,
        "description": _sentence(description),
        "precision": description.precision,
        "coverage": description.coverage,
    }


def _sentence(description: ClusterDescription) -> str:
    scores = f"precision {description.precision:.0%}, coverage {description.coverage:.0%}"
    if not description.conditions:
        return (
            f"If no other cluster's description fits, then it is in this cluster ({scores})."
            if description.precision < 1
            else "It holds every item."
        )
    return f"If {description.conditions}, then it is in this cluster ({scores})."


def _form_rows(
    features: Features, clustered: ClusteredItems, placement: Placement, names: Names
) -> list[dict[str, Any]]:
    """A form is named after its documents' common party and title, else from its most typical one's text."""
    documents = features.items.with_columns(
        form_id=placement.forms,
        parent_id=placement.clusters,
        radius=clustered.assignments.radius,
        title=names.titles,
        parties=names.parties,
    ).filter(pl.col("form_id") != NONE)
    forms = (
        documents.sort("radius", "name")
        .group_by("form_id")
        .agg(
            pl.col("parent_id", "content_id").first(),
            pl.col("title", "parties").head(_NAMED_FROM),
            pl.len(),
            pl.col("item_id").head(TYPICAL),
        )
        .sort("len", "form_id", descending=[True, False])
    )
    taken = {names.own[form_id] for form_id in forms["form_id"] if form_id in names.own}
    rows = []
    for form_id, parent_id, example, titles, parties, size, typical in forms.iter_rows():
        wanted = form_names(titles, parties, partial(names.opening, example), load_meaning().marks)
        own = names.own.get(form_id) or first_free(wanted, taken)
        rows.append(
            {
                "cluster_id": form_id,
                "kind": "form",
                "parent_id": parent_id,
                "level": len(placement.ids),
                "is_default": False,
                "own_name": own,
                "name": own,
                "size": size,
                "description": f"Its documents descend from the same wording as {example}.",
                "typical_ids": typical,
            }
        )
    return rows
