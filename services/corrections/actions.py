"""Making, confirming and undoing corrections. Each shows at once, to every reader of the results."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from ...core import edits
from ...core.errors import InputError, unknown
from ...core.hashing import fingerprint
from ...core.phrases import plural
from ...core.templates import SIGNATURES
from ...storage import Store, Workspace
from ..datasets.queries.lookups import Lookup
from . import queries
from .preview import is_shown, show_waiting
from .queries import EditOutcome
from .steps import anchors_of


@contextmanager
def corrected_results(workspace: Workspace, dataset: str | None) -> Iterator[tuple[Store, bool]]:
    """The results with all edits showing, and whether a run has yet to publish or take back some."""
    for is_last_try in (False, True):
        with workspace.results(dataset) as store:
            if is_last_try or is_shown(workspace, store):
                yield store, queries.published_edits(store) != queries.shown_edits(store).keys()
                return
        show_waiting(workspace)


def list_edits(workspace: Workspace, dataset: str | None) -> list[EditOutcome]:
    with corrected_results(workspace, dataset) as (store, _):
        return list(queries.outcomes(store).values())


def record_edit(workspace: Workspace, dataset: str, fields: Mapping[str, Any]) -> str:
    """Checks an edit against the results and keeps it, once however often it is sent. Returns it in words."""
    from .anchors.subjects import Subjects

    with workspace.editing():
        if (edit_id := _just_made(workspace, dataset, fields)) is None:
            with corrected_results(workspace, dataset) as (store, _):
                edit = _checked(workspace, store, fields)
                anchors = anchors_of(Subjects(store), edit.model_dump())
            edit_id = workspace.edits.add(dataset, edit, anchors, fingerprint(fields))
        return _told(workspace, dataset, edit_id)


def further_effects(workspace: Workspace, dataset: str, fields: Mapping[str, Any]) -> list[str]:
    """What an edit would do besides the obvious, to be said first: a sentence, then any details."""
    if _just_made(workspace, dataset, fields) is not None:
        return []
    with corrected_results(workspace, dataset) as (store, _):
        find = Lookup(store)
        match edit := _checked(workspace, store, fields):
            case edits.MergeClusters():
                merged, into = find.cluster(edit.cluster_id).name, find.cluster(edit.into).name
                items = plural(find.size(edit.cluster_id), "item")
                return [f"“{merged}” will go, and its {items} will join “{into}”."]
            case edits.MoveItem() if form := find.form_outside(edit.item_id, edit.cluster_id):
                name = find.item(edit.item_id).name
                return [
                    f"{name} will leave its form, “{form}”, and no longer be checked against its wording."
                ]
            case edits.DismissRule():
                from ..rules.actions import dismissed_with

                if others := dismissed_with(store, workspace.settings(dataset).rules, edit.rule_id):
                    return [
                        f"This also dismisses {plural(len(others), 'other rule')} on the same finding.",
                        *others[:20],
                    ]
    return []


def confirm_edit(workspace: Workspace, dataset: str, edit_id: int) -> str:
    """Makes a doubtful edit again, of the subjects that it names now."""
    from .anchors.subjects import Subjects

    with workspace.editing():
        with corrected_results(workspace, dataset) as (store, _):
            outcome = queries.outcomes(store).get(edit_id)
            if not outcome or outcome.status != "doubtful":
                raise InputError(f"Dataset {dataset} has no doubtful edit {edit_id}.")
            [fields] = (each.fields for each in workspace.edits.in_force(dataset) if each.edit_id == edit_id)
            anchors = anchors_of(Subjects(store), fields | outcome.found)
        return _told(workspace, dataset, workspace.edits.renew(edit_id, anchors))


def undo_edit(workspace: Workspace, dataset: str, edit_id: int) -> None:
    with workspace.editing():
        workspace.edits.undo(dataset, edit_id)
        show_waiting(workspace)


def _just_made(workspace: Workspace, dataset: str, fields: Mapping[str, Any]) -> int | None:
    latest = workspace.edits.in_force(dataset)[-1:]
    return next((stored.edit_id for stored in latest if stored.request == fingerprint(fields)), None)


def _told(workspace: Workspace, dataset: str, edit_id: int) -> str:
    [sentence] = (each.sentence for each in list_edits(workspace, dataset) if each.edit_id == edit_id)
    return f"Edit {edit_id}: {sentence}"


def _checked(workspace: Workspace, store: Store, fields: Mapping[str, Any]) -> edits.Edit:
    """`fields` are the edit's own, but `party` may name the party replaced, and `amends` a document."""
    if "amends" in fields:
        fields = {**fields, "amends_id": Lookup(store).item(fields["amends"]).id}
    if (kind := edits.KINDS.get(fields.get("kind", ""))) and kind.stage == "loads":
        from ..loads.corrections import load_edit

        return load_edit(workspace, store, fields)
    try:
        edit = edits.EDIT.validate_python(
            {name: fields[name] for name in fields if name not in ("party", "amends")}
        )
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise InputError(
            f"The edit's {error['loc'][-1] if error['loc'] else 'kind'} is wrong: {error['msg']}."
        ) from None
    find = Lookup(store)
    match edit:
        case edits.RenameCluster():
            find.cluster(edit.cluster_id)
        case edits.MergeClusters():
            if find.own_cluster(edit.cluster_id) == find.own_cluster(edit.into):
                raise InputError("A cluster cannot be merged into itself. Choose another.")
        case edits.MoveItem():
            find.item(edit.item_id)
            find.own_cluster(edit.cluster_id)
        case edits.SetKeyTerm():
            return _checked_key_term(workspace, store, edit, fields.get("party"))
        case edits.SetDescriptorTerm():
            item = find.item(edit.item_id)
            if not edit.present and edit.term not in (terms := find.descriptor_terms(item.id)):
                raise unknown(f"term of {item.name}", edit.term, terms)
        case edits.LinkAmendment():
            from ..amendments.actions import check_link

            check_link(store, edit)
        case edits.EditTemplateClause():
            find.template_clause(find.template(edit.template_id).id, edit.clause_key)
            if edit.slot is not None:
                from ..templates.exports.templates import slot_keys

                if edit.slot not in map(edits.party_mark, slot_keys(store, edit.template_id)):
                    raise InputError("The template has no such slot now.")
                if (
                    not re.fullmatch(r"[^\W_][^\[\]=]{0,79}", edit.slot_name or "")
                    or edit.slot_name == SIGNATURES
                ):
                    raise InputError("Give the slot a name of up to 80 characters, without brackets or =.")
            elif edit.text == "" or not (edit.drop or edit.text or edit.position is not None):
                raise InputError("Say what to do with the clause: give it a position or a text, or drop it.")
        case edits.AcceptDeviation():
            find.deviation(edit.deviation_id)
        case edits.DismissRule():
            find.rule(edit.rule_id)
    return edit


def _checked_key_term(
    workspace: Workspace, store: Store, edit: edits.SetKeyTerm, party: str | None
) -> edits.Edit:
    from ..describe.steps.ontologies import ontology_in_use
    from .values import checked_value, with_its_party

    find = Lookup(store)
    if edit.term not in (terms := find.key_terms(find.item(edit.item_id).id)):
        raise unknown("key term", edit.term, terms)
    if edit.term == "party":
        return with_its_party(edit, queries.parties(store, edit.item_id), party)
    if party:
        raise InputError("Only a party can replace a party.")
    order = workspace.settings(store.dataset).ingest.date_order
    return edit.model_copy(
        update={"value": checked_value(ontology_in_use(store), edit.term, edit.value, order)}
    )
