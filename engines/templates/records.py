"""For tables: each cluster's typical record, and the records that stand out from their cluster."""

import math
from typing import NamedTuple

import numpy as np
import polars as pl

from ...core.phrases import figure

_FEWEST = 8
"""The records of a smaller cluster are too few to set a norm, and are held against the whole table."""
_TAIL = 0.1
_FENCE = 2.5
_RARE_VALUE = 0.02
_ALL_RARE_VALUES = 0.05

_TYPICAL = {
    "cluster_id": pl.Int64, "field": pl.String, "value": pl.String, "low": pl.String, "high": pl.String,
    "share": pl.Float64,
}  # fmt: skip
_OUTLYING = {
    "row": pl.UInt32, "field": pl.String, "value": pl.String, "usual": pl.String, "score": pl.Float64,
    "reason": pl.String,
}  # fmt: skip


class Profiles(NamedTuple):
    """typical: a row for each cluster and field, with the `row` of the record that is nearest to all of them.
    outlying: a row for each field that makes a record stand out; a `score` of 1 is just out of the ordinary.
    """

    typical: pl.DataFrame
    outlying: pl.DataFrame


def profile_records(columns: pl.DataFrame, clusters: pl.Series) -> Profiles:
    typical, outlying = [pl.DataFrame(schema=_TYPICAL)], [pl.DataFrame(schema=_OUTLYING)]
    rows = clusters.cast(pl.Int64).to_frame("cluster_id").with_row_index("row")
    rows = rows.with_columns(small=pl.len().over("cluster_id") < _FEWEST)
    distance = np.zeros(rows.height)
    for column in columns:
        is_measured = column.dtype.is_temporal() or (column.dtype.is_numeric() and not _is_switch(column))
        usual, odd, far = (_of_numbers if is_measured else _of_categories)(rows, column)
        for frames, frame, schema in ((typical, usual, _TYPICAL), (outlying, odd, _OUTLYING)):
            frames.append(
                frame.with_columns(field=pl.lit(column.name)).select(*schema).cast(pl.Schema(schema))
            )
        distance += far.fill_null(1).to_numpy()
    nearest = (
        rows.with_columns(far=distance).group_by("cluster_id").agg(pl.col("row").get(pl.col("far").arg_min()))
    )
    return Profiles(
        pl.concat(typical)
        .join(nearest, on="cluster_id", maintain_order="left")
        .sort("cluster_id", maintain_order=True),
        pl.concat(outlying).sort("row", "score", "field", descending=[False, True, False]),
    )


def _is_switch(column: pl.Series) -> bool:
    """A column of noughts and ones is a category."""
    return column.dtype.is_integer() and column.is_between(0, 1).all()


def _norms(rows: pl.DataFrame, own: pl.DataFrame, whole: pl.DataFrame) -> pl.DataFrame:
    """The norm that each cluster is held against."""
    small = rows.filter("small").select("cluster_id").unique()
    return pl.concat([own.join(small, on="cluster_id", how="anti"), small.join(whole, how="cross")])


_WHERE = pl.when("small").then(pl.lit("the table")).otherwise(pl.lit("its cluster"))


def _of_numbers(rows: pl.DataFrame, column: pl.Series) -> tuple[pl.DataFrame, pl.DataFrame, pl.Series]:
    """Each side has its own fence, so that a skewed field's long tail is not all outliers."""
    x, low, mid, high = map(pl.col, ("x", "low", "mid", "high"))
    values = column.to_physical().cast(pl.Float64)
    rows = rows.with_columns(x=values.set(~values.is_finite().fill_null(False), None))
    quantiles = [
        x.quantile(share, "nearest").alias(name)
        for name, share in (("low", _TAIL), ("mid", 0.5), ("high", 1 - _TAIL))
    ]
    own, whole = rows.group_by("cluster_id").agg(quantiles).drop_nulls(), rows.select(quantiles)
    least = rows.select(x.clip(x.quantile(0.01), x.quantile(0.99)).std() / 3).item()
    least = least or rows.select(x.std()).item() or math.inf
    below, above = (mid - low).clip(least), (high - mid).clip(least)
    score = pl.max_horizontal((low - x) / below, (x - high) / above) / _FENCE
    odd = (
        rows.join(_norms(rows, own, whole), on="cluster_id")
        .with_columns(score=score)
        .filter(pl.col("score") > 1)
    )
    odd = odd.with_columns(
        value=_written(odd["x"], column.dtype),
        usual=_written(odd["mid"], column.dtype),
        least=_written(odd["low"], column.dtype),
        most=_written(odd["high"], column.dtype),
    )
    span = pl.when(low == high).then("least").otherwise(pl.format("{} to {}", "least", "most"))
    reason = pl.format("{} is {}, where most of {} has {}", pl.lit(column.name), "value", _WHERE, span)
    written = {
        to: _written(own[of], column.dtype) for to, of in (("value", "mid"), ("low", "low"), ("high", "high"))
    }
    far = rows.join(own, on="cluster_id", how="left", maintain_order="left").select(
        (x - mid).abs() / (below + above)
    )
    return own.with_columns(**written, share=None), odd.with_columns(reason=reason), far.to_series()


