"""Redlines of whole documents, against a template or each other. Nothing is stored."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ....core.errors import InputError
from ....core.records import ENGLISH, Clause, ReadDocument
from ....core.templates import Deviation, Redline, RedlineClause, Template
from ....engines.forms.thresholds import LEAST_OVERLAP
from ....engines.templates.building import FormCopies, build_template
from ....engines.templates.copies import Copy
from ....engines.templates.deviation_marks import marked, unmarked
from ....engines.templates.particulars import changed_particulars
from ....engines.templates.reviewing import by_severity, compare_documents, review, tally
from ....ontology.meaning import load_meaning
from ....storage import Store, Workspace
from ...clusters.steps.forms import nearest_documents, nearest_form
from ...datasets.queries.lookups import Lookup
from ...describe.queries.features import dataset_kind
from ...intake.queries.documents import reading_of
from ...playbook.queries import stored_outcomes
from ..queries import inputs, templates
from ..steps.standards import nearest_standard

_WORDING = "Compared: the wording of every clause with {}."
_PEERS = "Compared: its clause types, provisions and key terms with those of its peers in {}."
_HARMLESS = "Not counted: spelling, punctuation, numbering and the order of clauses."
_IN_SLOTS = "Not counted: what fills the template's slots, unless a figure is far from the usual."
_ALONE = "no other document shares enough of it"
_NO_WORDING = "Not compared: its wording, since {}. A change of words would not show here."


def require_documents(store: Store) -> None:
    if dataset_kind(store) != "documents":
        raise InputError(
            f"Dataset {store.dataset} holds records, not documents. For new records, use: kinfold predict"
        )


def check_document(
    workspace: Workspace, store: Store, name: str, document: ReadDocument, template: str | None = None
) -> Redline:
    """A new document against the template named or the one that fits, else against the nearest document and
    its peers. With none of these, `against` is None. A stored document gets the findings of the last run.
    """
    require_documents(store)
    nearest = nearest_documents(store, document.clauses)
    twins = [each for each in nearest if each.overlap == 1 and template is None]
    for twin in sorted(twins, key=lambda each: Path(each.name).name != Path(name).name):
        if _wordings(inputs.clauses_of(store, twin.item_id)) == _wordings(document.clauses):
            redline = _as_reviewed(store, twin.item_id, name, document)
            same = f"It has the very words of {twin.name}, so these are the last run's findings."
            return _noted(replace(redline, scope=(same, *redline.scope)), (name, document))
    kin = next((each[:2] for each in nearest if each.overlap >= LEAST_OVERLAP), None)
    return _noted(_checked(workspace, store, name, document, template, kin), (name, document))


def _wordings(clauses: Sequence[Clause]) -> list[tuple[str, str]]:
    return [(clause.heading, clause.text) for clause in clauses]


def _checked(
    workspace: Workspace, store: Store, name: str, document: ReadDocument, named: str | None,
    kin: tuple[int, str] | None,
) -> Redline:  # fmt: skip
    """`kin` is the id and name of the stored document that shares most of its wording, if one shares much."""
    from .new_documents import NewDocument

    clauses, meaning = document.clauses, load_meaning()
    template = _named_template(store, named) if named is not None else _fitting_template(store, clauses)
    new = NewDocument(workspace, store, document)
    old = inputs.clauses_of(store, kin[0]) if kin else []
    old_terms = [term[:2] for term in inputs.key_terms(store, [kin[0]])[kin[0]]] if kin else []
    if template:
        redline = review(template, name, clauses, new.copy, meaning)
        redline.scope = (_WORDING.format(f"the template {template.name}"), _HARMLESS, _IN_SLOTS)
    elif kin:
        redline = compare_documents(kin[1], old, name, clauses, meaning, (old_terms, new.copy.terms))
        redline.scope = (_WORDING.format(f"{kin[1]}, the nearest stored document"), _HARMLESS)
    else:
        redline = Redline(name, None, "", list(map(unmarked, clauses)), [])
        redline.scope = (_NO_WORDING.format(_ALONE),)
    new.weigh(redline.deviations)
    if kin:
        changed = changed_particulars(Copy.of(old, terms=old_terms), new.copy, meaning)
        redline.particulars = [each for each in changed if template or each.kind != "Figure"]
        redline.particulars_from = kin[1]
    if not template and document.language == ENGLISH and (peers := new.against_peers()):
        rows = [RedlineClause("", [], [], deviation=each) for each in peers[1]]
        redline.clauses = [*rows, *redline.clauses] if kin else _laid_out(clauses, peers[1])
        redline.deviations, redline.scope = (
            redline.deviations + peers[1],
            (_PEERS.format(peers[0]), *redline.scope),
        )
        redline.against = redline.against or f"its peers in {peers[0]}"
    if workspace.settings(store.dataset).playbook:
        from ...playbook.actions import check_new

        redline.playbook = check_new(workspace, store, name, document, new.description)
    return _with_verdict(redline, is_worded=bool(template or kin))


def _named_template(store: Store, name: str) -> Template:
    template = templates.load_template(store, Lookup(store).template(name).id)
    if template.source == "cluster":
        raise InputError(
            f"{template.name!r} is a cluster with no shared wording to redline against. Name a form."
        )
    return template


def _fitting_template(store: Store, clauses: Sequence[Clause]) -> Template | None:
    form = nearest_form(store, clauses)
    fits = form and form.belongs and templates.is_standard(store, form.form_id)
    template_id = form.form_id if form and fits else nearest_standard(store, clauses)
    return None if template_id is None else templates.load_template(store, template_id)


def _with_verdict(redline: Redline, is_worded: bool = True) -> Redline:
    """It says `No deviations` only of wording that was compared, and never without what else has changed."""
    deviations = by_severity(redline.deviations)
    if redline.against is None:
        verdict = "Nothing was compared. No template fits, and too few documents are like this one."
    elif is_worded or any(not each.accepted for each in deviations):
        verdict = tally(deviations, redline.particulars)
    else:
        verdict = "Its wording was not compared. Nothing in its clause types or key terms stands out."
    if rules := sorted(redline.playbook, key=lambda one: ("fail", "unknown", "pass").index(one.outcome)):
        counts = Counter(one.outcome for one in rules)
        verdict += f" Of the playbook's rules, it fails {counts['fail']} and passes {counts['pass']}"
        verdict += f"; {counts['unknown']} cannot be told." if counts["unknown"] else "."
    return replace(redline, verdict=verdict, deviations=deviations, playbook=rules)


def check_against(standard_name: str, standard: ReadDocument, name: str, document: ReadDocument) -> Redline:
    """A document against a standard form whose slots are marked. It needs no workspace."""
    old, new, meaning = Copy.of(standard.clauses), Copy.of(document.clauses), load_meaning()
    template = build_template(FormCopies(0, standard_name, [], old), meaning).template
    redline = _between(review(template, name, document.clauses, new, meaning), old, new)
    return _noted(redline, (standard_name, standard), (name, document))


def compare_clauses(old_name: str, old: ReadDocument, name: str, new: ReadDocument) -> Redline:
    redline = compare_documents(old_name, old.clauses, name, new.clauses, load_meaning())
    redline = _between(redline, Copy.of(old.clauses), Copy.of(new.clauses))
    return _noted(redline, (old_name, old), (name, new))


def _between(redline: Redline, old: Copy, new: Copy) -> Redline:
    redline.particulars = [
        each for each in changed_particulars(old, new, load_meaning()) if each.kind != "Figure"
    ]
    redline.particulars_from = redline.against or ""
    redline.scope = (_WORDING.format(redline.against), _HARMLESS)
    return _with_verdict(redline)


def _noted(redline: Redline, *documents: tuple[str, ReadDocument]) -> Redline:
    return replace(redline, notes=tuple(f"{name}: {note}" for name, own in documents for note in own.notes))


def document_redline(store: Store, item_id: int) -> Redline:
    """A document of the dataset. Without a form, its deviations from its peers stand beside unmarked text."""
    require_documents(store)
    if (name := inputs.item_names(store).get(item_id)) is None:
        raise InputError(f"There is no document {item_id} in dataset {store.dataset}.")
    document = _stored(store, item_id, name)
    return _noted(_as_reviewed(store, item_id, name, document), (name, document))


def _stored(store: Store, item_id: int, name: str) -> ReadDocument:
    return ReadDocument(inputs.clauses_of(store, item_id), *reading_of(store, name))


def _as_reviewed(store: Store, item_id: int, name: str, document: ReadDocument) -> Redline:
    clauses = document.clauses
    found, held = by_severity(templates.deviations_of(store, item_id)), templates.held_against(store, item_id)
    redline = Redline(name, held.template or held.document or None, "", _laid_out(clauses, found), found)
    if held.template:
        redline.scope = (_WORDING.format(f"the template {held.template}"), _HARMLESS, _IN_SLOTS)
    elif held.document_id is not None:
        sides = inputs.clauses_of(store, held.document_id), clauses
        terms = inputs.key_terms(store, ids := [held.document_id, item_id])
        old, new = (
            Copy.of(own, terms=[t[:2] for t in terms[id_]]) for own, id_ in zip(sides, ids, strict=True)
        )
        redline.particulars, redline.particulars_from = (
            changed_particulars(old, new, load_meaning()),
            held.document,
        )
        redline.scope = (_WORDING.format(held.document), _HARMLESS)
    else:
        why = "it is the first of a form with no standard" if held.has_form else _ALONE
        redline.scope = (_NO_WORDING.format(why),)
    if held.peers and document.language == ENGLISH:
        redline.scope = (_PEERS.format(held.peers), *redline.scope)
        redline.against = redline.against or f"its peers in {held.peers}"
    redline.playbook = stored_outcomes(store, item_id).get(item_id, [])
    return _with_verdict(redline, is_worded=bool(held.template or held.document))


def _laid_out(clauses: Sequence[Clause], found: Sequence[Deviation]) -> list[RedlineClause]:
    """A finding that belongs to no clause, such as a missing type, opens the redline."""
    unplaced = [each for each in by_severity(found) if each.position is None and not each.redline]
    return [
        *(RedlineClause("", [], [], deviation=each) for each in unplaced),
        *marked(clauses, by_severity(found)),
    ]


def stored_document(store: Store, name: str | Path) -> tuple[int, ReadDocument]:
    """The id and content of the dataset's document of this name."""
    require_documents(store)
    try:
        item_id, found = Lookup(store).item(Path(name).as_posix())
    except InputError as error:
        raise InputError(f"There is no file {name}, so the dataset was searched. {error}") from None
    return item_id, _stored(store, item_id, found)
