"""Results that stay open between requests: opening and reading them anew takes longer than most answers."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import RLock

from .store import Store
from .workspace import Workspace


class KeptResults:
    """One thread has them at a time. `stamp` changes when they are replaced."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._opened, self._lock = workspace, ExitStack(), RLock()
        self._store: Store | None = None
        self.stamp: tuple[object, ...] = ()

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._lock, ExitStack() as ending:
            if os.name != "posix":  # Windows cannot publish new results over a file that is open.
                ending.callback(self.close)
            yield

    def of(self, dataset: str) -> Store:
        """Good until the end of the `turn` in which it is called."""
        # The stamp comes first: if a run publishes just after, the next turn opens the results again.
        stamp = tuple(self._workspace.results_stamp())
        if self._store is None or (self.stamp, self._store.dataset) != (stamp, dataset):
            self.close()
            self._store, self.stamp = self._opened.enter_context(self._workspace.results(dataset)), stamp
        return self._store

    def close(self) -> None:
        with self._lock:
            self._opened.close()
            self._store = None
