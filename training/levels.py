"""Fits the network that chooses the default level of clusters: python -m training.levels DATA

It learns from generated tables, and from parts of the real tables and documents whose licence allows it.
Nothing of `tables/pool/check` is read.
"""

import argparse
import warnings
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

from benchmarks import generated_tables
from benchmarks.harness import analysed
from kinfold.engines.market import selector
from kinfold.engines.market.fitting import ClusteringOptions, hierarchy, sampled
from kinfold.engines.market.levels import agreement
from kinfold.engines.market.records import RecordArrays, layout_of, read_frame
from kinfold.services.clusters.steps.inputs import TERM_EMPHASIS, as_records, layout_for
from kinfold.services.describe.queries.features import load_features

GENERATED_EACH, PARTS_EACH, NETWORKS = 130, 30, 5
COST_OF_CLUSTERS = 0.015
"""The adjusted Rand index that e times as many clusters must gain. Few are easier to read."""
_NOT_TRAINED_ON = {"aggregation", "jain", "r15", "monks_1", "monks_2", "monks_3"}
"""The point sets state no licence, and the others have no groups."""

Labelled = tuple[RecordArrays, np.ndarray]


class Example(NamedTuple):
    """For each cut of one hierarchy, its predictors and its adjusted Rand index with the truth."""

    predictors: np.ndarray
    agreements: np.ndarray


def example(records: RecordArrays, truth: np.ndarray) -> Example | None:
    options = ClusteringOptions(emphasis=TERM_EMPHASIS)
    model, rows = sampled(records, np.ones(len(records)), options)
    if not (cuts := hierarchy(model, None)):
        return None
    truth = np.unique(truth[rows], return_inverse=True)[1]
    agreements = np.array([agreement(truth, cut.labels, model.weights) for cut in cuts])
    return Example(selector.predictors(model.graph, cuts), agreements * truth.any())


def records_of(table: pl.DataFrame) -> RecordArrays:
    return read_frame(table, layout_of(table), table.height)


