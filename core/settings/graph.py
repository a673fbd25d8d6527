"""The `graph` table of a dataset's settings."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from .section import Section

ClassName = Annotated[
    str, BeforeValidator(lambda value: str(value).lower() if isinstance(value, bool) else str(value))
]
"""A class as the `predictions` view spells it, even if TOML reads it as a number or a truth value."""


class GraphSettings(Section):
    series: str | None = None
    """A range of columns, as `FIRST:LAST`, that holds one time series for the graph to walk along."""
    positive: ClassName | None = None
    """The class that sensitivity and the predictive values speak of. Without it, the one of two that is named
    like a condition (`disease`, `late`, `yes`), or else the rarer."""
    min_sensitivity: float | None = Field(default=None, gt=0, le=1)
    """The least share of the positive class that the graph must find, at the price of false alarms."""
    costs: dict[str, Annotated[float, Field(gt=0, allow_inf_nan=False)]] = Field(default_factory=dict)
    """The cost of missing a row of each class, 1 if not named. Without it, classes weigh the same."""
    test: str | None = None
    """A file of labelled records from elsewhere, on which each run scores the graph."""
    breeding: Literal["fixed", "alpha", "success"] = "fixed"
    """What the search's agents are bred for. `alpha` is the paper's way; it scores no better than `fixed`."""
    effort: float = Field(default=1, ge=0, le=1000)
    """Scales the length of the search."""
