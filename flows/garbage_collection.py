"""Keeping Python's garbage collector out of the way of a process that is Kinfold's own."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def rare_garbage_collection() -> Iterator[None]:
    """Imports make many lasting objects, which the collector would search again and again, and at exit."""
    gc.set_threshold(100_000, 10, 10)
    try:
        yield
    finally:
        gc.freeze()
