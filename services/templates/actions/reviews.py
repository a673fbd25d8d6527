"""Redlines of whole documents, against a template or each other. Nothing is stored."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ....core.errors import InputError
from ....core.records import ENGLISH, Clause, ReadDocument
from ....core.templates import Deviation, Redline, RedlineClause, Template
from ....engines.templates.building import FormCopies, build_template
from ....engines.templates.copies import Copy
from ....engines.templates.deviation_marks import marked, unmarked
from ....engines.templates.reviewing import by_severity, compare_documents, review, tally
from ....ontology.meaning import load_meaning
from ....storage import Store, Workspace
from ...clusters.steps.forms import nearest_form
from ...datasets.queries.lookups import Lookup
from ...describe.queries.features import dataset_kind
from ...intake.queries.documents import reading_of
from ..queries import inputs, templates
from ..steps.standards import nearest_standard


def require_documents(store: Store) -> None:
    if dataset_kind(store) != "documents":
        raise InputError(
            f"Dataset {store.dataset} holds records, not documents. For new records, use: kinfold predict"
        )


def check_document(
    workspace: Workspace, store: Store, name: str, document: ReadDocument, template: str | None = None
) -> Redline:
    """A new document against the template named, the one that fits, or its peers. Else `against` is None."""
    require_documents(store)
    return _noted(_checked(workspace, store, name, document, template), (name, document))


def _checked(
    workspace: Workspace, store: Store, name: str, document: ReadDocument, template: str | None
) -> Redline:
    clauses = document.clauses
    if template is not None:
        chosen = templates.load_template(store, Lookup(store).template(template).id)
        if chosen.source == "cluster":
            raise InputError(
                f"{chosen.name!r} is a cluster with no shared wording to redline against. Name a form."
            )
        return _reviewed(chosen, name, clauses)
    nearest = nearest_form(store, clauses)
    fits = nearest and nearest.belongs and nearest.form_id in templates.fingerprints(store)
    template_id = nearest.form_id if nearest and fits else nearest_standard(store, clauses)
    if template_id is not None:
        return _reviewed(templates.load_template(store, template_id), name, clauses)
    from .peer_reviews import peer_deviations

    if document.language == ENGLISH and (compared := peer_deviations(workspace, store, clauses)):
        return _with_findings(name, f"its peers in {compared[0]}", clauses, compared[1])
    verdict = "No template fits: this document descends from no form, and too few documents are like it."
    if nearest and nearest.overlap >= 0.01:
        verdict += f" The nearest, form {nearest.form_id}, shares {nearest.overlap:.0%} of its wording."
    return Redline(name, None, verdict, list(map(unmarked, clauses)), [])


def check_against(standard_name: str, standard: ReadDocument, name: str, document: ReadDocument) -> Redline:
    """A document against a standard form whose slots are marked. It needs no workspace."""
    template, _ = build_template(FormCopies(0, standard_name, [], Copy.of(standard.clauses)), load_meaning())
    return _noted(_reviewed(template, name, document.clauses), (standard_name, standard), (name, document))


def _noted(redline: Redline, *documents: tuple[str, ReadDocument]) -> Redline:
    return replace(redline, notes=tuple(f"{name}: {note}" for name, own in documents for note in own.notes))


def _reviewed(template: Template, name: str, clauses: Sequence[Clause]) -> Redline:
    return review(template, name, clauses, Copy.of(clauses), load_meaning())


def document_redline(store: Store, item_id: int) -> Redline:
    """A document of the dataset. Without a form, its deviations from its peers stand beside unmarked text."""
    require_documents(store)
    if (name := inputs.item_names(store).get(item_id)) is None:
        raise InputError(f"There is no document {item_id} in dataset {store.dataset}.")
    document = _stored(store, item_id, name)
    return _noted(_as_reviewed(store, item_id, name, document.clauses), (name, document))


def _stored(store: Store, item_id: int, name: str) -> ReadDocument:
    return ReadDocument(inputs.clauses_of(store, item_id), *reading_of(store, name))


def _as_reviewed(store: Store, item_id: int, name: str, clauses: Sequence[Clause]) -> Redline:
    if (template_id := templates.template_of(store, item_id)) is None:
        verdict = "No template fits: no other document is like this one."
        return Redline(name, None, verdict, list(map(unmarked, clauses)), [])
    template = templates.load_template(store, template_id)
    against = f"its peers in {template.name}" if template.source == "cluster" else template.name
    return _with_findings(name, against, clauses, templates.deviations_of(store, item_id))


def _with_findings(name: str, against: str, clauses: Sequence[Clause], found: Sequence[Deviation]) -> Redline:
    """A finding that belongs to no clause, such as a missing type, opens the redline."""
    found = by_severity(found)
    unplaced = [each for each in found if each.position is None and not each.redline]
    rows = [*(RedlineClause("", [], [], deviation=each) for each in unplaced), *marked(clauses, found)]
    return Redline(name, against, tally(found), rows, found)


def compare_clauses(old_name: str, old: ReadDocument, name: str, new: ReadDocument) -> Redline:
    redline = compare_documents(old_name, old.clauses, name, new.clauses, load_meaning())
    return _noted(redline, (old_name, old), (name, new))


def stored_document(store: Store, name: str | Path) -> tuple[int, ReadDocument]:
    """The id and content of the dataset's document of this name."""
    require_documents(store)
    try:
        item_id, found = Lookup(store).item(Path(name).as_posix())
    except InputError as error:
        raise InputError(f"There is no file {name}, so the dataset was searched. {error}") from None
    return item_id, _stored(store, item_id, found)
