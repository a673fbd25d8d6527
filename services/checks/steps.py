"""The gate in the ingest stage: compares what was read with what is stored, and stops a clear break."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from ...core.settings.ingest import IngestSettings
from ...sources.tables.records import Column
from ..describe.queries.features import dataset_kind
from ..intake.queries import items
from ..intake.steps.records import Records
from ..job import Job
from . import queries
from .completeness import cut_off, documents_gone, records_gone, tables_unreadable
from .findings import BrokenFeedError, Finding
from .tables import compare_tables

_SELECTING = {"kind", "sheet", "table", "query", "basket", "item", "labels"}
"""Whoever changes one of these settings asks for other data."""


class Checks:
    """Ask before anything of the stored items is replaced. A break raises `BrokenFeedError`."""

    def __init__(self, job: Job, version: int) -> None:
        self._job, self._store, self._version = job, job.store, version
        self._accepted = queries.load_accepted(job.store)
        self._kind = dataset_kind(job.store)
        self._before = job.settings.ingest
        if self._kind:
            self._before = IngestSettings.model_validate_json(items.load_habits(job.store).settings)

    def documents(self, listing: pl.DataFrame, labels: Records) -> None:
        """listing: each readable document's `name` and `content_id`."""
        findings = []
        if self._is_new_data:
            stored = self._store.frame("SELECT name, content_id FROM store.items WHERE dataset = $dataset")
            findings = documents_gone(stored, listing) + self._of_columns(labels)
        self._decide(findings, labels)

    def records(self, records: Records) -> None:
        findings = []
        if self._is_new_data:
            before = self._store.value("SELECT count(*) FROM store.items WHERE dataset = $dataset")
            read = self._store.rows(
                "SELECT source FROM store.intake WHERE dataset = $dataset AND outcome = 'read'"
            )
            findings = tables_unreadable({name for (name,) in read}, records.intake)
            findings += records_gone(before, records.height) + self._of_columns(records)
        elif not self._kind:
            findings = [finding.as_warning() for finding in cut_off(records, [], {})]
        self._decide(findings, records)

    @property
    def _is_new_data(self) -> bool:
        return bool(self._kind) and self._job.feed.state != self._accepted.state

    def _of_columns(self, records: Records) -> list[Finding]:
        before, now = items.stored_columns(self._store), self._job.settings.ingest
        retyped = {name for name, _ in self._before.types.items() ^ now.types.items()}
        derived = items.load_derivations(self._store)
        inputs = {name for derivation in derived.values() for name in derivation.inputs}
        before, after = (
            _own(each, {*derived, *self._job.settings.derived}, inputs) for each in (before, records.columns)
        )
        findings = compare_tables(_without(before, retyped), _without(after, retyped))
        if self._accepted.version != self._version:
            findings = [finding.as_warning("This release may read it differently.") for finding in findings]
        return cut_off(replace(records, columns=after), before, self._accepted.endings) + findings

    def _decide(self, findings: list[Finding], records: Records) -> None:
        if self._job.accept_changes:
            findings = [finding.as_warning("Accepted:") for finding in findings]
        elif self._before.model_dump(include=_SELECTING) != self._job.settings.ingest.model_dump(
            include=_SELECTING
        ):
            findings = [finding.as_warning("With the new settings:") for finding in findings]
        if any(finding.severity == "held" for finding in findings):
            raise BrokenFeedError(findings)
        queries.save_findings(self._store, findings)
        accepted = queries.Accepted(self._job.feed.state, self._version, dict(records.endings))
        queries.save_accepted(self._store, accepted)


def _own(columns: Sequence[Column], derived: set[str], inputs: set[str]) -> list[Column]:
    """The source's own columns. One that a derived column is made from is in use."""
    return [
        replace(column, role="feature") if column.name in inputs and column.role == "ignored" else column
        for column in _without(columns, derived)
    ]


def _without(columns: Sequence[Column], names: set[str]) -> list[Column]:
    return [column for column in columns if column.name not in names]
