"""Writing any view, template or graph to a file, in the format that its ending names."""

from pathlib import Path
from tempfile import TemporaryDirectory

from ...core.errors import unknown
from ...core.phrases import plural
from ...storage import Workspace
from ...storage.query import in_frames, view_query
from ...storage.views import views
from ..loads.exports import left_out, manifest_query
from ..writers.files import require_folder, write_file
from ..writers.tables import WRITERS

_MEMORY = "800MB"
"""Past this, DuckDB joins a view's tables on disk."""


def export(workspace: Workspace, dataset: str | None, what: str, path: Path) -> str:
    """`what` is a view, `data`, `graph` or `template:NAME`. Returns a sentence on what was written."""
    require_folder(path)
    kind, _, template = what.partition(":")
    if kind == "template":
        from ..templates.exports.templates import export_template

        with workspace.results(dataset) as store:
            export_template(store, template, path)
        return f"Wrote the template to {path}."
    if what == "graph":
        from ..graphs.exports import export_graph

        with workspace.results(dataset) as store:
            export_graph(store, path)
        return f"Wrote the graph to {path}."
    return _export_view(workspace, dataset, what, path)


def _export_view(workspace: Workspace, dataset: str | None, view: str, path: Path) -> str:
    if view.startswith("data."):
        view, dataset = "data", view.removeprefix("data.")
    if view != "data" and view not in views():
        raise unknown("view to export", view, [*views(), "data", "graph", "template:NAME"])
    with workspace.results(dataset) as store, TemporaryDirectory() as spill:
        store.execute("SET memory_limit = $limit", limit=_MEMORY)
        store.execute("SET temp_directory = $spill", spill=spill)
        is_manifest = view in ("manifest", "load_orders")
        query = manifest_query(store, view) if is_manifest else view_query(store, view)
        write_file(in_frames(store.connection.sql(query)), path, WRITERS)
        rows = store.value(f"SELECT count(*) FROM ({query})")
        return f"Wrote {plural(rows, 'row')} to {path}.{left_out(store) if is_manifest else ''}"
