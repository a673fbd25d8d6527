"""The `history` table of a dataset's settings."""

from pydantic import Field

from .section import Section


class HistorySettings(Section):
    days: int = Field(default=400, ge=0, le=36_500)
    """How long the results of a run are kept in `history.<view>`. 0 keeps only the present ones."""
