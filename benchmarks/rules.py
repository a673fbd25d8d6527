"""The miner against pyfim and mlxtend, the speed of sorting, and the worth of the relevant list.

Needs `pip install pyfim`. Run as `python -m benchmarks.rules DATA_FOLDER [PART...]`.
"""

import json
import multiprocessing
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np
import polars as pl
from scipy.stats import fisher_exact

from benchmarks.harness import analysed, main, report, seconds
from benchmarks.planted_rules import noise_table, planted_table, table_features
from kinfold.core.records import Features
from kinfold.core.settings.rules import RulesSettings
from kinfold.engines import association_rules, electre_tri, frequent_itemsets
from kinfold.engines.rules.discovery import discover_rules
from kinfold.engines.rules.measures import Counts, measure
from kinfold.engines.rules.sorting import sort_rules
from kinfold.services.describe.queries.features import load_features

CASES = {
    "chess.dat": (0.8, 0.6, 0.9),
    "mushroom.dat": (0.3, 0.12, 0.9),
    "retail.dat": (0.01, 0.0002, 0.5),
    "groceries.txt": (0.01, 0.0005, 0.5),
    "epub.dat": (0.002, 0.0002, 0.2),
}
"""A high support, a low support and a confidence."""
REAL_TABLES = ("clustering/german_credit.csv", "logistics/churn_telco.csv", "baskets/groceries.txt")


def read_baskets(path: Path, as_text: bool = False) -> list[list[Any]]:
    """Items are numbers where the file holds only numbers, and text otherwise."""
    lines = [line.split("," if path.suffix == ".txt" else None) for line in path.read_text().splitlines()]
    numeric = not as_text and all(item.isdigit() for line in lines for item in line)
    return [[int(item) for item in line] for line in lines] if numeric else lines


def click_streams() -> list[list[int]]:
    """60,000 generated visits to 500 pages. Most are short, but 50 see most of the same 18 pages."""
    random = np.random.default_rng(0)
    shares = 1 / np.arange(10, 510)
    clicks = random.choice(500, (60_000, 30), p=shares / shares.sum()) + 10_000
    visits = [row[:length] for row, length in zip(clicks, random.geometric(0.4, len(clicks)), strict=True)]
    tour = random.choice(500, 18, replace=False) + 10_000
    visits += [tour[random.random(18) < 0.97] for _ in range(50)]
    return [np.unique(visit).tolist() for visit in visits]


def cases(data: Path, as_text: bool = False) -> Iterator[tuple[str, list[list[Any]], float, float]]:
    for name, (high, low, confidence) in CASES.items():
        baskets = read_baskets(data / "tables/baskets" / name, as_text)
        for support in (high, low):
            yield name, baskets, support, confidence
    baskets = [list(map(str, basket)) if as_text else basket for basket in click_streams()]
    for support in (0.002, 0.0006):
        yield "click streams", baskets, support, 0.8


def pyfim_miners(
    baskets: list[list[Any]], support: float, confidence: float | None
) -> list[Callable[[], Any]]:
    import fim

    options: dict[str, Any] = {"supp": support * 100, "report": "as"}
    if confidence is not None:
        options |= {"target": "r", "conf": confidence * 100, "zmin": 2, "mode": "o", "report": "ascl"}
    return [partial(miner, baskets, **options) for miner in (fim.apriori, fim.eclat, fim.fpgrowth)]


def our_miner(baskets: list[list[Any]], support: float, confidence: float | None) -> Callable[[], Any]:
    if confidence is None:
        return partial(frequent_itemsets, baskets, support)
    return partial(association_rules, baskets, support, confidence)


def best_time(work: Callable[[], Any]) -> float:
    """Quick calls are repeated more often. The result is freed off the clock."""
    results = []
    first = seconds(lambda: results.append(work()), 1)
    times = [first]
    for _ in range(min(15, int(0.25 / first))):
        results.clear()
        times.append(seconds(lambda: results.append(work()), 1))
    return min(times)


def speed(data: Path, as_text: bool = False) -> None:
    ratios: dict[str, list[float]] = {"itemsets": [], "rules": []}
    for name, baskets, support, confidence in cases(data, as_text):
        for kind, least in (("itemsets", None), ("rules", confidence)):
            ours, peers = our_miner(baskets, support, least), pyfim_miners(baskets, support, least)
            found, expected = ours().height, len(peers[-1]())
            own, peer = best_time(ours), min(map(best_time, peers))
            ratios[kind].append(peer / own)
            what = f"{name} at {support:g}, {found:,} {kind} (pyfim {expected:,}), {own * 1000:.2f} ms"
            report(f"{what}, times pyfim's best", peer / own, at_least=2)
    for kind, values in ratios.items():
        report(f"{kind}, geometric mean", geometric_mean(values))


def speed_on_text(data: Path) -> None:
    """The same, with numbered items given to both sides as text."""
    speed(data, as_text=True)


