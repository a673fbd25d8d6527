"""`kinfold demo`."""

import typer

from ..options import DEFAULT_WORKSPACE, WorkspaceOption

app = typer.Typer()

_NEXT_STEPS = (
    "kinfold sql \"SELECT name, severity, reason FROM deviations WHERE dataset = 'demo_contracts' LIMIT 10\"",
    "kinfold sql \"SELECT dataset, sentence FROM rules WHERE category = 'relevant'\"",
    'kinfold sql "SELECT name, term, value, original_value FROM key_terms WHERE amended_by IS NOT NULL"',
    "kinfold playbook --dataset demo_supply",
    "kinfold teach product_recall --dataset demo_supply",
    "kinfold run PATH      (a folder of your contracts, or a table)",
    "kinfold dashboard     (see it all in your browser)",
)


@app.command()
def demo(workspace: WorkspaceOption = DEFAULT_WORKSPACE) -> None:
    """Run the whole chain on built-in examples."""
    from ...services.demo.datasets import install_demo
    from ...services.demo.supply import install_supply
    from ...storage import Workspace
    from ..running import run_datasets
    from ..summary import print_next_steps

    home = Workspace(workspace)
    _, exit_code = run_datasets(home, [*install_demo(home), install_supply(home)])
    if not exit_code:
        print_next_steps(home, _NEXT_STEPS)
    raise typer.Exit(exit_code)
