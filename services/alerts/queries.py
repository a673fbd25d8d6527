"""What there is to tell, whether or not it has been told."""

from collections.abc import Iterator
from typing import NamedTuple

from ...core.hashing import fingerprint
from ...storage import Store
from ..checks.queries import findings_of

_FALL_DAYS = 7
"""A destination that is down for longer misses a fall in a score."""


class Matter(NamedTuple):
    """key: lasts as long as the matter does. quotation: the only part that has the data's words."""

    key: str
    line: str
    quotation: str | None = None


class AlertTopic(NamedTuple):
    """What goes into one message. page: where in the dataset's dashboard to look."""

    title: str
    page: str
    matters: list[Matter]


def _matters(store: Store, kind: str, sql: str, **given: object) -> list[Matter]:
    """The query gives what identifies each, its line and its quotation."""
    return [Matter(fingerprint(kind, key)[:16], *told) for key, *told in store.rows(sql, **given)]


def run_topics(store: Store, run_id: int) -> Iterator[AlertTopic]:
    """Runs that go wrong in the same way, with no completed one between them, are one matter."""
    since = store.value(
        "SELECT coalesce(max(run_id), 0) FROM log.runs "
        "WHERE dataset = $dataset AND status IN ('completed', 'publishing') AND run_id < $run",
        run=run_id,
    )
    failed = """
        SELECT $since,
            concat('Run ', run_id, ' ', status, ' in the stage ' || stage, '. The results stand.'), error
        FROM log.runs
        LEFT JOIN (SELECT run_id, stage FROM log.stage_runs WHERE outcome = 'failed') USING (run_id)
        WHERE dataset = $dataset AND run_id > $since
            AND (status = 'crashed' OR status = 'failed' AND run_id = $run)
        ORDER BY run_id DESC LIMIT 1
    """
    yield AlertTopic("a run failed", "", _matters(store, "failed", failed, since=since, run=run_id))
    breaks = [
        Matter(fingerprint("held", since, each.kind, each.column_name)[:16], each.detail, each.examples)
        for each in findings_of(store, run_id)
        if each.severity == "held"
    ]
    yield AlertTopic("new data is held back", "#checks", breaks)


def result_topics(store: Store, notice_days: int) -> Iterator[AlertTopic]:
    high = """
        SELECT deviation_id, name || ': a clause is ' || kind || '.', reason
        FROM deviations WHERE dataset = $dataset AND severity = 'high'
    """
    yield AlertTopic("new high findings", "/deviations", _matters(store, "high", high))
    failures = """
        SELECT [item_id::VARCHAR, rule, reason], name || ' fails the rule ' || rule || '.', reason
        FROM playbook_results WHERE dataset = $dataset AND outcome = 'fail' AND NOT accepted
        ORDER BY name, rule
    """
    yield AlertTopic("new playbook failures", "/playbook", _matters(store, "playbook", failures))
    deadlines = """
        SELECT item_id || ' ' || date, name || ': give notice by ' || date || '.' FROM key_terms
        WHERE dataset = $dataset AND term = 'notice_deadline'
            AND date BETWEEN current_date AND current_date + $days::INTEGER
        ORDER BY date, name
    """
    near = _matters(store, "deadline", deadlines, days=notice_days)
    yield AlertTopic("notice deadlines are near", "/key-terms#renewals", near)
    falls = f"""
        SELECT run_id, detail FROM changes JOIN runs USING (dataset, run_id)
        WHERE dataset = $dataset AND kind = 'model_quality_fell'
            AND started_at::DATE >= current_date - {_FALL_DAYS}
    """
    yield AlertTopic("a score fell", "/graph", _matters(store, "fall", falls))
