"""A search over 25,000 contracts, in the dashboard. Run as `python -m benchmarks.search_speed DATA_FOLDER`.

`cuad` is described once. Its rows are then copied in the store, and only the index is built from them.
"""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from types import SimpleNamespace
from typing import Any, cast

import httpx

from benchmarks.harness import analysed, main, report
from kinfold.dashboards.app import dashboard_server
from kinfold.dashboards.site import warm_up
from kinfold.services.search.steps import update_index
from kinfold.storage import Store, Workspace
from kinfold.storage.password import read_password
from kinfold.storage.publishing import publish

CONTRACTS = 25_000
SEARCHES = [
    {"q": "cap on liability"},
    {"q": "exceptions to the cap on liability for fraud or gross negligence"},
    {"q": "can either party terminate for convenience?"},
    {"q": "mutual indemnity for third party IP claims"},
    {"q": "auto-renewal notice deadline"},
    {"q": "Delaware"},
    {"q": '"time is of the essence"'},
    {"q": "late payment interest", "document": "7"},
    {"q": "affiliates", "clause_type": "assignment"},
]
_BY_CONTENT = {"content_id": "(hash(content_id, copy) >> 1)::BIGINT"}
_BY_ITEM = {"item_id": "item_id + 1000 * copy"}
_REWORDED = "hash(wording_id, copy) % 100 < $percent"
_WORDING = f"CASE WHEN {_REWORDED} THEN (hash(wording_id, copy) >> 1)::BIGINT ELSE wording_id END"


def replicate(store: Store, copies: range, percent: int) -> None:
    """In each copy, this share of the wordings is made unique by a word of its own."""
    changes = {
        "wordings": {"wording_id": _WORDING, "text": "if(text = '', '', 'v' || copy || ' ' || text)"},
        "clauses": _BY_CONTENT | {"wording_id": _WORDING},
        "clause_types": _BY_CONTENT,
        "provision_candidates": _BY_ITEM,
        "items": _BY_CONTENT | _BY_ITEM | {"name": "copy || '/' || name"},
    }
    for table, columns in changes.items():
        store.execute(f"CREATE TEMP TABLE IF NOT EXISTS first_{table} AS FROM store.{table}")
        replaced = ", ".join(f"{sql} AS {name}" for name, sql in columns.items())
        for copy in copies:
            chosen = _REWORDED if table == "wordings" else "true"
            sql = f"SELECT * REPLACE ({replaced}) FROM first_{table} WHERE {chosen}"
            sql = sql.replace("$percent", str(percent)).replace("copy", str(copy))
            store.execute(f"INSERT INTO store.{table} {sql}")


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def grow(workspace: Workspace, percent: int) -> None:
    with workspace.writing("sample") as store:
        job = cast(Any, SimpleNamespace(store=store, fresh=False, map=map, progress=lambda *_: None))
        copies = -(-CONTRACTS // store.value("SELECT count(*) FROM store.items"))
        replicate(store, range(1, copies - 1), percent)
        report("building the index, CPU seconds", cpu_seconds(partial(update_index, job)))
        replicate(store, range(copies - 1, copies), percent)
        report("  adding one more copy of cuad", cpu_seconds(partial(update_index, job)))
        for table in ("items", "clauses", "wordings"):
            report(f"  {table}", store.value(f"SELECT count(*) FROM store.{table}"))
        report(
            "  MB of postings",
            store.value("SELECT sum(octet_length(postings)) / 1e6 FROM store.search_terms"),
        )
        publish(workspace, store.connection)


def time_searches(workspace: Workspace) -> None:
    """The server runs in this process, so its CPU time is counted, and so is the client's."""
    with (
        dashboard_server(workspace, 0) as served,
        httpx.Client(base_url=served.address, trust_env=False, timeout=120) as client,
    ):
        client.post("/login", data={"password": read_password(workspace)})

        def timed(asked: dict[str, str]) -> tuple[float, float]:
            started = time.process_time()
            response = client.get("/d/sample/search", params=asked).raise_for_status()
            if "<mark" not in response.text:
                raise SystemExit(f"{asked} found nothing.")
            return 1000 * response.elapsed.total_seconds(), 1000 * (time.process_time() - started)

        warm_up()  # It would otherwise go on in the background, and be counted.
        report("the first search, which loads the index, ms", timed({"q": "audit"})[0])
        times = [timed(asked) for asked in SEARCHES]
    for asked, (wall, cpu) in zip(SEARCHES, times, strict=True):
        print(f"  {wall:5.0f} ms, {cpu:4.0f} of CPU: {asked}")
    for clock, own in zip(("wall", "CPU"), zip(*times, strict=True), strict=True):
        report(f"a search, median ms, {clock}", median(own), at_most=300)
        report("  the slowest", max(own), at_most=300)


def at_scale(percent: int, data: Path) -> None:
    with analysed(data / "documents/cuad/docs", until="describe") as workspace:
        grow(workspace, percent)
        time_searches(workspace)


if __name__ == "__main__":
    main({"forms": partial(at_scale, 10), "distinct": partial(at_scale, 100)})
