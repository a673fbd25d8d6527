"""The cluster, class and path of new records or a new document. Nothing is stored."""

from pathlib import Path
from typing import NamedTuple

import polars as pl

from ...core.phrases import listed
from ...core.records import Features
from ...engines.graph.inputs import Inputs
from ...engines.graph.model import Graph
from ...engines.graph.paths import decide
from ...storage import Store, Workspace
from ..clusters.actions import nearest_clusters
from ..describe.actions.new_items import features_of_new
from ..rules.actions import fill_chosen
from .queries import load_graph


class Predictions(NamedTuple):
    """rows: `name`, `cluster_id`, `cluster`, `strength`, `predicted`, `probability`, `path`, and then any
    columns that the rules fill in. notes: what to know when reading them.
    """

    rows: pl.DataFrame
    notes: list[str]


def predict_file(workspace: Workspace, store: Store, path: Path) -> Predictions:
    features = features_of_new(workspace, store, path)
    clusters = nearest_clusters(store, features).select(
        "cluster_id", pl.col("name").alias("cluster"), "strength"
    )
    classes, notes = _classes(store, features)
    columns = [features.items["name"], *clusters.get_columns(), *classes.get_columns()]
    for filled in fill_chosen(store, features).get_columns():
        while filled.name.casefold() in [column.name.casefold() for column in columns]:
            filled = filled.alias(f"{filled.name}_chosen")
        columns.append(filled)
    return Predictions(pl.DataFrame(columns), notes)


def _classes(store: Store, features: Features) -> tuple[pl.DataFrame, list[str]]:
    schema = {"predicted": pl.String, "probability": pl.Float64, "path": pl.String}
    if not (stored := load_graph(store)):
        note = "There is no decision graph, so no class is given. To see why, run: kinfold status"
        return pl.DataFrame(schema=schema).clear(features.items.height), [note]
    graph = Graph.from_json(stored.json)
    frame = Inputs.of(features).frame_for(graph)
    numbers, paths = decide(graph, frame)
    notes = []
    if features.kind == "table" and (empty := [name for name in graph.columns if not frame[name].count()]):
        notes.append(f"The graph tests {listed(empty)}, which the file leaves empty. See each path.")
    if (paths["probability"] < 1 / len(graph.classes)).any():
        notes.append("A class can be given at a low probability: missing a rare or costly one is worse.")
    return paths.select(list(schema))[numbers], notes
