"""The Prefect server of one command, in a process of its own, so that both start at the same time."""

import sys
import threading
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from typing import IO, cast

from ..core.errors import KinfoldError

_STOP_SECONDS = 20


class ServerProcess:
    """It listens at once, so an early request only waits for its answer.

    It ends with its standard input, and so also when this process is killed.
    """

    def __init__(self) -> None:
        self._process, self._outcome = _start(port="0"), ""
        self._settled, self._replaceable = threading.Event(), threading.Lock()
        output = cast(IO[str], self._process.stdout)
        self.address = output.readline().strip()
        threading.Thread(target=self._watch, args=(output,), daemon=True).start()

    @property
    def has_started(self) -> bool:
        return self._outcome == "ready"

    def wait(self) -> None:
        self._settled.wait()
        if not self.has_started:
            raise KinfoldError(self._outcome or "The Prefect server was stopped while it started. Try again.")

    def close(self) -> None:
        self._replaceable.acquire()  # For good.
        cast(IO[str], self._process.stdin).close()
        with suppress(TimeoutExpired):
            self._process.wait(_STOP_SECONDS)
        self._process.kill()

    def _watch(self, output: IO[str]) -> None:
        """A server that is killed is started once more, or Prefect's client would call it for minutes."""
        with output:
            self._outcome = output.readline().strip()
            self._settled.set()
            output.read()
        if self.has_started and self._replaceable.acquire(blocking=False):
            try:
                self._process.wait()
                self._process = _start(port=self.address.rpartition(":")[2])
            finally:
                self._replaceable.release()


def _start(port: str) -> "Popen[str]":
    words = [sys.executable, "-P", "-X", "utf8", "-m", f"{__package__}.server", port]
    return Popen(words, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, encoding="utf-8", errors="replace")
