"""The describe stage: its results against CUAD's labels, and its time against a bare tokenizer.

The contracts are sorted by id and dealt into two halves. The shipped ontologies were written against the
first (`development`); figures are reported on the second (`quality`).
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from statistics import mean

import polars as pl
from rapidfuzz.fuzz import ratio

from benchmarks.harness import analysed, main, report
from kinfold.core.records import Clause
from kinfold.ontology.files import shipped
from kinfold.ontology.model import lineage
from kinfold.services.describe.actions.new_items import describe_document
from kinfold.storage import Store, Workspace

CUAD_TYPES = {
    "Governing Law": "governing_law",
    "Anti-Assignment": "assignment",
    "Cap On Liability": "limitation_of_liability",
    "Audit Rights": "audit",
    "Insurance": "insurance",
    "License Grant": "license_grant",
    "Renewal Term": "renewal",
}
"""Types that come from provisions are left out, since their weights were trained on these contracts."""
_LEGAL_FORM = r"\b(the|inc|incorporated|corp|corporation|co|company|ltd|limited|llc|lp|plc|gmbh|ag|sa|na)\b"
_REMARK = r"(?i) \((?!\w+\) [A-Z])|[\"“]|\(['‘]| [df]/[bk]/a| on behalf| and its | together with"
_SUMMING_UP = r"^[^(]* and [^(]*\((?![\"“])[^)]*Part(y|ies)"
_NEXT_NAME = r"(?i);|(?:(?<=inc\.)|(?<=ltd\.)|(?<=llc)|(?<=company)),? and (?=[A-Z])(?!its )"
_NO_NAME = r"(?i)\b(part(y|ies)|collectively|individually|together|jointly|referred)\b"


@contextmanager
def half(
    data: Path, which: int, settings: dict[str, str] | None = None, most: int | None = None
) -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory() as folder:
        for file in sorted((data / "documents/cuad/docs").glob("*.txt"))[which::2][:most]:
            (Path(folder) / file.name).write_bytes(file.read_bytes())
        with analysed(Path(folder), settings, until="describe") as workspace:
            yield workspace


def labelled(data: Path, file: str, store: Store) -> pl.DataFrame:
    """The rows of a file of labels that are about this half."""
    ours = store.frame("SELECT replace(name, '.txt', '') AS doc_id FROM items")
    return pl.read_csv(data / "documents" / file).join(ours, on="doc_id", how="semi")


def key_term_pairs(data: Path, store: Store, category: str, term: str) -> list[tuple[str, str, list[str]]]:
    """Each document that has an answer, with the answer and the values found."""
    found = dict(
        store.rows(
            "SELECT replace(name, '.txt', ''), list(value) FROM key_terms WHERE term = $term "
            "AND value IS NOT NULL GROUP BY ALL",
            term=term,
        )
    )
    answers = labelled(data, "cuad/facts.csv", store).filter(category=category).drop_nulls()
    return [
        (doc, answer, found.get(doc, []))
        for doc, answer in answers.select("doc_id", "answer").rows()
        if answer.strip()
    ]


def bare(name: str) -> str:
    return re.sub(r"\W", "", re.sub(_LEGAL_FORM, "", name.lower().replace(".", "")))


def names_of(answer: str) -> set[str]:
    """The answer's parts, less their defined roles and remarks such as `together, the Parties`."""
    parts = (
        re.split(_REMARK, part)[0]
        for part in re.split(_NEXT_NAME, answer)
        if not re.search(_SUMMING_UP, part)
    )
    return {bare(part.rstrip("(")) for part in parts if not re.search(_NO_NAME, part)} - {""}


def party_errors(answer: str, found: list[str]) -> tuple[int, list[str], list[str]]:
    """How many names match, allowing for a typing slip; those found wrongly; and those missed."""
    missed, wrong = sorted(names_of(answer)), []
    for name in found:
        if twin := next((wanted for wanted in missed if ratio(wanted, bare(name)) >= 90), None):
            missed.remove(twin)
        else:
            wrong.append(name)
    return len(found) - len(wrong), wrong, missed


def f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def typed_without_headings(data: Path, workspace: Workspace, store: Store) -> pl.DataFrame:
    """A type stands for the nearest label at or above it: `renewal` for `term`."""
    everything = pl.read_csv(data / "documents/heading_clauses/clauses.csv")
    rows, labels, tree = (
        labelled(data, "heading_clauses/clauses.csv", store),
        set(everything["label"]),
        shipped("contracts").clause_types,
    )
    clauses = [Clause("body", "", "", " ".join(text.split()), None, 0, 0, 0, None) for text in rows["text"]]
    types = describe_document(workspace, store, clauses).clause_types
    found = [kind and next((name for name in lineage(tree, kind) if name in labels), kind) for kind in types]
    common = everything.filter(pl.len().over("label") >= 10)["label"].unique()
    return rows.with_columns(
        found=pl.Series(found, dtype=pl.String), scored=pl.col("label").is_in(common.implode())
    )


