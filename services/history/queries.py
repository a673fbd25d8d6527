"""Reading the results of an earlier run."""

from datetime import date, datetime
from typing import NamedTuple

from ...storage.store import Store, quote
from ..datasets.queries.pages import Query
from .tables import PUBLISHED, kept_views, past_columns

_THEN = "dataset = $dataset AND since_run <= $run AND (until_run IS NULL OR until_run > $run)"
_KEPT_RUNS = (
    "log.runs JOIN log.history USING (dataset) "
    f"WHERE dataset = $dataset AND {PUBLISHED} AND run_id >= first_run"
)


class PastRun(NamedTuple):
    run_id: int
    finished_at: datetime


def recorded_views(store: Store) -> dict[str, str]:
    """The labels of the views of which the dataset has any history."""
    tables = past_columns(store)
    return {
        name: kept.label
        for name, kept in kept_views().items()
        if name in tables and store.value(f"SELECT 1 FROM past.{name} WHERE dataset = $dataset LIMIT 1")
    }


def earliest_run(store: Store) -> PastRun | None:
    rows = store.rows(f"SELECT run_id, finished_at FROM {_KEPT_RUNS} ORDER BY run_id LIMIT 1")
    return PastRun(*rows[0]) if rows else None


def run_as_of(store: Store, day: date | None = None, run_id: int | None = None) -> PastRun | None:
    """The last run whose results are kept, up to the end of a day in UTC, or up to a run."""
    rows = store.rows(
        f"SELECT run_id, finished_at FROM {_KEPT_RUNS} AND finished_at::DATE <= $day AND run_id <= $run "
        "ORDER BY run_id DESC LIMIT 1",
        day=day or date.max,
        run=2**62 if run_id is None else run_id,
    )
    return PastRun(*rows[0]) if rows else None


def rows_then(store: Store, view: str) -> tuple[Query, list[str]]:
    """The query, for a `$run`, and its columns. `today` says whether a row still stands."""
    columns = [name for name in past_columns(store)[view] if name != "dataset"]
    cells = {name: f"earlier.{quote(name)}" for name in columns}
    source = f"(SELECT *, rowid AS place FROM past.{view} WHERE {_THEN}) earlier"
    if view == "assignments":
        source += f" LEFT JOIN (FROM past.clusters WHERE {_THEN}) clusters USING (cluster_id)"
        cells = {"name": cells["name"], "cluster": "clusters.name"} | cells
    cells["today"] = "if(earlier.until_run IS NULL, 'same', 'changed')"
    order = [f"earlier.{name}" for name in ("rank", "level", "item_id", "name") if name in columns]
    chosen = ", ".join(f"{cell} AS {quote(name)}" for name, cell in cells.items())
    return Query(f"SELECT {chosen} FROM {source} ORDER BY {', '.join([*order, 'earlier.place'])}"), [*cells]


def graph_then(store: Store, run_id: int) -> str | None:
    return store.value(f"SELECT graph FROM past.graphs WHERE {_THEN}", run=run_id)
