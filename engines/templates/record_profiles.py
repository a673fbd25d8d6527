"""For tables: each cluster's typical record, and the records that stand out from their cluster."""

import math
from collections import defaultdict
from collections.abc import Iterator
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
_FEW_FIELDS = 20
"""Among more fields than these every record has an odd one by chance, so a field must be odder."""
_CELLS_AT_ONCE = 500_000
_GROUP = ["cluster_id", "field"]

_TYPICAL = {
    "cluster_id": pl.Int64, "field": pl.String, "value": pl.String, "low": pl.String, "high": pl.String,
    "share": pl.Float64,
}  # fmt: skip
_OUTLYING = {
    "row": pl.UInt32, "field": pl.String, "value": pl.String, "usual": pl.String, "score": pl.Float64,
    "reason": pl.String,
}  # fmt: skip


class RecordProfiles(NamedTuple):
    """typical: a row for each cluster and field, with the `row` of the record that is nearest to all of them.
    outlying: a row for each field that makes a record stand out; a `score` of 1 is just out of the ordinary.
    """

    typical: pl.DataFrame
    outlying: pl.DataFrame


def profile_records(columns: pl.DataFrame, clusters: pl.Series) -> RecordProfiles:
    typical, outlying = [pl.DataFrame(schema=_TYPICAL)], [pl.DataFrame(schema=_OUTLYING)]
    rows = clusters.cast(pl.Int64).to_frame("cluster_id").with_row_index("row")
    small = rows.group_by("cluster_id").len().filter(pl.col("len") < _FEWEST)["cluster_id"].implode()
    rows = rows.with_columns(small=pl.col("cluster_id").is_in(small))
    fields, distance = pl.Enum(columns.columns), np.zeros(rows.height)
    bar = max(1, math.log(columns.width, _FEW_FIELDS))
    for block in _blocks(columns):
        places = np.repeat([columns.get_column_index(column.name) for column in block], rows.height)
        cells = pl.concat([rows] * len(block), rechunk=True).with_columns(
            field=pl.Series(columns.columns, dtype=fields).gather(places), cell=pl.concat(block)
        )
        usual, odd, far = (_of_numbers if _is_measured(block[0]) else _of_categories)(cells)
        odd = odd.with_columns(pl.col("score") / bar).filter(pl.col("score") >= 1)
        for frames, frame, schema in ((typical, usual, _TYPICAL), (outlying, odd, _OUTLYING)):
            frames.append(frame.select(*schema).cast(pl.Schema(schema)))
        distance += far.fill_null(1).to_numpy().reshape(len(block), -1).sum(axis=0)
    nearest = (
        rows.with_columns(far=distance).group_by("cluster_id").agg(pl.col("row").get(pl.col("far").arg_min()))
    )
    return RecordProfiles(
        pl.concat(typical).join(nearest, on="cluster_id").sort("cluster_id", pl.col("field").cast(fields)),
        pl.concat(outlying).sort("row", "score", "field", descending=[False, True, False]),
    )


def _blocks(columns: pl.DataFrame) -> Iterator[list[pl.Series]]:
    """Columns of one type, so that a wide table costs few queries and a long one little memory."""
    alike, most = defaultdict(list), _CELLS_AT_ONCE // columns.height + 1
    for column in columns:
        alike[column.dtype, _is_measured(column)].append(column)
    for same in alike.values():
        yield from (same[start : start + most] for start in range(0, len(same), most))


def _is_measured(column: pl.Series) -> bool:
    """A column of noughts and ones is a category."""
    is_switch = column.dtype.is_integer() and all(end in (0, 1, None) for end in (column.min(), column.max()))
    return column.dtype.is_temporal() or (column.dtype.is_numeric() and not is_switch)


def _norms(cells: pl.DataFrame, own: pl.DataFrame, whole: pl.DataFrame) -> pl.DataFrame:
    """The norm that each cluster is held against."""
    small = cells.filter("small").select("cluster_id").unique()
    borrowed = small.join(whole, how="cross").select(own.columns)
    return pl.concat([own.join(small, on="cluster_id", how="anti"), borrowed])


_WHERE = pl.when("small").then(pl.lit("the table")).otherwise(pl.lit("its cluster"))


