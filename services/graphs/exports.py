"""A dataset's decision graph as a picture, text, SQL or JSON."""

from collections.abc import Callable
from pathlib import Path

from ...core.errors import InputError
from ...engines.graph.model import Graph
from ...engines.graph.picture import to_svg
from ...engines.graph.text import to_text
from ...storage import Store
from ..graph_sql import to_sql
from ..writers.files import from_text, write_file
from .queries import load_graph, load_prediction, load_score, records_query


def stored_graph(store: Store, fold: int = 0) -> Graph:
    """The final graph, or the one that was trained without a fold."""
    if not (stored := load_graph(store, fold)):
        raise InputError(f"Dataset {store.dataset} has no decision graph. To see why, run: kinfold status")
    return Graph.from_json(stored.json)


def graph_svg(store: Store, item_id: int | None = None) -> str:
    """The final graph or, for an item, the graph that classed it, with its path lit."""
    if item_id is None:
        return to_svg(stored_graph(store), title=_title(store))
    if not (made := load_prediction(store, item_id)):
        raise InputError(f"Item {item_id} has no prediction in dataset {store.dataset}.")
    title = f"The path of {made.name}" + (", in the graph that was trained without it" if made.fold else "")
    return to_svg(stored_graph(store, made.fold), made.trail, title)


def graph_text(store: Store) -> str:
    text = to_text(stored_graph(store))
    return f"{_title(store)}\n\n{text}"


def graph_query(store: Store) -> str:
    """SQL over the published results, for every item's `item_id` and `predicted` by the final graph."""
    graph = stored_graph(store)
    terms = {attribute.name: attribute.term for attribute in graph.attributes if attribute.term}
    return to_sql(graph, records_query(store, graph.columns, terms), ["item_id"])


_FORMATS: dict[str, Callable[[Store], str]] = {
    ".svg": graph_svg,
    ".txt": graph_text,
    ".sql": graph_query,
    ".json": lambda store: stored_graph(store).to_json() + "\n",
}


def export_graph(store: Store, path: Path) -> None:
    """Writes the final graph in the format that the file's ending names."""
    write_file(store, path, {ending: from_text(render) for ending, render in _FORMATS.items()})


def _title(store: Store) -> str:
    score = load_score(store)
    assert score, "a graph is stored with its score"
    measure = "fidelity" if score.measure == "fidelity" else "balanced accuracy"
    return f"Decision graph for {score.target}: cross-validated {measure} {score.balanced_accuracy:.1%}"
