"""The reference folder's passages and their index, kept between questions. It can be deleted at any time."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from filelock import FileLock

from ....storage.files import replacing


def load_library(path: Path) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """What was saved; nothing if the file is absent or damaged."""
    try:
        with np.load(path, allow_pickle=False) as saved:
            arrays = dict(saved)
        return json.loads(arrays.pop("files").tobytes()), arrays
    except (OSError, ValueError, KeyError, EOFError, BadZipFile):
        return {}, {}


def save_library(path: Path, files: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> None:
    """A workspace that cannot be written to is still answered from, only more slowly."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")), replacing(path) as draft, draft.open("wb") as file:
            text = np.frombuffer(json.dumps(files).encode(), dtype=np.uint8)
            np.savez(file, allow_pickle=False, files=text, **arrays)
