"""Which currency a document means by a bare `$` or "dollars"."""

import polars as pl

from ..core.amounts import CURRENCY_WORDS
from .analysis import ANY_DOLLAR
from .language import english

USUAL = "USD"
DECLARED = "dollar"
"""The hidden key term that holds the currency a document says its sums are in."""
NO_DOLLARS = pl.DataFrame(schema={"item_id": pl.Int64, "dollar": pl.String})


def dollars_of(found: pl.DataFrame) -> pl.DataFrame:
    """`item_id` and `dollar`, from key terms: the currency declared, or else that of the governing law."""
    homes = {place: code for code, places in english().dollar_homes.items() for place in places}
    value, term = pl.col("value"), pl.col("term")
    declared = value.str.to_lowercase().replace_strict(CURRENCY_WORDS, default=None).filter(term == DECLARED)
    at_home = value.replace_strict(homes, default=None).filter(term == "governing_law")
    return found.group_by("item_id").agg(dollar=pl.coalesce(declared.first(), at_home.first()))


def with_own_dollars(rows: pl.DataFrame, dollars: pl.DataFrame) -> pl.DataFrame:
    """Puts each item's `dollar` where its `unit` is a bare one."""
    own = pl.col("item_id").replace_strict(
        dollars["item_id"], dollars["dollar"].fill_null(USUAL), default=USUAL
    )
    return rows.with_columns(unit=pl.when(unit=ANY_DOLLAR).then(own).otherwise("unit"))
