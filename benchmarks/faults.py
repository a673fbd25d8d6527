"""Kills runs at random moments beside a reader, and compares the outcome with that of undisturbed runs.

It needs no data: `python -m benchmarks.faults .`
"""

import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Any

from benchmarks.harness import main, report
from kinfold.core.edits import SetKeyTerm
from kinfold.services.demo.contracts import generate_contracts
from kinfold.storage import Workspace
from kinfold.storage.views import views

KILLS, BATCHES, BATCH = 50, 5, 12

_OF_RUNS = ("runs", "stage_runs", "changes", "cluster_sizes")
_WHOLE = """
    SELECT count(*), count(a.item_id), count(p.item_id)
    FROM items LEFT JOIN assignments a USING (item_id) LEFT JOIN predictions p USING (item_id)
"""


def kills(_: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch) / "contracts"
        source.mkdir()
        calm, troubled = Workspace(Path(scratch) / "calm"), Workspace(Path(scratch) / "troubled")
        for workspace in (calm, troubled):
            workspace.settings_file.update("contracts", {"path": str(source)})
        reader, chance, moments = _Reader(troubled), random.Random(0), Counter[str]()
        reader.start()
        for batch in range(1, BATCHES + 1):
            for contract in list(generate_contracts((batch + 2) * BATCH))[0 if batch == 1 else -BATCH :]:
                (source / contract.name).write_text(contract.text, encoding="utf-8")
            for workspace in (calm, troubled):
                workspace.edits.add(
                    "contracts", SetKeyTerm(item_id=batch, term="governing_law", value="Jersey")
                )
            _, working, whole = _run(calm)
            while moments.total() < KILLS * batch / BATCHES:
                # Most of a short run is start-up, so most kills are timed from its first stage.
                early = chance.random() < 0.2
                limit = chance.uniform(0, whole - working if early else working)
                if step := _run(troubled, kill_after=limit, from_first_stage=not early)[0]:
                    moments[step] += 1
                working *= 0.8
            _run(troubled)
        reader.stop.set()
        reader.join()
        print(f"killed during: {dict(moments)}")
        report("kills", moments.total(), at_least=KILLS)
        report("reads beside them", reader.reads, at_least=1)
        report("reads that failed or saw half a run", reader.faults, at_most=0)
        differing = [
            view for view in views() if view not in _OF_RUNS and _rows(calm, view) != _rows(troubled, view)
        ]
        report(f"views that differ from the undisturbed ones {differing}", len(differing), at_most=0)


class _Reader(threading.Thread):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(daemon=True)
        self.workspace, self.stop, self.reads, self.faults = workspace, threading.Event(), 0, 0

    def run(self) -> None:
        while not self.stop.wait(0.2):
            if self.workspace.results_path.exists():
                self.reads += 1
                try:
                    self.faults += len(set(_rows(self.workspace, f"({_WHOLE})")[0])) != 1
                except Exception as error:
                    print(f"the reader failed: {error}")
                    self.faults += 1


def _run(
    workspace: Workspace, kill_after: float | None = None, from_first_stage: bool = False
) -> tuple[str, float, float]:
    """The step at which it was killed, if it was; the seconds from its first stage; and all its seconds."""
    started, activity = time.perf_counter(), workspace.private / "activity.json"
    activity.unlink(missing_ok=True)
    words = [sys.executable, "-m", "kinfold.cli", "run", "--workspace", workspace.root]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        first_stage = None
        while process.poll() is None:
            now = time.perf_counter()
            first_stage = first_stage or (now if activity.exists() else None)
            origin = first_stage if from_first_stage else started
            if kill_after is not None and origin and now - origin > kill_after:
                process.kill()
            time.sleep(0.005)
        if process.returncode > 0:
            raise SystemExit(f"A run failed: {process.communicate()[1]}")
    ended = time.perf_counter()
    step = re.search(r"contracts, (\w+)|(Done)", activity.read_text()) if activity.exists() else None
    killed_in = (step[1] or "shut-down") if step else "start-up"
    return killed_in if process.returncode else "", ended - (first_stage or ended), ended - started


def _rows(workspace: Workspace, view: str) -> list[tuple[Any, ...]]:
    with closing(workspace.open_results()) as results:
        return results.execute(f"FROM {view} ORDER BY ALL").fetchall()


if __name__ == "__main__":
    main({"kills": kills})
