"""The `templates` table of a dataset's settings."""

from pydantic import Field

from .section import Section


class TemplatesSettings(Section):
    standards: list[str] = Field(default_factory=list)
    """Files with your own standard forms. Each is the template of the documents that descend from it."""
    key_share: float = Field(default=0.8, gt=0.5, le=1)
    """A clause that this share of the copies have is a key clause, and lacking it is a deviation."""
    rare_share: float = Field(default=0.1, ge=0, lt=0.5)
    """A clause or wording that at most this share of the copies have is an anomaly, and not an option."""
