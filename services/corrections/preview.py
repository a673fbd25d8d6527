"""Showing the edits that no run has published yet, by the very steps with which a run applies them."""

from collections.abc import Collection
from contextlib import suppress
from functools import cache

from ...core import edits
from ...core.errors import KinfoldError
from ...core.parallel import map_processes
from ...storage import Store, Workspace
from ...storage.previews import drop_previews, writing_preview
from ..job import Job
from . import queries
from .steps import Decisions


def is_shown(workspace: Workspace, store: Store) -> bool:
    """Whether the store accounts for just the edits in force."""
    return queries.shown_edits(store) == {
        each.edit_id: each.kind for each in workspace.edits.in_force(store.dataset)
    }


def show_waiting(workspace: Workspace) -> None:
    """Brings the preview, which every reader lays over the published results, in line with the edits."""
    if not (workspace.decisions_path.exists() and workspace.results_path.exists()):
        return
    # Whoever may only read the workspace sees what has been published or previewed.
    with suppress(PermissionError), workspace.editing():
        with workspace.open_results() as connection:
            drop_previews(workspace.private, connection)
            names = [name for (name,) in connection.execute("SELECT dataset FROM store.sources").fetchall()]
            if all(is_shown(workspace, Store(connection, name)) for name in names):
                return
        with writing_preview(workspace) as store_of:
            for store in map(store_of, names):
                if not is_shown(workspace, store):
                    _preview(workspace, store)


def _preview(workspace: Workspace, store: Store) -> None:
    from ..describe.queries.features import load_features

    decisions, published = Decisions(workspace, store), queries.shown_edits(store)
    in_force = {stored.edit_id: stored.kind for stored in decisions.in_force}
    kinds = [(published | in_force)[key] for key in in_force.keys() ^ published.keys()]
    changed = {edits.KINDS[kind] for kind in kinds if kind} if all(kinds) else set(edits.KINDS.values())
    with suppress(KinfoldError):  # What would stop a run leaves the edits waiting, and the run will name it.
        settings, features = workspace.settings(store.dataset), cache(lambda: load_features(store))
        _apply(
            Job(workspace, store, settings, decisions, False, map_processes, lambda *_: None, features),
            changed,
        )
    if any(kind is None for kind in published.values()) or queries.shown_edits(store) != in_force:
        decisions.match(*edits.KINDS.values())
    queries.save_outcomes(
        store,
        [
            row._replace(status="waiting") if row.status == "applied" and key not in published else row
            for key, row in queries.outcomes(store).items()
        ],
    )
    decisions.put_in_words(follow=False)


def _apply(job: Job, changed: Collection[type[edits.Edit]]) -> None:
    """Each kind's own effect. What follows from it in later stages is left to the run."""
    from ..clusters.queries.clusters import give_names
    from ..templates.steps.update import update_queue, update_templates

    if is_redescribed := any(kind.stage == "describe" for kind in changed):
        from ..describe.steps.update import correct_descriptors

        correct_descriptors(job)
        if job.settings.playbook:
            from ..playbook.steps import update_playbook

            update_playbook(job)
    if regrouped := edits.MergeClusters in changed or edits.MoveItem in changed:
        from ..clusters.steps.update import place_again

        place_again(job)
    elif edits.RenameCluster in changed:
        give_names(job.store, job.edits.match(edits.RenameCluster))
    if regrouped or edits.EditTemplateClause in changed:
        update_templates(job)
    elif edits.AcceptDeviation in changed or (is_redescribed and job.settings.playbook):
        update_queue(job)
    if job.settings.loads and any(kind.stage == "loads" for kind in changed):
        from ..loads.steps.update import update_loads

        update_loads(job)
    if edits.DismissRule in changed:
        from ..rules.steps import sort_stored_rules

        sort_stored_rules(job)
