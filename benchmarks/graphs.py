"""Decision graphs beside CART, boosting and STreeD (`pip install pystreed`), with default settings."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from sklearn import datasets
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from kinfold.engines import DecisionGraphClassifier
from kinfold.engines.graph.baselines import BOOSTING, TREE, predict_baselines
from kinfold.engines.graph.feature_matrix import describe_column, read_features

from .harness import main, report, seconds

MEDICAL = ["haberman", "heart_failure", "hepatitis", "hypothyroid", "pima", "sick"]
TEN = [*MEDICAL, "kr_vs_kp", "monks_1", "monks_2", "monks_3"]
OTHERS = ["german_credit", "heart_cleveland", "mushroom", "penguins", "segment", "soybean", "wine", "zoo"]
SHUFFLES = 3

Labelled = tuple[pl.DataFrame, np.ndarray]
Learner = Callable[[pl.DataFrame, np.ndarray, pl.DataFrame], tuple[np.ndarray, float]]
"""From training rows, their labels and test rows, to predictions and the model's conditions."""


def read(path: Path) -> Labelled:
    """Classes of under 10 rows are dropped."""
    table = pl.read_csv(path, infer_schema_length=None, null_values=["", " "]).drop(
        "customerID", strict=False
    )
    table = table.filter(pl.len().over("class") >= 10)
    return table.drop("class"), table["class"].to_numpy()


def the_ten(data: Path) -> dict[str, Labelled]:
    return {name: read(data / "tables/classification" / f"{name}.csv") for name in TEN}


