"""The public views. Each YAML file here gives some: their SQL, and what the view and each column mean."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from ...core.hashing import fingerprint
from ..database import Connection
from ..store import literal, quote

_FILES = sorted(Path(__file__).parent.glob("*.yaml"))


class View(NamedTuple):
    about: str
    sql: str
    columns: dict[str, str]


@cache
def views() -> dict[str, View]:
    found = {}
    for file in _FILES:
        for name, view in yaml.load(file.read_bytes(), yaml.CSafeLoader).items():
            columns = {"dataset": "The dataset's name.", **view["columns"]}
            found[name] = View(view["about"], view["sql"], columns)
    return found


def view_select(view: View) -> str:
    return f"SELECT {', '.join(map(quote, view.columns))} FROM ({view.sql}\n)"


def view_statements() -> str:
    """The SQL that makes every view, with its comments."""
    statements = []
    for name, view in views().items():
        statements.append(f"CREATE OR REPLACE VIEW main.{name} AS {view_select(view)}")
        statements.append(f"COMMENT ON VIEW main.{name} IS {literal(view.about)}")
        statements += [
            f"COMMENT ON COLUMN main.{name}.{quote(key)} IS {literal(text)}"
            for key, text in view.columns.items()
        ]
    return ";".join(statements)


def create_views(connection: Connection) -> None:
    """Makes the views, unless the file in use already has these very ones."""
    wanted = fingerprint([file.read_text(encoding="utf-8") for file in _FILES])
    if connection.execute("FROM log.views").fetchall() != [(wanted,)]:
        connection.execute(view_statements())
        connection.execute("DELETE FROM log.views; INSERT INTO log.views VALUES (?)", [wanted])