def report_hidden_headings(data: Path, workspace: Workspace, store: Store) -> None:
    rows = typed_without_headings(data, workspace, store)
    scores = [
        2
        * rows.filter(label=label, found=label).height
        / (rows.filter(label=label).height + rows.filter(found=label).height)
        for label in rows.filter("scored")["label"].unique()
    ]
    report(
        f"clause types with the heading hidden, macro F1 over {len(scores)} labels",
        mean(scores),
        at_least=0.85,
    )


def overlaps(data: Path, store: Store, category: str) -> tuple[pl.DataFrame, pl.DataFrame]:
    """A category's clauses and its marked spans, each with whether it overlaps one of the other."""
    spans = labelled(data, "cuad/clauses.csv", store).filter(category=category).drop_nulls("start")
    clauses = store.frame(
        """SELECT replace(name, '.txt', '') AS doc_id, position, start_char AS start, end_char AS "end"
        FROM store.items JOIN store.clauses USING (content_id)
        JOIN store.clause_types USING (content_id, position)
        WHERE clause_type = $type""",
        type=CUAD_TYPES[category],
    )
    hit = """SELECT *, EXISTS (
        FROM b WHERE a.doc_id = b.doc_id AND a.start < b."end" AND b.start < a."end"
    ) AS hit FROM a"""
    return store.frame(hit, a=clauses, b=spans), store.frame(hit, a=spans, b=clauses)


def report_marked_spans(data: Path, store: Store) -> None:
    scores = {}
    for category in CUAD_TYPES:
        precision, recall = (mean(rows["hit"].to_list() or [0]) for rows in overlaps(data, store, category))
        scores[category] = f1(precision, recall)
        report(f"  {category} (precision {precision:.2f}, recall {recall:.2f}), F1", scores[category])
    report("clause types against marked spans, macro F1", mean(scores.values()), at_least=0.7)


def score(data: Path, which: int) -> None:
    with half(data, which) as workspace, workspace.results() as store:
        report_hidden_headings(data, workspace, store)
        report_marked_spans(data, store)


def in_new_process(code: str, folder: Path) -> float:
    """Runs code that prints a time, with nothing imported or cached beforehand."""
    return float(
        subprocess.run(
            [sys.executable, "-c", code, folder], check=True, capture_output=True, text=True
        ).stdout
    )


_TOKENIZE = """
import pathlib, sys, time, spacy
texts = [file.read_text() for file in pathlib.Path(sys.argv[1]).rglob("*") if file.is_file()]
tokenizer, started = spacy.blank("en").tokenizer, time.perf_counter()
for text in texts:
    tokenizer(text)
print(time.perf_counter() - started)
"""
_DESCRIBE = """
import pathlib, sys
from benchmarks.harness import analysed
with analysed(pathlib.Path(sys.argv[1]), until="describe") as workspace, workspace.results() as store:
    print(store.value("SELECT seconds FROM stage_runs WHERE stage = 'describe'"))
"""


def speed(data: Path) -> None:
    """The stage's time includes its imports, its workers' start and its writing; the tokenizer's does not."""
    for name, target in (("cuad/docs", 2), ("terms_versions/docs", None), ("far", None)):
        ours, theirs = (in_new_process(code, data / "documents" / name) for code in (_DESCRIBE, _TOKENIZE))
        report(
            f"{name}: describe {ours:.1f} s / one cold tokenizer pass {theirs:.1f} s",
            ours / theirs,
            at_most=target,
        )


def trained(data: Path, pipeline: str = "en_core_web_sm") -> None:
    """What the optional pipeline adds to twelve contracts, and what it costs."""
    if not find_spec(pipeline):
        print(f"{pipeline} is not installed.")
        return
    for label, settings in (("rules alone", {}), (f"with {pipeline}", {"describe.pipeline": pipeline})):
        with half(data, 1, settings, most=12) as workspace, workspace.results() as store:
            report(
                f"{label}: seconds", store.value("SELECT seconds FROM stage_runs WHERE stage = 'describe'")
            )
            names = (
                "SELECT text FROM mentions JOIN items USING (item_id) "
                "WHERE concept IN ('organisation', 'person') AND name = $name"
            )
            report(
                f"{label}: organisations and people mentioned",
                store.value("SELECT count(*) FROM mentions WHERE concept IN ('organisation', 'person')"),
            )
            pairs = key_term_pairs(data, store, "Parties", "party")
            hits = sum(
                party_errors(answer, [*found, *store.frame(names, name=f"{doc}.txt")["text"].unique()])[0]
                for doc, answer, found in pairs
            )
            report(
                f"{label}: share of parties named anywhere in the results",
                hits / sum(len(names_of(pair[1])) for pair in pairs),
            )


if __name__ == "__main__":
    main(
        {
            "development": lambda data: score(data, 0),
            "quality": lambda data: score(data, 1),
            "speed": speed,
            "trained": trained,
        }
    )
