"""What a check reports."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ...core.errors import HeldError

Kind = Literal[
    "cut_off", "items_gone", "column_gone", "retyped", "rescaled", "emptied", "recoded",
    "column_added", "drift",
]  # fmt: skip


class Finding(NamedTuple):
    """detail: figures, and names of columns and files. examples: the only part that quotes the data."""

    column_name: str | None
    kind: Kind
    severity: Literal["held", "warning"]
    detail: str
    examples: str | None = None

    @property
    def sentence(self) -> str:
        return f"{self.detail} {self.examples}" if self.examples else self.detail

    def as_warning(self, reason: str = "") -> "Finding":
        if self.severity == "warning":
            return self
        return self._replace(severity="warning", detail=f"{reason} {self.detail}".lstrip())


class BrokenFeedError(HeldError):
    """Its message goes to Prefect's records, so it quotes no value."""

    def __init__(self, findings: Sequence[Finding]) -> None:
        super().__init__(findings)
        self.findings = findings

    def __str__(self) -> str:
        breaks = " ".join(finding.detail for finding in self.findings if finding.severity == "held")
        return f"The new data is held back. {breaks}"
