"""Writing any view, template or graph to a file, in the format that its ending names."""

from pathlib import Path

from ..core.errors import InputError, unknown
from ..core.phrases import listed, plural
from ..storage import Workspace
from ..storage.files import replacing
from ..storage.query import view_query
from ..storage.views import views
from .table_files import WRITERS


def export(workspace: Workspace, dataset: str | None, what: str, path: Path) -> str:
    """`what` is a view, `data`, `graph` or `template:NAME`. Returns a sentence on what was written."""
    if not path.parent.is_dir():
        raise InputError(f"The folder {path.parent} does not exist. Make it, or choose another with -o.")
    kind, _, template = what.partition(":")
    if kind == "template":
        from .template_files import export_template

        with workspace.results(dataset) as store:
            export_template(store, template, path)
        return f"Wrote the template to {path}."
    if what == "graph":
        from .graph_files import export_graph

        with workspace.results(dataset) as store:
            export_graph(store, path)
        return f"Wrote the graph to {path}."
    return f"Wrote {plural(_export_view(workspace, dataset, what, path), 'row')} to {path}."


def _export_view(workspace: Workspace, dataset: str | None, view: str, path: Path) -> int:
    if view.startswith("data."):
        view, dataset = "data", view.removeprefix("data.")
    if view != "data" and view not in views():
        raise unknown("view to export", view, [*views(), "data", "graph", "template:NAME"])
    if (write := WRITERS.get(path.suffix.lower())) is None:
        raise InputError(f"Rows cannot be written as {path.name}. The endings are {listed(list(WRITERS))}.")
    with workspace.results(dataset) as store:
        rows = store.frame(view_query(store, view))
    with replacing(path) as draft, draft.open("wb") as file:
        write(rows, file)
    return rows.height
