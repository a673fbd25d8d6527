"""Trains the shipped provision weights: `python -m training.provisions DATA`.

The labels are CUAD v1 (The Atticus Project) and ContractNLI (Hitachi America), both CC BY 4.0.
"""

import re
import sys
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
import yaml
from threadpoolctl import threadpool_limits

from benchmarks.harness import analysed
from kinfold.engines.provisions.model import ProvisionWeights
from kinfold.engines.provisions.passages import Passages, passages_of
from kinfold.engines.provisions.training import WRITTEN, LabelledPassages, fit_provisions
from kinfold.ontology.extractor import analyse_wordings
from kinfold.ontology.files import shipped
from kinfold.services.provisions.steps.weights import WEIGHTS, save_weights

CREDIT = (
    "Trained on CUAD v1 (The Atticus Project) and ContractNLI (Hitachi America), both under CC BY 4.0, "
    "https://creativecommons.org/licenses/by/4.0/, and on model-written examples."
)
MATCH = 0.5
"""CUAD's measure: a passage matches a label when their sets of words overlap by half."""
CODES = {"yes": 1, "no": 2, "unrelated": 0}
_EXAMPLES = Path(__file__).with_name("provision_examples.yaml")


def word_set(text: str) -> frozenset[str]:
    return frozenset(re.sub(r"[.,;:]", "", text).lower().replace("<omitted>", " ").replace("/", " ").split())


def presence_f1(given: np.ndarray, answers: np.ndarray) -> float:
    """The mean over the provisions that some document has."""
    said, true = given == 1, answers == 1
    some = true.any(axis=0)
    return float(np.mean(2 * (said & true).sum(axis=0)[some] / (said.sum(axis=0) + true.sum(axis=0))[some]))


def accuracy(given: np.ndarray, answers: np.ndarray) -> float:
    return float(np.mean(given == answers))


def cuad_spans(folder: Path) -> pl.DataFrame:
    names = pl.read_csv(folder.parent / "provisions.csv").select("provision", category="label")
    spans = pl.read_csv(folder / "clauses.csv").join(names, on="category", maintain_order="left")
    return spans.select("doc_id", "provision", answer=pl.lit("yes"), text="text")


def nda_spans(folder: Path) -> pl.DataFrame:
    rows = [
        (doc, provision, answer, (folder / f"docs/{doc}.txt").read_bytes().decode()[int(start) : int(end)])
        for doc, provision, answer, evidence in pl.read_csv(folder / "answers.csv").drop_nulls().rows()
        for start, end in re.findall(r"(\d+)-(\d+)", evidence)
    ]
    return pl.DataFrame(rows, ["doc_id", "provision", "answer", "text"], orient="row")


class LabelledSet(NamedTuple):
    """spans: reads `doc_id`, `provision`, `answer` and `text`. has_no: its annotators also answered no."""

    folder: str
    asked_of: str | None
    spans: Callable[[Path], pl.DataFrame]
    measure: Callable[[np.ndarray, np.ndarray], float]
    has_no: bool


CUAD = LabelledSet("cuad", None, cuad_spans, presence_f1, has_no=False)
NDAS = LabelledSet("contract_nli", "confidentiality", nda_spans, accuracy, has_no=True)


