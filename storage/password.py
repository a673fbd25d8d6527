"""The one password of a workspace, for its Prefect server and its dashboard."""

import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from .workspace import Workspace


def password_path(workspace: Workspace) -> Path:
    return workspace.private / "password"


def read_password(workspace: Workspace) -> str:
    """Made on first use, in a file that only its owner reads. It has the `user:secret` form of Prefect."""
    path = password_path(workspace)
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        with suppress(FileNotFoundError):
            path.chmod(0o600)  # A copy of the workspace may have lost the mode.
            if password := path.read_text(encoding="utf-8").strip():
                return password
        password = f"kinfold:{secrets.token_urlsafe(24)}"
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as private:
            private.write(password + "\n")
        Path(private.name).replace(path)
        return password
