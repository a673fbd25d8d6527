"""Turning what a user wrote into settings, or into one line that says what is wrong."""

from collections.abc import Mapping, MutableMapping
from copy import deepcopy
from typing import Any, get_args

from pydantic import ValidationError

from ..errors import InputError, unknown
from ..secrets import without_secrets
from .dataset import DatasetSettings
from .section import Section

_MAY_BE_SECRET = ("ingest.credentials", "alerts", "alerts.to")


def validate_dataset(
    name: str, written: Mapping[str, Any], overrides: Mapping[str, Any] | None = None
) -> DatasetSettings:
    """A dataset's table of `kinfold.toml`, with `overrides` (by dotted key) laid over it."""
    values = deepcopy(dict(written))
    override(values, overrides or {})
    try:
        return DatasetSettings.model_validate(values)
    except ValidationError as invalid:
        error = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
    key = ".".join(part for part in error["loc"] if isinstance(part, str) and "[" not in part)
    if error["type"] == "extra_forbidden":
        raise InputError(f"Dataset {name}: {unknown('setting', key, setting_keys(DatasetSettings))}")
    if error["type"] == "missing":
        raise InputError(f"Dataset {name}: the setting {key!r} is missing. Add it to kinfold.toml.")
    reason = error["msg"].removeprefix("Value error, ").rstrip(".")
    is_shown = not isinstance(error["input"], dict) and key not in _MAY_BE_SECRET
    given = without_secrets(f" = {error['input']!r}") if is_shown else ""
    raise InputError(f"Dataset {name}: the setting {key}{given} is wrong: {reason[0].lower()}{reason[1:]}.")


def override(values: MutableMapping[str, Any], overrides: Mapping[str, Any]) -> None:
    """Sets each dotted key in place. None takes a key out, which brings back its default."""
    for dotted, value in overrides.items():
        *tables, key = dotted.split(".")
        table = values
        for name in tables:
            if not isinstance(table.setdefault(name, {}), MutableMapping):
                raise unknown("setting", dotted, setting_keys(DatasetSettings))
            table = table[name]
        if value is None:
            table.pop(key, None)
        else:
            table[key] = value


def setting_keys(model: type[Section], prefix: str = "") -> list[str]:
    """Every dotted key of a model, its tables included."""
    keys = []
    for name, field in model.model_fields.items():
        keys.append(prefix + name)
        if table := table_model(field.annotation):
            keys += setting_keys(table, f"{prefix}{name}.")
    return keys


def table_model(annotation: Any) -> type[Section] | None:
    """The model of a field that holds a table, or several."""
    if isinstance(annotation, type) and issubclass(annotation, Section):
        return annotation
    return next(filter(None, map(table_model, get_args(annotation))), None)
