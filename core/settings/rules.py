"""The `rules` table of a dataset's settings."""

from .section import Section


class RulesSettings(Section):
    pass
