"""Routing, whole answers and their speed."""

import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import polars as pl
import yaml
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

from benchmarks.grading import Grader
from benchmarks.harness import main, report, seconds
from benchmarks.provisions import answers_in, cross_validated
from kinfold.engines import QuestionRouter
from kinfold.services.ask import Answer, Facilitator
from kinfold.services.ask.queries.certainty import chance_of_error
from kinfold.services.ask.queries.conditions import POSSIBLE, SURE
from kinfold.storage import Workspace
from kinfold.tasks.chain import run_chain
from training.provisions import CUAD, NDAS

QUESTIONS = Path(__file__).with_name("questions")
_SCRATCH = tempfile.TemporaryDirectory()


def _word_bayes() -> Any:
    return make_pipeline(CountVectorizer(), MultinomialNB())


def _svm() -> Any:
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    return make_pipeline(make_union(words, letters), LinearSVC())


def _banking(data: Path) -> list[pl.DataFrame]:
    questions = pl.read_csv(data / "documents/banking77/questions.csv")
    return [questions.filter(split=split) for split in ("train", "test")]


def _accuracy(model: Any, train: pl.DataFrame, test: pl.DataFrame) -> float:
    model.fit(train["question"].to_list(), train["label"].to_list())
    return model.score(test["question"].to_list(), test["label"].to_list())


def routing(data: Path) -> None:
    train, test = _banking(data)
    report("banking77 accuracy", _accuracy(QuestionRouter(), train, test), at_least=0.89)
    report("  word-count naive Bayes", _accuracy(_word_bayes(), train, test))
    report("  linear SVM", _accuracy(_svm(), train, test))
    random = np.random.default_rng(0)
    intents = [random.choice(sorted(set(train["label"])), 5, replace=False).tolist() for _ in range(100)]
    for name, first in (
        ("six of each", pl.int_range(pl.len()).over("label") < 6),
        ("as they come", pl.int_range(pl.len()) < 30),
    ):
        scores = []
        for draw, five in enumerate(intents):
            pool, unseen = (part.filter(pl.col("label").is_in(five)) for part in (train, test))
            seen = pool.sample(fraction=1, shuffle=True, seed=draw).filter(first)
            scores.append([_accuracy(model, seen, unseen) for model in (QuestionRouter(), _word_bayes())])
        ours, plain = np.mean(scores, axis=0)
        report(f"five intents after 30 questions, {name}, mean of 100 draws", ours, at_least=0.9)
        report("  its standard error", np.std(scores, axis=0)[0] / 10)
        report("  word-count naive Bayes", plain)


@cache
def _workspaces(data: Path) -> dict[str, Workspace]:
    """A workspace for each dataset, both with the regulation as their reference folder."""
    settings = {
        "cuad": {"path": str(data / "documents/cuad/docs")},
        "churn_telco": {
            "path": str(data / "tables/logistics/churn_telco.csv"),
            "target": "class",
            "id": "customerID",
        },
    }
    workspaces = {name: Workspace(Path(_SCRATCH.name) / name) for name in settings}
    for name, workspace in workspaces.items():
        workspace.settings_file.update(name, settings[name])
        run_chain(workspace, name)
        Facilitator(workspace).set_reference(data / "documents/far")
    return workspaces


