"""The views whose history is kept, and the tables and views that follow their columns."""

from typing import NamedTuple

from ...storage.store import Store, literal, quote
from ...storage.views import views

PUBLISHED = "status IN ('publishing', 'completed', 'held')"
SPAN = ("since_run", "until_run")


class Kept(NamedTuple):
    """where: the rows that are kept. without: the columns that are not.

    restless: columns that move a little for most items at any change. They are kept for small datasets only.
    """

    label: str
    where: str = "true"
    without: tuple[str, ...] = ()
    restless: tuple[str, ...] = ()


_KEPT = {
    "key_terms": Kept("Key terms"),
    "provisions": Kept("Provisions"),
    "amendments": Kept("Amendments"),
    "deviations": Kept("Deviations", without=("redline", "rank")),
    "playbook_results": Kept("Playbook results"),
    "clusters": Kept("Clusters"),
    "assignments": Kept("Assignments", restless=("outlier_score",)),
    "rules": Kept("Rules", where="category = 'relevant'"),
    "models": Kept("Scores"),
    "graphs": Kept("Decision graph"),
}


def kept_views() -> dict[str, Kept]:
    return {name: kept for name, kept in _KEPT.items() if name in views()}


def past_columns(store: Store) -> dict[str, dict[str, str]]:
    """For each table of `past`, the types of the view's columns, as it has or has had them."""
    tables: dict[str, dict[str, str]] = {}
    for table, name, type_ in store.rows(
        "SELECT table_name, column_name, data_type FROM duckdb_columns() "
        "WHERE schema_name = 'past' ORDER BY table_name, column_index"
    ):
        tables.setdefault(table, {}).update({} if name in SPAN else {name: type_})
    return tables


def follow_views(store: Store) -> dict[str, dict[str, str]]:
    """Gives each table the columns that its view has now, and returns those.

    A column that the view has lost stays, for the earlier runs. So do values that a new type cannot hold.
    """
    stored, present = past_columns(store), {}
    for name, kept in kept_views().items():
        described = store.rows(f"DESCRIBE main.{name}")
        present[name] = types = {row[0]: row[1] for row in described if row[0] not in kept.without}
        before = stored.get(name, {})
        if types.items() <= before.items():
            continue
        store.execute(f"CREATE TABLE IF NOT EXISTS past.{name} (since_run BIGINT NOT NULL, until_run BIGINT)")
        for column, type_ in types.items():
            if column not in before:
                store.execute(f"ALTER TABLE past.{name} ADD COLUMN {quote(column)} {type_}")
            elif before[column] != type_:
                _retype(store, name, quote(column), before[column], type_)
        _create_view(store, name, [*(before | types)])
    return present


def _retype(store: Store, table: str, column: str, old: str, new: str) -> None:
    is_lost = f"try_cast(try_cast({column} AS {new}) AS {old}) IS DISTINCT FROM {column}"
    wanted = "VARCHAR" if store.value(f"SELECT 1 FROM past.{table} WHERE {is_lost} LIMIT 1") else new
    if wanted != old:
        store.execute(f"ALTER TABLE past.{table} ALTER {column} TYPE {wanted}")


def _create_view(store: Store, name: str, columns: list[str]) -> None:
    about = {"run_id": "The run that published the row."}
    about |= {column: views()[name].columns.get(column, "No longer published.") for column in columns}
    statements = [
        f"""
        CREATE OR REPLACE VIEW history.{name} AS
        SELECT runs.run_id, {", ".join(f"earlier.{quote(column)}" for column in columns)}
        FROM past.{name} earlier JOIN (
            SELECT dataset, run_id FROM log.runs JOIN log.history USING (dataset)
            WHERE {PUBLISHED} AND run_id >= first_run
        ) runs ON runs.dataset = earlier.dataset
            AND runs.run_id >= since_run AND runs.run_id < coalesce(until_run, runs.run_id + 1)
        """,
        f"COMMENT ON VIEW history.{name} IS 'The rows of {name}, as each run published them.'",
        *(f"COMMENT ON COLUMN history.{name}.{quote(key)} IS {literal(text)}" for key, text in about.items()),
    ]
    store.connection.execute(";".join(statements))
