"""How a dataset stands, for the terminal, the Prefect UI and the dashboard."""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field

from ...core.errors import InputError
from ...core.phrases import listed, plural
from ...core.secrets import without_secrets
from ...storage import Store, Workspace
from ...storage.runs import STAGE_NAMES, stored_stages
from ..alerts.ledger import load_ledger
from ..checks.findings import Finding
from ..checks.queries import standing_findings
from ..corrections.preview import show_waiting
from ..corrections.queries import EditOutcome, outcomes
from .queries.runs import Change, LastRun, last_run, recent_changes, result_counts, skipped_sources


@dataclass(frozen=True)
class DatasetStatus:
    """findings: each stage's summary, in the order of the chain."""

    name: str
    path: str
    synthetic: bool
    run: LastRun | None = None
    findings: dict[str, list[str]] = field(default_factory=dict)
    hints: list[str] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)
    edits: list[EditOutcome] = field(default_factory=list)
    checks: list[Finding] = field(default_factory=list)
    alert_faults: list[str] = field(default_factory=list)

    @property
    def is_held(self) -> bool:
        return any(finding.severity == "held" for finding in self.checks)

    @property
    def title(self) -> str:
        return f"{self.name} (synthetic data)" if self.synthetic else self.name

    @property
    def edit_counts(self) -> list[str]:
        """One sentence, or none without edits."""
        counts = Counter(edit.status for edit in self.edits)
        told = listed([f"{count:,} {status}" for status, count in sorted(counts.items())])
        return [f"{plural(counts.total(), 'correction')}: {told}."] if counts else []

    @property
    def flagged_edits(self) -> list[EditOutcome]:
        return [edit for edit in self.edits if edit.status in ("lapsed", "doubtful")]


def dataset_status(workspace: Workspace, dataset: str, *, days: int) -> DatasetStatus:
    """Its changes are those of the last run, and of the runs in the `days` before it."""
    written = workspace.settings_file.written()[dataset]
    known = (dataset, without_secrets(str(written.get("path", ""))), written.get("synthetic") is True)
    if not workspace.results_path.exists():
        return DatasetStatus(*known)
    show_waiting(workspace)
    with closing(workspace.open_results()) as connection:
        store = Store(connection, dataset)
        stored = stored_stages(store)
        stages = [stored[name] for name in STAGE_NAMES if name in stored]
        return DatasetStatus(
            *known,
            run=last_run(store),
            findings={stage.stage: list(stage.summary) for stage in stages},
            hints=[hint for stage in stages for hint in stage.hints],
            changes=recent_changes(store, days),
            skipped=skipped_sources(store),
            edits=list(outcomes(store).values()),
            checks=standing_findings(store),
            alert_faults=load_ledger(workspace, dataset).faults,
        )


def result_figures(store: Store) -> list[str]:
    """What the results hold, in sentences that quote nothing of the source."""
    kind, *counts, score = result_counts(store)
    item = {"documents": "document", "baskets": "basket"}.get(kind, "record")
    nouns = (item, "skipped file", "cluster", "form", "load", "template", "high deviation", "relevant rule")
    told = [
        f"{listed([plural(count, noun) for count, noun in zip(counts, nouns, strict=True) if count], 8)}."
    ]
    return told + ([f"The decision graph's {score}."] if score else [])


def settings_fault(workspace: Workspace, dataset: str) -> str:
    """Why the dataset cannot run. Such a run ends before it has a record, so no last run tells of it."""
    try:
        workspace.settings(dataset)
    except InputError as error:
        return str(error)
    return ""


def stage_summary(store: Store, stage: str) -> list[str]:
    """What a stage found, or why it found nothing."""
    stored = stored_stages(store).get(stage)
    return list(stored.summary) if stored else []
