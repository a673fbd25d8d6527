"""One thread for NumPy's linear algebra.

On small matrices more are no faster and sum in another order, and on a busy machine they wait for each other.
"""

from contextlib import AbstractContextManager
from functools import cache
from importlib import import_module
from typing import Any

from threadpoolctl import ThreadpoolController


def one_thread() -> AbstractContextManager[Any]:
    return _libraries().limit(limits=1, user_api="blas")


@cache
def _libraries() -> ThreadpoolController:
    import_module("numpy")  # Only libraries that are loaded can be found.
    return ThreadpoolController()
