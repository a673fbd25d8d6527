"""Times the commands as a user types them, on a fresh demo and on real sources of several shapes."""

import os
import tempfile
from pathlib import Path

from benchmarks.every_command import KINFOLD, time_commands
from benchmarks.harness import main, report, timed_process
from benchmarks.pages import time_pages
from benchmarks.scale import run
from kinfold.storage import Workspace


def demo(_: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(KINFOLD_WORKSPACE=scratch, NUMBA_CACHE_DIR=str(Path(scratch) / "kernels"))
        report("demo, with all compilation, s", timed_process([KINFOLD, "demo"])[0], at_most=60)
        report("--help, s", timed_process([KINFOLD, "--help"])[0], at_most=0.5)
        workspace = Workspace(scratch)
        report("run with nothing new, s", run(workspace, "--dataset", "demo_contracts")[0])
        for dataset in workspace.datasets():
            print(dataset)
            time_commands(workspace, dataset)
        time_pages(workspace)
        (fleet := Path(scratch) / "fleet.csv").write_text("name,capacity_kg,cost_per_km\nrigid,9000,1.1\n")
        for words in (
            [
                "loads",
                "init",
                workspace.resolve("demo/orders.csv"),
                "--dataset",
                "demo_orders",
                "--replace",
                "--fleet",
                fleet,
            ],
            ["remove", "demo_orders", "--yes"],
        ):
            report(f"{words[0]}, s", timed_process([KINFOLD, *words])[0])
        del os.environ["NUMBA_CACHE_DIR"]


def real(data: Path) -> None:
    sources = {
        "documents/cuad/docs": [],
        "documents/cuad_pdf/docs": [],
        "documents/terms_versions/docs": [],
        "tables/logistics/churn_telco.csv": ["--target", "class"],
        "tables/baskets/retail.dat": [],
    }
    with tempfile.TemporaryDirectory() as scratch:
        for index, (source, options) in enumerate(sources.items()):
            print(source)
            run(Workspace(scratch), data / source, "--dataset", f"source_{index}", *options)


if __name__ == "__main__":
    main({"demo": demo, "real": real})
