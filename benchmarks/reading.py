"""Reading documents and tables: how faithfully, and how fast beside the bare libraries."""

import csv
import re
import tempfile
from collections import defaultdict
from contextlib import closing
from functools import partial
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
import pypdfium2 as pdfium
from rapidfuzz import fuzz

from benchmarks.harness import main, report, seconds
from kinfold.core.records import Clause
from kinfold.core.settings import DatasetSettings
from kinfold.services.demo.contracts import generate_contracts
from kinfold.services.intake.steps.records import read_records
from kinfold.sources.clauses import split_clauses
from kinfold.sources.connectors import open_source
from kinfold.sources.documents import read_document
from kinfold.sources.layout.memory import forget_paragraphs
from kinfold.storage import Workspace
from kinfold.tasks.chain import RunOptions, open_run
from kinfold.tasks.ingest import STAGE


def clauses_of(path: Path) -> list[Clause]:
    return read_document(path.name, path.read_bytes())


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def whole(clause: Clause) -> str:
    return f"{clause.number} {clause.heading} {clause.text}"


def pdf_words(data: Path) -> None:
    """Jaccard overlap of the words in a PDF's clauses with those of its text twin, untouched."""
    overlaps = []
    for path in sorted((data / "documents/cuad_pdf/docs").iterdir()):
        read = set(words(" ".join(map(whole, clauses_of(path)))))
        twin = set(words((data / "documents/cuad/docs" / f"{path.stem}.txt").read_text()))
        overlaps.append(len(read & twin) / len(read | twin))
    report("word-set overlap, mean", float(np.mean(overlaps)), at_least=0.95)
    report("word-set overlap, lowest", min(overlaps), at_least=0.95)


def is_one_clause(clauses: list[Clause], heading: str, text: str, all_of_it: bool = False) -> bool:
    """Whether a clause with this heading, and its first sub-clauses or `all_of_it`, is 95% this wording."""
    wanted = " ".join(words(text))
    for position, clause in enumerate(clauses):
        if words(clause.heading) != words(heading):
            continue
        found = clause.text
        for later in [*clauses[position + 1 :], None]:
            ended = later is None or later.depth <= clause.depth
            if (ended or not all_of_it) and fuzz.ratio(" ".join(words(found)), wanted) >= 95:
                return True
            if later is None or ended:
                break
            found += " " + whole(later)
    return False


def headed_paragraphs(data: Path) -> dict[str, list[tuple[str, str]]]:
    paragraphs = defaultdict(list)
    with (data / "documents/heading_clauses/clauses.csv").open(newline="") as file:
        for row in csv.DictReader(file):
            paragraphs[row["doc_id"]].append((row["heading"], row["text"]))
    return paragraphs


def headings(data: Path) -> None:
    """Numbered paragraphs that come out as one clause under their heading."""
    for label, pattern in (("text", "cuad/docs/{}.txt"), ("PDF", "cuad_pdf/docs/{}.pdf")):
        right = []
        for name, paragraphs in headed_paragraphs(data).items():
            if (path := data / "documents" / pattern.format(name)).exists():
                clauses = clauses_of(path)
                right += [
                    [is_one_clause(clauses, *own, strict) for strict in (False, True)] for own in paragraphs
                ]
        opening, exact = np.mean(right, axis=0)
        report(f"{len(right)} paragraphs in {label}: a clause under the right heading opens with it", opening)
        report(
            f"{len(right)} paragraphs in {label}: that clause, with all its sub-clauses, is it",
            exact,
            at_least=0.9,
        )


def pdf_speed(data: Path) -> None:
    files = [path.read_bytes() for path in sorted((data / "documents/cuad_pdf/docs").iterdir())]

    def bare() -> None:
        for file in files:
            with closing(pdfium.PdfDocument(file)) as document:
                for page in document:
                    page.get_textpage().get_text_range()

    def split() -> None:
        forget_paragraphs()
        for file in files:
            read_document("contract.pdf", file)

    theirs, ours = seconds(bare), seconds(split)
    report("pypdfium2's bare text, seconds", theirs)
    report("reading and splitting / bare text", ours / theirs, at_most=2)


