"""Running kernels on every core, once the job proves worth the threads."""

import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Part = TypeVar("Part")
Result = TypeVar("Result")

_WORTH_THREADS = 0.0015
"""Seconds of work left."""
_MOST_THREADS = 8


def spread(work: Callable[[Part], Result], parts: Sequence[Part]) -> list[Result]:
    """The result of each part, in order."""
    results: dict[int, Result] = {}
    waiting, started = iter(range(len(parts))), time.perf_counter()

    def drain() -> None:
        for index in waiting:
            results[index] = work(parts[index])

    for index in waiting:
        results[index] = work(parts[index])
        left = len(parts) - index - 1
        helpers = min(os.cpu_count() or 1, _MOST_THREADS, left) - 1
        if helpers > 0 and (time.perf_counter() - started) / (index + 1) * left > _WORTH_THREADS:
            with ThreadPoolExecutor(helpers) as pool:
                helping = [pool.submit(drain) for _ in range(helpers)]
                drain()
            for helper in helping:
                helper.result()
    return [results[index] for index in range(len(parts))]


def spans(total: int, size: int) -> list[slice]:
    """Consecutive slices that cover `total`; one empty slice if there is nothing."""
    return [slice(start, min(start + size, total)) for start in range(0, max(total, 1), size)]
