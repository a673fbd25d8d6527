"""The whole chain at full size, through `kinfold run`."""

import sys
import tempfile
import time
from contextlib import closing
from itertools import islice
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.metrics import adjusted_rand_score

from benchmarks.every_command import time_commands
from benchmarks.harness import main, report, timed_process
from benchmarks.long_contracts import form_of, long_contracts
from benchmarks.pages import time_pages
from benchmarks.planted_forms import PlantedCopy
from benchmarks.templates import GRAVE, is_planted
from kinfold.storage import Workspace

CONTRACTS, WORDS, FORMS = 25_000, 15_000, 100
_LEAST_PARTICULAR = """
    SELECT avg((uses = 1)::INTEGER) FROM store.clauses
    JOIN (SELECT wording_id, count(DISTINCT content_id) AS uses FROM store.clauses GROUP BY ALL)
    USING (wording_id)
    GROUP BY content_id ORDER BY ALL LIMIT 1
"""


def contracts(data: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        workspace, source = Workspace(Path(scratch) / "workspace"), Path(scratch) / "contracts"
        source.mkdir()
        warm_up(Path(scratch))
        generated = islice(long_contracts(data, WORDS, FORMS), CONTRACTS + 10)
        truth = [_write(source, contract) for contract in islice(generated, CONTRACTS)]
        peer = tokeniser_seconds(source)
        report("blank spaCy on one core, s", peer)
        whole, peak = run(workspace, source)
        report("whole chain / tokeniser", whole / peer, at_most=0.5)
        report("peak memory of all its processes, GB", peak, at_most=4)
        _score(workspace, truth)
        for contract in generated:
            _write(source, contract)
        report("ten more contracts / tokeniser", run(workspace)[0] / peer, at_most=0.05)
        report("nothing new / tokeniser", run(workspace)[0] / peer, at_most=0.02)
        time_pages(workspace)
        time_commands(workspace)


def table(_: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        warm_up(Path(scratch))
        seconds = {}
        for rows in (100_000, 1_000_000):
            mixed_table(rows).write_csv(source := Path(scratch) / f"{rows}.csv")
            workspace = Workspace(Path(scratch) / str(rows))
            seconds[rows], peak = run(workspace, source, "--target", "outcome")
        report("1,000,000 rows / 100,000 rows", seconds[1_000_000] / seconds[100_000], at_most=15)
        report("peak memory, GB", peak, at_most=4)
        time_pages(workspace)
        time_commands(workspace)


def mixed_table(rows: int, seed: int = 0) -> pl.DataFrame:
    """Eleven numbers, eight categories and an outcome, in six overlapping groups, with 2% of cells empty."""
    random = np.random.default_rng(seed)
    centres, leanings = random.normal(0, 1.5, (6, 11)), random.integers(0, 3, (6, 8))
    group = random.integers(0, 6, rows)
    numbers = (50 + 10 * (centres[group] + random.normal(size=(rows, 11)))).round(1)
    columns = {f"measure_{index}": numbers[:, index] for index in range(11)}
    for index, kinds in enumerate((3, 3, 4, 5, 6, 8, 12, 30)):
        codes = np.where(random.random(rows) < 0.6, leanings[group, index], random.integers(0, kinds, rows))
        columns[f"kind_{index}"] = np.array([f"k{code}" for code in range(kinds)])[codes]
    risk = (numbers[:, 0] > 55) * 2.0 + (columns["kind_0"] == "k1") * 1.5 + (numbers[:, 3] < 45) - 3.5
    outcome = np.where(random.logistic(size=rows) < risk, "yes", "no")
    gaps = [
        pl.Series(name, values).scatter(np.flatnonzero(random.random(rows) < 0.02), None)
        for name, values in columns.items()
    ]
    return pl.DataFrame(gaps).with_columns(outcome=outcome)


def run(workspace: Workspace, *words: object) -> tuple[float, float]:
    """Prints each stage's seconds, and returns those of the whole command and its peak memory in GB."""
    seconds, peak = timed_process(
        [sys.executable, "-m", "kinfold.cli", "run", *words, "--workspace", workspace.root]
    )
    with closing(workspace.open_results()) as results:
        stages = results.execute(
            "SELECT stage, seconds FROM stage_runs WHERE run_id = (SELECT max(run_id) FROM runs)"
        )
        print(
            f"  {seconds:.1f} s, {peak:.2f} GB:",
            ", ".join(f"{name} {spent:.1f}" for name, spent in stages.fetchall()),
            flush=True,
        )
    return seconds, peak


def warm_up(scratch: Path) -> Workspace:
    """Compiles the kernels, which happens once for an installation; `benchmarks.commands` times that."""
    workspace = Workspace(scratch / "warm")
    timed_process([sys.executable, "-m", "kinfold.cli", "demo", "--workspace", workspace.root])
    return workspace


def _write(folder: Path, contract: PlantedCopy) -> PlantedCopy:
    (folder / contract.name).write_text(contract.text, encoding="utf-8")
    return contract._replace(text="")


def tokeniser_seconds(folder: Path) -> float:
    """The seconds that one core needs, reading apart."""
    import spacy

    tokenizer, spent = spacy.blank("en").tokenizer, 0.0
    for file in sorted(folder.iterdir()):
        text, started = file.read_text(encoding="utf-8"), time.perf_counter()
        tokenizer(text)
        spent += time.perf_counter() - started
    return spent


def _score(workspace: Workspace, truth: list[PlantedCopy]) -> None:
    with workspace.results() as store:
        forms = dict(store.rows("SELECT name, coalesce(form_id, -item_id) FROM assignments"))
        found, particular = store.rows(GRAVE), store.value(_LEAST_PARTICULAR)
    report("least share of a contract's clauses that no other has", particular, at_least=0.1)
    report("forms, ARI", adjusted_rand_score([*map(form_of, forms)], [*forms.values()]))
    planted = {each.name: each.planted for each in truth if each.planted}
    caught = {name for name, kind, text, _ in found if is_planted(planted.get(name), kind, text or "")}
    report("planted deviations found", len(caught) / len(planted))
    report("deviations that were planted", len(caught) / len(found))


if __name__ == "__main__":
    main({"contracts": contracts, "table": table})
