"""The `cluster` table of a dataset's settings."""

from typing import Annotated, Literal

from pydantic import Field

from .section import Section

MOST_CLUSTERS = 300
GeneticObjective = Literal["weighted", "unweighted"]


class ClusterSettings(Section):
    method: Literal["market", "genetic"] = "market"
    """How the clusters are formed. With either, later items join them through the market."""
    objective: GeneticObjective = "weighted"
    """Whether the genetic method counts each cluster by its size, or all alike as its paper does."""
    count: Annotated[int, Field(ge=1, le=MOST_CLUSTERS)] | None = None
    """The number of clusters on the default level. Without it, the data decide."""
    weight: str | None = None
    """A column of numbers that says how much each record counts. It is then not clustered on."""
    half_life: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    """After how many later items an item counts half, so that stale clusters dissolve. By default none
    fades."""
    column_weights: dict[str, Annotated[float, Field(ge=0, le=1000)]] = Field(default_factory=dict)
    """Multiplies the weight that a column is found to deserve. 0 keeps it out of the clusters alone."""
