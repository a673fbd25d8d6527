"""The `cluster` table of a dataset's settings."""

from .section import Section


class ClusterSettings(Section):
    pass
