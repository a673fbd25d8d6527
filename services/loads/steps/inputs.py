"""What loads depend on. Light to import, since a run with nothing new asks only for this."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ....core.errors import InputError
from ....core.hashing import content_id
from ....core.settings.loads import LoadsSettings

Resolve = Callable[[str], Path]


def load_inputs(settings: LoadsSettings | None, resolve: Resolve) -> Any:
    """All that the loads depend on besides the orders: the settings, and what is in the files they name."""
    if settings is None:
        return None
    contents = {}
    for key in ("fleet", "distances", "places"):
        if isinstance(name := getattr(settings, key), str):
            if not (path := resolve(name)).is_file():
                raise InputError(f"There is no file {path}. Correct loads.{key} in kinfold.toml.")
            contents[key] = content_id(path.read_bytes())
    return settings.model_dump(mode="json") | contents
