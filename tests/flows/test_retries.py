"""Which faults are tried again, in a real run whose rules stage fails once."""

import errno
import os
import subprocess
import sys
from concurrent.futures.process import BrokenProcessPool

import duckdb
import pytest

from kinfold.core.errors import InputError
from kinfold.tasks.prefect_tasks import is_passing
from tests.processes import environment, query

FAILING_ONCE = """
import dataclasses, errno, os
from kinfold.cli.main import main
from kinfold.tasks import rules

faults, compute = [errno.EACCES, None, errno.EIO], rules.STAGE.compute

def failing(job):
    if number := faults and faults.pop():
        raise OSError(number, os.strerror(number), "notes.txt")
    return compute(job)

rules.STAGE = dataclasses.replace(rules.STAGE, compute=failing)
main()
"""


@pytest.mark.slow
def test_a_passing_fault_is_retried_and_a_lasting_one_is_not(workspace, tmp_path):
    (table := tmp_path / "fruit.csv").write_text("fruit,grams\napple,180\npear,170\nplum,60\n")
    for name in ("passing", "lasting"):
        workspace.settings_file.update(name, {"path": str(table)})
    words = [sys.executable, "-c", FAILING_ONCE, "run", "--workspace", workspace.root]
    done = subprocess.run(words, env=environment(), capture_output=True, text=True, timeout=300)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("Error: Dataset lasting: Permission denied: notes.txt. ")
    assert query(workspace, "SELECT dataset, status FROM runs ORDER BY run_id") == [
        ("passing", "completed"),
        ("lasting", "failed"),
    ]


@pytest.mark.parametrize(
    ("error", "passes"),
    [
        (ConnectionResetError(), True),
        (BrokenProcessPool(), True),
        (duckdb.IOException(f"Could not read: {os.strerror(errno.EIO)}"), True),
        (duckdb.IOException(f"Could not write: {os.strerror(errno.ENOSPC)}"), False),
        (OSError(errno.EROFS, os.strerror(errno.EROFS)), False),
        (InputError("There is no such column."), False),
        (KeyError("fault in the code"), False),
    ],
)
def test_what_may_pass(error, passes):
    assert is_passing(error) is passes
