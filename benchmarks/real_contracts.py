"""The whole chain on real, distinct contracts, through `kinfold run`: its speed, its growth, and Dask."""

import os
import tempfile
from pathlib import Path

from benchmarks.every_command import time_commands
from benchmarks.harness import main, report
from benchmarks.pages import time_pages
from benchmarks.scale import CONTRACTS, WORDS, run, tokeniser_seconds, warm_up
from benchmarks.varied_contracts import real_contracts, write_round
from kinfold.storage import Workspace

ROUNDS = int(os.environ.get("KINFOLD_ROUNDS", "10"))
"""How many times the real contracts' size the large folder has."""


def chain(data: Path) -> None:
    contracts = real_contracts(data)
    with tempfile.TemporaryDirectory() as name:
        (source := (scratch := Path(name)) / "contracts").mkdir()
        warm_up(scratch)
        words, peer = write_round(contracts, 0, source), tokeniser_seconds(source)
        report(f"{len(contracts):,} contracts of {words:,} words: blank spaCy on one core, s", peer)
        small = run(Workspace(scratch / "small"), source)[0]
        report("whole chain / tokeniser", small / peer, at_most=1.5)
        more = sum(write_round(contracts, number, source) for number in range(1, ROUNDS))
        large, peak = run(workspace := Workspace(scratch / "large"), source)
        report(f"{ROUNDS} times as many: peak memory, GB", peak, at_most=4)
        report("marginal words a second", rate := more / (large - small))
        report(
            f"from that, minutes for {CONTRACTS:,} of {WORDS:,} words",
            CONTRACTS * WORDS / rate / 60,
            at_most=10,
        )
        report("nothing new, s", run(workspace)[0])
        write_round(dict(list(contracts.items())[:10]), ROUNDS, source)
        report("ten more contracts, s", run(workspace)[0])
        time_pages(workspace)
        time_commands(workspace)


def dask(data: Path) -> None:
    """The workers are on this machine, so they share its cores with the run itself."""
    from distributed import LocalCluster

    with tempfile.TemporaryDirectory() as name:
        (source := (scratch := Path(name)) / "contracts").mkdir()
        warm_up(scratch)
        write_round(real_contracts(data), 0, source)
        seconds, one_core = {}, {"POLARS_MAX_THREADS": "1"}
        for workers in (1, 2):
            with LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address=None,
                env=one_core,
            ) as cluster:
                before, options = sum(os.times()[2:4]), ["--scheduler", cluster.scheduler_address]
                seconds[workers] = run(Workspace(scratch / str(workers)), source, *options)[0]
                report("  CPU seconds that stay with the run", sum(os.times()[2:4]) - before)
        report("speed-up from one worker to two", seconds[1] / seconds[2])


if __name__ == "__main__":
    main({"chain": chain, "dask": dask})
