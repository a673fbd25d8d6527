"""Times each command but `run` and `serve` on any dataset, taking what it names from the results."""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import report, timed_process
from kinfold.services.describe.queries.features import dataset_kind
from kinfold.services.templates.queries.inputs import clauses_of
from kinfold.storage import Store, Workspace

KINFOLD = Path(sys.executable).with_name("kinfold")
_MOST_SECONDS = {"check": 4, "ask": 3}

Words = list[object]


def time_commands(workspace: Workspace, dataset: str | None = None) -> None:
    """Each runs twice, as a user types it. The workspace is left as it was."""
    with tempfile.TemporaryDirectory() as scratch, workspace.results(dataset) as store:
        own = _of_documents if dataset_kind(store) == "documents" else _of_records
        for words in [*_of_any(store, Path(scratch)), *own(store, Path(scratch))]:
            (first, *_), (again, processor, peak) = (_time(workspace, store.dataset, words) for _ in range(2))
            label = " ".join(word.name if isinstance(word, Path) else str(word) for word in words)[:60]
            report(
                f"{label} (first {first:.2f} s; CPU {processor:.2f} s; {peak:.1f} GB), s",
                again,
                at_most=_MOST_SECONDS.get(str(words[0])),
            )


def _time(workspace: Workspace, dataset: str, words: Words) -> tuple[float, float, float]:
    """Seconds, seconds of CPU, and GB. An edit is taken back, and an output file is always new."""
    if "-o" in words:
        Path(str(words[-1])).unlink(missing_ok=True)
    edits, before = workspace.edits.in_force(dataset), os.times()
    choice = [] if words[0] == "sql" or "import" in words else ["--dataset", dataset]
    seconds, peak = timed_process([KINFOLD, *words, "--workspace", workspace.root, *choice])
    processor = sum(os.times()[2:4]) - sum(before[2:4])
    for edit in workspace.edits.in_force(dataset):
        if edit not in edits:
            workspace.edits.undo(dataset, edit.edit_id)
    return seconds, processor, peak


def _of_any(store: Store, scratch: Path) -> Iterator[Words]:
    name, cluster = _first(store, "name, cluster_id", "assignments")
    yield ["status"]
    yield ["sql", "FROM clusters"]
    yield ["ask", "What is the largest cluster?"]
    yield ["explain", name]
    yield ["edit", "rename", cluster, "Another name", "--later"]
    yield ["edit", "move", name, cluster, "--later"]
    for (other,) in _rows(store, "cluster_id", "assignments", f"cluster_id <> {cluster}"):
        yield ["edit", "merge", cluster, other, "--later"]
    for (rule,) in _rows(store, "rule_id", "rules"):
        yield ["edit", "dismiss", rule, "--later"]
    yield ["edit", "list"]
    yield ["sql", "SELECT run_id, count(*) FROM history.assignments GROUP BY ALL"]
    for ending in ("svg", "txt", "sql", "json") if _rows(store, "model", "models") else ():
        yield ["export", "graph", "-o", scratch / f"graph.{ending}"]
    for ending in ("csv", "json", "parquet", "xlsx"):
        yield ["export", "assignments", "-o", scratch / f"rows.{ending}"]


def _of_documents(store: Store, scratch: Path) -> Iterator[Words]:
    item_id, name = _first(store, "item_id, name", "items")
    template, *_ = _first(store, "template_id", "templates")
    texts = [f"{each.number} {each.heading} {each.text}".strip() for each in clauses_of(store, item_id)]
    (copy := scratch / "copy.txt").write_text("\n\n".join(texts).replace(" shall ", " may ", 3), "utf-8")
    reworded = (" ".join(reversed(text.split())) for text in texts)
    (stranger := scratch / "stranger.txt").write_text("\n\n".join(reworded), "utf-8")
    yield from (["check", each] for each in (name, copy, stranger))
    yield from (["check", copy, "-o", scratch / f"redline.{ending}"] for ending in ("html", "docx"))
    yield ["compare", name, copy]
    yield ["similar", copy]
    yield ["search", "exceptions to the cap on liability"]
    yield ["predict", copy]
    yield ["ask", "Which contracts are governed by New York law?"]
    yield ["ask", 'Which contracts mention "written notice"?']
    yield ["draft", template, "--rough", "-o", scratch / "draft.docx"]
    yield from (["export", f"template:{template}", "-o", scratch / f"form.{end}"] for end in ("md", "docx"))
    yield ["export", "clauses", "-o", scratch / "clauses.parquet"]
    yield ["export", "key_terms", "-o", scratch / "terms.xlsx"]
    yield ["edit", "key-term", name, "governing_law", "Jersey", "--later"]
    yield ["edit", "descriptor", name, "franchise", "--later"]
    yield ["edit", "clause", template, 0, "--text", "New wording.", "--later"]
    for (deviation,) in _rows(store, "deviation_id", "deviations"):
        yield ["edit", "accept", deviation, "--later"]
    yield ["edit", "link", name, "", "--later"]
    yield ["report", "-o", scratch / "review.xlsx"]
    if store.value("SELECT count(*) FROM items WHERE dataset = $dataset") <= 1000:
        yield ["report", "-o", scratch / "review.docx"]
    yield ["playbook"]
    yield from (["teach", *provision] for provision in ([], ["non_compete"]))
    yield ["ask", "Which contracts have a non-compete?"]
    yield ["ontology", "check"]
    yield ["ontology", "suggest"]
    yield ["ontology", "export", "-o", scratch / "ontology.ttl"]
    yield ["ontology", "import", scratch / "ontology.ttl", "-o", scratch / "ontology.yaml"]


def _of_records(store: Store, scratch: Path) -> Iterator[Words]:
    store.frame(f"SELECT * EXCLUDE (item_id) FROM {store.data_table} LIMIT 500").write_csv(
        scratch / "new.csv"
    )
    yield ["predict", scratch / "new.csv"]
    for (column,) in _rows(store, "name", "store.columns", "type = 'number'"):
        yield ["ask", f"Which rows have {column} above average?"]
    yield from (["report", "-o", scratch / f"findings.{ending}"] for ending in ("html", "docx"))
    yield ["export", "data", "-o", scratch / "data.csv"]


def _rows(store: Store, columns: str, view: str, condition: str = "true") -> list[tuple]:
    """One row, if there is any."""
    return store.rows(
        f"SELECT {columns} FROM {view} WHERE dataset = $dataset AND {condition} ORDER BY ALL LIMIT 1"
    )


def _first(store: Store, columns: str, view: str) -> tuple:
    return _rows(store, columns, view)[0]
