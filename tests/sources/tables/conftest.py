import pytest

from kinfold.core.settings import DatasetSettings
from kinfold.services.intake.steps.records import read_records
from kinfold.sources.connectors import open_source


class Columns(dict):
    """By name. notes: all that `intake` says."""

    notes = ""


@pytest.fixture
def read(tmp_path):
    def columns(content, name="table.csv", roles=None, **ingest):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        settings = DatasetSettings.model_validate({"path": name, "ingest": ingest, **(roles or {})})
        records = read_records(open_source(path, settings.ingest), settings)
        found = Columns({column.name: column for column in records.columns})
        found.notes = " ".join(row.detail for row in records.intake)
        return found

    return columns
