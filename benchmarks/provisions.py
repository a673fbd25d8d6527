"""Provisions: the shipped model against lawyers' labels, teaching from five examples, and the stage's time.

Filers are dealt into five folds by a hash of their name. Fold 0 was held back while the model and its cues
were designed. Each fold is described by the product with weights that were trained, and thresholds that were
chosen, on the other four; the figures are read from the views.
"""

import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from statistics import mean, median
from unittest.mock import patch

import numpy as np
import polars as pl

from benchmarks.harness import analysed, main, report
from kinfold.services.ask.queries.conditions import POSSIBLE, SURE
from kinfold.services.provisions import actions
from kinfold.services.provisions.steps import weights
from kinfold.storage import Workspace
from kinfold.tasks.chain import run_chain
from training.provisions import CUAD, MATCH, NDAS, Corpus, LabelledSet, filers_of, word_set

FOLDS, HELD_BACK = 5, 0
EXAMPLES, DRAWS = 5, 3
KEY_TERMS = {
    "Document Name": "title", "Parties": "party", "Agreement Date": "agreement_date",
    "Effective Date": "effective_date",
}  # fmt: skip
_DOC = "replace(name, '.txt', '') AS doc_id"


def folds_of(filers: Mapping[str, str]) -> dict[str, int]:
    ranked = sorted(set(filers.values()), key=lambda filer: hashlib.md5(filer.encode()).hexdigest())
    return {doc: ranked.index(filer) % FOLDS for doc, filer in filers.items()}


def parts_of(filers: Mapping[str, str]) -> dict[str, list[str]]:
    folds = folds_of(filers)
    return {"all": list(folds), "held back": [doc for doc, fold in folds.items() if fold == HELD_BACK]}


@contextmanager
def described(texts: Mapping[str, bytes], ontology: str) -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in texts.items():
            Path(folder, f"{name}.txt").write_bytes(text)
        with analysed(Path(folder), {"describe.ontology": ontology}, until="describe") as workspace:
            yield workspace


def cross_validated(data: Path, labelled: LabelledSet) -> tuple[Corpus, pl.DataFrame, pl.DataFrame]:
    """The rows of `provision_candidates`, and the passages of the key terms that CUAD labels."""
    corpus, candidates, terms = Corpus(data, labelled), [], []
    folds = folds_of(corpus.filers)
    for fold in range(FOLDS):
        texts = {doc: (corpus.folder / f"docs/{doc}.txt").read_bytes() for doc in folds if folds[doc] == fold}
        with tempfile.TemporaryDirectory() as folder, patch.object(weights, "WEIGHTS", Path(folder)):
            weights.save_weights(corpus.weights(without=texts), Path(folder), labelled.asked_of, "")
            with described(texts, "contracts") as workspace, workspace.results() as store:
                candidates.append(store.frame(f"SELECT {_DOC}, * FROM provision_candidates"))
                terms.append(store.frame(_KEY_TERM_PASSAGES))
    return corpus, pl.concat(candidates), pl.concat(terms)


_KEY_TERM_PASSAGES = f"""
SELECT {_DOC}, term AS provision, 0.9 AS probability,
    coalesce(any_value(mentions.text), key_terms.value) AS text
FROM key_terms LEFT JOIN mentions
    ON mentions.clause_id = key_terms.clause_id AND mentions.value = key_terms.value AND concept = 'date'
WHERE term IN {tuple(KEY_TERMS.values())} AND key_terms.value IS NOT NULL GROUP BY name, term, key_terms.value
"""


