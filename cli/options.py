"""The options that commands share."""

import os
import tomllib
from pathlib import Path
from typing import Annotated, Any

import typer

from ..core.errors import InputError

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
SchedulerOption = Annotated[
    str,
    typer.Option(
        "--scheduler", metavar="ADDRESS", help="A Dask scheduler to take the heavy work.", show_default=False
    ),
]


def default_workspace() -> Path:
    """The workspace of a command that is given no --workspace."""
    return Path(os.environ.get("KINFOLD_WORKSPACE") or DEFAULT_WORKSPACE)


def read_setting(text: str) -> tuple[str, Any]:
    key, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"--set {text} lacks a value. Write it as KEY=VALUE.")
    try:
        return key.strip(), tomllib.loads(f"value = {value}")["value"]
    except tomllib.TOMLDecodeError:
        return key.strip(), value or None
