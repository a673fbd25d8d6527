"""`kinfold loads`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from ...core.errors import InputError
from ..options import DEFAULT_WORKSPACE, DatasetOption, WorkspaceOption, default_workspace, read_setting
from ..printing import say

app = typer.Typer()
loads = typer.Typer(help="Consolidate transport orders into truck loads.", no_args_is_help=True)
app.add_typer(loads, name="loads")

_FILES = ("fleet", "distances", "places")


@loads.command()
def init(
    path: Annotated[Path, typer.Argument(help="The table of orders.")],
    fleet: Annotated[Path | None, typer.Option(metavar="FILE", help="A table of the types of truck.")] = None,
    distances: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table of from, to and distance, or a matrix.")
    ] = None,
    places: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table of place, latitude and longitude.")
    ] = None,
    set_: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="A loads setting, instead of a guess."),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace loads settings that are there.")
    ] = False,
    dataset: DatasetOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Propose the column roles, units, fleet and distances in kinfold.toml.

    A fleet, a distance table or a table of places in the folder of PATH is found by its name.
    """
    import tomlkit

    from ...core.settings import validate_dataset
    from ...services.datasets.actions import name_for
    from ...services.loads.actions import propose_loads
    from ...storage import Workspace

    home = Workspace(workspace)
    if not path.expanduser().exists():
        raise InputError(f"{path} does not exist. Give a table of orders.")
    name = dataset or name_for(home, path)
    written = home.settings_file.written().get(name, {})
    if "loads" in written and not replace:
        raise InputError(f"Dataset {name} has loads settings. Edit them in kinfold.toml, or add --replace.")
    source = {"path": home.portable(path)}
    given = {key.removeprefix("loads."): value for key, value in map(read_setting, set_ or ())}
    given |= {
        key: home.portable(file) for key, file in zip(_FILES, (fleet, distances, places), strict=True) if file
    }
    settings = validate_dataset(name, written, source | {"loads": None})
    proposal = propose_loads(home.resolve(source["path"]), settings, given, home.resolve)
    table = {
        key: home.portable(home.resolve(value)) if key in _FILES and isinstance(value, str) else value
        for key, value in proposal.settings.items()
        if value is not None
    }
    # Naming the records of a dataset that is there would cut it off from its edits.
    columns = {key: value for key, value in proposal.columns.items() if not (key == "id" and written)}
    home.settings_file.update(name, source | columns | {"loads": table})

    say(f"Proposed in {home.settings_file.path}:\n")
    say(tomlkit.dumps({"datasets": {name: columns | {"loads": table}}}))
    for doubt in proposal.doubts:
        say(doubt, "yellow")
    where = [] if workspace == default_workspace() else ["--workspace", str(workspace)]
    say(f"Correct what is wrong there, then: {shlex.join(['kinfold', 'run', '--dataset', name, *where])}")
