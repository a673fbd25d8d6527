"""Corrections in words. These come from the results at hand, so no decision keeps a document's wording."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from ...core.phrases import plural
from ...storage import Store
from ...storage.edits import StoredEdit
from .queries import subject_names

_SUBJECT_FIELDS = ("item_id", "orders", "cluster_id", "clause_key", "deviation_id", "rule_id")
_UNQUOTED = ("item_id", "amends_id", "orders", "deviation_id", "rule_id")


def in_words(store: Store, edits: Sequence[tuple[StoredEdit, Mapping[str, Any]]]) -> list[tuple[str, str]]:
    """The subject and the sentence of each edit, which comes with the ids of its subjects that were found."""
    own = [{"template_id": stored.fields.get("template_id")} | _one_id_each(ids) for stored, ids in edits]
    wanted = defaultdict(set)
    for field, id_ in (pair for ids in own for pair in ids.items() if pair[1] is not None):
        wanted[field].add(id_)
    known, told = subject_names(store, wanted | {"own_name": wanted["cluster_id"]}), []
    for (stored, _), ids in zip(edits, own, strict=True):
        names = {field: _absent(field, anchor) for field, anchor in (stored.anchors or {}).items()}
        for field, id_ in ids.items():
            source = "own_name" if stored.kind == "rename_cluster" else field
            if name := known.get((source, id_ or 0)):
                names[field] = name if field in _UNQUOTED else f"“{name}”"
        if "clause_key" in names:
            names["clause_key"] += f" in {names.get('template_id', 'a template')}"
        subject = next(names[field] for field in _SUBJECT_FIELDS if field in names)
        told.append((subject.replace("“", "").replace("”", ""), _sentence(stored.fields, subject, names)))
    return told


def _one_id_each(ids: Mapping[str, Any]) -> dict[str, int | None]:
    """A load is named by way of the first of its orders that was found."""
    return {
        field: next(filter(None, id_), None) if isinstance(id_, list) else id_ for field, id_ in ids.items()
    }


def _absent(field: str, anchor: Mapping[str, Any] | None) -> str:
    """What to call a subject that was not found."""
    match anchor:
        case {"type": "cluster", "level": level, "size": size}:
            return f"a {'form' if level is None else 'cluster'} of {plural(size, 'item')}"
        case {"type": "orders", "records": records}:
            return f"a load of {plural(len(records), 'order')}" if records else "a load of its own"
        case {"type": "deviation", "document": document}:
            return f"{document['name']}."
        case {"type": "rule", "conditions": conditions}:
            return f"one on {', '.join(dict.fromkeys(column for column, _ in conditions))}."
        case {"name": name}:
            return name
    return {
        "item_id": "an item",
        "clause_key": "a clause",
        "deviation_id": "a document.",
        "rule_id": "one.",
    }.get(field, "a cluster")


def _sentence(fields: Mapping[str, Any], subject: str, names: Mapping[str, str]) -> str:
    match fields:
        case {"kind": "rename_cluster", "name": name}:
            return f"Renamed {subject} to “{name}”."
        case {"kind": "merge_clusters"}:
            return f"Merged {subject} into {names['into']}."
        case {"kind": "lock_load", "gone": gone}:
            return f"Marked {subject} as gone." if gone else f"Locked {subject}."
        case {"kind": "move_order"}:
            return f"Moved {subject} to {names['orders']}."
        case {"kind": "move_item"}:
            return f"Moved {subject} to {names['cluster_id']}."
        case {"kind": "set_key_term", "term": "party", "value": value} if value or fields.get("replaces"):
            if not fields.get("replaces"):
                return f"Added the party “{value}” to {subject}."
            return (
                f"Corrected a party of {subject} to “{value}”." if value else f"Removed a party of {subject}."
            )
        case {"kind": "set_key_term", "term": term, "value": value}:
            return f"Set the {term.replace('_', ' ')} of {subject} to {f'“{value}”' if value else 'none'}."
        case {"kind": "set_descriptor_term", "term": term, "present": present}:
            return f"{'Added' if present else 'Removed'} “{term}” in the descriptor of {subject}."
        case {"kind": "link_amendment", "amends_id": None}:
            return f"Said that {subject} changes no other document."
        case {"kind": "link_amendment", "link": link}:
            return (
                f"Linked {subject} to {names['amends_id']} as its {link.replace('version', 'later version')}."
            )
        case {"kind": "edit_template_clause", "slot_name": str(name)}:
            return f"Renamed a slot of {subject} to “{name}”."
        case {"kind": "edit_template_clause", "drop": True}:
            return f"Dropped {subject}."
        case {"kind": "edit_template_clause", "text": text, "position": position}:
            moved = "" if position is None else f" to position {position}"
            return (
                f"Reworded {subject}{moved and ' and moved it' + moved}."
                if text
                else f"Moved {subject}{moved}."
            )
        case {"kind": "accept_deviation"}:
            return f"Accepted a deviation of {subject}"
    return f"Dismissed the rule: {subject}"
