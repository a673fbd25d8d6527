"""The views and tables that users may query, with the comments that the results carry."""

from typing import Any

from ....core.errors import unknown
from ....storage.store import Store

_PUBLIC = "database_name = 'results' AND schema_name IN ('main', 'data', 'history')"
_NAME = """if(schema_name = 'main', '', schema_name || '.')
    || if(regexp_full_match({0}, '[a-z_][a-z0-9_]*'), {0}, '"' || {0} || '"')"""
_OWN_ROWS = "The dataset's own rows, under their own column names, with item_id."


def catalogue(results: Store) -> dict[str, Any]:
    datasets = results.records(
        "SELECT dataset AS name, kind, count(item_id) AS items FROM store.sources "
        "LEFT JOIN store.items USING (dataset) GROUP BY ALL ORDER BY 1"
    )
    return {"datasets": datasets, "views": _comments(results)}


def view_columns(results: Store, name: str) -> dict[str, Any]:
    comments = _comments(results)
    known = {each.replace('"', "").casefold(): each for each in comments}
    if not (found := known.get(name.replace('"', "").casefold())):
        raise unknown("view", name, comments)
    columns = results.records(
        f"SELECT column_name AS name, data_type AS type, comment FROM duckdb_columns() "
        f"WHERE {_PUBLIC} AND {_NAME.format('table_name')} = $name ORDER BY column_index",
        name=found,
    )
    return {"name": found, "comment": comments[found], "columns": columns}


def _comments(results: Store) -> dict[str, str]:
    """By the name that a query would use."""
    rows = results.rows(
        f"""SELECT {_NAME.format("view_name")}, comment FROM duckdb_views() WHERE {_PUBLIC} AND NOT internal
        UNION ALL SELECT {_NAME.format("table_name")}, coalesce(comment, $own) FROM duckdb_tables()
        WHERE {_PUBLIC} ORDER BY 1""",
        own=_OWN_ROWS,
    )
    return dict(rows)
