"""What the runs of `kinfold serve` load: the flow, in a process that was started before its run is due."""

import atexit
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

from prefect import runtime

from .analyze import analyze
from .collector import calm_collector
from .warm_up import warm_up

__all__ = ["analyze"]

_LONGEST_STEP = timedelta(seconds=0.5)

_until_exit = ExitStack()
_until_exit.enter_context(calm_collector())
atexit.register(_until_exit.close)

_due = runtime.flow_run.scheduled_start_time
warm_up(lambda: datetime.now(UTC) + _LONGEST_STEP < _due, documents=True)
