"""A rule's condition on one column or term: its data, its wording, and which items meet it."""

from typing import Literal, NamedTuple

import numpy as np
import polars as pl

from ...core.hashing import content_id
from ...core.records import Features

Operator = Literal["equals", "exactly", "between", "weekday", "month", "has"]
DATE_PARTS: dict[Operator, str] = {"weekday": "%A", "month": "%B"}
_PHRASES = {
    "title": "“{}” in the title",
    "clause": "a clause on {}",
    "provision": "the provision “{}”",
    "fact": "the statement “{}”",
    "concept": "a mention of {}",
    "word": "the word “{}”",
}


class RuleCondition(NamedTuple):
    """equals: a category or flag is `value`. exactly: a number is `low`. between: `low` <= number < `high`,
    where None is no bound. weekday, month: that part of a date is `value`. has: a descriptor or basket
    has the term `value`, whose kind is `column`.
    """

    text: str
    column: str
    operator: Operator
    value: str | None = None
    low: float | None = None
    high: float | None = None

    @property
    def id(self) -> int:
        """The same in every run. It fits a double, so that a browser keeps it whole."""
        return content_id(repr(self[1:])) >> 10

    @property
    def phrase(self) -> str:
        """The text as it reads inside a sentence."""
        wording = _PHRASES.get(self.column) if self.operator == "has" else None
        return wording.format(self.value) if wording else self.text

    @property
    def answer(self) -> str:
        """What to write in an empty cell of the column: `rail`, `10–19`, `weekday = Monday`."""
        return self.text.removeprefix(f"{self.column} ").removeprefix("= ")

    def known(self, features: Features) -> np.ndarray:
        """Whether each item has a value to test."""
        if self.operator == "has":
            return np.ones(features.items.height, np.bool_)
        return column_of(features, self.column).is_not_null().to_numpy()

    def holds(self, features: Features) -> np.ndarray:
        """Whether each item meets the condition. An unknown value meets none."""
        met = np.zeros(features.items.height, np.bool_)
        if self.operator == "has":
            met[features.terms.filter(kind=self.column, term=self.value)["row"].to_numpy()] = True
            return met
        values = column_of(features, self.column)
        if values.null_count() == len(values):
            return met
        if self.operator not in ("exactly", "between"):
            return (as_words(values, self.operator) == self.value).fill_null(False).to_numpy()
        numbers = values.cast(pl.Float64).to_numpy()
        if self.operator == "exactly":
            return numbers == self.low
        return (numbers >= (-np.inf if self.low is None else self.low)) & (
            numbers <= np.inf if self.high is None else numbers < self.high
        )


def column_of(features: Features, name: str) -> pl.Series:
    """A column or the target; all unknown where new items lack it."""
    if features.target is not None and features.target.name == name:
        return features.target
    if name in features.columns:
        return features.columns.get_column(name)
    return pl.Series(name, [None] * features.items.height)


def as_words(values: pl.Series, operator: Operator) -> pl.Series:
    """Categories, flags or a part of dates, as the text that conditions compare."""
    values = values.alias("value")
    if operator in DATE_PARTS:
        distinct = values.dt.date().unique().drop_nulls()
        words = distinct.dt.strftime(DATE_PARTS[operator])
        return values.dt.date().replace_strict(distinct, words, default=None, return_dtype=pl.String)
    if values.dtype == pl.Boolean:
        return pl.Series("value", ["no", "yes"]).gather(values.cast(pl.UInt32))
    return values.cast(pl.String)