class Corpus:
    """A labelled set, read as the product reads it, with the written examples as documents of their own."""

    def __init__(self, data: Path, labelled: LabelledSet) -> None:
        self.set, self.folder = labelled, data / "documents" / labelled.folder
        self.spans = labelled.spans(self.folder)
        asked = shipped("contracts").provisions.items()
        self.provisions = sorted(name for name, entry in asked if entry.asked_of == labelled.asked_of)
        self.filers = filers_of(self.folder)
        self._written = [each for each in _written_examples() if each[0] in self.provisions]
        self._passages, self._texts = self._read()
        self._documents, self._starts = self._passages.runs()
        self._names = [*self.filers, *[""] * len(self._written)]
        self._labels = self._labelled()

    def weights(self, without: Collection[str] = ()) -> ProvisionWeights:
        """Learned from all the documents but some."""
        kept = np.array([name not in without for name in self._names])
        rows = kept[self._documents]
        numbers = {filer: number for number, filer in enumerate(sorted(set(self.filers.values())))}
        groups = np.array([numbers[self.filers[name]] if name else WRITTEN for name in self._names])
        answers, *of_passages = self._labels
        labelled = LabelledPassages(
            self._passages.only(self._passages.rows.filter(rows)), self.provisions, groups[kept],
            answers[kept], *(each[rows] for each in of_passages),
        )  # fmt: skip
        with threadpool_limits(1):
            return fit_provisions(labelled, self.set.measure)

    def _read(self) -> tuple[Passages, list[str]]:
        with analysed(self.folder / "docs", until="ingest") as workspace, workspace.results() as store:
            clauses = store.frame(
                "SELECT dense_rank() OVER (ORDER BY name) AS item_id, position, parent, heading, text "
                "FROM store.items JOIN store.clauses USING (content_id) "
                "JOIN store.wordings USING (wording_id)"
            )
        written = pl.DataFrame({"text": [text for *_, text in self._written]}).with_columns(
            item_id=len(self.filers) + 1 + pl.int_range(pl.len()), position=0, heading=pl.lit("")
        )
        clauses = pl.concat([clauses, written], how="diagonal_relaxed").sort("item_id", "position")
        clauses = clauses.with_columns(wording_id=pl.int_range(pl.len()))
        batches = clauses.iter_slices(5000)
        sentences = pl.concat(
            analyse_wordings(shipped("contracts"), None, each).sentences for each in batches
        )
        passages = passages_of(clauses, sentences)
        start, end = sentences["start_char"], sentences["end_char"]
        texts = clauses["text"].gather(sentences["wording_id"]).str.slice(start, end - start)
        lead_in, own = (texts.gather(passages.contexts[name]) for name in ("lead_in", "own"))
        return passages, (lead_in.fill_null("") + " " + own).gather(passages.context).to_list()

    def _labelled(self) -> tuple[np.ndarray, ...]:
        """The answers, evidence, exact and asked of LabelledPassages."""
        answers = np.zeros((len(self._names), len(self.provisions)), np.int8)
        evidence = np.zeros((len(self._texts), len(self.provisions)), np.int8)
        exact, asked = np.full(evidence.shape, self.set.has_no), np.ones(evidence.shape, bool)
        words, ends = list(map(word_set, self._texts)), np.r_[self._starts[1:], len(self._texts)]
        for doc, provision, answer, text in self.spans.rows():
            document, column, span = self._names.index(doc), self.provisions.index(provision), word_set(text)
            answers[document, column] = CODES[answer]
            for row in range(self._starts[document], ends[document]):
                shared, (shorter, longer) = len(span & words[row]), sorted((len(span), len(words[row])))
                matches = shared >= MATCH * (shorter + longer - shared)
                if matches or (shorter > 7 and shared > 0.9 * shorter):
                    evidence[row, column] = CODES[answer]
                    exact[row, column] |= matches
        if self.set.has_no:
            evidence[self._passages.leads_in()] = (
                0  # Its annotators mark a lead-in beside the item that counts.
            )
        for document, (provision, answer, _) in enumerate(self._written, start=len(self.filers)):
            rows, column = slice(self._starts[document], ends[document]), self.provisions.index(provision)
            evidence[rows], asked[rows] = 0, False
            evidence[rows, column] = CODES[answer] if self.set.has_no or answer == "yes" else 0
            asked[rows, column] = True
        return answers, evidence, exact, asked


def filers_of(folder: Path) -> dict[str, str]:
    """Each document's filer, in order of its id. Where none is given, a document is its own."""
    names = sorted(file.stem for file in (folder / "docs").glob("*.txt"))
    labels = folder / "labels.csv"
    filers = dict(pl.read_csv(labels).select("doc_id", "filer").rows()) if labels.exists() else {}
    return {name: filers.get(name, name) for name in names}


def _written_examples() -> Iterator[tuple[str, str, str]]:
    for provision, answers in yaml.load(_EXAMPLES.read_bytes(), yaml.CBaseLoader).items():
        yield from ((provision, answer, text) for answer, texts in answers.items() for text in texts)


if __name__ == "__main__":
    for each in (CUAD, NDAS):
        save_weights(Corpus(Path(sys.argv[1]).resolve(), each).weights(), WEIGHTS, each.asked_of, CREDIT)
