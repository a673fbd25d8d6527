"""One thread for the numeric libraries: on small matrices more are slower, and sum in another order."""

from contextlib import AbstractContextManager
from functools import cache
from importlib import import_module
from typing import Any

from threadpoolctl import ThreadpoolController


def one_thread() -> AbstractContextManager[Any]:
    return _libraries().limit(limits=1)


@cache
def _libraries() -> ThreadpoolController:
    import_module("sklearn")  # Only libraries that are loaded can be found.
    return ThreadpoolController()
