"""The peer of `benchmarks.scale analyst`: an analyst's own script, under Kinfold's Prefect set-up."""

import sys
from pathlib import Path

from kinfold.cli.main import rare_garbage_collection
from kinfold.flows.api import api_for_runs
from kinfold.storage import Workspace


def analyse(source: str, output: Path) -> None:
    import pandas as pd
    from mlxtend.frequent_patterns import apriori, association_rules
    from prefect import flow, task
    from prefect.cache_policies import NO_CACHE
    from sklearn.cluster import KMeans
    from sklearn.metrics import silhouette_score
    from sklearn.model_selection import GridSearchCV
    from sklearn.preprocessing import scale
    from sklearn.tree import DecisionTreeClassifier

    step = task(cache_policy=NO_CACHE)

    @step
    def encode(table: pd.DataFrame) -> pd.DataFrame:
        numbers = table.select_dtypes("number")
        return pd.get_dummies(table.drop(columns="outcome").fillna(numbers.median()), dtype=float)

    @step
    def cluster(encoded: pd.DataFrame) -> None:
        scaled = scale(encoded)
        fits = [KMeans(count, n_init=10, random_state=0).fit_predict(scaled) for count in range(2, 11)]
        pd.Series(max(fits, key=lambda labels: silhouette_score(scaled, labels))).to_csv(
            output / "clusters.csv"
        )

    @step
    def mine(table: pd.DataFrame) -> None:
        binned = table.assign(**{name: pd.qcut(table[name], 4) for name in table.select_dtypes("number")})
        itemsets = apriori(pd.get_dummies(binned), min_support=0.05, max_len=4, use_colnames=True)
        association_rules(itemsets, min_threshold=0.6).nlargest(20, "lift").to_csv(output / "rules.csv")

    @step
    def classify(encoded: pd.DataFrame, target: pd.Series) -> None:
        grid = {"max_depth": [2, 3, 4, 6, 8], "min_samples_leaf": [1, 5, 20]}
        tree = DecisionTreeClassifier(class_weight="balanced", random_state=0)
        tuned = GridSearchCV(tree, grid, scoring="balanced_accuracy").fit(encoded, target)
        pd.Series(tuned.predict(encoded)).to_csv(output / "predictions.csv")

    @flow
    def script() -> None:
        table = pd.read_csv(source)
        cluster(encoded := encode(table))
        mine(table)
        classify(encoded, table["outcome"])

    script()


if __name__ == "__main__":
    home = Workspace(sys.argv[2])
    with rare_garbage_collection(), api_for_runs(home, on_wait=print):
        analyse(sys.argv[1], home.root)
