"""One thread for NumPy's linear algebra.

On small matrices more are no faster and sum in another order, and on a busy machine they wait for each other.
"""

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
    """`map` on a thread a core, each of which does its own linear algebra."""
    with one_thread(), ThreadPoolExecutor(os.cpu_count()) as threads:
        yield from threads.map(work, parts)


def one_thread() -> AbstractContextManager[Any]:
    return _libraries().limit(limits=1, user_api="blas")


@cache
def _libraries() -> ThreadpoolController:
    import_module("numpy")  # Only libraries that are loaded can be found.
    return ThreadpoolController()