def write_orders(path: Path, rows: int) -> None:
    """Twenty columns: a key, two dates, and numbers and categories of several sizes, some with gaps."""
    random = np.random.default_rng(0)
    columns = {"order_id": "A" + pl.Series(random.permutation(rows)).cast(pl.String)}
    columns["ordered"] = pl.Series(random.integers(18_000, 20_000, rows)).cast(pl.Date)
    columns["shipped"] = pl.Series(random.integers(16e8, 17e8, rows) * 1000).cast(pl.Datetime("ms"))
    for n in range(5):
        amounts = pl.Series(random.lognormal(n, 1, rows).round(2))
        columns[f"amount {n}"] = amounts.scatter(np.flatnonzero(random.random(rows) < 0.02 * n), None)
    for n in range(4):
        columns[f"count {n}"] = pl.Series(random.poisson(10**n, rows))
    for n in range(8):
        columns[f"kind {n}"] = "kind " + pl.Series(random.integers(0, 2 * 3**n, rows)).cast(pl.String)
    pl.DataFrame(columns).write_csv(path, datetime_format="%Y-%m-%d %H:%M:%S")


def ingest_seconds(path: Path, repeats: int = 2) -> float:
    """The whole stage in a new workspace: reading, ids, storing and the commit."""
    times = []
    for _ in range(repeats):
        forget_paragraphs()
        with tempfile.TemporaryDirectory() as folder:
            workspace = Workspace(folder)
            workspace.settings_file.update("sample", {"path": str(path)})
            with open_run(workspace, "sample", RunOptions()) as run:
                times.append(seconds(partial(run.perform, STAGE), 1))
    return min(times)


def csv_speed(_: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.csv"), Path(folder, "large.csv")
        write_orders(small, 100_000)
        write_orders(large, 1_000_000)

        def theirs(database: str) -> None:
            with duckdb.connect(database) as connection:
                connection.execute("CREATE OR REPLACE TABLE orders AS FROM read_csv(?)", [str(large)])

        in_memory, on_disk = (
            seconds(lambda: theirs(":memory:")),
            seconds(lambda: theirs(f"{folder}/peer.duckdb"), 2),
        )
        loading = seconds(lambda: read_records(open_source(large), DatasetSettings(path=str(large))))
        stage = ingest_seconds(large)
        report("DuckDB's read_csv into memory, 1,000,000 x 20, seconds", in_memory)
        report("typed columns with roles / read_csv into memory", loading / in_memory, at_most=3)
        report("whole stage / read_csv into a file", stage / on_disk, at_most=3)
        report("whole stage, 1,000,000 rows / 100,000", stage / ingest_seconds(small), at_most=15)


def document_growth(data: Path) -> None:
    text = "\n\n".join(path.read_text() for path in sorted((data / "documents/cuad/docs").iterdir()))

    def split(size: int) -> float:
        return seconds(lambda: (forget_paragraphs(), split_clauses(text[:size])), 2)

    report(
        "one document, 10,000,000 characters / 1,000,000", split(10_000_000) / split(1_000_000), at_most=15
    )
    with tempfile.TemporaryDirectory() as folder:
        for n, contract in enumerate(generate_contracts(2000, words=15_000, forms=100)):
            path = Path(folder, "few" if n < 200 else "more", f"{n}.txt")
            path.parent.mkdir(exist_ok=True)
            path.write_text(contract.text)
        few, all_ = ingest_seconds(Path(folder, "few"), 1), ingest_seconds(Path(folder), 1)
    report("whole stage, 2,000 contracts of 15,000 words, seconds", all_)
    report("whole stage, 2,000 contracts / 200", all_ / few, at_most=15)


if __name__ == "__main__":
    main({part.__name__: part for part in (pdf_words, headings, pdf_speed, csv_speed, document_growth)})
