"""A dataset's decision graph as a picture, text, SQL or JSON."""

import json
from collections.abc import Callable
from pathlib import Path

from ...core.errors import InputError
from ...engines.graph.model import Graph
from ...engines.graph.picture import to_svg
from ...engines.graph.risks import risks_as_text
from ...engines.graph.text import to_text
from ...storage import Store
from ..graph_sql import to_sql
from ..writers.files import from_text, write_file
from .queries import held_out_calls, load_graph, load_score, load_trail, records_query
from .sentences import caption


def stored_graph(store: Store, fold: int = 0) -> Graph:
    """The final graph, or the one that was trained without a fold."""
    if not (stored := load_graph(store, fold)):
        raise InputError(f"Dataset {store.dataset} has no decision graph. To see why, run: kinfold status")
    return Graph.from_json(stored.json)


def graph_svg(store: Store, item_id: int | None = None, *, captioned: bool = True) -> str:
    """The final graph, with an item's path lit or else with its held-out scores."""
    if item_id is None:
        return to_svg(stored_graph(store), title=_caption(store) if captioned else "")
    if not (trail := load_trail(store, item_id)):
        raise InputError(f"Item {item_id} has no prediction in dataset {store.dataset}.")
    title = f"The path of {trail.name}" + (", in the graph that was trained without it" if trail.fold else "")
    return to_svg(stored_graph(store, trail.fold), trail.steps, title)


def graph_text(store: Store) -> str:
    graph = stored_graph(store)
    return "\n\n".join(filter(None, [_caption(store), to_text(graph).rstrip(), risks_as_text(graph)])) + "\n"


def graph_query(store: Store) -> str:
    """SQL over the published results, for every item's `item_id` and `predicted` by the final graph."""
    graph = stored_graph(store)
    terms = {attribute.name: attribute.term for attribute in graph.attributes if attribute.term}
    comment = "".join(f"-- {line}\n" for line in _caption(store).replace("\0", " ").splitlines())
    return comment + to_sql(graph, records_query(store, graph.columns, terms), ["item_id"])


def graph_json(store: Store) -> str:
    """The graph, with its row of `models` and its caption under `held_out`."""
    graph = json.loads(stored_graph(store).to_json())
    held_out = (load_score(store) or {}) | {"summary": _caption(store).splitlines()}
    return json.dumps(graph | {"held_out": held_out}, ensure_ascii=False, separators=(",", ":")) + "\n"


_FORMATS: dict[str, Callable[[Store], str]] = {
    ".svg": graph_svg,
    ".txt": graph_text,
    ".sql": graph_query,
    ".json": graph_json,
}


def export_graph(store: Store, path: Path) -> None:
    """Writes the final graph in the format that the file's ending names."""
    write_file(store, path, {ending: from_text(render) for ending, render in _FORMATS.items()})


def _caption(store: Store) -> str:
    score = load_score(store)
    assert score, "a graph is stored with its score"
    return "\n".join(caption(score, held_out_calls(store)))
