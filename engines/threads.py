"""Mapping work over threads, and limiting the threads of NumPy's and SciPy's linear algebra."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

Part = TypeVar("Part")
Result = TypeVar("Result")


def side_by_side(work: Callable[[Part], Result], parts: Iterable[Part]) -> Iterator[Result]:
    """`map` on one thread a core, each with single-threaded BLAS."""
    with one_thread(), ThreadPoolExecutor(os.cpu_count()) as threads:
        yield from threads.map(work, parts)


def map_slices(work: Callable[[slice], Result], total: int, size: int) -> list[Result]:
    """Maps over consecutive slices that cover `total`. A single one, empty or not, runs in this thread."""
    parts = [slice(start, min(start + size, total)) for start in range(0, max(total, 1), size)]
    return list((side_by_side if len(parts) > 1 else map)(work, parts))


def one_thread() -> AbstractContextManager[Any]:
    """Limits BLAS to one thread. On small matrices more are no faster, and they sum in another order."""
    return _libraries().limit(limits=1, user_api="blas")


@cache
def _libraries() -> ThreadpoolController:
    import_module("scipy.linalg")  # Only libraries that are loaded can be found.
    return ThreadpoolController()
