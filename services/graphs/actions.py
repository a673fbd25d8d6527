"""The cluster, class and path of new records or a new document. Nothing is stored."""

from pathlib import Path
from typing import NamedTuple

import polars as pl

from ...core.phrases import figure, listed, plural
from ...core.records import Features
from ...engines.frames import unnamed
from ...engines.graph.inputs import Inputs
from ...engines.graph.model import Graph
from ...engines.graph.paths import decide
from ...engines.graph.targets import read_classes
from ...storage import Store, Workspace
from ..clusters.actions import nearest_clusters
from ..describe.actions.new_items import features_of_new
from ..describe.queries.descriptors import text_columns
from ..describe.queries.features import id_column, load_features
from ..intake.actions.new_records import read_as_written
from ..intake.queries.items import column_types
from ..intake.queries.own_values import number_extents
from ..rules.actions import fill_chosen
from .outside import doubts, score_outside
from .queries import load_graph, load_score
from .sentences import outside, why_unlikely


class Predictions(NamedTuple):
    """rows: `name`, `cluster_id`, `cluster`, `strength`, `predicted`, `probability`, `path`, any columns that
    the rules fill in, `doubt`, and for a target each class's probability. Then the file's columns that
    are not analysed, by which the user knows the rows.
    notes: what to know when reading them.
    """

    rows: pl.DataFrame
    notes: list[str]


def predict_file(workspace: Workspace, store: Store, path: Path) -> Predictions:
    features = features_of_new(workspace, store, path)
    clusters = nearest_clusters(store, features).select(
        "cluster_id", pl.col("name").alias("cluster"), "strength"
    )
    classes, notes = _classes(store, features, path.name)
    columns = [features.items["name"], *clusters.get_columns(), *classes.get_columns()[:3]]
    for filled in (*fill_chosen(store, features).get_columns(), *classes.get_columns()[3:]):
        while filled.name.casefold() in [column.name.casefold() for column in columns]:
            filled = filled.alias(f"{filled.name}_chosen")
        columns.append(filled)
    written = read_as_written(store, path) if features.kind == "table" else {}
    used = {*features.columns.columns, *text_columns(store), id_column(store)}
    for name in (name for name in written if name not in used):
        label = name
        while label.casefold() in [column.name.casefold() for column in columns]:
            label += " (file)"
        columns.append(written[name].alias(label))
    return Predictions(pl.DataFrame(columns), _unread(store, written, features.columns) + notes)


def _unread(store: Store, written: dict[str, pl.Series], read: pl.DataFrame) -> list[str]:
    """For each column with cells that could not be read, what was expected."""
    notes, types = [], column_types(store)
    for name in (name for name in read.columns if name in written):
        cells, values = unnamed(written[name]), unnamed(read.get_column(name))
        if lost := cells.filter(values.is_null()).drop_nulls().unique().sort().to_list():
            expected = "yes or no" if types[name] == "flag" else f"a {types[name]}"
            if types[name] == "number" and (extent := number_extents(store, [name]).get(name)):
                expected += f" ({' to '.join(map(figure, extent))} in training)"
            notes.append(f"{name} must be {expected}. Taken as missing: {listed([*map(repr, lost)], 3)}.")
    return notes


def _classes(store: Store, features: Features, name: str) -> tuple[pl.DataFrame, list[str]]:
    """A record in doubt gets no probability, and one that lacks most inputs no class."""
    schema = {"predicted": pl.String, "probability": pl.Float64, "path": pl.String, "doubt": pl.String}
    if not (stored := load_graph(store)):
        note = "There is no decision graph, so no class is given. To see why, run: kinfold status"
        return pl.DataFrame(schema=schema).clear(features.items.height), [note]
    graph = Graph.from_json(stored.json)
    frame = Inputs.of(features).frame_for(graph)
    numbers, paths = decide(graph, frame)
    made = paths[numbers].hstack(doubts(store, graph, frame))
    if features.kind == "documents":  # A document has none of the columns of a table of labels.
        made = made.with_columns(blank=False)
    is_sure = pl.col("doubt").is_null()
    rows = made.select(
        pl.when(~pl.col("blank")).then("predicted"),
        pl.when(is_sure).then("probability"),
        pl.when(~pl.col("blank")).then("path"),
        "doubt",
        *(
            pl.when(is_sure).then(pl.col("probabilities").arr.get(label)).alias(f"probability_{each}")
            for label, each in enumerate(graph.classes if stored.target else ())
        ),
    )
    notes = []
    if features.kind == "table" and (empty := [name for name in graph.columns if not frame[name].count()]):
        notes.append(f"The graph tests {listed(empty)}, which the file leaves empty.")
    if doubted := rows["doubt"].count():
        notes.append(
            f"No probability is given for {plural(doubted, 'item')} unlike the training ones. See doubt."
        )
    if (unlikely := made.filter(is_sure, pl.col("probability") < 0.5)).height:
        label, predicted, probability = unlikely.select("label", "predicted", "probability").row(0)
        notes.append(why_unlikely(predicted, probability, graph.base_rates[label]))
    return rows, notes + _scores(store, graph, features, name)


def _scores(store: Store, graph: Graph, new: Features, name: str) -> list[str]:
    """Any doubt about the graph itself; and its score on the file, if that has labels."""
    score = load_score(store)
    assert score, "a graph is stored with its score"
    notes = (
        [] if score["better_than_chance"] else ["On held-out items, this graph may be no better than chance."]
    )
    if new.target is None or not new.target.count():
        return notes
    own = load_features(store)
    classes = None if own.target is None else read_classes(own.target)
    found = classes and score_outside(graph, classes, score["positive_class"], own, new)
    return notes + (outside(found, name) if found else [])
