"""The record of runs, and of each stage's latest result."""

import json
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple, get_args

from ..core.secrets import without_secrets
from .store import Store

StageName = Literal["ingest", "describe", "cluster", "loads", "templates", "rules", "graph"]
STAGE_NAMES: tuple[StageName, ...] = get_args(StageName)

KEPT_RUNS = 10_000
"""For each dataset: more than a year of hourly runs."""

_STOPS = ("KeyboardInterrupt", "Query interrupted", "TerminationSignal")
"""How Ctrl+C and SIGTERM reach a run."""


class StoredStage(NamedTuple):
    stage: str
    version: int
    fingerprint: str
    digest: str
    rows: int
    summary: Sequence[str]
    hints: Sequence[str]


class StageRun(NamedTuple):
    stage: str
    version: int
    fingerprint: str | None
    outcome: Literal["computed", "reused", "held", "failed"]
    seconds: float
    rows: int | None


def stored_stages(store: Store) -> dict[str, StoredStage]:
    rows = store.rows(f"SELECT {', '.join(StoredStage._fields)} FROM store.stages WHERE dataset = $dataset")
    return {row[0]: StoredStage(*row) for row in rows}


def save_stage(store: Store, stage: StoredStage) -> None:
    store.execute("DELETE FROM store.stages WHERE dataset = $dataset AND stage = $stage", stage=stage.stage)
    store.connection.execute(
        "INSERT INTO store.stages VALUES (?, ?, ?, ?, ?, ?, ?, ?)", [store.dataset, *stage]
    )


def record_stage_run(store: Store, run_id: int, run: StageRun) -> None:
    """A retry takes the place of the attempt before it."""
    store.execute(
        "DELETE FROM log.stage_runs WHERE run_id = $run AND stage = $stage", run=run_id, stage=run.stage
    )
    store.connection.execute(
        "INSERT INTO log.stage_runs VALUES (?, ?, ?, ?, ?, ?, ?, ?)", [store.dataset, run_id, *run]
    )


def start_run(store: Store, flow_run_id: str | None, overrides: Mapping[str, Any]) -> int:
    [run_id] = store.new_ids("run", 1)
    store.execute(
        "INSERT INTO log.runs VALUES ($dataset, $run, 'running', $now, NULL, $flow_run, NULL, $overrides)",
        overrides=json.dumps({key: _shown(value) for key, value in overrides.items()}, default=str)
        if overrides
        else None,
        run=run_id,
        now=_now(),
        flow_run=flow_run_id,
    )
    return run_id


def _shown(value: Any) -> Any:
    return without_secrets(value) if isinstance(value, str) else value


def settle_stale_runs(store: Store) -> list[str]:
    """Marks the runs that a killed writer left, of any dataset, and returns their ids in Prefect."""
    stale = store.rows("SELECT run_id, flow_run_id FROM log.runs WHERE status IN ('running', 'publishing')")
    for run_id, _ in stale:
        _give_up(store, run_id, "crashed", None, "Its process ended before the run did.")
    return [flow_run_id for _, flow_run_id in stale if flow_run_id]


def begin_publishing(store: Store, run_id: int, held: str | None = None) -> None:
    """Closes the run's record, gives it the changes that await publishing, and drops the oldest runs.

    held: why a check kept the new data back.
    """
    store.execute(
        "UPDATE log.runs SET status = $status, error = $held, finished_at = $now WHERE run_id = $run",
        status="held" if held else "publishing",
        held=held,
        now=_now(),
        run=run_id,
    )
    store.execute(
        "UPDATE log.changes SET run_id = $run WHERE dataset = $dataset AND run_id IS NULL", run=run_id
    )
    too_old = store.value(
        f"SELECT run_id FROM log.runs WHERE dataset = $dataset ORDER BY 1 DESC LIMIT 1 OFFSET {KEPT_RUNS}"
    )
    if too_old:
        drop_runs(store, too_old)


def drop_runs(store: Store, last: int | None = None) -> None:
    """Deletes the dataset's record of runs up to `last`, or all of it."""
    for table in ("runs", "stage_runs", "changes", "checks"):
        store.execute(
            f"DELETE FROM log.{table} WHERE dataset = $dataset AND ($last IS NULL OR run_id <= $last)",
            last=last,
        )


def complete_run(store: Store, run_id: int) -> None:
    store.execute(
        "UPDATE log.runs SET status = 'completed' WHERE run_id = $run AND status <> 'held'", run=run_id
    )


def fail_run(store: Store, run_id: int, error: str) -> None:
    _give_up(store, run_id, "failed", _now(), "It was stopped." if error in _STOPS else error)


def _give_up(store: Store, run_id: int, status: str, when: datetime | None, error: str) -> None:
    store.connection.execute(
        "UPDATE log.runs SET status = ?, finished_at = ?, error = ? WHERE run_id = ?",
        [status, when, error, run_id],
    )
    store.execute("UPDATE log.changes SET run_id = NULL WHERE run_id = $run", run=run_id)


def _now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)
