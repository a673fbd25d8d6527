"""The `ask` table, which holds for the whole workspace."""

from typing import Any

from pydantic import ValidationError

from ..errors import InputError, unknown
from .section import Section


class AskSettings(Section):
    reference: str | None = None
    """A folder of reference documents. Each subfolder becomes a specialist that `kinfold ask` can consult."""


def validate_ask(written: Any) -> AskSettings:
    try:
        return AskSettings.model_validate(written)
    except ValidationError as invalid:
        error = invalid.errors()[0]
    if error["type"] == "extra_forbidden":
        raise unknown("[ask] setting", str(error["loc"][0]), AskSettings.model_fields)
    raise InputError('The [ask] table of kinfold.toml is wrong. Under [ask], write: reference = "FOLDER"')
