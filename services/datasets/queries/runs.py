"""Reading how a dataset stands."""

from datetime import datetime
from typing import Any, NamedTuple

from ....storage.store import Store


class LastRun(NamedTuple):
    run_id: int
    status: str
    started_at: datetime
    finished_at: datetime | None
    error: str | None
    computed: list[str]
    follows_results: bool


class Change(NamedTuple):
    """total counts rows of `changes`, of which one may tell of many items."""

    kind: str
    total: int
    examples: list[str]

    @property
    def label(self) -> str:
        return self.kind.replace("_", " ")

    @property
    def lines(self) -> list[str]:
        more = self.total - len(self.examples)
        return [*self.examples, f"... and {more:,} more, in the view changes."] if more else self.examples


def last_run(store: Store) -> LastRun | None:
    rows = store.rows(
        """
        SELECT run_id, status, started_at, finished_at, error,
            ARRAY(SELECT stage FROM stage_runs s WHERE s.run_id = r.run_id AND outcome = 'computed'),
            count_if(status = 'completed') OVER (ORDER BY run_id) > (status = 'completed')::INTEGER
        FROM runs r WHERE dataset = $dataset ORDER BY run_id DESC LIMIT 1
        """
    )
    return LastRun(*rows[0]) if rows else None


def recent_changes(store: Store, days: int, examples: int = 3) -> list[Change]:
    """By kind and newest first: the changes of the last run, and of those in the `days` before it."""
    rows = store.rows(
        """
        SELECT kind, count(*), list(detail ORDER BY run_id DESC, changes.rowid)[:$examples]
        FROM log.changes JOIN (
            SELECT run_id FROM log.runs WHERE dataset = $dataset
            QUALIFY started_at >= max(started_at) OVER () - to_days($days::INTEGER)
        ) USING (run_id)
        GROUP BY kind ORDER BY min(changes.rowid)
        """,
        days=days,
        examples=examples,
    )
    return [Change(*row) for row in rows]


def skipped_sources(store: Store) -> list[tuple[str, str]]:
    return store.rows(
        "SELECT source, detail FROM store.intake WHERE dataset = $dataset "
        "AND outcome = 'skipped' ORDER BY source"
    )


def result_counts(store: Store) -> tuple[Any, ...]:
    """The kind of source, the size of each kind of result, and the graph's score in words."""
    counted = (
        "store.items WHERE",
        "store.intake WHERE outcome = 'skipped' AND",
        "store.clusters WHERE is_default AND",
        "store.clusters WHERE kind = 'form' AND",
        "store.loads WHERE",
        "store.templates WHERE",
        "deviations WHERE severity = 'high' AND",
        "store.rule_verdicts WHERE category = 'relevant' AND",
    )
    counts = ", ".join(f"(SELECT count(*) FROM {source} dataset = $dataset)" for source in counted)
    return store.rows(
        f"SELECT kind, {counts}, (SELECT format('{{}} is {{:.0f}}%', measure, 100 * balanced_accuracy) "
        "|| if(better_than_chance, '', ', which may be chance') "
        "FROM store.models WHERE dataset = $dataset AND model = 'decision graph') "
        "FROM store.sources WHERE dataset = $dataset"
    )[0]
