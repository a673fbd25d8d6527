"""What a stage declares."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..services.job import Job, StageResult


@dataclass(frozen=True)
class Stage:
    """version: raise it with any change of code that can change the result.
    needs: the stages whose results it reads.
    reads: all else that the result depends on, as JSON-like values: settings, and the state of files.
    """

    name: str
    version: int
    needs: tuple[str, ...]
    reads: Callable[[Job], Any]
    compute: Callable[[Job], StageResult]
