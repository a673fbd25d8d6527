"""Forms: agreement with known families, and speed against datasketch's MinHash with LSH."""

import re
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.metrics import adjusted_rand_score

from kinfold.engines.forms.grouping import group_sketches, update_groups
from kinfold.services.clusters.steps.forms import update_forms
from kinfold.services.demo.contracts import generate_contracts
from kinfold.sources.clauses import split_clauses
from tests.engines.forms.planted import Drafter, sketches_of

from .harness import analysed, main, report, seconds


def forms_of(folder: Path) -> pl.DataFrame:
    """The set's labels with each document's `form`; a one-off has a negative number of its own."""
    with analysed(folder / "docs", until="ingest") as workspace, workspace.writing("sample") as store:
        items = store.frame("SELECT item_id, name AS file FROM store.items")
        found = items.join(update_forms(store), on="item_id", how="left")
    labels = pl.read_csv(folder / "labels.csv").join(found, on="file")
    return labels.with_columns(form=pl.coalesce("form_id", -pl.col("item_id")))


def quality(data: Path) -> None:
    def agreement(labels: pl.DataFrame) -> float:
        return adjusted_rand_score(labels["label"].str.replace("^BSD.*", "BSD"), labels["form"])

    sets = data / "documents"
    versions = forms_of(sets / "terms_versions").filter(pl.col("overlap_with_newest") >= 0.3)
    report("terms_versions, ARI", agreement(versions), at_least=0.97)
    report("licence_variants, ARI", agreement(forms_of(sets / "licence_variants")), at_least=0.9)
    report("standard_forms, ARI", agreement(forms_of(sets / "standard_forms")))
    contracts = forms_of(sets / "cuad")
    report(f"cuad, contracts in a form, of {contracts.height}", contracts["form_id"].count())


def planted(_: Path) -> None:
    for count, forms, words in [(120, 6, 900), (1000, 100, 900), (400, 100, 15_000)]:
        contracts = list(generate_contracts(count, words=words, forms=forms))
        clauses = [[f"{c.heading} {c.text}" for c in split_clauses(contract.text)] for contract in contracts]
        score = adjusted_rand_score(
            [contract.form for contract in contracts], group_sketches(sketches_of(clauses))
        )
        report(f"{count:,} generated contracts of {words:,} words in {forms} forms, ARI", score)


def with_datasketch(documents: list[list[str]]) -> list[list[int]]:
    """Each document's candidates, which is less than forms: nothing is verified or grouped."""
    from datasketch import MinHash, MinHashLSH

    texts = (re.findall(r"[^\W\d_]+", " ".join(clauses).lower()) for clauses in documents)
    shingles = ({" ".join(words[at : at + 5]).encode() for at in range(len(words) - 4)} for words in texts)
    sketches, index = MinHash.bulk(map(list, shingles), num_perm=128), MinHashLSH(0.3, 128)
    for number, sketch in enumerate(sketches):
        index.insert(number, sketch)
    return [index.query(sketch) for sketch in sketches]


def speed(data: Path) -> None:
    paths = sorted((data / "documents/cuad/docs").iterdir())
    contracts = [path.read_text().split("\n\n") for path in paths]
    ours = seconds(lambda: group_sketches(sketches_of(contracts)))
    report(
        "cuad, speed against datasketch", seconds(lambda: with_datasketch(contracts), 1) / ours, at_least=2
    )

    documents, truth = Drafter(words=100).industry(forms=100, each=250, clauses=150)
    sketches = np.empty(0)

    def sketch() -> None:
        nonlocal sketches
        sketches = sketches_of(documents)

    report("25,000 documents of 15,000 words, sketching (s)", seconds(sketch, 1))
    report("grouping them (s)", seconds(lambda: group_sketches(sketches), 1))
    labels = group_sketches(sketches)
    report("their ARI", adjusted_rand_score(truth, labels))
    labels[-10:] = -1
    report("placing ten more (s)", seconds(lambda: update_groups(sketches, labels, np.zeros(0, int))))


if __name__ == "__main__":
    main({"quality": quality, "planted": planted, "speed": speed})
