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


def create_views(connection: Connection) -> None:
    """Makes the views and their comments, unless the file in use already has these very ones."""
    wanted = fingerprint([file.read_text(encoding="utf-8") for file in _FILES])
    if connection.execute("FROM log.views").fetchall() == [(wanted,)]:
        return
    for name, view in views().items():
        connection.execute(f"CREATE OR REPLACE VIEW main.{name} AS {view_select(view)}")
        comments = [f"VIEW main.{name} IS {literal(view.about)}"]
        comments += [
            f"COLUMN main.{name}.{quote(key)} IS {literal(text)}" for key, text in view.columns.items()
        ]
        connection.execute("".join(f"COMMENT ON {comment};" for comment in comments))
    connection.execute("DELETE FROM log.views; INSERT INTO log.views VALUES (?)", [wanted])
