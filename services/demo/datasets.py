"""Writing the demo's policies, orders and patients into a workspace."""

from pathlib import Path
from typing import Any

import polars as pl

from ...core.errors import InputError
from ...storage import Workspace
from .contracts import generate_contracts
from .orders import generate_orders

CONTRACTS, ORDERS = 120, 600

_DATASETS: dict[str, dict[str, Any]] = {
    "demo_contracts": {"path": "demo/contracts", "synthetic": True},
    "demo_orders": {
        "path": "demo/orders.csv",
        "synthetic": True,
        "id": "order_id",
        "ignore": ["origin_lat", "origin_lon", "destination_lat", "destination_lon"],
        "rules": {"given": ["origin", "destination", "goods", "pallets"], "chosen": ["vehicle", "carrier"]},
        "loads": {
            "origin": "origin",
            "destination": "destination",
            "origin_coordinates": ["origin_lat", "origin_lon"],
            "destination_coordinates": ["destination_lat", "destination_lon"],
            "weight": "weight_kg",
            "pallets": "pallets",
            "available": "ready_at",
            "deadline": "due_at",
            "kind": "goods",
            "never_together": [["chemicals", "groceries"], ["chemicals", "chilled food"]],
            "stop_minutes": 30,
            "fleet": [
                {"name": "rigid", "weight_kg": 9000, "pallets": 14, "cost_per_km": 1.1},
                {"name": "articulated", "weight_kg": 24000, "pallets": 26, "cost_per_km": 1.5},
            ],
        },
    },
    "demo_breast_cancer": {"path": "demo/breast_cancer.csv", "target": "diagnosis"},
}


def install_demo(workspace: Workspace) -> list[str]:
    """Writes and registers what is not there yet, so that a user's own changes to the demo stay."""
    written = workspace.settings_file.written()
    for name, settings in _DATASETS.items():
        check_free(workspace, name, settings["path"])
    writers = (_write_contracts, _write_orders, _write_breast_cancer)
    for (name, settings), write in zip(_DATASETS.items(), writers, strict=True):
        path = workspace.resolve(settings["path"])
        if name not in written or not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            write(path)
        if name not in written:
            workspace.settings_file.update(name, settings)
    return list(_DATASETS)


def check_free(workspace: Workspace, name: str, path: str) -> None:
    if workspace.settings_file.written().get(name, {"path": path}).get("path") != path:
        raise InputError(
            f"This workspace has a dataset {name} of its own. Give the demo another --workspace."
        )


def _write_contracts(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    planted = []
    for contract in generate_contracts(CONTRACTS):
        (folder / contract.name).write_text(contract.text, encoding="utf-8")
        if contract.oddity:
            planted.append({"name": contract.name, **contract.oddity._asdict()})
    pl.DataFrame(planted).write_csv(folder.with_name("planted_oddities.csv"))


def _write_orders(path: Path) -> None:
    generate_orders(ORDERS).write_csv(path, datetime_format="%Y-%m-%d %H:%M")


def _write_breast_cancer(path: Path) -> None:
    """The Wisconsin diagnostic table (Wolberg, Street and Mangasarian), which scikit-learn ships."""
    from sklearn.datasets import load_breast_cancer

    table: Any = load_breast_cancer()
    frame = pl.DataFrame(table.data, schema=table.feature_names.tolist())
    frame.with_columns(diagnosis=pl.Series(table.target_names[table.target])).write_csv(path)
