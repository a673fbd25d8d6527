"""Ranking by descriptor: the cosine of weighted terms, where rare terms count for more."""

import math

import polars as pl

_SHARED_TERMS = 4


def nearest(wanted: pl.DataFrame, known: pl.DataFrame, most: int) -> pl.DataFrame:
    """The `most` nearest of `known` to each of `wanted`. Both have `id`, `term` and `weight`.

    Gives `wanted`, `id`, `similarity`, and the `shared` terms that count most.
    """
    total = known["id"].n_unique()
    rarity = known.group_by("term").agg(rarity=((total + 1) / pl.len()).log())
    wanted, known = (
        terms.join(rarity, on="term", how="left")
        .with_columns(weight=pl.col("weight") * pl.col("rarity").fill_null(math.log(total + 1)))
        .select("id", "term", weight=pl.col("weight") / pl.col("weight").pow(2).sum().over("id").sqrt())
        for terms in (wanted, known)
    )
    products = (
        wanted.rename({"id": "wanted"})
        .join(known, on="term")
        .select("wanted", "id", "term", product=pl.col("weight") * pl.col("weight_right"))
    )
    best = (
        products.group_by("wanted", "id")
        .agg(similarity=pl.col("product").sum().round(6))
        .sort("wanted", "similarity", "id", descending=[False, True, False])
        .filter(pl.int_range(pl.len()).over("wanted") < most)
    )
    shared = (
        products.join(best, on=["wanted", "id"], how="semi")
        .sort("product", "term", descending=[True, False])
        .group_by("wanted", "id")
        .agg(shared=pl.col("term").head(_SHARED_TERMS))
    )
    return best.join(shared, on=["wanted", "id"], how="left", maintain_order="left")
