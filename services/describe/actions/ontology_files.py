"""What people do with ontology files: check them, extend them, and exchange them as SKOS."""

from pathlib import Path
from typing import Any, NamedTuple

import yaml

from ....core.errors import InputError
from ....core.phrases import plural
from ....ontology.checks import shared_phrases
from ....ontology.files import load_ontology, locate, read_ontology, shipped_names
from ....ontology.model import Ontology
from ....storage import Store, Workspace
from ....storage.files import replacing
from ..queries.descriptors import sample_of_wordings
from ..steps.ontologies import ontology_in_use

_SAMPLE_DOCUMENTS, _SAMPLE_RECORDS = 500, 50_000


class Verdict(NamedTuple):
    ontology: Ontology
    faults: list[str]
    notes: list[str]


def ontology_paths(workspace: Workspace, dataset: str | None, name: str | None) -> list[Path]:
    """The ontology named, or else those in the datasets' settings, or else the shipped ones."""
    if name:
        return [locate(name, Path.cwd())]
    datasets = [workspace.choose_dataset(dataset)] if dataset else workspace.datasets()
    named = filter(None, (workspace.settings(dataset).describe.ontology for dataset in datasets))
    return [locate(name, workspace.root) for name in list(dict.fromkeys(named)) or shipped_names()]


def check_ontology(path: Path) -> Verdict:
    ontology, faults = read_ontology(path)
    notes = [
        f"{phrase!r} is a phrase of both {loser!r} and {owner!r}; it counts as {owner!r}."
        for phrase, loser, owner in shared_phrases(ontology)
    ]
    return Verdict(ontology, faults, notes)


def suggested_entries(store: Store, most: int) -> str:
    """A whole ontology file that adds the dataset's frequent terms to the ontology in use."""
    from ....ontology.suggestions import missing_terms
    from ..queries.features import dataset_kind

    ontology = ontology_in_use(store)
    texts = sample_of_wordings(
        store, _SAMPLE_DOCUMENTS if dataset_kind(store) == "documents" else _SAMPLE_RECORDS
    )
    if not texts.height:
        raise InputError(f"The dataset {store.dataset!r} has no documents or free text to take terms from.")
    lines = [f"extends: {ontology.name}"] if ontology.name in shipped_names() else []
    lines.append("concepts:")
    for term, items, count, is_a in missing_terms(ontology, texts, most).iter_rows():
        entry = _as_yaml({term: {"is_a": is_a} if is_a else {}}).strip()
        lines.append(f"  {entry}  # {plural(count, 'time')} in {plural(items, 'item')}")
    return "\n".join(lines)


def export_ontology(ontology: Ontology, path: Path) -> None:
    """Writes SKOS, or one YAML file that stands alone, as the path's ending says."""
    if path.suffix.lower() in (".yaml", ".yml"):
        content = _as_yaml(ontology.model_dump(exclude_defaults=True)).encode()
    else:
        from ....ontology.skos import rdf_format, to_skos

        content = to_skos(ontology, rdf_format(path))
    with replacing(path) as temporary:
        temporary.write_bytes(content)


def import_skos(source: Path, path: Path, extends: str | None, language: str) -> Verdict:
    """Writes a new YAML file, and only if it is a sound ontology."""
    from ....ontology.skos import from_skos

    if not source.is_file():
        raise InputError(f"There is no file {source}.")
    if path.exists():
        raise InputError(f"{path} exists, and may hold your edits. Name a new file, or remove it first.")
    document, notes = from_skos(source, language)
    with replacing(path) as temporary:
        temporary.write_text(
            _as_yaml(({"extends": extends} if extends else {}) | document | {"name": path.stem}), "utf-8"
        )
        try:
            ontology = load_ontology(temporary)
        except InputError as error:
            raise InputError(str(error).replace(str(temporary), str(source))) from None
    return Verdict(ontology, [], notes)


def _as_yaml(data: dict[str, Any]) -> str:
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110)
