"""The reference folder's passages and their index, kept between questions. It can be deleted at any time."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from filelock import FileLock

from ...core.errors import InputError, KinfoldError
from ...sources.files import SourceFile, list_files
from ...storage import Workspace
from ...storage.files import replacing


def reference_files(workspace: Workspace, folder: Path) -> list[SourceFile]:
    if not folder.is_dir():
        raise InputError(
            f"The reference folder {folder} is not there. Set it with: kinfold ask --reference FOLDER"
        )
    return list_files(folder, leave_out=[workspace.root] if workspace.root.is_relative_to(folder) else [])


def erase_stale_library(workspace: Workspace) -> None:
    """Deletes what was saved, unless every file that it quotes is still in the reference folder as it was."""
    if not (path := workspace.reference_path).exists():
        return
    stamps = {}
    with suppress(KinfoldError, OSError):
        if folder := workspace.settings_file.ask().reference:
            stamps = {file.name: file.stamp for file in reference_files(workspace, workspace.resolve(folder))}
    saved = load_library(path)[0]
    if not saved or any(stamps.get(name) != file["stamp"] for name, file in saved.items()):
        path.unlink(missing_ok=True)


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
