"""Recording people's corrections, and reading the results with them in place."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from ...core import edits
from ...core.errors import InputError, unknown
from ...storage import Store, Workspace
from ..datasets.queries.lookups import Lookup
from .queries import applied_edits, lay_over


@contextmanager
def corrected_results(workspace: Workspace, dataset: str | None) -> Iterator[tuple[Store, bool]]:
    """The results with all edits showing, and whether a run has yet to apply or take back some."""
    with workspace.results(dataset) as store:
        in_force, applied = workspace.edits.in_force(store.dataset), applied_edits(store)
        lay_over(store, [stored for stored in in_force if stored.edit_id not in applied])
        yield store, applied != {stored.edit_id for stored in in_force}


def record_edit(workspace: Workspace, store: Store, fields: Mapping[str, Any]) -> str:
    """Checks an edit against the results and keeps it. Returns it in words."""
    try:
        edit = edits.EDIT.validate_python(fields)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise InputError(
            f"The edit's {error['loc'][-1] if error['loc'] else 'kind'} is wrong: {error['msg']}."
        ) from None
    sentence = _in_words(Lookup(store), edit)
    return f"Edit {workspace.edits.add(store.dataset, edit, sentence)}: {sentence}"


def _in_words(find: Lookup, edit: edits.Edit) -> str:
    match edit:
        case edits.RenameCluster():
            return f"Renamed “{find.cluster(edit.cluster_id).name}” to “{edit.name}”."
        case edits.MergeClusters():
            if edit.cluster_id == edit.into:
                raise InputError("A cluster cannot be merged into itself. Choose another.")
            merged, into = find.own_cluster(edit.cluster_id), find.own_cluster(edit.into)
            return f"Merged “{merged.name}” into “{into.name}”."
        case edits.MoveItem():
            return f"Moved {find.item(edit.item_id).name} to “{find.own_cluster(edit.cluster_id).name}”."
        case edits.SetKeyTerm():
            item = find.item(edit.item_id)
            if edit.term not in (terms := find.key_terms(item.id)):
                raise unknown("key term", edit.term, terms)
            value = f"“{edit.value}”" if edit.value else "none"
            return f"Set the {edit.term.replace('_', ' ')} of {item.name} to {value}."
        case edits.SetDescriptorTerm():
            item = find.item(edit.item_id)
            if not edit.present and edit.term not in (terms := find.descriptor_terms(item.id)):
                raise unknown(f"term of {item.name}", edit.term, terms)
            return f"{'Added' if edit.present else 'Removed'} “{edit.term}” in the descriptor of {item.name}."
        case edits.EditTemplateClause():
            return _template_edit_in_words(find, edit)
        case edits.AcceptDeviation():
            return f"Accepted a deviation of {find.deviation(edit.deviation_id)}"
        case edits.DismissRule():
            return f"Dismissed the rule: {find.rule(edit.rule_id)}"


def _template_edit_in_words(find: Lookup, edit: edits.EditTemplateClause) -> str:
    template = find.template(edit.template_id)
    clause = f"“{find.template_clause(template.id, edit.clause_key)}” in {template.name}"
    if edit.drop:
        return f"Dropped {clause}."
    if edit.text is None and edit.position is None:
        raise InputError("Say what to do with the clause: give it a position or a text, or drop it.")
    moved = "" if edit.position is None else f" to position {edit.position}"
    return (
        f"Moved {clause}{moved}."
        if edit.text is None
        else f"Reworded {clause}{moved and ' and moved it' + moved}."
    )
