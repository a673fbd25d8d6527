"""`kinfold mcp`."""

import typer

from ..options import DEFAULT_WORKSPACE, DatasetOption, WorkspaceOption

app = typer.Typer()


@app.command()
def mcp(dataset: DatasetOption = None, workspace: WorkspaceOption = DEFAULT_WORKSPACE) -> None:
    """Offer the results, read-only, to an assistant: an MCP server on standard input and output."""
    from ...services.corrections.preview import show_waiting
    from ...storage import Workspace
    from ..assistant import build_server

    home = Workspace(workspace)
    if dataset or not home.datasets():
        home.choose_dataset(dataset)
    show_waiting(home)
    build_server(home, dataset).run("stdio")
