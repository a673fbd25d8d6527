"""The published file in the DuckDB clients that `make test` installs beside the current one."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from kinfold.services.history.tables import kept_views
from kinfold.storage.views import views
from tests.processes import query

COUNTING = """
import duckdb, json, sys
connection = duckdb.connect(sys.argv[1], read_only=True)
counts = [len(connection.execute(f"FROM {view}").fetchall()) for view in sys.argv[2:]]
print(json.dumps([duckdb.__version__, *counts]))
"""


@pytest.mark.parametrize("version", ["1.1.0", "1.4.1"])
def test_every_view_gives_all_its_rows(analysed, version):
    if not (client := Path(sys.prefix) / "clients" / version).is_dir():
        assert not os.environ.get("CI"), "make test installs it"
        pytest.skip(f"DuckDB {version} is not installed; make test does that.")
    names = [*views(), *(f"history.{name}" for name in kept_views()), "data.demo_orders"]
    done = subprocess.run(
        [sys.executable, "-c", COUNTING, analysed.results_path, *names],
        env=os.environ | {"PYTHONPATH": str(client)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    counts = [query(analysed, f"SELECT count(*) FROM {name}")[0][0] for name in names]
    assert json.loads(done.stdout) == [version, *counts]
