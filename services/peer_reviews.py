"""A new document against the documents of its nearest cluster, as a run would compare it."""

import re
from collections.abc import Sequence

import polars as pl

from ..core.records import Clause, Features
from ..core.templates import Deviation
from ..engines.templates.peers import FEWEST_PEERS, KeyTerm, Peers, Profile
from ..storage import Store, Workspace, templates
from ..storage import template_inputs as inputs
from .cluster_templates import load_peers
from .clusters import nearest_clusters
from .descriptors import Description, describe_document

_NO_ITEM = 0


def peer_deviations(
    workspace: Workspace, store: Store, clauses: Sequence[Clause]
) -> tuple[str, list[Deviation]] | None:
    """The cluster's name and the findings. None with too few peers, or no clause of a type that they have."""
    description = describe_document(workspace, store, clauses)
    terms = description.terms.with_columns(row=pl.lit(0, pl.UInt32))
    features = Features("documents", pl.DataFrame({"item_id": [_NO_ITEM]}), pl.DataFrame(), terms)
    cluster_id, name, *_ = nearest_clusters(store, features).row(0)
    members = inputs.documents(store).filter(pl.col("cluster_id").eq_missing(cluster_id))
    if members.height < FEWEST_PEERS:
        return None
    peers = load_peers(store, members, workspace.settings(store.dataset).templates)
    profile = _profile(clauses, description, peers)
    if peers.holders.keys().isdisjoint(profile.types):
        return None
    usual = templates.load_template(store, cluster_id).clauses if cluster_id in templates.bases(store) else []
    waived = frozenset(clause.clause_type or "" for clause in usual if clause.role == "dropped")
    return name, peers.deviations(profile, waived)


def _profile(clauses: Sequence[Clause], description: Description, peers: Peers) -> Profile:
    labelled = {kind.label: name for name, kind in peers.types.items()}
    types: dict[str, int] = {}
    for position, clause in enumerate(clauses):
        headed = map(labelled.get, re.split(" and | & |[,;] ", clause.heading.lower()))
        for kind in filter(
            None, [description.clause_types[position], *description.other_types[position], *headed]
        ):
            types.setdefault(kind, position)
    stated = description.key_terms.filter(pl.col("status").is_in(["stated", "derived"])).drop_nulls("value")
    terms = [KeyTerm(*row) for row in stated.select(KeyTerm._fields).sort("term", "value").iter_rows()]
    return Profile(_NO_ITEM, dict(sorted(types.items())), len(clauses), terms)
