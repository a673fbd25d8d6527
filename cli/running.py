"""Running datasets from the command line, as recorded Prefect runs."""

import traceback
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from typing import Any

import duckdb

from ..core.errors import KinfoldError
from ..flows.api import api_for_runs
from ..services.status import DatasetStatus, dataset_status
from ..storage import Workspace
from .printing import note
from .progress import progress_bar
from .summary import print_status


def run_datasets(
    workspace: Workspace,
    names: Sequence[str],
    *,
    new_settings: Mapping[str, Any] | None = None,
    force: Sequence[Any] = (),
    scheduler: str = "",
    summaries: bool = True,
) -> tuple[list[DatasetStatus], int]:
    """Runs each and prints its summary; one's failure does not stop the others.

    `new_settings` are kept unless the run finds them bad. Returns those that completed, and the exit code.
    """
    completed, exit_code = [], 0
    with api_for_runs(workspace, lambda: note("Waiting for another run in this workspace ...")):
        from ..flows.analyze import analyze
        from ..flows.reporting import watcher

        for name in names:
            known = name in workspace.datasets() and dataset_status(workspace, name, days=0).findings
            keeping = workspace.settings_file.trying(name, new_settings) if new_settings else nullcontext()
            try:
                with keeping, progress_bar(name) as show:
                    watcher.set(show)
                    analyze(name, force=list(force), workspace=str(workspace.root), scheduler=scheduler)
            except Exception as error:
                exit_code = max(exit_code, _report(error, f"{name}: " if len(names) > 1 else ""))
                continue
            completed.append(dataset_status(workspace, name, days=0))
            if summaries:
                print_status(completed[-1], changes_title="changed" if known else None)
    return completed, exit_code


def _report(error: Exception, prefix: str) -> int:
    if isinstance(error, KinfoldError):
        note(f"Error: {prefix}{error}")
        return error.exit_code
    if not isinstance(error, OSError | duckdb.OperationalError):
        traceback.print_exception(error)
    note(f"Error: {prefix}{str(error).rstrip('.')}. The results from before this run are whole.")
    return 1
