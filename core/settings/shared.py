"""The tables that hold for the whole workspace: `ask` and `search`."""

from typing import Any, TypeVar

from pydantic import ValidationError

from ..errors import InputError, unknown
from .section import Section

Shared = TypeVar("Shared", bound=Section)


class AskSettings(Section):
    reference: str | None = None
    """A folder of reference documents. Each subfolder becomes a specialist that `kinfold ask` can consult."""


class SearchSettings(Section):
    encoder: str | None = None
    """A sentence encoder for searches: a Hugging Face name or a folder. `kinfold encoder` sets it."""


def validate_shared(model: type[Shared], table: str, written: Any) -> Shared:
    try:
        return model.model_validate(written)
    except ValidationError as invalid:
        error = invalid.errors()[0]
    if error["type"] == "extra_forbidden":
        raise unknown(f"[{table}] setting", str(error["loc"][0]), model.model_fields)
    key = next(iter(model.model_fields))
    raise InputError(
        f'The [{table}] table of kinfold.toml is wrong. Under [{table}], write: {key} = "FOLDER"'
    )
