"""The Prefect server of one command, in a process of its own, so that both start at the same time."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from typing import IO, cast

from ..core.errors import KinfoldError

_STOP_SECONDS = 20


class StartingServer:
    """It listens at once, so an early request only waits for its answer."""

    def __init__(self, said: IO[str]) -> None:
        self.address = said.readline().strip()
        self._outcome = ""
        self._listening = threading.Thread(target=self._listen, args=(said,), daemon=True)
        self._listening.start()

    @property
    def has_started(self) -> bool:
        return self._outcome == "ready"

    def is_starting(self) -> bool:
        return self._listening.is_alive()

    def wait(self) -> None:
        self._listening.join()
        if not self.has_started:
            raise KinfoldError(self._outcome or "The Prefect server was stopped while it started. Try again.")

    def _listen(self, said: IO[str]) -> None:
        self._outcome = said.readline().strip()


@contextmanager
def server_process() -> Iterator[StartingServer]:
    """The server ends with its standard input, and so also when this process is killed."""
    words = [sys.executable, "-P", "-X", "utf8", "-m", f"{__package__}.server"]
    with Popen(words, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, encoding="utf-8", errors="replace") as process:
        try:
            yield StartingServer(cast(IO[str], process.stdout))
        finally:
            cast(IO[str], process.stdin).close()
            with suppress(TimeoutExpired):
                process.wait(_STOP_SECONDS)
            process.kill()
