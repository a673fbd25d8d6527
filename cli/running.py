"""Running datasets from the command line, as recorded Prefect runs."""

import traceback
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from typing import Any

import duckdb

from ..core.errors import HeldError, KinfoldError
from ..flows.api import api_for_runs, naming_server_faults
from ..services.datasets.status import DatasetStatus, dataset_status
from ..storage import Workspace
from .faults import is_interrupt, system_fault
from .printing import note
from .progress import progress_bar
from .summary import how_to_accept, print_status


def run_datasets(
    workspace: Workspace,
    names: Sequence[str],
    *,
    new_settings: Mapping[str, Any] | None = None,
    force: Sequence[Any] = (),
    scheduler: str = "",
    summaries: bool = True,
    accept_changes: bool = False,
) -> tuple[list[DatasetStatus], int]:
    """Runs each and prints its summary; one's failure does not stop the others.

    `new_settings` are kept unless the run finds them bad. Returns those that completed, and the exit code.
    """
    completed, exit_code, held = [], 0, False
    with api_for_runs(workspace, note_waiting) as wait_for_api:
        from ..flows.analyze import analyze
        from ..flows.reporting import watcher

        wait_for_api()
        for name in names:
            keeping = workspace.settings_file.trying(name, new_settings) if new_settings else nullcontext()
            try:
                with keeping, naming_server_faults(workspace), progress_bar(name) as show:
                    watcher.set(show)
                    analyze(
                        name,
                        force=list(force),
                        workspace=str(workspace.root),
                        scheduler=scheduler,
                        accept_changes=accept_changes,
                    )
            except HeldError as error:
                held = True
                if summaries:
                    print_status(dataset_status(workspace, name, days=0), changes_title=None)
                note(f"Held: {f'Dataset {name}: ' if len(names) > 1 else ''}{error} {how_to_accept(name)}")
                continue
            except Exception as error:
                if is_interrupt(error):
                    raise KeyboardInterrupt from None
                exit_code = max(exit_code, _report(error, f"Dataset {name}: " if len(names) > 1 else ""))
                continue
            completed.append(status := dataset_status(workspace, name, days=0))
            if summaries:
                is_rerun = status.run and status.run.follows_results
                print_status(status, changes_title="changed" if is_rerun else None)
    return completed, exit_code or (HeldError.exit_code if held else 0)


def note_waiting() -> None:
    note("Waiting for another run in this workspace ...")


def _report(error: Exception, prefix: str) -> int:
    if isinstance(error, KinfoldError):
        note(f"Error: {prefix}{str(error).removeprefix(prefix)}")
        return error.exit_code
    if not isinstance(error, OSError | duckdb.OperationalError | duckdb.FatalException):
        traceback.print_exception(error)
    note(f"Error: {prefix}{system_fault(error)} The results from before this run are whole.")
    return 1
