"""Clustering as a market: records and clusters are agents that trade until none can gain."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .estimator import MarketClustering

__all__ = ["MarketClustering"]


def __getattr__(name: str) -> Any:
    """The estimator loads on first use, so that the cluster stage does not wait for scikit-learn."""
    if name != "MarketClustering":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .estimator import MarketClustering

    return MarketClustering