def some_rows(truth: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Of two or more of the classes, and more often of all."""
    classes = np.unique(truth)
    kept = random.permutation(classes)[: max(2, round(len(classes) * random.uniform(0.1, 1.4)))]
    rows = random.permutation(np.flatnonzero(np.isin(truth, kept)))
    return rows[: max(int(len(rows) * random.uniform(0.4, 1)), 30)][: random.choice([300, 600, 1500])]


def generated() -> Iterator[Labelled]:
    for number, kind in enumerate(generated_tables.KINDS):
        for seed in range(
            GENERATED_EACH * (2 if kind in (generated_tables.touching, generated_tables.drawings) else 1)
        ):
            random = np.random.default_rng([7, number, seed])
            table, truth = kind(random)
            rows = random.permutation(len(truth))[: random.choice([40, 100, *[len(truth)] * 8])]
            yield records_of(table[rows]), truth[rows]


def clouds() -> Iterator[Labelled]:
    """Tables with no groups: one Gaussian, or columns of any shape that are independent."""
    random = np.random.default_rng(0)
    for _ in range(2 * GENERATED_EACH):
        shape = random.choice([30, 100, 300, 600, 1500]), int(2 * 15 ** random.random())
        points = (random.normal, random.normal, random.uniform, random.laplace)[random.integers(4)](
            size=shape
        )
        points = points @ (
            np.eye(shape[1])
            + random.choice([0, 0, 0.5]) * random.normal(size=(shape[1],) * 2) / shape[1] ** 0.5
        )
        yield records_of(pl.DataFrame(points, orient="row")), np.zeros(shape[0])


def real_tables(data: Path) -> Iterator[Labelled]:
    random, folders = np.random.default_rng(0), ("pool/design/real", "clustering", "classification")
    for path in (path for name in folders for path in sorted((data / "tables" / name).glob("*.csv"))):
        table = pl.read_csv(path, infer_schema_length=None)
        truth, table = table["class"].rank("dense").to_numpy(), table.drop("class")
        for _ in range(PARTS_EACH * (path.stem not in _NOT_TRAINED_ON)):
            rows, share = some_rows(truth, random), random.uniform(0.5, 1.3)
            columns = random.permutation(table.columns)[: max(3, round(share * table.width))]
            yield records_of(table[rows].select(columns.tolist())), truth[rows]


@cache
def documents(folder: Path) -> tuple[RecordArrays, np.ndarray]:
    with analysed(folder / "docs", until="describe") as workspace, workspace.results() as store:
        features = load_features(store)
    labels = dict(pl.read_csv(folder / "labels.csv").select("file", "label").iter_rows())
    truth = np.array([labels[name] for name in features.items["name"]])
    return as_records(features, layout_for(features, [])), truth


def real_documents(data: Path) -> Iterator[Labelled]:
    random = np.random.default_rng(0)
    for name, parts in (("cuad", 3 * PARTS_EACH), ("licence_variants", PARTS_EACH)):
        records, truth = documents(data / "documents" / name)
        for rows in (some_rows(truth, random) for _ in range(parts)):
            yield records[rows], truth[rows]


def small_folders(data: Path) -> Iterator[Labelled]:
    """A few documents, real or generated, which half of the time are all of one kind."""
    random = np.random.default_rng(0)
    real = [documents(data / "documents" / name) for name in ("cuad", "cuad", "licence_variants")]
    for number in range(4 * GENERATED_EACH):
        if number % 2:
            records, truth = real[number % 3]
        else:
            table, truth = generated_tables.terms(random)
            records = records_of(table)
        kinds = random.permutation(np.unique(truth))[: random.choice([1, 1, 1, 2, 3, 4])]
        each = random.integers(3, 13) + 3 * (len(kinds) == 1)
        rows = np.concatenate([random.permutation(np.flatnonzero(truth == kind))[:each] for kind in kinds])
        yield records[rows], truth[rows]


def _merits(example: Example) -> np.ndarray:
    """What to predict for each cut, and the weight of an error: most among the best cuts of clear groups."""
    if not example.agreements.any():
        return np.array([0.1 * np.exp(-example.predictors[:, 0]), np.full(len(example.agreements), 0.5)])
    worth = example.agreements - COST_OF_CLUSTERS * example.predictors[:, 0]
    best = max(example.agreements.max(), 0.2)
    merits = np.exp(3 * (worth - worth.max()) / best)
    return np.array([merits, best * (0.2 + np.cbrt(merits))])


def fitted(examples: list[Example]) -> list[np.ndarray]:
    """The layers' weights and biases."""
    inputs = np.vstack([each.predictors for each in examples]).astype(np.float32)
    merits, importance = np.hstack([_merits(each) for each in examples])
    mean, scale = inputs.mean(axis=0), inputs.std(axis=0) + 1e-3
    layers = []
    for seed in range(NETWORKS):
        network = MLPRegressor(hidden_layer_sizes=(48, 24), alpha=0.01, batch_size=256, random_state=seed)
        for rate in np.geomspace(3e-3, 1e-4, 6):
            network.set_params(learning_rate_init=rate, max_iter=5, warm_start=True)
            network.fit((inputs - mean) / scale, merits, sample_weight=importance / importance.mean())
        network.coefs_[0] /= scale[:, None]
        network.intercepts_[0] -= mean @ network.coefs_[0]
        layers.append(
            [part for pair in zip(network.coefs_, network.intercepts_, strict=True) for part in pair]
        )
    return [np.stack([np.atleast_2d(part) for part in parts]) for parts in zip(*layers, strict=True)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path, help="the folder that holds documents/ and tables/")
    data = parser.parse_args().data.resolve()
    warnings.simplefilter("ignore", ConvergenceWarning)
    labelled = (
        each
        for part in (generated(), real_tables(data), real_documents(data), clouds(), small_folders(data))
        for each in part
    )
    examples = [found for each in labelled if (found := example(*each))]
    np.savez(selector.WEIGHTS_FILE, *fitted(examples))
    print(f"Fitted on {len(examples):,} hierarchies.")
