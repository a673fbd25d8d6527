"""The `loads` table of a dataset's settings."""

from .section import Section


class LoadsSettings(Section):
    pass
