"""Writing each rule as a sentence with its counts."""

import polars as pl

from ...core.records import DatasetKind

_NOUNS: dict[DatasetKind, str] = {"documents": "documents", "table": "records", "baskets": "baskets"}


def sentences(kind: DatasetKind, conditions: pl.Series, consequent: pl.Series) -> pl.Expr:
    """`If a and b, then c: 45 of 50 records (90%, against 20% overall).`"""
    claim = "If {}, then {}" if kind == "table" else f"{_NOUNS[kind].capitalize()} with {{}} also have {{}}"
    return pl.format(
        f"{claim}: {{}} of {{}} {_NOUNS[kind]} ({{}}, against {{}} overall).",
        pl.lit(conditions.list.join(" and ")),
        pl.lit(consequent),
        _whole(pl.col("count")),
        _whole(pl.col("covered")),
        _percent(pl.col("confidence")),
        _percent(pl.col("base_rate")),
    )


def _whole(number: pl.Expr) -> pl.Expr:
    backwards = number.cast(pl.String).str.reverse().str.replace_all(r"(\d{3})", "${1},")
    return backwards.str.strip_suffix(",").str.reverse()


def _percent(share: pl.Expr) -> pl.Expr:
    """With more digits near the ends, so that only all is 100% and only none is 0%."""
    percent = share * 100
    rounded = (
        pl.when(percent < 9.5)
        .then(percent.round_sig_figs(2))
        .when(percent > 99)
        .then((percent * 10 + 1e-9).floor().truediv(10).round(1))
        .otherwise(percent.round())
    )
    return rounded.cast(pl.String).str.strip_suffix(".0") + "%"
