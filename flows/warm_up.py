"""Loading what the stages will need, in the time that a run would otherwise spend waiting."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any, cast

from ..storage.runs import STAGE_NAMES

_FOR_PREFECT = ("prefect.flow_engine", "prefect.task_engine", "prefect.utilities.visualization", "fastapi")
"""What Prefect imports only once a flow is called."""
_TO_REUSE = (*(f"..tasks.{name}" for name in STAGE_NAMES), "polars", "..services.ontologies")
_TO_COMPUTE = (
    "..services.clustering.update",
    "..engines.rules.discovery",
    "..services.graph_results",
    "..services.record_intake",
    "..services.describing",
    "..services.forms",
    "..engines.rules.sorting",
    "..engines.rules.fisher",
    "bs4",
)
_FOR_DOCUMENTS = ("..services.document_intake", "..services.templating", "..ontology.tokens")


def warm_up(is_waiting: Callable[[], bool], *, documents: bool = False) -> None:
    """Takes small steps, the surest to be needed first, and stops when the wait is over."""
    steps = [
        *map(_loading, (*_FOR_PREFECT, *_TO_REUSE, "numpy", "pyarrow", "numba")),
        _start_numba,
        *map(_loading, (*_TO_COMPUTE, *(_FOR_DOCUMENTS if documents else ()))),
    ]
    for step in steps:
        if is_waiting():
            step()


def _loading(module: str) -> Callable[[], object]:
    return partial(import_module, module, __package__)


def _start_numba() -> None:
    """What numba does before it loads its first kernel."""
    from numba.core.registry import cpu_target

    cast(Any, cpu_target).target_context.refresh()
