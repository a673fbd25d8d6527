"""The one way that Kinfold compiles a kernel."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Callable[..., Any] | None = None, /, **options: Any) -> Any:
    """`numba.njit` without the GIL, cached on disk wherever numba finds a folder that it may write to."""

    def compile_later(function: Function) -> Function:
        try:
            return cast(Function, numba.njit(nogil=True, cache=True, **options)(function))
        except RuntimeError:
            return cast(Function, numba.njit(nogil=True, **options)(function))

    return compile_later(function) if function else compile_later
