"""Edits that no run has applied yet, laid over the published views so that they show at once."""

import json
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from ...storage.store import Store, literal
from ...storage.views import view_select, views

if TYPE_CHECKING:
    from ...storage.edits import StoredEdit

_FIELDS = {
    **dict.fromkeys(["kind", "name", "term", "value", "text"], "VARCHAR"),
    **dict.fromkeys(["edit_id", "item_id", "cluster_id", "into", "template_id", "clause_key"], "BIGINT"),
    **dict.fromkeys(["position", "deviation_id", "rule_id"], "BIGINT"),
    **dict.fromkeys(["present", "drop"], "BOOLEAN"),
}


def _latest(kind: str, key: str) -> str:
    return f"(FROM waiting WHERE kind = '{kind}' QUALIFY edit_id = max(edit_id) OVER (PARTITION BY {key}))"


def _renaming(view: str, key: str) -> str:
    return f"""
        SELECT v.* REPLACE (coalesce(e.name, v.name) AS name) FROM published_{view} v
        LEFT JOIN {_latest("rename_cluster", "cluster_id")} e ON e.cluster_id = v.{key}
    """


_REGROUPED = {
    "assignments": f"""
        SELECT v.* REPLACE (coalesce(merged."into", moved.cluster_id, v.cluster_id) AS cluster_id)
        FROM published_assignments v
        LEFT JOIN {_latest("move_item", "item_id")} moved ON moved.item_id = v.item_id
        LEFT JOIN {_latest("merge_clusters", "cluster_id")} merged
            ON merged.cluster_id = coalesce(moved.cluster_id, v.cluster_id)
    """,
    "clusters": f"""
        SELECT v.* REPLACE (coalesce(members, size) AS size) FROM ({_renaming("clusters", "cluster_id")}) v
        LEFT JOIN (SELECT cluster_id, count(*) AS members FROM assignments GROUP BY 1) USING (cluster_id)
        ANTI JOIN {_latest("merge_clusters", "cluster_id")} USING (cluster_id)
    """,
}

# For each kind of edit, the views that it changes. A later entry for the same view covers an earlier one.
_OVERLAYS = {
    "rename_cluster": {
        "clusters": _renaming("clusters", "cluster_id"),
        "templates": _renaming("templates", "template_id"),
    },
    "move_item": _REGROUPED,
    "merge_clusters": _REGROUPED,
    "set_key_term": {
        "key_terms": f"""
            FROM published_key_terms
            ANTI JOIN {_latest("set_key_term", "item_id, term")} USING (item_id, term)
            UNION ALL BY NAME
            SELECT dataset, item_id, items.name, term, nullif(value, '') AS value,
                try_cast(value AS DATE) AS date,
                CASE value WHEN '' THEN 'not_found' ELSE 'stated' END AS status, true AS corrected
            FROM {_latest("set_key_term", "item_id, term")} JOIN items USING (item_id)
        """
    },
    "set_descriptor_term": {
        "descriptors": f"""
            FROM published_descriptors
            ANTI JOIN {_latest("set_descriptor_term", "item_id, term")} USING (item_id, term)
            UNION ALL BY NAME
            SELECT dataset, item_id, items.name, 'concept' AS kind, term, 1 AS weight
            FROM {_latest("set_descriptor_term", "item_id, term")} JOIN items USING (item_id) WHERE present
        """
    },
    "edit_template_clause": {
        "template_clauses": """
            SELECT v.* REPLACE (
                coalesce(e.text, v.text) AS text,
                coalesce(e.position + sign(e.position - v.position) / 2, v.position) AS position
            )
            FROM published_template_clauses v LEFT JOIN (
                SELECT template_id, clause_key, arg_max(text, edit_id) AS text,
                    arg_max(position, edit_id) AS position, bool_or("drop") AS dropped
                FROM waiting WHERE kind = 'edit_template_clause' GROUP BY ALL
            ) e USING (template_id, clause_key) WHERE dropped IS NOT TRUE
        """
    },
    "accept_deviation": {
        "all_deviations": """
            SELECT * REPLACE (
                accepted OR deviation_id IN (SELECT deviation_id FROM waiting WHERE deviation_id IS NOT NULL)
                AS accepted
            )
            FROM published_all_deviations
        """
    },
    "dismiss_rule": {
        "rules": f"""
            SELECT v.* REPLACE (
                CASE WHEN e.rule_id IS NULL THEN category ELSE 'irrelevant' END AS category,
                CASE WHEN e.rule_id IS NULL THEN reason ELSE 'Dismissed.' END AS reason
            )
            FROM published_rules v LEFT JOIN {_latest("dismiss_rule", "rule_id")} e ON e.rule_id = v.rule_id
        """
    },
}


def applied_edits(store: Store) -> set[int]:
    return {
        edit_id
        for (edit_id,) in store.rows("SELECT edit_id FROM store.applied_edits WHERE dataset = $dataset")
    }


def note_applied_edits(store: Store, edit_ids: Collection[int]) -> None:
    store.clear("applied_edits")
    store.execute(
        "INSERT INTO store.applied_edits SELECT $dataset, unnest($ids::BIGINT[])", ids=list(edit_ids)
    )


def lay_over(store: Store, waiting: Sequence["StoredEdit"]) -> None:
    """Temporary views of this connection take the place of the published ones, also inside other views."""
    if not waiting:
        return
    store.execute(
        "CREATE TEMP TABLE waiting AS "
        f"SELECT unnest(from_json($edits, {literal(json.dumps([_FIELDS]))}), recursive := true)",
        edits=json.dumps([{"edit_id": stored.edit_id, **stored.edit.model_dump()} for stored in waiting]),
    )
    kinds = {stored.edit.kind for stored in waiting}
    overlays = {view: sql for kind, own in _OVERLAYS.items() if kind in kinds for view, sql in own.items()}
    for view, sql in overlays.items():
        published = f"FROM ({view_select(views()[view])}) WHERE dataset = {literal(store.dataset)}"
        store.connection.execute(
            f"CREATE TEMP VIEW published_{view} AS {published}; CREATE TEMP VIEW {view} AS {sql}"
        )
