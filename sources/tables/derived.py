"""Columns that a SQL expression computes from a table's others."""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing
from typing import Any, NamedTuple

import duckdb
import polars as pl

from ...core.errors import InputError, unknown
from ...core.quoting import quote
from ..connectors.duckdb_file import fetched, offline_connection, seal
from .frames import from_frame

_INDIRECT = ("STAR", "SUBQUERY", "POSITIONAL_REFERENCE")
"""Ways to read columns without naming them."""


class Derivation(NamedTuple):
    """inputs: the columns that it is made from, directly or through other derived ones."""

    expression: str
    inputs: list[str]


def derivations(expressions: Mapping[str, str], names: Collection[str]) -> dict[str, Derivation]:
    """Each may use the columns called `names`, and the derived ones before it."""
    found: dict[str, Derivation] = {}
    for name, expression in expressions.items():
        known = {other.lower(): other for other in (*names, *found)}
        if name.lower() in known:
            raise InputError(f"The derived column {name!r} has the name of another column. Choose a new one.")
        direct = [known[word.lower()] for word in _named(name, expression) if word.lower() in known]
        indirect = [each for other in direct if other in found for each in found[other].inputs]
        found[name] = Derivation(expression, [*dict.fromkeys(direct + indirect)])
    return found


def derive(name: str, derivation: Derivation, columns: Mapping[str, pl.Series], height: int) -> pl.Series:
    """The expression sees only its inputs, and no file."""
    inputs = {f"c{n}": columns[other] for n, other in enumerate(derivation.inputs)}
    named = "".join(f", c{n} AS {quote(other)}" for n, other in enumerate(derivation.inputs))
    with closing(offline_connection()) as connection:
        connection.register("cells", pl.DataFrame({"row": pl.int_range(height, eager=True), **inputs}))
        seal(connection)
        rows = f'SELECT row AS "#row"{named} FROM cells'
        try:
            query = f'SELECT ({derivation.expression}\n), "#row" FROM ({rows}) ORDER BY 2'
            [cells, *rest] = from_frame(fetched(connection.sql(query))).columns.values()
        except duckdb.Error as error:
            raise InputError(
                f"The derived column {name!r}: {_cause(name, derivation, columns, error)}"
            ) from None
    if len(cells) != height or len(rest) != 1 or cells.dtype == pl.List:
        raise InputError(f"The derived column {name!r} must give one plain value for each record.")
    return cells


def _cause(name: str, derivation: Derivation, columns: Collection[str], error: duckdb.Error) -> str:
    known = {other.lower() for other in columns}
    for word in _named(name, derivation.expression):
        if word.lower() not in known and f'"{word}"' in str(error):
            return str(unknown("column", word, columns))
    return str(error).partition("\n")[0]


def _named(name: str, expression: str) -> list[str]:
    """The words that DuckDB's own parser takes for columns."""
    with closing(offline_connection()) as connection:
        [(text,)] = connection.execute("SELECT json_serialize_sql(?)", [f"SELECT {expression}\n"]).fetchall()
    tree = json.loads(text)
    if tree["error"]:
        raise InputError(f"The derived column {name!r} is not a SQL expression: {tree['error_message']}.")
    query, nodes = tree["statements"][0]["node"], list(_nodes(tree))
    is_single = len(tree["statements"]) == len(query.get("select_list", ())) == 1
    if (
        not is_single
        or query["from_table"]["type"] != "EMPTY"
        or any(n.get("class") in _INDIRECT for n in nodes)
    ):
        raise InputError(f"The derived column {name!r} must be one expression that names its columns.")
    return [word for node in nodes if node.get("class") == "COLUMN_REF" for word in node["column_names"]]


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    if isinstance(tree, dict):
        yield tree
    for branch in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        yield from _nodes(branch)


def giving_away(target: str | None, derived: Mapping[str, Derivation]) -> list[str]:
    """The columns that the target is made from, and those made from them or from the target."""
    tainted = {target, *(derived[target].inputs if target and target in derived else ())}
    made_from = [name for name, derivation in derived.items() if not tainted.isdisjoint(derivation.inputs)]
    return sorted(name for name in {*tainted, *made_from} if name and name != target)
