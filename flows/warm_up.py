"""Loading what the stages will need, in the time that a run would otherwise spend waiting."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from ..storage.runs import STAGE_NAMES

_FOR_PREFECT = ("prefect.flow_engine", "prefect.task_engine", "prefect.utilities.visualization", "fastapi")
"""What Prefect imports only once a flow is called."""


def warm_up(is_waiting: Callable[[], bool] = lambda: True) -> None:
    """Takes small steps, the surest to be needed first, and stops when the wait is over."""
    steps = [
        *map(_loading, _FOR_PREFECT),
        *(_loading(f"..tasks.{name}") for name in STAGE_NAMES),
        *map(_loading, ["polars", "..services.ontologies", "..sources.kinds", "numpy", "pyarrow", "numba"]),
        _start_numba,
        _loading("..services.clustering.update"),
        _loading("..engines.rules.discovery"),
        _loading("..services.graph_results"),
    ]
    for step in steps:
        if is_waiting():
            step()


def _loading(module: str) -> Callable[[], object]:
    return partial(import_module, module, __package__)


def _start_numba() -> None:
    """What numba does before it loads its first kernel."""
    from numba.core.registry import cpu_target

    cpu_target.target_context.refresh()