def mlxtend_miner(baskets: list[list[Any]], support: float) -> Callable[[], Any]:
    """mlxtend's Apriori on its own input, a table of flags for the frequent items, made off the clock."""
    import pandas as pd
    from mlxtend.frequent_patterns import apriori

    sets = [set(basket) for basket in baskets]
    frequent = frequent_itemsets(baskets, support, max_length=1)["items"].explode()
    table = pd.DataFrame({str(item): [item in basket for basket in sets] for item in frequent})
    return partial(apriori, table, support, use_colnames=True)


def mlxtend(data: Path) -> None:
    """At the high supports only: it holds a flag for every basket and candidate."""
    for name, baskets, support, _ in list(cases(data))[:-2:2]:
        ours = our_miner(baskets, support, None)
        ours()
        ratio = seconds(mlxtend_miner(baskets, support), 1) / best_time(ours)
        report(f"{name} at {support:g}, itemsets, times mlxtend's Apriori", ratio)


def peak_megabytes(path: Path, support: float, confidence: float, ours: bool) -> float:
    """How far one mining of rules raises the peak of a warmed process (Linux)."""
    baskets = read_baskets(path)
    for algorithm in ("dense", "sparse"):
        association_rules(baskets[:50], 0.9, max_length=3, algorithm=algorithm)
    work = our_miner(baskets, support, confidence) if ours else pyfim_miners(baskets, support, confidence)[-1]
    Path("/proc/self/clear_refs").write_text("5")
    before = resident_peak()
    work()
    return resident_peak() - before


def resident_peak() -> float:
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def memory(data: Path) -> None:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for name, (_, low, confidence) in CASES.items():
            for who in ("Kinfold", "pyfim"):
                peak = pool.submit(
                    peak_megabytes, data / "tables/baskets" / name, low, confidence, who != "pyfim"
                )
                report(f"{name} at {low:g}, rules, {who}'s peak MB", peak.result())


def sorting(_: Path) -> None:
    rng = np.random.default_rng(0)
    antecedent, consequent = rng.integers(100, 50_000, (2, 1_000_000))
    both = np.ceil(np.minimum(antecedent, consequent) * rng.random(len(antecedent)))
    measures = measure(
        Counts(both, antecedent, consequent, 100_000), ["support", "confidence", "lift", "leverage"]
    )
    values = np.stack(list(measures.values()), axis=1)
    profiles, spread = np.quantile(values, [0.4, 0.8], axis=0), values.std(axis=0)
    plain = seconds(lambda: [np.sort(column) for column in measures.values()])
    ours = seconds(lambda: electre_tri(values, profiles, None, spread / 10, spread / 3, spread * 2))
    report(f"a million rules with vetoes, {ours * 1000:.0f} ms, times a NumPy sort", ours / plain, at_most=10)


def electre(data: Path) -> None:
    for path in sorted((data / "tables/electre").glob("*.json")):
        case = json.loads(path.read_text())
        weights, q, p, v, directions = (
            [criterion[key] for criterion in case["criteria"]]
            for key in ("weight", "q", "p", "v", "direction")
        )
        tables = (list(case[key].values()) for key in ("alternatives", "profiles"))
        result = electre_tri(*tables, weights, q, p, v, cutting_level=case["lambda"], directions=directions)
        right = [
            case["categories"][category] == case["expected"][way][name]
            for way in ("pessimistic", "optimistic")
            if way in case["expected"]
            for name, category in zip(case["alternatives"], getattr(result, way), strict=True)
        ]
        report(
            f"{path.stem}, share of {len(right)} assignments reproduced", float(np.mean(right)), at_least=1
        )


def judged(features: Features) -> tuple[pl.DataFrame, dict[int, Any]]:
    """The rules with their verdicts under the default settings, and their conditions by id."""
    found = discover_rules(features, RulesSettings())
    assert found is not None
    verdicts = sort_rules(found.rules, RulesSettings()).verdicts
    return verdicts.join(found.rules, on="rule_id"), {each.id: each for each in found.conditions}


def relevant(features: Features) -> tuple[pl.DataFrame, dict[int, Any]]:
    rules, conditions = judged(features)
    return rules.filter(category="relevant"), conditions


def planted(_: Path) -> None:
    recalled, lengths = [], []
    for seed in range(30):
        table, rules = planted_table(seed, rows=(2000, 4000, 10_000)[seed % 3], count=4 + seed % 7)
        table = table[:, ::-1] if seed % 2 else table
        listed = relevant(table_features(table))[0].select("antecedent", "consequent").rows()
        recalled += [rule in {(frozenset(left), right) for left, right in listed} for rule in rules]
        lengths.append(len(listed) - len(rules))
    report(f"share of {len(recalled)} planted rules that are relevant", float(np.mean(recalled)), at_least=1)
    report("most other rules in one list", max(lengths), at_most=20)
    noisy = 0
    for seed in range(60):
        table = pl.DataFrame(noise_table((200, 1000, 5000)[seed % 3], 10, np.random.default_rng(seed)))
        noisy += not relevant(table_features(table, "c0" if seed % 2 else None))[0].is_empty()
    report("noise tables of 60 with a relevant rule", noisy, at_most=0)