def _of_numbers(cells: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame, pl.Series]:
    """Each side has its own fence, so that a skewed field's long tail is not all outliers."""
    x, low, mid, high = map(pl.col, ("x", "low", "mid", "high"))
    dtype, values = cells["cell"].dtype, cells["cell"].to_physical().cast(pl.Float64)
    cells = cells.with_columns(x=values.set(~values.is_finite().fill_null(False), None))
    quantiles = [
        x.quantile(share, "nearest").alias(name)
        for name, share in (("low", _TAIL), ("mid", 0.5), ("high", 1 - _TAIL))
    ]
    own, whole = cells.group_by(_GROUP).agg(quantiles).drop_nulls(), cells.group_by("field").agg(quantiles)
    spreads = x.clip(x.quantile(0.01), x.quantile(0.99)).std() / 3, x.std()
    least = pl.coalesce(*(pl.when(spread > 0).then(spread) for spread in spreads), math.inf)
    floors = cells.group_by("field").agg(floor=least)
    below, above = (mid - low).clip("floor"), (high - mid).clip("floor")
    score = pl.max_horizontal((low - x) / below, (x - high) / above) / _FENCE
    odd = (
        cells.join(_norms(cells, own, whole).join(floors, on="field"), on=_GROUP)
        .with_columns(score=score)
        .filter(pl.col("score") > 1)
    )
    odd = odd.with_columns(
        value=_written(odd["x"], dtype),
        usual=_written(odd["mid"], dtype),
        least=_written(odd["low"], dtype),
        most=_written(odd["high"], dtype),
    )
    span = pl.when(low == high).then("least").otherwise(pl.format("{} to {}", "least", "most"))
    reason = pl.format("{} is {}, where most of {} has {}", "field", "value", _WHERE, span)
    written = {
        to: _written(own[of], dtype) for to, of in (("value", "mid"), ("low", "low"), ("high", "high"))
    }
    placed = cells.join(own.join(floors, on="field"), on=_GROUP, how="left", maintain_order="left")
    far = placed.select((x - mid).abs() / (below + above))
    return own.with_columns(**written, share=None), odd.with_columns(reason=reason), far.to_series()


def _written(numbers: pl.Series, dtype: pl.DataType) -> pl.Series:
    if dtype.is_temporal():
        return numbers.cast(pl.Int64).cast(dtype).cast(pl.String).str.replace(r"\.0+$", "")
    return pl.Series([figure(number) for number in numbers], dtype=pl.String)


def _of_categories(cells: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame, pl.Series]:
    """A rare value stands out only where nearly all others keep to the common ones."""
    values = cells["cell"]
    if values.dtype == pl.Boolean:
        values = values.replace_strict({True: "yes", False: "no"}, return_dtype=pl.String)
    cells = cells.with_columns(value=values.cast(pl.String))
    own = cells.group_by(*_GROUP, "value").len("count").drop_nulls()
    count, total = pl.col("count"), pl.col("count").sum().over(_GROUP)
    commonest = pl.col("value").filter(count == count.max()).min().over(_GROUP)
    is_rare = count <= (_RARE_VALUE * total).clip(1)
    norms = _norms(cells, own, own.group_by("field", "value").agg(count.sum())).with_columns(
        total=total, usual=commonest, most=count.max().over(_GROUP), is_rare=is_rare
    )
    norms = norms.with_columns(rare=(count * pl.col("is_rare")).sum().over(_GROUP))
    rare = norms.filter("is_rare", pl.col("rare") <= _ALL_RARE_VALUES * pl.col("total"))
    parts = "field", "value", "most", "total", _WHERE, "usual"
    odd = cells.join(rare, on=[*_GROUP, "value"]).with_columns(
        score=(pl.col("total") / pl.col("rare")).log(1 / _ALL_RARE_VALUES),
        reason=pl.format("{} is {}, where {} of {} in {} have {}", *parts),
    )
    shares = own.with_columns(share=count / total, usual=commonest)
    usual = shares.filter(pl.col("value") == pl.col("usual")).with_columns(low=None, high=None)
    shared = cells.join(shares, on=[*_GROUP, "value"], how="left", maintain_order="left")["share"]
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
