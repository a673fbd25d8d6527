"""Recording what a run publishes, and dropping what is too old."""

from datetime import UTC, datetime, timedelta

from ...core.hashing import fingerprint
from ...storage.publishing import digests
from ...storage.store import Store, quote
from .tables import PUBLISHED, follow_views, kept_views, past_columns

SMALL_DATASET = 20_000


def record(store: Store, run_id: int) -> None:
    """Ends the rows that the views no longer have, and adds those that are new. The views must be current."""
    results = fingerprint(digests(store.connection).get(store.dataset), store.rows("FROM log.views"))
    recorded = store.value("SELECT fingerprint FROM log.history WHERE dataset = $dataset")
    if recorded == results:
        return
    present = follow_views(store)
    for name, stored in past_columns(store).items():
        _record_view(store, name, stored, present.get(name, {}), run_id)
    statement = (
        "UPDATE log.history SET fingerprint = $results WHERE dataset = $dataset AND first_run <= $run"
        if recorded
        else "INSERT INTO log.history VALUES ($dataset, $run, $results)"
    )
    store.execute(statement, run=run_id, results=results)


def unrecorded_run(store: Store, before: int) -> int | None:
    """The run whose results are stored, if they are from a release that kept no history."""
    return store.value(
        "SELECT max(run_id) FROM log.runs WHERE dataset = $dataset AND run_id < $run "
        "AND dataset NOT IN (SELECT dataset FROM log.history) HAVING arg_max(status, run_id) = 'completed'",
        run=before,
    )


def _record_view(
    store: Store, name: str, stored: dict[str, str], present: dict[str, str], run_id: int
) -> None:
    """Rows are compared by a hash, which is not stored. Equal rows are told apart by number."""
    standing = "dataset = $dataset AND until_run IS NULL"
    if not present:
        store.execute(f"UPDATE past.{name} SET until_run = $run WHERE {standing}", run=run_id)
        return
    kept = kept_views()[name]
    is_large = store.value("SELECT count(*) FROM store.items WHERE dataset = $dataset") > SMALL_DATASET
    filled = present.keys() - set(kept.restless if is_large else ())
    cells = ", ".join(
        f"CAST({quote(column) if column in filled else 'NULL'} AS {type_}) AS {quote(column)}"
        for column, type_ in stored.items()
    )
    rows = f"SELECT {cells} FROM main.{name} WHERE dataset = $dataset AND {kept.where}"
    if store.value(f"SELECT 1 FROM past.{name} WHERE {standing} LIMIT 1"):
        hashed = f"hash(row({', '.join(map(quote, stored))}))"
        key = f"hash({hashed}, row_number() OVER (PARTITION BY {hashed})) AS row_key"
        store.execute(f"CREATE TEMP TABLE new_rows AS SELECT *, {key} FROM ({rows})")
        store.execute(
            f"CREATE TEMP TABLE old_rows AS SELECT rowid AS id, {key} FROM past.{name} WHERE {standing}"
        )
        store.execute(
            f"UPDATE past.{name} SET until_run = $run "
            "WHERE rowid IN (SELECT id FROM old_rows ANTI JOIN new_rows USING (row_key))",
            run=run_id,
        )
        rows = "SELECT * EXCLUDE (row_key) FROM new_rows ANTI JOIN old_rows USING (row_key)"
    store.execute(f"INSERT INTO past.{name} BY NAME SELECT $run AS since_run, * FROM ({rows})", run=run_id)
    store.execute("DROP TABLE IF EXISTS temp.new_rows; DROP TABLE IF EXISTS temp.old_rows")


def expire(store: Store, run_id: int, days: int) -> int:
    """Keeps the runs of the last `days`, and the present one. Returns how many rows it has dropped."""
    first = store.value(
        f"SELECT min(run_id) FROM log.runs WHERE dataset = $dataset AND {PUBLISHED} "
        "AND (started_at >= $cutoff OR run_id = $run)",
        cutoff=datetime.now(UTC).replace(tzinfo=None) - timedelta(days),
        run=run_id,
    )
    moved = "UPDATE log.history SET first_run = $first WHERE dataset = $dataset AND first_run < $first"
    if not store.value(moved, first=first):
        return 0
    return sum(
        store.value(f"DELETE FROM past.{name} WHERE dataset = $dataset AND until_run <= $first", first=first)
        for name in past_columns(store)
    )


def drop_history(store: Store) -> None:
    for table in ["log.history", *(f"past.{name}" for name in past_columns(store))]:
        store.execute(f"DELETE FROM {table} WHERE dataset = $dataset")
