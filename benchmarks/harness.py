"""What the benchmarks share: the command line, timing, and a line for each figure."""

import argparse
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from kinfold.storage import Workspace
from kinfold.storage.runs import StageName
from kinfold.tasks.chain import run_chain


def main(parts: Mapping[str, Callable[[Path], None]]) -> None:
    """Runs the parts named on the command line, or all. Each gets the data folder."""
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path, help="the folder that holds documents/ and tables/")
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    arguments = parser.parse_args()
    if strangers := set(arguments.parts) - set(parts):
        parser.error(f"no such part: {', '.join(strangers)}")
    for name in arguments.parts or parts:
        print(f"\n## {name}", flush=True)
        parts[name](arguments.data.resolve())


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The shortest wall-clock time of several calls."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def timed_process(words: Sequence[object]) -> tuple[float, float]:
    """A command's seconds, and the most memory in GB that it and its children held together."""
    started, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as errors:
        process = psutil.Popen(list(map(str, words)), stdout=subprocess.DEVNULL, stderr=errors)
        ended = threading.Thread(target=process.wait)
        ended.start()
        while ended.is_alive():
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(True)]))
            ended.join(0.25)
        if process.returncode:
            errors.seek(0)
            raise SystemExit(f"{words} failed:\n{errors.read()}")
    return time.perf_counter() - started, peak / 1e9


def report(what: str, value: float, *, at_least: float | None = None, at_most: float | None = None) -> None:
    """Prints a figure and, if it has a target, whether it is met."""
    verdict = ""
    if at_least is not None:
        verdict = f"  (at least {at_least:g}: {'met' if value >= at_least else 'MISSED'})"
    if at_most is not None:
        verdict = f"  (at most {at_most:g}: {'met' if value <= at_most else 'MISSED'})"
    print(f"{what}: {f'{value:,.0f}' if abs(value) >= 1000 else f'{value:.4g}'}{verdict}", flush=True)


@contextmanager
def analysed(
    path: Path, settings: Mapping[str, Any] | None = None, *, until: StageName = "graph"
) -> Iterator[Workspace]:
    """A scratch workspace whose one dataset, `sample`, has been through the chain."""
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(folder)
        workspace.settings_file.update("sample", {"path": str(path), **(settings or {})})
        run_chain(workspace, "sample", until=until)
        yield workspace
