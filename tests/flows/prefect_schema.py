"""`python -m tests.flows.prefect_schema` writes flows/prefect_schema.sql, after Prefect's pin is raised."""

import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from kinfold.flows import NO_REPORTING
from kinfold.flows.database import SCHEMA, prefect_stamp
from tests.processes import BIN, environment

HEADING = """\
-- The empty database of Prefect (Apache-2.0), as its own migrations leave it.
-- Written by: python -m tests.flows.prefect_schema
"""


def migrate(home):
    """Runs Prefect's migrations on the database in `home`, which need not exist."""
    words = [BIN / "prefect", "server", "database", "upgrade", "--yes"]
    subprocess.run(words, env=environment(PREFECT_HOME=str(home), **NO_REPORTING), cwd=home, check=True)
    return home / "prefect.db"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, closing(sqlite3.connect(migrate(Path(folder)))) as database:
        *statements, commit = (" ".join(statement.split()) for statement in database.iterdump())
        lines = [*statements, f"PRAGMA user_version = {prefect_stamp()};", commit]
        SCHEMA.write_text(HEADING + "\n".join(lines) + "\n", encoding="utf-8")
