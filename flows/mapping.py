"""Where a run's batches of work go: to this machine's cores, or to a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

from ..core.errors import InputError, KinfoldError
from ..core.parallel import Batch, Mapper, Result, ahead, map_processes

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60


@contextmanager
def mapper_for(scheduler: str) -> Iterator[Mapper]:
    if not scheduler:
        yield map_processes
        return
    try:
        from prefect_dask.task_runners import DaskTaskRunner
    except ImportError:
        raise InputError(
            'A scheduler needs the dask extra. In the checkout, run: pip install ".[dask]"'
        ) from None
    with DaskTaskRunner(address=scheduler, client_kwargs={"timeout": _CONNECT_SECONDS}) as runner:
        try:
            client = runner.client
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except (OSError, ValueError) as error:
            raise KinfoldError(
                f"No Dask worker answers at {scheduler} ({error}). Start one, or leave out --scheduler."
            ) from None
        yield _DaskMapper(client)


class _DaskMapper:
    """Batches go out as plain calls, not as Prefect tasks, so workers need no Prefect server or password.

    Only a few are under way at once, which bounds memory. Dask redoes those of a lost worker.
    """

    def __init__(self, client: Any) -> None:
        self._client = client

    def __call__(self, work: Callable[[Batch], Result], batches: Iterable[Batch], /) -> Iterator[Result]:
        most = 2 * max(1, sum(self._client.nthreads().values()))
        futures = (self._client.submit(_OpaqueCall(work, batch), pure=False) for batch in batches)
        return map(self._result, ahead(futures, most))

    def _result(self, future: Any) -> Any:
        while True:
            try:
                return future.result(timeout=_WORKER_SECONDS)
            except TimeoutError:
                if future.done():
                    raise
                self._client.wait_for_workers(1, timeout=_WORKER_SECONDS)


class _OpaqueCall:
    """Hides a batch from Dask, which would otherwise search its lists and tuples for tasks."""

    def __init__(self, work: Callable[[Any], Any], batch: Any) -> None:
        self._work, self._batch, self._version = work, batch, version("kinfold")

    def __call__(self) -> Any:
        if (own := version("kinfold")) != self._version:
            raise KinfoldError(f"A Dask worker has Kinfold {own}. Install {self._version} on every worker.")
        return self._work(self._batch)
