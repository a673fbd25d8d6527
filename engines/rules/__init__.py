"""Frequent itemsets and association rules. The miner loads on first use, as sorting rules needs no numba."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .mining import association_rules, frequent_itemsets

__all__ = ["association_rules", "frequent_itemsets"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(".mining", __name__), name)
