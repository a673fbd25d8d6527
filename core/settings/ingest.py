"""The `ingest` table of a dataset's settings."""

from .section import Section


class IngestSettings(Section):
    pass
