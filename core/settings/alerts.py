"""The `alerts` table of a dataset's settings."""

from pydantic import Field, field_validator

from .section import Address, SecretReference, Section


class AlertsSettings(Section):
    to: list[SecretReference] | None = None
    """Where the Apprise URLs to notify are kept, each `env:NAME` or `block:NAME`.
    Without it, `KINFOLD_ALERTS` if that is set; `[]` sends nothing."""
    link: Address = "http://127.0.0.1:4300"
    """The dashboard's address, as those who get an alert reach it."""
    notice_days: int = Field(default=30, ge=0, le=3650)
    """How many days before a notice deadline to tell of it."""
    quote: bool = False
    """Whether an alert may quote the data: a finding's reason, a column's values, or why a run failed."""

    @field_validator("to", mode="before")
    @classmethod
    def _one_or_several(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value
