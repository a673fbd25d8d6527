"""MarketClustering: quality with default settings, stability, and speed beside its peers.

The speed part needs fast_hdbscan, kmodes and river.
"""

import resource
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.cluster import HDBSCAN, Birch, KMeans
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score

from benchmarks import generated_tables
from benchmarks.harness import analysed, main, report, seconds
from kinfold.engines import MarketClustering
from kinfold.engines.market.agglomeration import merge_cheapest

SHUFFLES = 3
SEEN = {"wdbc", "2d_20c_no0"}
"""Sets of `pool/check` whose results were known before the design."""


def real_tables(data: Path, folder: str = "clustering") -> Iterator[tuple[str, pl.DataFrame, np.ndarray]]:
    for path in sorted((data / "tables" / folder).glob("*.csv")):
        if path.stem not in SEEN:
            table = pl.read_csv(path, infer_schema_length=None)
            yield path.stem, table.drop("class"), table["class"].rank("dense").fill_null(0).to_numpy()


def in_batches(table: pl.DataFrame | np.ndarray) -> MarketClustering:
    model = MarketClustering()
    for start in range(0, len(table), 100):
        model.partial_fit(table[start : start + 100])
    return model


def scores(table: pl.DataFrame, truth: np.ndarray, shuffles: int) -> dict[str, float]:
    """ARI at the default level, at the best, and in shuffled batches; and the share that 1% more rows
    move."""
    model, batched, moved = MarketClustering().fit(table), [], []
    for seed in range(shuffles):
        order = np.random.default_rng(seed).permutation(len(truth))
        batched.append(adjusted_rand_score(truth[order], in_batches(table[order]).labels_))
        old = int(len(truth) / 1.01)
        growing = MarketClustering().fit(table[order[:old]])
        before = growing.labels_
        moved.append(np.mean(growing.partial_fit(table[order[old:]]).labels_[:old] != before))
    return {
        "clusters": model.n_clusters_,
        "default": adjusted_rand_score(truth, model.labels_),
        "best": max(adjusted_rand_score(truth, level) for level in model.levels_),
        "batched": float(np.mean(batched)),
        "moved": float(max(moved)),
    }


def tables(data: Path) -> None:
    found = pl.DataFrame(
        [{"set": name, **scores(table, truth, SHUFFLES)} for name, table, truth in real_tables(data)]
    )
    for name, clusters, *figures in found.iter_rows():
        print(
            "{:16} {:2} clusters  default {:.2f}  best {:.2f}  in batches {:.2f}  moved {:.1%}".format(
                name, clusters, *figures
            )
        )
    mean = found.drop("set").mean().row(0, named=True)
    report("mean ARI, default level", mean["default"])
    report("mean ARI, best level", mean["best"])
    report("mean ARI, shuffled batches of 100", mean["batched"])
    report("its distance from one batch", abs(mean["batched"] - mean["default"]), at_most=0.03)
    report("most old rows moved by 1% more, in %", 100 * found["moved"].to_numpy().max(), at_most=2)