def matched(candidates: pl.DataFrame, spans: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """The best probability of a candidate that matches each span, or 0; and which candidates match one."""
    by_place = (
        spans.with_row_index()
        .select("doc_id", "provision", "index", "text")
        .rows_by_key(["doc_id", "provision"])
    )
    best, hits = np.zeros(spans.height), np.zeros(candidates.height, bool)
    rows = candidates.select("doc_id", "provision", "probability", "text").rows()
    for row, (doc, provision, probability, text) in enumerate(rows):
        for index, span in by_place.get((doc, provision), ()):
            ours, theirs = word_set(text), word_set(span)
            # As in CUAD's own script, a party also matches a passage that contains it.
            if len(ours & theirs) >= MATCH * len(ours | theirs) or (provision == "party" and span in text):
                best[index], hits[row] = max(best[index], probability), True
    return best, hits


def aupr(candidates: pl.DataFrame, spans: pl.DataFrame) -> float:
    """CUAD's measure: the area under interpolated precision, pooled over all kinds."""
    best, hits = matched(candidates, spans)
    found, wrong = np.sort(best[best > 0]), np.sort(candidates["probability"].to_numpy()[~hits])
    right, mistaken = (len(each) - np.searchsorted(each, found) for each in (found, wrong))
    return np.maximum.accumulate(right / (right + mistaken)).sum() / spans.height


def f1(found: Collection, true: Collection) -> float:
    return 2 * len(set(found) & set(true)) / (len(set(found)) + len(set(true)))


def answers_in(rows: pl.DataFrame) -> dict[tuple[str, str], str]:
    return {(doc, name): answer for doc, name, answer in rows.select("doc_id", "provision", "answer").rows()}


def report_calibration(what: str, probabilities: np.ndarray, right: np.ndarray) -> None:
    bands = np.digitize(probabilities, [0.1, 0.3, 0.5, 0.7, 0.9])
    pairs = [(probabilities[bands == band].mean(), right[bands == band].mean()) for band in np.unique(bands)]
    print(f"  {what}, mean probability / share right: {', '.join(f'{p:.2f} / {r:.2f}' for p, r in pairs)}")


def report_doubt(standing: pl.DataFrame, true: Mapping[tuple[str, str], str]) -> None:
    for doubtful in (False, True):
        given = answers_in(standing.filter(doubtful=doubtful))
        right = mean(true.get(place) == answer for place, answer in given.items())
        report(
            f"  right, of {len(given)} answers that are {'' if doubtful else 'not '}marked doubtful", right
        )


def report_asked(corpus: Corpus, candidates: pl.DataFrame) -> None:
    """What `kinfold ask` would assert of each provision in each document."""
    true, chance = answers_in(corpus.spans), pl.col("answer_probability")
    sure = answers_in(candidates.filter("stands", chance > SURE, ~pl.col("doubtful")))
    possible = answers_in(candidates.filter(pl.col("stands") | (chance >= POSSIBLE[True])))
    places = [(doc, name) for doc in corpus.filers for name in corpus.provisions]
    absent = [place for place in places if place not in possible]
    wrong = sum(true.get(place) != answer for place, answer in sure.items())
    missed = sum(place in true for place in absent)
    report(f"  asked {len(places)} times: wrong, of {len(sure)} answers that cite a passage", wrong)
    report(f"  wrong, of {len(absent)} answers that none was found", missed)


def cuad(data: Path) -> None:
    corpus, candidates, terms = cross_validated(data, CUAD)
    yes, spans = candidates.filter(answer="yes"), corpus.spans
    others = pl.read_csv(corpus.folder / "clauses.csv").filter(pl.col("category").is_in(list(KEY_TERMS)))
    others = others.select("doc_id", "text", provision=pl.col("category").replace(KEY_TERMS))
    for part, docs in parts_of(corpus.filers).items():
        own = pl.col("doc_id").is_in(docs)
        report(f"{part}: pooled AUPR of 37 kinds", aupr(yes.filter(own), spans.filter(own)), at_least=0.68)
        scores = {
            name: f1(yes.filter(own, "stands", provision=name)["doc_id"], true["doc_id"])
            for (name,), true in spans.filter(own).group_by("provision")
        }
        report(f"{part}: mean F1 on presence, of {len(scores)} kinds", mean(scores.values()), at_least=0.73)
        everything = (
            pl.concat(pair, how="diagonal_relaxed").filter(own) for pair in ((yes, terms), (spans, others))
        )
        report(f"{part}: pooled AUPR of all 41, with key terms at a probability of 0.9", aupr(*everything))
    report_calibration("passages", yes["probability"].to_numpy(), matched(yes, spans)[1])
    report_doubt(yes.filter("stands"), answers_in(spans))
    report_asked(corpus, candidates)
    denied = answers_in(candidates.filter("stands", answer="no"))
    report(
        f"  of {len(denied)} answers of no, where the lawyers found a yes",
        len(denied.keys() & answers_in(spans)),
    )
    for name in corpus.provisions:
        found, true = (set(rows.filter(provision=name)["doc_id"]) for rows in (yes.filter("stands"), spans))
        report(
            f"  {name}: {len(found & true)} of {len(true)} found, {len(found - true)} wrongly; F1",
            f1(found, true),
        )


def ndas(data: Path) -> None:
    corpus, candidates, _ = cross_validated(data, NDAS)
    given, true = answers_in(candidates.filter("stands")), answers_in(corpus.spans)

    def right(docs: Collection[str], names: Collection[str]) -> float:
        return mean(given.get((doc, name)) == true.get((doc, name)) for doc in docs for name in names)

    for part, docs in parts_of(corpus.filers).items():
        report(f"{part}: answers right, in {len(docs)} NDAs", right(docs, corpus.provisions), at_least=0.84)
    report_doubt(candidates.filter("stands"), true)
    report_asked(corpus, candidates)
    for name in corpus.provisions:
        report(f"  {name}", right(corpus.filers, [name]))


def taught(workspace: Workspace, examples: Mapping[str, list[str]]) -> pl.DataFrame:
    """The rows of `provisions` after teaching each name its examples."""
    for name, texts in examples.items():
        actions.teach(workspace, "sample", name, [(text, "yes") for text in texts])
    run_chain(workspace, "sample", until="describe")
    with workspace.results() as store:
        return store.frame(f"SELECT {_DOC}, * FROM provisions")


def teaching(data: Path) -> None:
    """Each clause is a document, without its heading, under the ontology `general`, which has no cues."""
    clauses = pl.read_csv(data / "documents/heading_clauses/clauses.csv").with_row_index("clause")
    clauses = clauses.with_columns(pl.col("clause").cast(pl.String))
    labels = sorted(set(clauses.filter(pl.len().over("label") >= 15)["label"]))
    drawn = {
        (label, draw): clauses.filter(label=label).sample(EXAMPLES, seed=draw)
        for label in labels
        for draw in range(DRAWS)
    }
    texts = {
        clause: f"1. {' '.join(text.split())}\n".encode() for clause, text in clauses["clause", "text"].rows()
    }
    with described(texts, "general") as workspace:
        found = taught(
            workspace, {f"kind_{label}_{draw}": rows["text"] for (label, draw), rows in drawn.items()}
        )
    for part, docs in parts_of(filers_of(data / "documents/cuad")).items():
        scores: dict[str, list[float]] = {}
        for (label, draw), examples in drawn.items():
            scored = clauses.filter(pl.col("doc_id").is_in(docs)).join(examples, on="clause", how="anti")
            hits = set(found.filter(provision=f"kind_{label}_{draw}")["doc_id"]) & set(scored["clause"])
            if true := set(scored.filter(label=label)["clause"]):
                scores.setdefault(label, []).append(f1(hits, true))
        report(f"{part}: mean F1 of {len(scores)} labels", mean(map(mean, scores.values())), at_least=0.85)
        print("  " + ", ".join(f"{label} {mean(each):.2f}" for label, each in scores.items()))


def teaching_cuad(data: Path) -> None:
    """CUAD's kinds, taught anew in whole contracts. `general` has no cues, and uses no shipped weights."""
    folder = data / "documents/cuad"
    spans, filers = CUAD.spans(folder), filers_of(folder)
    spans = spans.with_columns(filer=pl.col("doc_id").replace_strict(filers))
    drawn = {
        name: own.sample(fraction=1, shuffle=True, seed=0)
        .unique("filer", keep="first", maintain_order=True)
        .head(EXAMPLES)
        for (name,), own in spans.group_by("provision", maintain_order=True)
        if own["filer"].n_unique() >= 15
    }
    with analysed(folder / "docs", {"describe.ontology": "general"}, until="describe") as workspace:
        texts = {
            f"kind_{name}": rows["text"].str.replace_all("<omitted>", " ") for name, rows in drawn.items()
        }
        found = taught(workspace, texts)
    for part, docs in parts_of(filers).items():
        presence, passages = [], []
        for name, examples in drawn.items():
            own = pl.col("doc_id").is_in([doc for doc in docs if filers[doc] not in examples["filer"]])
            hits = found.filter(own, provision=f"kind_{name}").with_columns(provision=pl.lit(name))
            if (true := spans.filter(own, provision=name)).height:
                best, right = matched(hits, true)
                presence.append(f1(hits["doc_id"], true["doc_id"]))
                passages.append(2 * (best > 0).sum() / ((best > 0).sum() + (~right).sum() + true.height))
        report(f"{part}: mean F1 on presence, of {len(presence)} kinds", mean(presence))
        report(f"{part}: mean F1 on passages", mean(passages))


_DESCRIBE = """
import sys, tempfile, time, psutil
from kinfold.storage import Workspace
from kinfold.tasks.chain import run_chain
def spent():
    return sum(sum(each.cpu_times()[:4]) for each in [psutil.Process(), *psutil.Process().children(True)])
with tempfile.TemporaryDirectory() as folder:
    workspace = Workspace(folder)
    workspace.settings_file.update("sample", {"path": sys.argv[1]})
    run_chain(workspace, "sample", until="ingest")
    before = spent()
    print(run_chain(workspace, "sample", until="describe")["describe"].seconds, spent() - before)
"""


def speed(data: Path) -> None:
    """The describe stage on `cuad`, in turn with the Python that KINFOLD_EARLIER names, if any."""
    pythons = [sys.executable, *filter(None, [os.environ.get("KINFOLD_EARLIER")])]
    command = ["-P", "-c", _DESCRIBE, data / "documents/cuad/docs"]
    runs = [[subprocess.check_output([each, *command]).split() for each in pythons] for _ in range(3)]
    for column, what in enumerate(("seconds", "CPU seconds, with its workers and publishing")):
        ours, *earlier = (median(float(run[n][column]) for run in runs) for n in range(len(pythons)))
        report(what, ours)
        for theirs in earlier:
            report(f"  over the earlier {theirs:.1f}", ours / theirs, at_most=4 / 3)


if __name__ == "__main__":
    main({"cuad": cuad, "ndas": ndas, "teaching": teaching, "teaching_cuad": teaching_cuad, "speed": speed})
