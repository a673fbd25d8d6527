"""Storing and reading the checks' findings, and what they keep of the last accepted data."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from ...storage import Store
from .findings import Finding

_THIS_RUN = "(SELECT max(run_id) FROM log.runs WHERE dataset = $dataset)"


class Accepted(NamedTuple):
    """state: the source's. version: the ingest stage's. endings: how each text file ended, by name."""

    state: str
    version: int
    endings: dict[str, str]


def load_accepted(store: Store) -> Accepted:
    rows = store.rows("SELECT fingerprint, version, endings FROM store.accepted WHERE dataset = $dataset")
    state, version, endings = rows[0] if rows else ("", 0, "{}")
    return Accepted(state, version, json.loads(endings))


def save_accepted(store: Store, accepted: Accepted) -> None:
    store.clear("accepted")
    store.execute(
        "INSERT INTO store.accepted VALUES ($dataset, $state, $version, $endings)",
        **accepted._asdict() | {"endings": json.dumps(accepted.endings)},
    )


def save_findings(store: Store, findings: Iterable[Finding]) -> None:
    """Under the run in progress."""
    for finding in findings:
        store.execute(
            f"INSERT INTO log.checks SELECT $dataset, {_THIS_RUN}, $column_name, $kind, $severity, $detail, "
            "$examples",
            **finding._asdict(),
        )


def findings_of(store: Store, run_id: int | None) -> list[Finding]:
    rows = store.rows(
        f"SELECT {', '.join(Finding._fields)} FROM log.checks WHERE run_id = $run ORDER BY severity, rowid",
        run=run_id,
    )
    return [Finding(*row) for row in rows]


def standing_findings(store: Store) -> list[Finding]:
    """Those that hold the source back now, or else those about the data that the results were made from."""
    run_id = store.value(
        "SELECT if(arg_max(outcome, run_id) = 'held', max(run_id), "
        "max(run_id) FILTER (outcome = 'computed')) "
        "FROM log.stage_runs WHERE dataset = $dataset AND stage = 'ingest' AND outcome <> 'failed'"
    )
    return findings_of(store, run_id)


def is_held(store: Store) -> bool:
    return any(finding.severity == "held" for finding in standing_findings(store))


def earlier_verdict(store: Store, fingerprint: str) -> list[Finding]:
    """The findings of the last run, if it held this very data back. It need not be read again."""
    run_id = store.value(
        "SELECT run_id FROM log.stage_runs WHERE dataset = $dataset AND stage = 'ingest' "
        "QUALIFY run_id = max(run_id) OVER () AND outcome = 'held' AND fingerprint = $fingerprint",
        fingerprint=fingerprint,
    )
    return findings_of(store, run_id)


def forget_examples(store: Store) -> None:
    """Those of earlier runs may quote items that have gone."""
    store.execute(f"UPDATE log.checks SET examples = NULL WHERE dataset = $dataset AND run_id < {_THIS_RUN}")
