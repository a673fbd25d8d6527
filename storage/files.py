"""Replacing a file so that a reader, or a crash, finds the old one or the new one and nothing between."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path, *, read_only: bool = False) -> Iterator[Path]:
    """Yields a path to write to, which then takes the place of `path`. One writer at a time.

    The new file has the permissions of the old, and a link to it stays a link.
    """
    path = path.resolve()
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if os.name == "posix" and path.exists():
            shutil.copymode(path, draft)
        if read_only and os.name == "posix":  # Windows cannot replace a read-only file.
            draft.chmod(draft.stat().st_mode & ~0o222)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
