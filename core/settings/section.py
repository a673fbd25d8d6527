"""The base of every table in `kinfold.toml`."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict

from ..secrets import check_address, check_reference

Address = Annotated[str, AfterValidator(check_address)]
"""A path or a server's address, without a password in it."""
SecretReference = Annotated[str, BeforeValidator(check_reference)]


class Section(BaseModel):
    """Refuses unknown keys. The docstring under a field is its entry in the settings reference."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)
