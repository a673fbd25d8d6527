"""A progress bar on standard error."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .printing import console, harmless, note

_QUIET_SECONDS = 5


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[str, float], None]]:
    """Yields a function that takes a label and the share done. A log file gets a line for each new step."""
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    errors = console(stderr=True)
    if not errors.is_terminal:
        yield _StepLog()
        return
    columns = (BarColumn(bar_width=24), TimeElapsedColumn(), TextColumn("{task.description}", markup=False))
    with Progress(*columns, console=errors, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=1)
        yield lambda label, share: bar.update(task, description=harmless(label), completed=share)


class _StepLog:
    """The first step is where input is refused, so its line waits until it has passed or proves long."""

    def __init__(self) -> None:
        self._steps: list[str] = []
        self._told = 0
        self._quiet_until = time.monotonic() + _QUIET_SECONDS

    def __call__(self, label: str, share: float) -> None:
        if (step := label.partition(":")[0]) not in self._steps:
            self._steps.append(step)
        if len(self._steps) > 1 or time.monotonic() > self._quiet_until:
            for step in self._steps[self._told :]:
                note(f"{step} ...")
            self._told = len(self._steps)