def _written(numbers: pl.Series, dtype: pl.DataType) -> pl.Series:
    if dtype.is_temporal():
        return numbers.cast(pl.Int64).cast(dtype).cast(pl.String).str.replace(r"\.0+$", "")
    return pl.Series([figure(number) for number in numbers], dtype=pl.String)


def _of_categories(rows: pl.DataFrame, column: pl.Series) -> tuple[pl.DataFrame, pl.DataFrame, pl.Series]:
    """A rare value stands out only where nearly all others keep to the common ones."""
    is_flag = column.dtype == pl.Boolean
    values = column.replace_strict({True: "yes", False: "no"}, return_dtype=pl.String) if is_flag else column
    rows = rows.with_columns(value=values.cast(pl.String))
    own = rows.group_by("cluster_id", "value").len("count").drop_nulls()
    count, total = pl.col("count"), pl.col("count").sum().over("cluster_id")
    commonest = pl.col("value").sort_by(-count.cast(pl.Int64), "value").first().over("cluster_id")
    is_rare = count <= (_RARE_VALUE * total).clip(1)
    norms = _norms(rows, own, own.group_by("value").agg(count.sum())).with_columns(
        total=total,
        usual=commonest,
        most=count.max().over("cluster_id"),
        rare=(count * is_rare).sum().over("cluster_id"),
    )
    rare = norms.filter(is_rare, pl.col("rare") <= _ALL_RARE_VALUES * pl.col("total"))
    odd = rows.join(rare, on=["cluster_id", "value"]).with_columns(
        score=(pl.col("total") / pl.col("rare")).log(1 / _ALL_RARE_VALUES),
        reason=pl.format(
            "{} is {}, where {} of {} in {} have {}",
            pl.lit(column.name),
            "value",
            "most",
            "total",
            _WHERE,
            "usual",
        ),
    )
    shares = own.with_columns(share=count / total, usual=commonest)
    usual = shares.filter(pl.col("value") == pl.col("usual")).with_columns(low=None, high=None)
    shared = rows.join(shares, on=["cluster_id", "value"], how="left", maintain_order="left")["share"]
    return usual, odd, 1 - shared


def basket_columns(terms: pl.DataFrame, clusters: pl.Series, most: int = 60) -> pl.DataFrame:
    """Baskets as a table: their size, and a flag for each item that half of some cluster's baskets hold."""
    members = (
        clusters.to_frame("cluster_id").with_row_index("row").with_columns(size=pl.len().over("cluster_id"))
    )
    held = terms.join(members, on="row").group_by("cluster_id", "term").agg(pl.len(), pl.col("size").first())
    usual = held.filter(2 * pl.col("len") >= pl.col("size")).sort("len", "term", descending=[True, False])
    names = usual["term"].unique(maintain_order=True).head(most)
    columns = {"number of items": np.bincount(terms["row"].to_numpy(), minlength=len(clusters))}
    for (name,), rows in sorted(
        terms.filter(pl.col("term").is_in(names.implode())).group_by("term"), key=lambda g: g[0]
    ):
        flags = columns[f"has {name}"] = np.zeros(len(clusters), bool)
        flags[rows["row"].to_numpy()] = True
    return pl.DataFrame(columns)
