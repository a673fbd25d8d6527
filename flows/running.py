"""Running a workspace's datasets from Python."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..storage import Workspace
from ..storage.runs import StageName
from .api import api_for_runs


def run(
    workspace: str | Path,
    dataset: str = "",
    *,
    force: Sequence[StageName] = (),
    overrides: Mapping[str, Any] | None = None,
    scheduler: str = "",
    accept_changes: bool = False,
) -> None:
    """What `kinfold run` does, in this process and without printing. Without `dataset`, each one runs."""
    home = Workspace(workspace)
    home.choose_dataset(dataset or next(iter(home.datasets()), None))
    try:
        with api_for_runs(home, on_wait=lambda: None) as wait_for_api:
            _reread_settings()
            from .analyze import analyze

            wait_for_api()
            analyze(dataset, list(force), overrides or {}, str(home.root), scheduler, accept_changes)
    finally:
        _reread_settings()


def _reread_settings() -> None:
    """The caller may use Prefect for work of their own, before or after."""
    if "prefect" in sys.modules:
        from prefect.context import refresh_global_settings_context

        refresh_global_settings_context()
