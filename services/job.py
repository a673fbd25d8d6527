"""What a stage's steps are given, and what they hand back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ..core.parallel import Mapper
from ..core.settings import DatasetSettings
from ..storage import Store, Workspace

if TYPE_CHECKING:
    from ..core.records import Features
    from .corrections.steps import Decisions
    from .intake.steps.source import Feed

Progress = Callable[[str, int, int], None]
"""Told what is being counted, how many are done, and how many there are."""


@dataclass(frozen=True)
class Job:
    """One stage's work on one dataset. All that it writes to `store` commits together, or not at all.

    edits: a step asks them for the corrections that it applies, once their subjects are in the store.
    fresh: the stage is new, forced or of another version, so work kept for single items must be redone.
    features: for the stages after `describe`, which share one loading.
    accept_changes: new data passes, whatever the checks find.
    """

    workspace: Workspace
    store: Store
    settings: DatasetSettings
    edits: "Decisions"
    fresh: bool
    map: Mapper
    progress: Progress
    features: "Callable[[], Features]"
    accept_changes: bool = False

    @cached_property
    def feed(self) -> "Feed":
        """Shared by the stage's fingerprint and its work, so that the source is asked once."""
        from .intake.steps.source import open_feed

        return open_feed(self.workspace, self.settings)


@dataclass(frozen=True)
class StageResult:
    """rows: how much this run computed; for ingest and describe, the items that were new or changed.
    summary: what was found, a sentence each. hints: what to try next. Both are shown again on reuse.
    state: a hash of the result, where the inputs alone do not settle it.
    """

    rows: int
    summary: Sequence[str]
    hints: Sequence[str] = ()
    state: str = ""
