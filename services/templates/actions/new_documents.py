"""A document that is not stored, described and compared with its peers as a run would do it."""

from collections import defaultdict
from collections.abc import Sequence

import polars as pl

from ....core.records import Features, ReadDocument
from ....core.templates import Deviation
from ....engines.templates.copies import Copy
from ....engines.templates.peers import FEWEST_PEERS, PeerKeyTerm, PeerProfile, peer_provisions
from ....storage import Store, Workspace
from ...describe.actions.new_items import describe_document
from ..queries import inputs, templates
from ..steps.peers import load_peers
from ..steps.stakes import stakes_of

_NO_ITEM = 0


class NewDocument:
    def __init__(self, workspace: Workspace, store: Store, document: ReadDocument) -> None:
        self._workspace, self._store, self._clauses = workspace, store, document.clauses
        self.description = describe_document(workspace, store, document.clauses, document.language)
        stated = self.description.key_terms.filter(pl.col("status").is_in(["stated", "derived"]))
        rows = stated.drop_nulls("value").select(PeerKeyTerm._fields).sort("term", "value").iter_rows()
        self._terms = [PeerKeyTerm(*row) for row in rows]
        self.copy = Copy.of(document.clauses, terms=[term[:2] for term in self._terms])

    def weigh(self, deviations: Sequence[Deviation]) -> None:
        topics = defaultdict(list)
        sure = self.description.provisions.filter(pl.sql_expr(inputs.SURE_PASSAGE))
        standing = sure.select("position", "provision").rows()
        for position, topic in [*enumerate(self.description.clause_types), *standing]:
            topics[position] += [topic] if topic else []
        stakes_of(self._store, {_NO_ITEM: topics}).weigh(deviations)

    def against_peers(self) -> tuple[str, list[Deviation]] | None:
        """The cluster's name and the findings. None with too few peers, or no type of clause in common."""
        from ...clusters.actions import nearest_clusters

        store, terms = self._store, self.description.terms.with_columns(row=pl.lit(0, pl.UInt32))
        features = Features("documents", pl.DataFrame({"item_id": [_NO_ITEM]}), pl.DataFrame(), terms)
        cluster_id, name, *_ = nearest_clusters(store, features).row(0)
        members = inputs.documents(store).filter(pl.col("cluster_id").eq_missing(cluster_id))
        if members.height < FEWEST_PEERS:
            return None
        peers = load_peers(store, members, self._workspace.settings(store.dataset).templates)
        if peers.holders.keys().isdisjoint((profile := self._profile()).types):
            return None
        has_template = cluster_id in templates.fingerprints(store)
        usual = templates.load_template(store, cluster_id).clauses if has_template else []
        waived = {clause.clause_type for clause in usual if clause.role == "dropped"}
        texts = pl.DataFrame({"item_id": _NO_ITEM, "text": list(map(" ".join, self.copy.wordings))})
        absent = peers.untraced({_NO_ITEM: peers.lacking(profile) - waived}, texts)
        return name, peers.deviations(profile, absent[_NO_ITEM])

    def _profile(self) -> PeerProfile:
        found = self.description
        kinds = [[own, *others] for own, others in zip(found.clause_types, found.other_types, strict=True)]
        typed = pl.DataFrame(
            {"item_id": _NO_ITEM, "heading": [clause.heading for clause in self._clauses], "kinds": kinds},
            schema_overrides={"kinds": pl.List(pl.String)},
        )
        types = inputs.first_of_types_in(self._store, typed.with_row_index("position"))[_NO_ITEM]
        provisions = peer_provisions(found.provisions, dict(enumerate(c.text for c in self._clauses)))[
            _NO_ITEM
        ]
        return PeerProfile(_NO_ITEM, types, len(self._clauses), self._terms, provisions)
