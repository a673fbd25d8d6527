"""Times the commands as a user types them, on a fresh demo and on real sources of several shapes."""

import os
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import main, report, timed_process
from benchmarks.scale import run
from kinfold.storage import Workspace

KINFOLD = Path(sys.executable).with_name("kinfold")


def demo(_: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(KINFOLD_WORKSPACE=scratch, NUMBA_CACHE_DIR=str(Path(scratch) / "kernels"))
        report("demo, with all compilation, s", timed_process([KINFOLD, "demo"])[0], at_most=60)
        contract, table = (
            Path(scratch) / "demo/contracts/policy-00006.txt",
            Path(scratch) / "demo/breast_cancer.csv",
        )
        legal, clinical = ["--dataset", "demo_contracts"], ["--dataset", "demo_breast_cancer"]
        commands = [
            (["--help"], 0.5),
            (["status"], None),
            (["sql", "FROM clusters"], None),
            (["run", *legal], None),
            (["check", contract, *legal], 4),
            (["similar", contract, *legal], None),
            (["compare", contract, contract.with_name("policy-00012.txt"), *legal], None),
            (["explain", contract.name, *legal], None),
            (["ask", "Which contracts are governed by Scottish law?", *legal], 3),
            (["predict", table, *clinical], None),
            (["export", "graph", "-o", Path(scratch) / "graph.svg", *clinical], None),
        ]
        for words, most in commands:
            report(f"{words[0]}, s", min(timed_process([KINFOLD, *words])[0] for _ in range(2)), at_most=most)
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
