"""Running kernels on every core, once the job proves worth the threads."""

import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Part = TypeVar("Part")
Result = TypeVar("Result")

_ALONE_SECONDS = 0.0005


def spread(work: Callable[[Part], Result], parts: Sequence[Part]) -> list[Result]:
    """The result of each part, in order."""
    results: list[Result] = []
    until = time.perf_counter() + _ALONE_SECONDS
    while len(results) < len(parts) and (time.perf_counter() < until or len(results) == len(parts) - 1):
        results.append(work(parts[len(results)]))
    if rest := parts[len(results) :]:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            results += pool.map(work, rest)
    return results


def spans(total: int, size: int) -> list[slice]:
    """Consecutive slices that cover `total`; one empty slice if there is nothing."""
    return [slice(start, min(start + size, total)) for start in range(0, max(total, 1), size)]