def levels(data: Path, *folders: str) -> None:
    """Beside k-means told the count, and HDBSCAN with the one least size that suits these sets best.

    `untraded` is the same agglomeration, cut at the same count, with no record ever moving.
    """
    for folder in folders:
        rows = []
        for name, table, truth in real_tables(data, folder):
            model, points = MarketClustering().fit(table), one_hot(table)
            fitted, exemplars = model._state.model, model._state.assignments.exemplar
            found = {
                "default": model.labels_,
                "best": max(model.levels_, key=partial(adjusted_rand_score, truth)),
                "untraded": merge_cheapest(fitted.graph, model.n_clusters_)[0][exemplars],
                "k-means": KMeans(len(set(truth)), n_init=10, random_state=0).fit_predict(points),
            }
            row = {method: adjusted_rand_score(truth, labels) for method, labels in found.items()}
            some = np.random.default_rng(0).permutation(len(truth))[:2000]
            for least in (5, 15, 40):
                labels = HDBSCAN(min_cluster_size=min(least, len(some) // 4), copy=True).fit_predict(
                    points[some]
                )
                row[f"HDBSCAN {least}"] = adjusted_rand_score(truth[some], labels)
            print(
                f"{name:16} {model.n_clusters_:3} clusters",
                *(f" {key} {row[key]:.2f}" for key in found),
                flush=True,
            )
            rows.append(row)
        mean = pl.DataFrame(rows).mean().row(0, named=True)
        for method in found:
            report(f"{folder}, mean ARI, {method}", mean.pop(method))
        report("HDBSCAN, on up to 2,000 rows", max(mean.values()))


def many_groups(_: Path) -> None:
    """10,000 rows in 25 to 150 round groups, in 2 to 15 dimensions."""
    random, found = np.random.default_rng(11), []
    for groups, columns, spread in [
        (25, 6, 3),
        (40, 8, 2.5),
        (60, 3, 12),
        (80, 15, 1.5),
        (100, 2, 50),
        (150, 10, 3),
    ]:
        truth = random.integers(0, groups, 10_000)
        points = spread * random.normal(size=(groups, columns))[truth] + random.normal(size=(10_000, columns))
        model, told = MarketClustering().fit(points), KMeans(groups, random_state=0).fit(points)
        found.append([adjusted_rand_score(truth, each.labels_) for each in (model, told)])
        print(f"{groups} groups in {columns} columns: {model.n_clusters_} clusters, ARI {found[-1][0]:.2f}")
    ours, peer = np.mean(found, axis=0)
    report("mean ARI", ours)
    report("mean ARI of k-means, told the count", peer)


def daily_steps(table: pl.DataFrame) -> tuple[np.ndarray, list[tuple[float, float]]]:
    """Grows from a third of the rows, 1% at a time. Gives the last labels, and for each step the share of old
    rows with another label: in all, and from one lasting cluster to another."""
    count = len(table) // 3
    model, steps = MarketClustering().fit(table[:count]), []
    while count < len(table):
        before, added = model.labels_, max(count // 100, 1)
        after = model.partial_fit(table[count : count + added]).labels_
        moved = after[:count] != before
        steps.append((moved.mean(), (moved & np.isin(before, after) & np.isin(after[:count], before)).mean()))
        count += added
    return model.labels_, steps


def daily(data: Path) -> None:
    agreements, steps = [], []
    for name, table, truth in real_tables(data):
        order = np.random.default_rng(0).permutation(len(truth))
        labels, own = daily_steps(table[order])
        agreements.append(adjusted_rand_score(truth[order], labels))
        steps += own
        in_all, between = np.max(own, axis=0)
        print(f"{name:16} ARI {agreements[-1]:.2f}  worst step {between:.1%}, in all {in_all:.1%}")
    in_all, between = 100 * np.array(steps).T
    report("mean ARI, grown 1% at a time", float(np.mean(agreements)))
    report("most old rows moved between lasting clusters in one step, in %", between.max(), at_most=2)
    report("the same with splits and merges, in %", in_all.max())
    report(f"steps of {len(steps):,} in which a split or merge moved 2% or more", int((in_all >= 2).sum()))


def one_hot(table: pl.DataFrame) -> np.ndarray:
    """The usual input of k-means: z-scores, and a column for each category."""
    numbers = pl.selectors.numeric()
    scaled = table.with_columns(((numbers - numbers.mean()) / numbers.std()).fill_nan(0).fill_null(0))
    return scaled.to_dummies(~numbers).to_numpy().astype(np.float32)


def documents(data: Path) -> None:
    folder = data / "documents/cuad"
    with analysed(folder / "docs", until="cluster") as workspace, workspace.results() as store:
        found = store.frame("SELECT name AS file, cluster_id FROM assignments")
    found = found.join(pl.read_csv(folder / "labels.csv"), on="file")
    report(f"cuad, {found.height} contracts: clusters", found["cluster_id"].n_unique())
    report("cuad: AMI", adjusted_mutual_info_score(found["label"], found["cluster_id"]), at_least=0.75)


def speed(data: Path) -> None:
    import fast_hdbscan

    points, truth = make_blobs(100_000, 10, centers=12, random_state=0)
    in_batches(points[:3000]), fast_hdbscan.HDBSCAN(min_cluster_size=50).fit(points[:2000])
    ours = seconds(lambda: MarketClustering().fit(points))
    report("100,000 x 10 numbers, seconds", ours)
    report("its ARI", adjusted_rand_score(truth, MarketClustering().fit(points).labels_))
    report(
        "times fast_hdbscan",
        seconds(lambda: fast_hdbscan.HDBSCAN(min_cluster_size=50).fit(points), 1) / ours,
        at_least=5,
    )
    # At this threshold Birch finds the twelve groups and no more, which is when it is fastest.
    report("times Birch", seconds(lambda: Birch(threshold=5, n_clusters=None).fit(points)) / ours, at_least=2)
    _stream(points)
    _telco(data)
    for size in (1000, 10_000):
        report(
            f"{size:,} x 10 numbers, seconds",
            seconds(lambda size=size: MarketClustering().fit(points[:size])),
        )


def _stream(points: np.ndarray) -> None:
    from river.cluster import DBSTREAM

    records = [dict(enumerate(row)) for row in points.tolist()]

    def learn() -> None:
        model = DBSTREAM(clustering_threshold=8)
        for record in records:
            model.learn_one(record)

    ours = seconds(lambda: in_batches(points).labels_)
    report("in batches of 100, records a second", len(points) / ours)
    report("times DBSTREAM", seconds(learn) / ours, at_least=2)


def _telco(data: Path) -> None:
    from kmodes.kprototypes import KPrototypes

    table = pl.read_csv(
        data / "tables/logistics/churn_telco.csv", null_values=["", " "], infer_schema_length=None
    )
    table = table[:, 1:-1]
    numbers = pl.selectors.numeric()
    scaled = table.with_columns(((numbers - numbers.mean()) / numbers.std()).fill_null(0)).to_numpy()
    text = [index for index, dtype in enumerate(table.dtypes) if not dtype.is_numeric()]
    count = MarketClustering().fit(table).n_clusters_
    ours = seconds(lambda: MarketClustering().fit(table))
    peer = seconds(lambda: KPrototypes(count, n_init=1, random_state=0).fit(scaled, categorical=text), 1)
    report("churn_telco, seconds", ours)
    report(f"times one k-prototypes start with {count} clusters", peer / ours, at_least=10)


def _fit_large() -> tuple[float, float, float, float]:
    """Seconds for 100,000 and for a million rows, the ARI of the million, and the process's peak in GB."""
    table, truth = generated_tables.large_mixed(1_000_000)
    model = MarketClustering().fit(table[:3000])
    small, large = seconds(lambda: model.fit(table[:100_000])), seconds(lambda: model.fit(table), 2)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return small, large, adjusted_rand_score(truth, model.labels_), peak / 1e9


def scale(data: Path) -> None:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        small, large, agreement, peak = pool.submit(_fit_large).result()
    report("a million mixed rows, seconds", large)
    report("its ARI", agreement)
    report("times the time of 100,000", large / small, at_most=15)
    report("peak memory with the table itself, GB", peak, at_most=2)


if __name__ == "__main__":
    main(
        {
            "tables": tables,
            "design": lambda data: levels(data, "pool/design/real", "pool/design/shapes"),
            "check": lambda data: levels(data, "pool/check/real", "pool/check/shapes"),
            "many_groups": many_groups,
            "daily": daily,
            "documents": documents,
            "speed": speed,
            "scale": scale,
        }
    )