def encoded(train: pl.DataFrame, test: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Numbers as they are, and a flag for each value of a category."""
    both = pl.concat([train, test]).select(column.name for column in train if column.count())
    if texts := [column.name for column in both if column.dtype == pl.String]:
        both = both.to_dummies(texts)
    matrix = np.ascontiguousarray(both.cast(pl.Float64).to_numpy())
    return matrix[: len(train)], matrix[len(train) :]


def graph(**settings: Any) -> Learner:
    def learn(train: pl.DataFrame, labels: np.ndarray, test: pl.DataFrame) -> tuple[np.ndarray, float]:
        model = DecisionGraphClassifier(random_state=0, **settings).fit(train, labels)
        return model.predict(test), model.n_tests_

    return learn


def tuned_tree(known: np.ndarray, labels: np.ndarray) -> Any:
    tree = DecisionTreeClassifier(class_weight="balanced", random_state=0)
    sizes = {"max_leaf_nodes": [2, 3, 4, 6, 8, 12, 16, 24, 32]}
    return (
        GridSearchCV(
            tree, sizes, scoring="balanced_accuracy", cv=StratifiedKFold(3, shuffle=True, random_state=0)
        )
        .fit(known, labels)
        .best_estimator_
    )


def cart(train: pl.DataFrame, labels: np.ndarray, test: pl.DataFrame) -> tuple[np.ndarray, float]:
    known, unknown = encoded(train, test)
    tree = tuned_tree(known, labels)
    return tree.predict(unknown), tree.get_n_leaves() - 1


def boosting(train: pl.DataFrame, labels: np.ndarray, test: pl.DataFrame) -> tuple[np.ndarray, float]:
    known, unknown = encoded(train, test)
    return HistGradientBoostingClassifier(class_weight="balanced", random_state=0).fit(known, labels).predict(
        unknown
    ), np.nan


def baseline(model: str) -> Learner:
    """One of the models that a run shows beside its graph."""

    def learn(train: pl.DataFrame, labels: np.ndarray, test: pl.DataFrame) -> tuple[np.ndarray, float]:
        classes, codes, sizes = np.unique(labels, return_inverse=True, return_counts=True)
        attributes = [describe_column(column) for column in train]
        predictions = predict_baselines(
            read_features(train, attributes), codes, 1 / sizes, sizes, read_features(test, attributes)
        )
        own = next(each for each in predictions if each.model == model)
        return classes[own.labels], own.conditions

    return learn


def cross_validate(learner: Learner, rows: pl.DataFrame, labels: np.ndarray, shuffles: int) -> np.ndarray:
    """Mean balanced accuracy and conditions over 5 stratified folds of each shuffle."""
    results = []
    for shuffle in range(shuffles):
        for train, test in StratifiedKFold(5, shuffle=True, random_state=shuffle).split(labels, labels):
            predicted, conditions = learner(rows[train], labels[train], rows[test])
            results.append((balanced_accuracy_score(labels[test], predicted), conditions))
    return np.mean(results, axis=0)


def compare(sets: dict[str, Labelled], learners: dict[str, Learner], shuffles: int) -> dict[str, np.ndarray]:
    """Prints each set's accuracy (and conditions) for each learner, and returns them by learner."""
    results: dict[str, list[np.ndarray]] = {name: [] for name in learners}
    for name, (rows, labels) in sets.items():
        for learner in learners:
            results[learner].append(cross_validate(learners[learner], rows, labels, shuffles))
        cells = (f"{learner} {own[-1][0]:.3f} ({own[-1][1]:.1f})" for learner, own in results.items())
        print(f"{name}: {', '.join(cells)}".replace(" (nan)", ""), flush=True)
    return {learner: np.array(own) for learner, own in results.items()}


def quality(data: Path) -> None:
    results = compare(the_ten(data), {"graph": graph(), "CART": cart, "boosting": boosting}, SHUFFLES)
    ours, trees = results["graph"], results["CART"]
    report("CART, mean balanced accuracy", trees[:, 0].mean())
    report("boosting, mean balanced accuracy", results["boosting"][:, 0].mean())
    report("graph, mean balanced accuracy", ours[:, 0].mean(), at_least=0.875)
    report("graph, mean conditions", ours[:, 1].mean(), at_most=round(trees[:, 1].mean(), 1))
    report(
        "graph, lead over CART on the medical sets", (ours - trees)[: len(MEDICAL), 0].mean(), at_least=0.02
    )
    report(
        "iris",
        cross_validate(graph(), *read(data / "tables/clustering/iris.csv"), SHUFFLES)[0],
        at_least=0.939,
    )


def baselines(data: Path) -> None:
    """The tree and boosting that a run shows, whose cost is bounded, beside the usual ones."""
    learners = {
        "a run's tree": baseline(TREE),
        "CART": cart,
        "a run's boosting": baseline(BOOSTING),
        "boosting": boosting,
    }
    for learner, own in compare(the_ten(data), learners, SHUFFLES).items():
        report(f"{learner}, mean balanced accuracy", own[:, 0].mean())


def other_sets(data: Path) -> None:
    sets = {name: read(data / "tables/clustering" / f"{name}.csv") for name in OTHERS}
    sets["churn"] = read(data / "tables/logistics/churn_telco.csv")
    for name, load in {"breast_cancer": datasets.load_breast_cancer, "digits": datasets.load_digits}.items():
        values, labels = load(return_X_y=True)
        sets[name] = pl.DataFrame(values), np.asarray(labels)
    for learner, own in compare(sets, {"graph": graph(), "CART": cart, "boosting": boosting}, 1).items():
        report(f"{learner}, mean balanced accuracy", own[:, 0].mean())
        if learner != "boosting":
            report(f"{learner}, mean conditions", own[:, 1].mean())


def breeding(data: Path) -> None:
    """The three kinds of agents, and the seeds alone, on the same folds."""
    learners = {kind: graph(breeding=kind) for kind in ("success", "alpha", "fixed")} | {
        "seeds alone": graph(effort=0)
    }
    for learner, own in compare(the_ten(data), learners, SHUFFLES).items():
        report(f"{learner}, mean balanced accuracy", own[:, 0].mean())
        report(f"{learner}, mean conditions", own[:, 1].mean())


def series(data: Path) -> None:
    """Accuracy on the archive's own split; for the graph, the mean over five seeds."""
    results = []
    for folder in sorted((data / "tables/series").iterdir()):
        (train, labels), (test, actual) = read(folder / "train.csv"), read(folder / "test.csv")
        known, unknown = encoded(train, test)
        graphs = [
            DecisionGraphClassifier(series=train.columns, random_state=seed).fit(train, labels)
            for seed in range(5)
        ]
        peers = [tuned_tree(known, labels), KNeighborsClassifier(1).fit(known, labels)]
        results.append(
            [
                np.mean([each.score(test, actual) for each in graphs]),
                *(each.score(unknown, actual) for each in peers),
            ]
        )
        size = np.mean([each.n_tests_ for each in graphs])
        print(
            "{}: graph {:.3f} ({:.1f}), CART {:.3f}, 1-NN {:.3f}".format(
                folder.name, results[-1][0], size, *results[-1][1:]
            )
        )
    ours, tree, nearest = np.mean(results, axis=0)
    report("CART, mean accuracy", tree)
    report("1-NN, mean accuracy", nearest)
    report("graph, mean accuracy", ours, at_least=round(max(tree, 0.78) + 0.05, 3))


def _binarised(rows: pl.DataFrame) -> Iterator[np.ndarray]:
    for column in rows:
        if column.dtype == pl.String:
            values = column.drop_nulls().unique().sort().to_list()
            yield from (column.eq_missing(value).to_numpy() for value in values[len(values) == 2 :])
        elif column.count():
            cuts = np.unique(np.nanquantile(column.to_numpy(), np.linspace(0, 1, 14)[1:-1]))
            yield from (column.to_numpy() >= cut for cut in cuts)


def _many(rows: pl.DataFrame, labels: np.ndarray, times: int) -> Labelled:
    """More rows of the same kind: copies, with their fractions disturbed by 2%."""
    rng, more = np.random.default_rng(0), pl.concat([rows] * times)
    noisy = [column * rng.normal(1, 0.02, len(more)) for column in more if column.dtype == pl.Float64]
    return more.with_columns(noisy), np.tile(labels, times)


def _fit_seconds(rows: Any, labels: np.ndarray) -> float:
    return seconds(lambda: DecisionGraphClassifier(random_state=0).fit(rows, labels), 2)


def _streed_seconds(rows: pl.DataFrame, labels: np.ndarray) -> float:
    from pystreed import STreeDClassifier

    flags, codes = np.array(list(_binarised(rows)), np.int32).T, np.unique(labels, return_inverse=True)[1]
    return seconds(lambda: STreeDClassifier("balanced-accuracy", max_depth=4).fit(flags, codes), 2)


def _prediction_ratios(rows: pl.DataFrame, labels: np.ndarray, times: int) -> tuple[float, float]:
    """Against a tree on a ready matrix: the graph on that matrix, and on the frame with its text."""
    more = _many(rows, labels, times)[0]
    known, unknown = encoded(rows, more)
    tree = tuned_tree(known, labels)
    on_matrix, on_frame = (
        DecisionGraphClassifier(random_state=0).fit(each, labels) for each in (known, rows)
    )
    peer = seconds(lambda: tree.predict(unknown), 20)
    return seconds(lambda: on_matrix.predict(unknown), 20) / peer, seconds(
        lambda: on_frame.predict(more), 20
    ) / peer


def speed(data: Path) -> None:
    for name in ("sick", "hypothyroid"):
        rows, labels = read(data / "tables/classification" / f"{name}.csv")
        ours, peer = _fit_seconds(rows, labels), _streed_seconds(rows, labels)
        report(f"{name}: fit, seconds", ours, at_most=round(peer, 3))
        report(f"{name}: STreeD's time over the graph's", peer / ours, at_least=2)
        tenfold, hundredfold = (_fit_seconds(*_many(rows, labels, times)) for times in (10, 100))
        report(f"{name}: time for 10 times the rows", tenfold / ours, at_most=15)
        report(f"{name}: time for 10 times the rows again", hundredfold / tenfold, at_most=15)
        for times in (1, 50):
            for given, ratio in zip(
                ("matrix", "frame"), _prediction_ratios(rows, labels, times), strict=True
            ):
                report(
                    f"{name}: predicting a {given} of {times * len(rows):,} rows, over a tree's time",
                    ratio,
                    at_most=2,
                )


if __name__ == "__main__":
    main(
        {
            "quality": quality,
            "baselines": baselines,
            "other_sets": other_sets,
            "breeding": breeding,
            "series": series,
            "speed": speed,
        }
    )