def shuffled(data: Path) -> None:
    orders = pl.read_csv(data / "tables/logistics/truck_orders/order_large.csv", infer_schema=False)
    destinations = orders.unique("Order_ID", keep="first", maintain_order=True).select(
        "Order_ID", "Destination"
    )
    found = 0
    for seed in range(5):
        mixed = destinations.with_columns(pl.col("Destination").shuffle(seed))
        with tempfile.TemporaryDirectory() as folder:
            orders.drop("Destination").join(mixed, on="Order_ID").write_csv(
                path := Path(folder, "orders.csv")
            )
            rules, _ = relevant(features_of(path))
        found += rules["sentence"].str.contains("Destination").sum()
    report("relevant rules about a shuffled destination, in 5 shuffles", found, at_most=0)


def features_of(path: Path, target: str | None = None) -> Features:
    settings = {"target": target} if target else {}
    with analysed(path, settings, until="describe") as workspace, workspace.results("sample") as store:
        return load_features(store)


def half_of(features: Features, rows: np.ndarray) -> Features:
    renumbered = pl.DataFrame({"row": rows.astype(np.uint32)}).with_row_index("new")
    return replace(
        features,
        items=features.items[rows],
        columns=features.columns[rows] if features.columns.width else features.columns,
        terms=features.terms.join(renumbered, on="row").with_columns(row="new").drop("new"),
        target=None if features.target is None else features.target[rows],
    )


def applies(rule: dict[str, Any], conditions: dict[int, Any], features: Features) -> np.ndarray:
    return np.all([conditions[key].holds(features) for key in rule["condition_ids"]], axis=0)


def holds_up(rule: dict[str, Any], conditions: dict[int, Any], features: Features) -> bool:
    consequent = conditions[rule["consequent_id"]]
    known = consequent.known(features)
    left = applies(rule, conditions, features)[known]
    table = np.bincount(left * 2 + consequent.holds(features)[known], minlength=4).reshape(2, 2)
    return bool(fisher_exact(table, alternative="greater")[1] < 0.05)


def halvings(features: Features) -> Iterator[tuple[Features, Features]]:
    for seed in range(5):
        first, second = np.array_split(np.random.default_rng(seed).permutation(features.items.height), 2)
        yield half_of(features, np.sort(first)), half_of(features, np.sort(second))


def real(data: Path) -> None:
    rules, _ = relevant(features_of(data / "tables/classification/sick.csv", "class"))
    low_t3 = rules["sentence"].str.contains(r"^If T3 < [\d.]+, then class = sick").sum()
    report("sick, relevant rules from low T3 alone to sick", low_t3, at_least=1)
    for name in REAL_TABLES:
        for target in (None, "class") if name.endswith(".csv") else (None,):
            lengths, shares = [], []
            for first, second in halvings(features_of(data / "tables" / name, target)):
                rules, conditions = relevant(first)
                lengths.append(rules.height)
                shares.append(np.mean([holds_up(rule, conditions, second) for rule in rules.to_dicts()]))
            what = f"{Path(name).stem}{' with a target' if target else ''}, worst of 5 halvings"
            report(f"{what}, relevant rules", min(lengths), at_least=10)
            report(f"{what}, share that holds on the other half", float(min(shares)), at_least=0.9)


def against_lift(data: Path) -> None:
    """The relevant list against as many rules of the highest lift, each judged on the other half."""
    scores = []
    for name in REAL_TABLES:
        for first, second in halvings(features_of(data / "tables" / name)):
            rules, conditions = judged(first)
            listed = rules.filter(category="relevant")
            screened = rules.filter(pl.col("standing") == "sound", pl.col("rule_id") == pl.col("finding"))
            for way, pool in {"sorted": listed, "screened, by lift": screened, "by lift": rules}.items():
                chosen = pool.top_k(listed.height, by=["lift", "rule_id"]).to_dicts()
                holding = np.mean([holds_up(rule, conditions, second) for rule in chosen])
                covered = np.any([applies(rule, conditions, second) for rule in chosen], axis=0).mean()
                scores.append({"way": way, "holding": holding, "covered": covered})
    for way, holding, covered in pl.DataFrame(scores).group_by("way", maintain_order=True).mean().rows():
        report(f"{way}: share of the rules that hold", holding)
        report(f"{way}: share of the rows that one of them applies to", covered)


if __name__ == "__main__":
    speeds = (speed, speed_on_text, mlxtend, memory, sorting)
    main({part.__name__: part for part in (*speeds, electre, planted, shuffled, real, against_lift)})
