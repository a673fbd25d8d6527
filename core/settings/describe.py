"""The `describe` table of a dataset's settings."""

from .section import Section


class DescribeSettings(Section):
    ontology: str | None = None
    """`contracts`, `motor-insurance`, `general`, or the path of your own. Without it, one is picked from the texts."""
    pipeline: str | None = None
    """A trained spaCy pipeline, by name or folder, that adds organisations and people to `mentions`. It is slow."""
