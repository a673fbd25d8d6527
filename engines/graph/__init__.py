"""Decision graphs: small classifiers with shared nodes, counters and cycles, found by evolution."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .classifier import DecisionGraphClassifier

__all__ = ["DecisionGraphClassifier"]


def __getattr__(name: str) -> Any:
    """Loads the estimator on first use, so that drawing a stored graph needs no scikit-learn."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .classifier import DecisionGraphClassifier

    return DecisionGraphClassifier
