"""Links between amendments and what they change, on `edgar_filings`.

    python -m benchmarks.amendments DATA LABELS.csv...

The set has no link labels, so a file of them is an argument. It has a row for each document of some filers
that changes another: `name`, `filer`, `kind`, `amends` (empty if that is not in the folder), `also_right`
(other files of the chain, between semicolons) and `sure` (`yes` or `no`). The whole folder is analysed.
"""

import argparse
from pathlib import Path

import polars as pl

from benchmarks.harness import analysed, report


def score(links: pl.DataFrame, labels: pl.DataFrame, filings: pl.DataFrame) -> None:
    """Judges the links of the labelled filers' documents. One from a document with no row is wrong."""
    own = filings.join(labels, on="filer", how="semi")["file"]
    right = {
        (name, other)
        for name, amends, also in labels.select("name", "amends", "also_right").fill_null("").rows()
        for other in (amends, *also.split(";"))
    }
    rows = links.filter(pl.col("name").is_in(own.implode())).select("name", "amends", "applied").rows()
    wanted = labels.filter(sure="yes").drop_nulls("amends")["name"]
    applied = [row[:2] for row in rows if row[2]]
    for what, pairs in (("linked", [row[:2] for row in rows]), ("linked and applied", applied)):
        found = {name for name, other in pairs if (name, other) in right} & set(wanted)
        report(
            f"{what}: {len(found)} of {len(wanted)} with their original",
            len(found) / len(wanted),
            at_least=0.9,
        )
    wrong = sum(pair not in right for pair in applied)
    report(f"wrong: {wrong} of {len(applied)} applied links", wrong / len(applied), at_most=0.02)
    report("doubtful links", len(rows) - len(applied))


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path, help="the folder that holds documents/")
    parser.add_argument("labels", type=Path, nargs="+")
    arguments = parser.parse_args()
    folder = arguments.data.resolve() / "documents/edgar_filings"
    with analysed(folder / "docs", until="describe") as workspace, workspace.results() as store:
        found = store.frame("FROM amendments")
    for file in arguments.labels:
        print(f"\n## {file.name}")
        score(found, pl.read_csv(file), pl.read_csv(folder / "labels.csv"))
