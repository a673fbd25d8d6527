"""Keeps a dataset's loads current. Light to import, since a run with nothing new asks only for its inputs."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.hashing import content_id, fingerprint
from ..core.settings.loads import LoadsSettings
from ..storage import Store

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


def update_loads(
    store: Store, settings: LoadsSettings | None, resolve: Resolve, fresh: bool = False
) -> list[str]:
    """Forms the loads and returns the summary; without settings, clears them.

    Standing loads change only near new, changed and cancelled orders. With other inputs, or when `fresh`,
    all are planned again.
    """
    from ..storage import loads as stored

    if settings is None:
        stored.clear_loads(store)
        return []
    from .loading.update import consolidate

    inputs = fingerprint(load_inputs(settings, resolve))
    summary = consolidate(store, settings, resolve, anew=fresh or inputs != stored.planned_with(store))
    stored.save_inputs(store, inputs)
    return summary
