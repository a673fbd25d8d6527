"""A progress bar on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .printing import console, harmless, note


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[str, float], None]]:
    """Yields a function that takes a label and the share done. A log file gets a line for each new step."""
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    errors = console(stderr=True)
    if not errors.is_terminal:
        steps = set()

        def log(label: str, share: float) -> None:
            if (step := label.partition(":")[0]) not in steps:
                steps.add(step)
                note(f"{step} ...")

        yield log
        return
    columns = (BarColumn(bar_width=24), TimeElapsedColumn(), TextColumn("{task.description}", markup=False))
    with Progress(*columns, console=errors, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=1)
        yield lambda label, share: bar.update(task, description=harmless(label), completed=share)
