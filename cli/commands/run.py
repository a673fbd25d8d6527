"""`kinfold run`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...core.errors import unknown
from ..options import DEFAULT_WORKSPACE, SchedulerOption, WorkspaceOption, read_setting

if TYPE_CHECKING:
    from ...storage import Workspace

app = typer.Typer()

_PATHS = (
    "path",
    "ingest.labels",
    "describe.ontology",
    "describe.pipeline",
    "templates.standards",
    "graph.test",
    "loads.fleet",
    "loads.distances",
    "loads.places",
)


def _option(name: str, metavar: str, about: str) -> Any:
    return typer.Option(name, metavar=metavar, help=about, show_default=False)


@app.command()
def run(
    path: Annotated[
        str | None,
        typer.Argument(
            help="A folder of documents, a table, or an s3:// or postgresql:// address. "
            "Without it, every dataset runs."
        ),
    ] = None,
    dataset: Annotated[
        str | None, _option("--dataset", "NAME", "The dataset to run, or the name for PATH.")
    ] = None,
    id_: Annotated[str | None, _option("--id", "COL", "The column that names each record.")] = None,
    target: Annotated[str | None, _option("--target", "COL", "The column to predict.")] = None,
    group: Annotated[
        str | None, _option("--group", "COL", "The column that marks one patient or order.")
    ] = None,
    time: Annotated[str | None, _option("--time", "COL", "The column that orders the rows in time.")] = None,
    test: Annotated[
        Path | None, _option("--test", "FILE", "Labelled records from elsewhere, to score the graph on.")
    ] = None,
    ignore: Annotated[
        list[str] | None,
        _option("--ignore", "COL", "One more column to leave out; repeat it. Undo: --set ignore="),
    ] = None,
    labels: Annotated[str | None, _option("--labels", "FILE", "A table of columns for documents.")] = None,
    sheet: Annotated[str | None, _option("--sheet", "NAME", "The sheet of a workbook.")] = None,
    table: Annotated[str | None, _option("--table", "NAME", "The table of a database.")] = None,
    query: Annotated[str | None, _option("--query", "SQL", "A query on a database.")] = None,
    basket: Annotated[
        str | None, _option("--basket", "COL", "In order lines, the column of the order.")
    ] = None,
    item: Annotated[str | None, _option("--item", "COL", "In order lines, the column of the item.")] = None,
    series: Annotated[
        str | None, _option("--series", "FIRST:LAST", "Columns that form a time series.")
    ] = None,
    set_: Annotated[list[str] | None, _option("--set", "KEY=VALUE", "Any setting; KEY= resets it.")] = None,
    force: Annotated[list[str] | None, _option("--force", "STAGE", "A stage to compute anew.")] = None,
    accept_changes: Annotated[
        bool, typer.Option("--accept-changes", help="Let data through that a check held back.")
    ] = False,
    scheduler: SchedulerOption = "",
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Register a source and bring its results up to date.

    The options are kept in kinfold.toml for later runs, except --force, --accept-changes and --scheduler.
    """
    from ...services.datasets.actions import check_source
    from ...storage import Workspace
    from ...storage.runs import STAGE_NAMES
    from ..running import note_waiting, run_datasets
    from ..summary import aimed_at, print_next_steps

    home = Workspace(workspace)
    for stage in set(force or ()) - set(STAGE_NAMES):
        raise unknown("stage to force", stage, STAGE_NAMES)
    given = {
        "path": path and home.portable(path),
        "id": id_,
        "target": target,
        "group": group,
        "time": time,
        "graph.test": test and home.portable(test),
        "ingest.labels": labels and home.portable(labels),
        "ingest.sheet": sheet,
        "ingest.table": table,
        "ingest.query": query,
        "ingest.basket": basket,
        "ingest.item": item,
        "graph.series": series,
    }
    settings = {key: value for key, value in given.items() if value}
    for key, value in map(read_setting, set_ or ()):
        settings[key] = _portable(home, value) if key in _PATHS else value
    if path is not None:
        check_source(home, path)
    _chosen(home, path, dataset, settings, ignore or [])
    with home.locked(note_waiting):  # A run that went first may have taken the name.
        names, settings = _chosen(home, path, dataset, settings, ignore or [])
        completed, exit_code = run_datasets(
            home,
            names,
            new_settings=settings,
            force=force or (),
            scheduler=scheduler,
            accept_changes=accept_changes,
        )
    if completed:
        hints = completed[0].hints if len(names) == 1 else []
        if len(home.datasets()) > 1:
            hints = [aimed_at(names[0], hint) for hint in hints]
        print_next_steps(home, [*hints, 'kinfold sql "SHOW TABLES"', "kinfold dashboard"])
    raise typer.Exit(exit_code)


def _chosen(
    home: "Workspace", path: str | None, dataset: str | None, settings: dict[str, Any], ignore: list[str]
) -> tuple[list[str], dict[str, Any]]:
    """The datasets to run and their new settings. What is plainly wrong is refused before Prefect starts."""
    from ...services.datasets.actions import name_for

    if path is None and dataset is None and not (settings or ignore) and home.datasets():
        return home.datasets(), settings
    name = (
        home.choose_dataset(dataset)
        if path is None
        else dataset or name_for(home, path, settings.get("ingest.table"), settings.get("ingest.query"))
    )
    if ignore:
        earlier = (home.settings_file.written().get(name, {}) | settings).get("ignore") or []
        earlier = earlier if isinstance(earlier, list) else [earlier]
        settings = settings | {"ignore": [*earlier, *(each for each in ignore if each not in earlier)]}
    home.settings_file.check(name, settings)
    return [name], settings


def _portable(home: "Workspace", value: Any) -> Any:
    """A path on the command line starts at the current folder; in kinfold.toml, at the workspace."""
    if isinstance(value, list):
        return [_portable(home, each) for each in value]
    return home.portable(value) if isinstance(value, str) and value and Path(value).exists() else value
