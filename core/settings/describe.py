"""The `describe` table of a dataset's settings."""

from .section import Section


class DescribeSettings(Section):
    pass