def _questions() -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Each question, with its subject and the dataset beside which it is asked."""
    for subject, questions in yaml.safe_load((QUESTIONS / "development.yaml").read_bytes()).items():
        yield from ((subject, "cuad" if subject == "far" else subject, question) for question in questions)


def answers(data: Path) -> None:
    workspaces = _workspaces(data)
    facilitators = {name: Facilitator(workspace) for name, workspace in workspaces.items()}
    graders = {name: Grader(data, workspace) for name, workspace in workspaces.items()}
    outcomes = []
    for _, dataset, question in _questions():
        answer = facilitators[dataset].ask(question["ask"])
        fault = graders[dataset].fault(dataset, question, answer)
        outcomes.append("right" if not fault else "wrong" if answer.specialist else "refused")
        if fault:
            print(f"  {outcomes[-1]}: {question['ask']} ({fault})")
    report(f"right, of {len(outcomes)}", outcomes.count("right") / len(outcomes), at_least=0.75)
    report("wrong", outcomes.count("wrong") / len(outcomes), at_most=0.03)


def lists(data: Path) -> None:
    """The list of each provision in random folders, whose documents the weights were not trained on."""
    for labelled, name in ((CUAD, "cuad"), (NDAS, "contract_nli")):
        corpus, candidates, _ = cross_validated(data, labelled)
        true, yes = answers_in(corpus.spans), candidates.filter(answer="yes")
        best = yes.group_by("doc_id", "provision").agg(pl.max("answer_probability"), pl.any("stands"))
        found, cells = best.rows_by_key(["doc_id", "provision"], unique=True), []
        for doc in corpus.filers:
            length = len((corpus.folder / f"docs/{doc}.txt").read_text())
            for provision in corpus.provisions:
                chance, stands = found.get((doc, provision), (0, False))
                has = true.get((doc, provision)) == "yes"
                cells.append((chance, stands, has, chance_of_error(provision, chance, length)))
        chance, stands, has, error = np.reshape(cells, (len(corpus.filers), -1, 4)).transpose(2, 0, 1)
        report(f"{name}: there, though no passage hints at it", has[chance == 0].mean())
        listed = stands * (chance > SURE) > 0
        is_open, random = ~listed & ((stands > 0) | (chance >= POSSIBLE[True])), np.random.default_rng(0)
        for size in (5, 15, 50):
            folders = np.array([random.choice(len(has), size, replace=False) for _ in range(1000)])
            given = ~is_open[folders].any(axis=1) & ((1 - error)[folders].prod(axis=1) > SURE)
            wrong = (listed != has)[folders].any(axis=1)
            report(f"  folders of {size}: answered, of {given.size:,} questions", given.mean())
            report(f"    wrong, of those {given.sum():,}", wrong[given].sum() / max(1, given.sum()))


def learning(data: Path) -> None:
    """A user asks in turn, in words of their own, and chooses the right reading wherever it is offered."""
    words = yaml.safe_load(QUESTIONS.with_name("own_words.yaml").read_bytes())
    counts = {way: Counter() for way in ("without learning", "with learning")}
    for name, own in words["tables"].items():
        workspace, source = Workspace(Path(_SCRATCH.name) / f"learning-{name}"), str(data / own["path"])
        workspace.settings_file.update(name, {"path": source, "target": "class"})
        run_chain(workspace, name, until="describe")
        asker, truth = (
            Facilitator(workspace),
            duckdb.read_csv(source, auto_type_candidates=["DOUBLE", "VARCHAR"]),
        )
        stream = [
            (frame.format(word, other), truth.filter(f"({test}) AND {also}").count("*").fetchall()[0][0])
            for frame in words["frames"]
            for word, test in own["unclear"].items()
            for other, also in own["clear"].items()
        ]
        stream = [stream[place] for place in np.random.default_rng(0).permutation(len(stream))[:50]]
        for way, tally in counts.items():
            for question, right in stream:
                answer = asker.ask(question)
                tally[_outcome(answer, right)] += 1
                for reading in answer.readings if way == "with learning" and not answer.specialist else ():
                    if _outcome(asker.choose(question, reading.understood), right) == "right":
                        tally["chosen"] += 1
                        break
                    asker.undo_feedback(question)
    for way, tally in counts.items():
        report(f"{way}: right at once, of 100", tally["right"])
        report("  wrong", tally["wrong"])
    report("  readings chosen", counts["with learning"]["chosen"])


def _outcome(answer: Answer, right: int) -> str:
    return "refused" if not answer.specialist else "right" if answer.rows == ((right,),) else "wrong"


def speed(data: Path) -> None:
    workspaces = _workspaces(data)
    facilitators = {name: Facilitator(workspace) for name, workspace in workspaces.items()}
    for facilitator in facilitators.values():
        facilitator.ask("How many clusters are there?")
    times = [
        1000 * seconds(partial(facilitators[dataset].ask, question["ask"]), repeats=2)
        for _, dataset, question in _questions()
    ]
    report("an answer in a running process, median, ms", float(np.median(times)), at_most=100)
    report("  the slowest", max(times), at_most=100)
    for question in ("Which contracts have no liability cap?", "What is a letter contract?"):
        command = [
            sys.executable,
            "-m",
            "kinfold.cli",
            "ask",
            question,
            "--workspace",
            workspaces["cuad"].root,
        ]
        run = partial(subprocess.run, command, check=True, capture_output=True)
        report(f"from the command line, s: {question}", seconds(run), at_most=3)
    train, test = _banking(data)
    ours = seconds(lambda: _accuracy(QuestionRouter(), train, test))
    report("banking77, fit and predict, s", ours)
    report(
        "  times as fast as the linear SVM",
        seconds(lambda: _accuracy(_svm(), train, test), 1) / ours,
        at_least=2,
    )


if __name__ == "__main__":
    main({"routing": routing, "answers": answers, "lists": lists, "learning": learning, "speed": speed})
