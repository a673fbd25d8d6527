"""How the target falls out in each cluster, with 95% intervals."""

import numpy as np
import polars as pl

from ..frames import unnamed
from ..rules.measures import wilson
from .conditions import shown

MOST_CLASSES = 12


def target_rates(target: pl.Series, groups: pl.Series | None, cluster_ids: np.ndarray) -> pl.DataFrame:
    """`cluster_id`, `outcome`, `count`, `known`, `rate`, `low` and `high`, for each of the commonest classes.

    A number with many values has one row a cluster, for its mean. A group counts as one observation.
    """
    rows = pl.DataFrame({"cluster_id": cluster_ids, "value": unnamed(target)})
    group = pl.lit(None if groups is None else unnamed(groups).rank("dense"), pl.Int64)
    rows = rows.with_columns(group=group.fill_null(-pl.int_range(pl.len()))).drop_nulls("value")
    sizes = rows.group_by("cluster_id", "group").agg(size=pl.len().cast(pl.Float64))
    clusters = sizes.group_by("cluster_id").agg(
        known=pl.col("size").sum().cast(pl.Int64),
        trials=pl.col("size").sum() ** 2 / (pl.col("size") ** 2).sum(),
    )
    classes = rows["value"].value_counts().sort("count", "value", descending=[True, False])["value"]
    if len(classes) > MOST_CLASSES and target.dtype.is_numeric():
        return _means(rows, clusters)
    classes = classes.head(MOST_CLASSES)
    outcomes = pl.Series("outcome", map(shown, classes), pl.String)
    found = (
        clusters.join(pl.DataFrame([classes, outcomes]), how="cross")
        .join(rows.group_by("cluster_id", "value").len("count"), on=["cluster_id", "value"], how="left")
        .with_columns(pl.col("count").fill_null(0).cast(pl.Int64))
        .with_columns(rate=pl.col("count") / pl.col("known"))
    )
    low, high = (wilson(found["rate"].to_numpy(), found["trials"].to_numpy(), side) for side in (-1, 1))
    return found.with_columns(low=low, high=high).drop("value", "trials").sort("cluster_id", "outcome")


def _means(rows: pl.DataFrame, clusters: pl.DataFrame) -> pl.DataFrame:
    from scipy.special import stdtrit

    value = pl.col("value").cast(pl.Float64)
    found = clusters.join(
        rows.group_by("cluster_id").agg(rate=value.mean(), spread=value.std()), on="cluster_id"
    )
    trials = found["trials"].to_numpy()
    half = pl.Series(stdtrit(trials - 1, 0.975) * found["spread"].to_numpy() / np.sqrt(trials)).fill_nan(None)
    found = found.with_columns(low=pl.col("rate") - half, high=pl.col("rate") + half)
    return found.drop("spread", "trials").sort("cluster_id")
