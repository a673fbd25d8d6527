"""The web application of a workspace's own Prefect server, and the settings that keep it to itself.

Prefect reads its settings when it is first imported, so nothing may import it before they are made.
"""

import os
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from . import NO_REPORTING

if TYPE_CHECKING:
    from fastapi import FastAPI

_DATABASE = "prefect.db"
_FASTER_START = {
    "PREFECT_CLIENT_SERVER_VERSION_CHECK_ENABLED": "false",
    "PREFECT_SERVER_DATABASE_MIGRATE_ON_START": "false",
    "PREFECT_SERVER_REGISTER_BLOCKS_ON_START": "false",
    "PREFECT_SERVER_MEMOIZE_BLOCK_AUTO_REGISTRATION": "false",  # It imports every installed integration.
    "PY_KEY_VALUE_DISABLE_BEARTYPE": "true",  # A library of the server compiles type checks on import.
}
_WITHOUT_UI = {
    "PREFECT_SERVER_UI_ENABLED": "false",
    "PREFECT_SERVER_SERVICES_TRIGGERS_ENABLED": "false",
    "PREFECT_SERVER_EVENTS_STREAM_OUT_ENABLED": "false",
}


@contextmanager
def own_settings(home: Path, password: str) -> Iterator[None]:
    """Keeps Prefect's files in `home`, and the user's settings for other projects away from it.

    Prefect reads `.env`, `prefect.toml` and `pyproject.toml` in the current folder, so that changes too.
    """
    home.mkdir(mode=0o700, exist_ok=True)
    for name in set(os.environ) - set(NO_REPORTING):
        if name.startswith("PREFECT_") and not name.startswith("PREFECT_LOGGING_"):
            del os.environ[name]
    database = quote((home / _DATABASE).as_posix(), safe="/:")
    bypass = ",".join(filter(None, [os.environ.get("no_proxy") or os.environ.get("NO_PROXY"), "127.0.0.1"]))
    os.environ.update(
        _FASTER_START,
        no_proxy=bypass,
        PREFECT_HOME=str(home),
        PREFECT_PROFILES_PATH=str(home / "profiles.toml"),
        PREFECT_SERVER_DATABASE_CONNECTION_URL=f"sqlite+aiosqlite:///{database}",
        PREFECT_API_AUTH_STRING=password,
        PREFECT_SERVER_API_AUTH_STRING=password,
        PREFECT_SERVER_API_CSRF_PROTECTION_ENABLED="true",
        PREFECT_SERVER_UI_API_URL="/api",
        PREFECT_SERVER_UI_STATIC_DIRECTORY=str(home / "ui"),
        PREFECT_SERVER_LOGGING_LEVEL="ERROR",
    )
    with chdir(home):
        yield


def point_prefect_at(server: str) -> None:
    os.environ.update(PREFECT_API_URL=f"{server}/api", PREFECT_SERVER_API_CORS_ALLOWED_ORIGINS=server)


def prefect_application(address: str, *, with_ui: bool) -> "FastAPI":
    """Under `own_settings`, and while the writer's lock is held."""
    point_prefect_at(address)
    os.environ.update({} if with_ui else _WITHOUT_UI)
    from prefect.server.api.server import create_app

    from .database import prepare_database

    prepare_database(Path(os.environ["PREFECT_HOME"], _DATABASE))
    return create_app(ephemeral=not with_ui)
