"""Decision graphs beside tuned peers, and beside STreeD (`pip install pystreed`) for speed."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from sklearn.neighbors import KNeighborsClassifier

from kinfold.engines import DecisionGraphClassifier

from . import graph_peers
from .graph_peers import (
    Fitted,
    Labelled,
    Learner,
    binarised,
    cross_validate,
    encoded,
    peer_scores,
    tuned_tree,
)
from .harness import analysed, main, report, seconds
from .noise_tables import noise_table

OLDER = {
    "classification": ["haberman", "heart_failure", "hepatitis", "hypothyroid", "kr_vs_kp", "pima", "sick"],
    "clustering": ["german_credit", "heart_cleveland", "iris", "penguins", "segment", "soybean", "wine"],
    "logistics": ["churn_telco"],
}
ACCURACY, AUC, CONDITIONS, SECONDS = range(4)
NOISE_SEEDS = range(1000, 1100)

read: Callable[[Path], Labelled] = partial(graph_peers.read, most_rows=10**9)


def graph(**settings: Any) -> Learner:
    def learn(train: pl.DataFrame, labels: np.ndarray, test: pl.DataFrame) -> Fitted:
        model = DecisionGraphClassifier(random_state=0, **settings).fit(train, labels)
        return Fitted(model.predict(test), model.predict_proba(test)[:, -1], model.n_tests_)

    return learn


def _pool(data: Path, half: str) -> list[Path]:
    return sorted((data / "tables/pool" / half / "real").glob("*.csv"))


def _older(data: Path) -> list[Path]:
    return [data / "tables" / folder / f"{name}.csv" for folder, names in OLDER.items() for name in names]


def _has_many_classes(path: Path) -> bool:
    return pl.read_csv(path, columns=["class"], infer_schema=False).n_unique() > 5


def _compare(paths: list[Path]) -> None:
    """The peers on the sets of up to five classes, and the seeds alone on all."""
    few: dict[str, list[np.ndarray]] = {name: [] for name in ("graph", *graph_peers.PEERS)}
    pairs = []
    for path in paths:
        rows, labels = graph_peers.read(path)
        ours, seeds = (cross_validate(graph(effort=effort), rows, labels) for effort in (1, 0))
        pairs.append((ours, seeds, np.full(4, _has_many_classes(path))))
        own = {"graph": ours, "seeds": seeds}
        if not _has_many_classes(path):
            own |= {peer: peer_scores(peer, rows, labels) for peer in graph_peers.PEERS}
            few = {name: [*scores, own[name]] for name, scores in few.items()}
        cells = ("{} {:.3f} {:.3f} ({:.1f})".format(name, *scores) for name, scores in own.items())
        print(f"{path.stem}: {', '.join(cells)}".replace(" (nan)", "").replace(" nan", ""), flush=True)
    means = {name: np.ma.masked_invalid(scores).mean(0) for name, scores in few.items()}
    ours, least = means["graph"], lambda peer, measure, margin: round(means[peer][measure] - margin, 4)
    print(f"{len(few['graph'])} sets of up to five classes")
    for name, own in means.items():
        print(
            "{}: balanced accuracy {:.4f}, AUC {:.4f}, conditions {:.1f}, CPU seconds {:.2f}".format(
                name, *own.filled(np.nan)
            )
        )
    report(
        "balanced accuracy, against boosting's less 0.01",
        ours[ACCURACY],
        at_least=least("boosting", ACCURACY, 0.01),
    )
    report("conditions, against CART's", ours[CONDITIONS], at_most=least("CART", CONDITIONS, 0))
    report(
        "AUC, against logistic regression's less 0.01",
        ours[AUC],
        at_least=least("logistic regression", AUC, 0.01),
    )
    report("AUC, against FasterRisk's", ours[AUC], at_least=least("FasterRisk", AUC, 0))
    evolved, seeds, many = np.array(pairs).swapaxes(0, 1)
    for name, sets in {"all sets": slice(None), "over five classes": many[:, 0] > 0}.items():
        with_agents, without = evolved[sets].mean(0), seeds[sets].mean(0)
        report(f"{name}: evolution's gain in accuracy", (with_agents - without)[ACCURACY], at_least=0.01)
        report(f"{name}: its conditions over the seeds'", (with_agents / without)[CONDITIONS], at_most=0.8)


def breeding(data: Path) -> None:
    """The three kinds of agents, on the sets of over five classes, where evolution matters most."""
    sets = [
        graph_peers.read(path) for path in (*_pool(data, "design"), *_older(data)) if _has_many_classes(path)
    ]
    for kind in ("fixed", "alpha", "success"):
        means = np.mean([cross_validate(graph(breeding=kind), *each) for each in sets], 0)
        report(f"{kind}, mean balanced accuracy", means[ACCURACY])
        report(f"{kind}, mean conditions", means[CONDITIONS])


def noise(data: Path) -> None:
    """Whole runs with default settings, on tables whose outcome is noise by entity or by period."""
    fooled = 0
    for seed in NOISE_SEEDS:
        with tempfile.TemporaryDirectory() as folder:
            noise_table(seed).write_csv(path := Path(folder) / "noise.csv")
            with analysed(path, {"target": "late"}) as workspace, workspace.results() as store:
                claims = store.rows(
                    "SELECT validation FROM models WHERE model = 'decision graph' AND better_than_chance "
                    "UNION ALL SELECT sentence FROM rules WHERE category = 'relevant'"
                )
        if claims:
            fooled += 1
            print(f"{seed}: {claims[0][0]}", flush=True)
    report(f"of {len(NOISE_SEEDS)}, called better than chance or given a relevant rule", fooled, at_most=5)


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


def _many(rows: pl.DataFrame, labels: np.ndarray, times: int) -> Labelled:
    """More rows of the same kind: copies, with their fractions disturbed by 2%."""
    rng, more = np.random.default_rng(0), pl.concat([rows] * times)
    noisy = [column * rng.normal(1, 0.02, len(more)) for column in more if column.dtype == pl.Float64]
    return more.with_columns(noisy), np.tile(labels, times)


def _fit_seconds(rows: Any, labels: np.ndarray) -> float:
    return seconds(lambda: DecisionGraphClassifier(random_state=0).fit(rows, labels), 2)


def _streed_seconds(rows: pl.DataFrame, labels: np.ndarray) -> float:
    from pystreed import STreeDClassifier

    flags, codes = binarised(rows, rows.clear(), 12)[0].astype(np.int32), labels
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
            "design": lambda data: _compare(_pool(data, "design")),
            "older": lambda data: _compare(_older(data)),
            "check": lambda data: _compare(_pool(data, "check")),
            "breeding": breeding,
            "noise": noise,
            "series": series,
            "speed": speed,
        }
    )
