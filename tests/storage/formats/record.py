"""Writes a small workspace of the current format as text: `python -m tests.storage.formats.record`.

Run it for a new format. The folder of a released format never changes.
"""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from kinfold.services.ask import Facilitator
from kinfold.services.corrections.actions import record_edit
from kinfold.services.demo.contracts import generate_contracts
from kinfold.services.demo.orders import generate_orders
from kinfold.services.demo.supply import install_supply
from kinfold.storage import Workspace
from kinfold.storage.migrations import FORMAT
from kinfold.storage.store import literal, quote
from kinfold.storage.views import views
from kinfold.tasks.chain import run_chain


def build(workspace):
    (folder := workspace.root / "sources" / "contracts").mkdir(parents=True)
    for contract in generate_contracts(4, 600, forms=1, odd_share=0.5, seed=3):
        (folder / contract.name).write_text(contract.text, encoding="utf-8")
    generate_orders(60).select("order_id", "goods", "pallets", "vehicle").write_csv(
        folder.with_name("orders.csv")
    )
    workspace.settings_file.update("contracts", {"path": "sources/contracts", "schedule.cron": "0 6 * * 1"})
    workspace.settings_file.update(
        "orders", {"path": "sources/orders.csv", "id": "order_id", "target": "vehicle"}
    )
    install_supply(workspace)
    for name in workspace.datasets():
        run_chain(workspace, name)
    with workspace.results("contracts") as store:
        for fields in (
            {"kind": "set_key_term", "item_id": 1, "term": "governing_law", "value": "Jersey"},
            {
                "kind": "rename_cluster",
                "name": "Cars",
                **store.records("SELECT cluster_id FROM assignments WHERE item_id = 1")[0],
            },
            {"kind": "accept_deviation", **store.records("SELECT deviation_id FROM deviations")[0]},
        ):
            record_edit(workspace, "contracts", fields)
    run_chain(workspace, "contracts")
    with closing(Facilitator(workspace)) as facilitator:
        facilitator.reword("Island paperwork?", "Which contracts are governed by Jersey law?", "contracts")
        facilitator.feedback("What changed since the last run?", "runs", True, "contracts")


def state_as_sql(connection):
    schemas = "SELECT schema_name FROM duckdb_schemas() WHERE database_name = 'results' AND NOT internal"
    statements = [f"CREATE SCHEMA {name};" for (name,) in sorted(connection.execute(schemas).fetchall())]
    tables = "SELECT schema_name, table_name, sql FROM duckdb_tables() "
    tables += "WHERE database_name = 'results' ORDER BY ALL"
    for schema, name, create in connection.execute(tables).fetchall():
        table = f"{schema}.{quote(name)}"
        rows = connection.execute(f"SELECT COLUMNS(*)::VARCHAR FROM {table}").fetchall()
        values = [", ".join("NULL" if cell is None else literal(cell) for cell in row) for row in rows]
        statements.append(create)
        if values and table != 'log."views"':
            statements.append(f"INSERT INTO {table} VALUES\n(" + "),\n(".join(values) + ");")
    return "\n".join(statements).replace("'publishing'", "'completed'") + "\n"


def main():
    folder = Path(__file__).with_name(str(FORMAT))
    shutil.rmtree(folder, ignore_errors=True)
    with tempfile.TemporaryDirectory() as scratch:
        build(workspace := Workspace(scratch))
        for sources in ("sources", "demo"):
            shutil.copytree(workspace.root / sources, folder / sources)
        shutil.copy(workspace.settings_file.path, folder)
        with closing(workspace.open_results()) as results:
            (folder / "state.sql").write_text(state_as_sql(results), encoding="utf-8")
            counts = {
                view: results.execute(f"SELECT count(*) FROM {view}").fetchone()[0]
                for view in sorted(views())
            }
        (folder / "rows.json").write_text(json.dumps(counts, indent=0) + "\n")
        with closing(sqlite3.connect(workspace.decisions_path)) as decisions:
            text = "\n".join([*decisions.iterdump(), f"PRAGMA user_version = {FORMAT};\n"])
        (folder / "decisions.sql").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
