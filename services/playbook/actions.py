"""What users do with a playbook: start, choose and save one, and hold a new document against it."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import yaml

from ...core.errors import InputError, unknown
from ...core.hashing import fingerprint
from ...core.records import ReadDocument
from ...core.templates import RuleOutcome
from ...storage import Store, Workspace
from ...storage.database import connect, migrate
from ...storage.files import replacing
from ...storage.views import create_views
from ..describe.queries.features import dataset_kind
from .outcomes import outcomes
from .rules import read_rules, written_rules
from .steps import playbook_text, read_text

if TYPE_CHECKING:
    from ..describe.actions.new_items import Description

STARTERS = {"nda": "NDAs", "supply": "supply contracts"}


def require_documents(store: Store) -> None:
    if dataset_kind(store) != "documents":
        raise InputError(f"A playbook is for documents, and the dataset {store.dataset} holds records.")


def current_text(workspace: Workspace, dataset: str) -> str:
    """Empty if the dataset has no playbook, or its file has gone."""
    setting = workspace.settings(dataset).playbook
    return playbook_text(workspace, setting) if setting and workspace.resolve(setting).is_file() else ""


def with_starter(text: str, starter: str) -> str:
    """The playbook's text, with those of a starter's rules that it lacks added at its end."""
    if starter not in STARTERS:
        raise unknown("starter", starter, STARTERS)
    own = read_text(Path(__file__).with_name("starters") / f"{starter}.yaml")
    if not (rules := written_rules(text)):
        return own
    have = {(rule.rule, rule.covers) for rule in rules}
    added = [rule for rule in written_rules(own) if (rule.rule, rule.covers) not in have]
    for indent in ("  ", "", "    "):  # Added to the text as it stands, its comments stay.
        entries = [rule.model_dump(exclude_none=True) for rule in added]
        lines = yaml.safe_dump(entries, sort_keys=False, width=200).splitlines(keepends=True) * bool(added)
        longer = text.rstrip() + "\n" + "".join(indent + line for line in lines)
        try:
            if written_rules(longer) == rules + added:
                return longer
        except InputError:
            continue
    raise InputError("The starter's rules cannot be added. End the playbook with its list of rules.")


def save(workspace: Workspace, dataset: str, text: str, replaces: str | None = None) -> Path:
    """Writes the playbook, if every rule is understood. `replaces` is the old text's fingerprint."""
    text = text.replace("\r\n", "\n")
    _check(workspace, dataset, text)
    with workspace.editing():
        if replaces is not None and replaces != fingerprint(current_text(workspace, dataset)):
            raise InputError(
                "Someone has changed the playbook since you opened it. Copy your text and reload."
            )
        setting = workspace.settings(dataset).playbook
        path = workspace.resolve(setting) if setting else _free_path(workspace, dataset)
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.write_text(text, encoding="utf-8")
        workspace.settings_file.update(dataset, {"playbook": setting or workspace.portable(path)})
    return path


def _free_path(workspace: Workspace, dataset: str) -> Path:
    """A file that was the playbook once is not written over."""
    names = (f"{dataset}{f'-{number}' * (number > 1)}.yaml" for number in range(1, 10_000))
    return next(path for name in names if not (path := workspace.root / "playbooks" / name).exists())


def use_file(workspace: Workspace, dataset: str, path: Path) -> None:
    """Makes a file the dataset's playbook, where it lies."""
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    _check(workspace, dataset, read_text(path))
    workspace.settings_file.update(dataset, {"playbook": workspace.portable(path.resolve())})


def _check(workspace: Workspace, dataset: str, text: str) -> None:
    with workspace.results(dataset) as store:
        require_documents(store)
        read_rules(store, text)


def check_new(
    workspace: Workspace, store: Store, name: str, document: ReadDocument, description: "Description"
) -> Sequence[RuleOutcome]:
    """The very conditions of a run, over a database in memory that holds just this document."""
    if not (rules := read_rules(store, playbook_text(workspace, workspace.settings(store.dataset).playbook))):
        return []
    with closing(connect()) as connection:
        migrate(connection)
        create_views(connection)
        _add_document(alone := Store(connection, store.dataset), name, document, description)
        return [outcome for *_, outcome in outcomes(alone, rules)]


def _add_document(store: Store, name: str, document: ReadDocument, description: "Description") -> None:
    import polars as pl

    clauses = pl.DataFrame([one._asdict() for one in document.clauses], infer_schema_length=None)
    place = pl.int_range(pl.len())
    clauses = clauses.with_columns(content_id=0, position=place, wording_id=place, start_char=0, end_char=0)
    types = {"clause_type": description.clause_types, "other_types": description.other_types}
    types = pl.DataFrame(types, {"clause_type": pl.String, "other_types": pl.List(pl.String)})
    file = dict.fromkeys(("file", "stamp", "name", "detail"), name) | {"language": document.language}
    store.append("items", pl.DataFrame({"item_id": 0, "name": name, "content_id": 0}))
    store.append("files", pl.DataFrame(file | {"content_id": 0}))
    store.append("wordings", clauses.select("wording_id", "heading", "text"))
    store.append("clauses", clauses.drop("heading", "text"))
    store.append("clause_types", types.with_columns(content_id=0, position=place).drop_nulls("clause_type"))
    store.append("key_terms", description.key_terms.with_columns(item_id=0))
    store.append(
        "provision_candidates", description.provisions.with_columns(taught=False, citation=pl.lit(""))
    )
