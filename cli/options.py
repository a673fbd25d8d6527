"""The options that commands share."""

from pathlib import Path
from typing import Annotated

import typer

DEFAULT_WORKSPACE = Path("kinfold-workspace")

WorkspaceOption = Annotated[
    Path,
    typer.Option(
        "--workspace",
        envvar="KINFOLD_WORKSPACE",
        metavar="FOLDER",
        help="Where settings and results are kept.",
    ),
]
DatasetOption = Annotated[
    str | None, typer.Option("--dataset", metavar="NAME", help="The dataset, when there are several.")
]
