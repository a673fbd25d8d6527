"""What each stage stores for a fixed small input. To record it: `python -m tests.tasks.stage_outputs`."""

import json
import re
import shutil
import sys
import tempfile
from pathlib import Path
from random import Random

from kinfold.core.hashing import fingerprint
from kinfold.storage import Workspace
from kinfold.storage.runs import STAGE_NAMES
from kinfold.tasks.chain import RunOptions, open_run, stage_named
from tests.small_form import Forms

RECORD = Path(__file__).with_suffix(".json")
POLICIES = Path(__file__).parents[1] / "storage" / "formats" / "1" / "sources" / "contracts"
BOOKKEEPING = ("fingerprint", "digest", "version", "stamp", "bytes_id", "settings")
LONG_DECIMAL = re.compile(r"-?\d+\.\d{3,}(?:e-?\d+)?")
TOWNS = {"Ayr": (55.46, -4.63), "Bath": (51.38, -2.36), "Hull": (53.77, -0.33), "York": (53.96, -1.08)}


def write_sources(workspace):
    forms, random = Forms(), Random(0)
    documents = forms.documents(12)
    forms.reword(documents[0], "shall not disclose", "may disclose")
    del documents[1][5]
    folder = shutil.copytree(POLICIES, workspace.root / "contracts")
    forms.write(folder, documents)
    rows = ["order,origin,destination,goods,weight_kg,carrier"]
    for number in range(150):
        goods, weight, carrier = random.choice([("steel", 9000, "Bulk"), ("toys", 400, "Swift")])
        carrier = carrier if random.random() < 0.9 else random.choice(["Bulk", "Swift"])
        town = random.choice(list(TOWNS)[:3])
        rows.append(f"O{number},York,{town},{goods},{round(weight * random.uniform(0.8, 1.2))},{carrier}")
    (workspace.root / "orders.csv").write_text("\n".join(rows))
    places = [f"{town},{north},{east}" for town, (north, east) in TOWNS.items()]
    (workspace.root / "places.csv").write_text("\n".join(["place,latitude,longitude", *places]))
    loads = {"origin": "origin", "destination": "destination", "weight": "weight_kg"}
    loads |= {"places": "places.csv", "fleet": [{"name": "rigid", "weight_kg": 24000, "cost_per_km": 1}]}
    workspace.settings_file.update("contracts", {"path": "contracts"})
    workspace.settings_file.update(
        "orders", {"path": "orders.csv", "id": "order", "target": "carrier", "loads": loads}
    )


def stored_rows(store):
    """By table, in order, and with decimals rounded so that processors agree."""
    found = {}
    for schema, name in store.rows("SELECT schema_name, table_name FROM duckdb_tables()"):
        if (schema == "store" and name != "arrays") or (schema, name) == ("data", store.dataset):
            mine = "WHERE dataset = $dataset" * (schema == "store")
            rows = store.records(f"FROM {schema}.{name} {mine}")
            texts = (str([row[key] for key in row if key not in BOOKKEEPING]) for row in rows)
            found[name] = {LONG_DECIMAL.sub(lambda n: f"{round(float(n[0]), 2) + 0}", text) for text in texts}
    return found


def stage_outputs(workspace):
    """For each stage, the versions that its output depends on, and a hash of the rows that it added."""
    write_sources(workspace)
    added = {name: [] for name in STAGE_NAMES}
    for dataset in workspace.datasets():
        with open_run(workspace, dataset, RunOptions()) as run:
            before = set()
            for name in STAGE_NAMES:
                run.perform(stage_named(name))
                rows = set().union(*stored_rows(run._store).values())
                added[name] += sorted(rows - before)
                before = rows
    return {
        stage.name: {
            "versions": {name: stage_named(name).version for name in (*stage.needs, stage.name)},
            "output": fingerprint(added[stage.name]),
        }
        for stage in map(stage_named, STAGE_NAMES)
    }


def unversioned(outputs):
    """The stages whose output is not the recorded one, though no version has been raised."""
    recorded = json.loads(RECORD.read_text())
    return [
        name
        for name in recorded.keys() & outputs.keys()
        if outputs[name] != recorded[name] and outputs[name]["versions"] == recorded[name]["versions"]
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        outputs = stage_outputs(Workspace(scratch))
    if stages := unversioned(outputs):
        sys.exit(f"First raise the version, in tasks/, of: {', '.join(stages)}")
    lines = [f"{json.dumps(name)}: {json.dumps(output)}" for name, output in outputs.items()]
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n")
