"""The `graph` table of a dataset's settings."""

from .section import Section


class GraphSettings(Section):
    pass
