"""Spreading batches of work over cores or machines."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, Protocol, TypeVar, cast

Batch = TypeVar("Batch")
Result = TypeVar("Result")


class Mapper(Protocol):
    """Applies `work` to each batch, lazily, and yields the results in order.

    `work` may run on another machine: it and its batch must pickle, and it may open no user's file.
    """

    def __call__(self, work: Callable[[Batch], Result], batches: Iterable[Batch], /) -> Iterator[Result]: ...


def map_processes(work: Callable[[Batch], Result], batches: Iterable[Batch], /) -> Iterator[Result]:
    """Maps over one process a core. A single batch is not worth a process, and runs here."""
    from joblib import Parallel, delayed

    batches = iter(batches)
    first = list(islice(batches, 2))
    if len(first) < 2:
        return map(work, first)
    pool = Parallel(
        n_jobs=-1,
        return_as="generator",
        batch_size=cast(Any, 1),
        max_nbytes=None,
        initializer=_end_with,
        initargs=(os.getpid(),),
    )
    return cast(Iterator[Result], pool(delayed(work)(batch) for batch in chain(first, batches)))


def _end_with(parent: int) -> None:
    """Keeps a worker from outliving a run that was killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
