"""Which ontology and trained pipeline a dataset is described with."""

from pathlib import Path
from typing import Any

from ....core.errors import InputError
from ....core.settings import DatasetSettings
from ....ontology.files import files_digest, load_ontology, locate
from ....ontology.model import Ontology
from ....ontology.trained import pipeline_state
from ....storage import Store, Workspace
from ..queries.descriptors import stored_ontology


def named_ontology(workspace: Workspace, settings: DatasetSettings) -> Ontology | None:
    path = _ontology_path(workspace, settings)
    return path and load_ontology(path)


def ontology_in_use(store: Store) -> Ontology:
    """The ontology of the dataset's last run, whatever has happened to its files since."""
    if not (document := stored_ontology(store)):
        raise InputError(
            f"The dataset {store.dataset!r} has not been described yet. Run `kinfold run` first."
        )
    return Ontology.model_validate_json(document)


def trained_pipeline(workspace: Workspace, settings: DatasetSettings) -> str | None:
    name = settings.describe.pipeline
    return str(workspace.resolve(name)) if name and workspace.resolve(name).is_dir() else name


def ontology_inputs(workspace: Workspace, settings: DatasetSettings) -> list[Any]:
    """The settings and the state of the files that descriptors depend on."""
    pipeline = trained_pipeline(workspace, settings)
    files = files_digest(_ontology_path(workspace, settings))
    return [
        settings.describe.model_dump(),
        settings.ingest.date_order,
        files,
        pipeline and pipeline_state(pipeline),
    ]


def _ontology_path(workspace: Workspace, settings: DatasetSettings) -> Path | None:
    return locate(settings.describe.ontology, workspace.root) if settings.describe.ontology else None
