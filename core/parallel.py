"""Spreading batches of work over cores or machines."""

import gc
import os
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any, Protocol, TypeVar

Batch = TypeVar("Batch")
Result = TypeVar("Result")

_pools: set[Any] = set()


class Mapper(Protocol):
    """Applies `work` to each batch, lazily, and yields the results in order.

    `work` may run on another machine: it and its batch must pickle, and it may open no user's file.
    """

    def __call__(self, work: Callable[[Batch], Result], batches: Iterable[Batch], /) -> Iterator[Result]: ...


def map_processes(work: Callable[[Batch], Result], batches: Iterable[Batch], /) -> Iterator[Result]:
    """Maps over one process a core. A single batch is not worth a process, and runs here."""
    batches = iter(batches)
    first = list(islice(batches, 2))
    if len(first) < 2:
        yield from map(work, first)
        return
    from joblib import cpu_count
    from joblib.externals.loky import get_reusable_executor

    # loky replaces a worker whose caches have grown, loses nothing by it, and warns all the same.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs")
    pool = get_reusable_executor(cpu_count(), timeout=300, initializer=_end_with, initargs=(os.getpid(),))
    _pools.add(pool)
    futures = (pool.submit(work, batch) for batch in chain(first, batches))
    yield from (future.result() for future in ahead(futures, 3 * cpu_count()))


def map_threads(work: Callable[..., Result], *arguments: Iterable[Any]) -> list[Result]:
    """Maps over one thread a core, for work that lets go of the GIL, as Polars and NumPy do."""
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        return list(threads.map(work, *arguments))


def ahead(submitted: Iterable[Result], most: int) -> Iterator[Result]:
    """The same in order, with up to `most` drawn early: enough to keep workers busy, in bounded memory."""
    under_way: deque[Result] = deque()
    for each in submitted:
        under_way.append(each)
        if len(under_way) >= most:
            yield under_way.popleft()
    while under_way:
        yield under_way.popleft()


@contextmanager
def collector_paused() -> Iterator[None]:
    """For a batch that makes millions of objects and keeps them, which each search for cycles would visit."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def release_workers() -> None:
    """Ends the worker processes, and with them their caches and any work still waiting."""
    while _pools:
        _pools.pop().shutdown(kill_workers=True)


def _end_with(parent: int) -> None:
    """Keeps a worker from outliving a run that was killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
