"""A new document against the documents of its nearest cluster, as a run would compare it."""

from collections.abc import Sequence

import polars as pl

from ....core.records import Clause, Features
from ....core.templates import Deviation
from ....engines.templates.peers import FEWEST_PEERS, PeerKeyTerm, PeerProfile
from ....storage import Store, Workspace
from ...clusters.actions import nearest_clusters
from ...describe.actions.new_items import Description, describe_document
from ..queries import inputs, templates
from ..steps.peers import load_peers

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
    profile = _profile(store, clauses, description)
    if peers.holders.keys().isdisjoint(profile.types):
        return None
    usual = (
        templates.load_template(store, cluster_id).clauses
        if cluster_id in templates.fingerprints(store)
        else []
    )
    waived = frozenset(clause.clause_type or "" for clause in usual if clause.role == "dropped")
    return name, peers.deviations(profile, waived)


def _profile(store: Store, clauses: Sequence[Clause], description: Description) -> PeerProfile:
    kinds = [
        [own, *others] for own, others in zip(description.clause_types, description.other_types, strict=True)
    ]
    typed = pl.DataFrame(
        {"item_id": _NO_ITEM, "heading": [clause.heading for clause in clauses], "kinds": kinds},
        schema_overrides={"kinds": pl.List(pl.String)},
    )
    types = inputs.first_of_types_in(store, typed.with_row_index("position"))[_NO_ITEM]
    stated = description.key_terms.filter(pl.col("status").is_in(["stated", "derived"])).drop_nulls("value")
    terms = [
        PeerKeyTerm(*row) for row in stated.select(PeerKeyTerm._fields).sort("term", "value").iter_rows()
    ]
    return PeerProfile(_NO_ITEM, types, len(clauses), terms)
