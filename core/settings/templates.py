"""The `templates` table of a dataset's settings."""

from .section import Section


class TemplatesSettings(Section):
    pass
