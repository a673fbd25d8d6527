"""The `describe` table of a dataset's settings."""

from .section import Section


class DescribeSettings(Section):
    ontology: str | None = None
    """`contracts`, `motor-insurance`, `general`, or your own file. Without it, the texts decide."""
    pipeline: str | None = None
    """A trained spaCy pipeline, by name or folder, that adds organisations and people to `mentions`."""
