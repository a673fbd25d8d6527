"""The algorithms: frames and arrays in and out, no I/O. Each public name loads on first use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# ruff: noqa: F401
if TYPE_CHECKING:
    from .electre import electre_tri
    from .genetic import GeneticClustering
    from .graph.classifier import DecisionGraphClassifier
    from .market.estimator import MarketClustering
    from .router.estimator import QuestionRouter
    from .rules.frequent_patterns import association_rules, frequent_itemsets

_HOMES = {
    "DecisionGraphClassifier": "graph.classifier",
    "GeneticClustering": "genetic",
    "MarketClustering": "market.estimator",
    "QuestionRouter": "router.estimator",
    "association_rules": "rules.frequent_patterns",
    "electre_tri": "electre",
    "frequent_itemsets": "rules.frequent_patterns",
}
__all__ = [*_HOMES]  # pyright: ignore[reportUnsupportedDunderAll]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
