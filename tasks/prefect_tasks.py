"""Each stage as a Prefect task. Prefect's own cache is off: it cannot see what a stage reads."""

import errno
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import Any

import duckdb
from prefect import Task, get_run_logger, task
from prefect.cache_policies import NO_CACHE

from ..core.errors import UnreachableError
from ..storage.runs import StageRun
from .chain import PUBLISH_VERSION, Run
from .stage import Stage

RETRY_SECONDS = [2.0, 10.0]

_LASTING = [errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EISDIR, errno.ENOTDIR]
if os.name == "posix":  # Windows also denies access to a file that is open for a moment.
    _LASTING += [errno.EACCES, errno.EPERM]


def stage_task(run: Run, stage: Stage) -> Task[..., StageRun]:
    return _task(stage.name, stage.version, lambda: run.perform(stage))


def publish_task(run: Run) -> Task[..., StageRun]:
    return _task("publish", PUBLISH_VERSION, run.publish)


def is_passing(error: BaseException | None) -> bool:
    """A fault of the disk, the network or a worker may pass. Bad input and faults in the code do not."""
    if not isinstance(error, OSError | duckdb.IOException | BrokenExecutor | UnreachableError):
        return False
    # DuckDB and Polars give the system's words for a fault, but not its number.
    return not any(os.strerror(number) in str(error) for number in _LASTING)


def _task(name: str, version: int, work: Callable[[], StageRun]) -> Task[..., StageRun]:
    @task(
        name=name,
        task_run_name=name,
        version=str(version),
        cache_policy=NO_CACHE,
        persist_result=False,
        retries=len(RETRY_SECONDS),
        retry_delay_seconds=RETRY_SECONDS,
        retry_condition_fn=_should_retry,
    )
    def perform(inputs: list[StageRun]) -> StageRun:
        done = work()
        get_run_logger().info("%s: %s in %.1f s", name, done.outcome, done.seconds)
        return done

    return perform


def _should_retry(task: Any, task_run: Any, state: Any) -> bool:
    return is_passing(state.data)
