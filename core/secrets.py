"""Passwords and keys. Settings say where one is kept, and never hold it."""

import json
import os
import re

from .errors import InputError, KinfoldError

_REFERENCE = re.compile(r"env:[A-Za-z_]\w*|block:[a-z0-9-]+")
_IN_ADDRESS = re.compile(r"(://[^/]*?:)(?!\d+/).*(?=@)|(\b(?:ssl)?password=)[^&]*", re.I | re.S)


def check_reference(reference: object) -> str:
    if not isinstance(reference, str) or not _REFERENCE.fullmatch(reference):
        raise ValueError(
            "write env:NAME for an environment variable or block:NAME for a Prefect Secret block, "
            "and never the secret itself"
        )
    return reference


def check_address(address: str) -> str:
    if without_secrets(address) != address:
        raise InputError(
            "An address must not hold a password, since it is stored and shown. Put the password in an "
            "environment variable, such as PGPASSWORD, or name its place in ingest.credentials."
        )
    return address


def without_secrets(text: str) -> str:
    return _IN_ADDRESS.sub(lambda found: f"{found[1] or found[2]}***", text)


def reveal(reference: str) -> str:
    """The secret itself; a block that holds an object gives it as JSON. Blocks need a flow run."""
    kind, _, name = reference.partition(":")
    if kind == "env":
        if not (secret := os.environ.get(name)):
            raise KinfoldError(f"The environment variable {name} is not set where Kinfold runs.")
        return secret
    from prefect.blocks.system import Secret

    try:
        value = Secret.load(name, _sync=True).get()  # pyright: ignore[reportCallIssue, reportAttributeAccessIssue]
    except ValueError:
        raise KinfoldError(f"Prefect has no Secret block {name}. Add it under Blocks in its UI.") from None
    return value if isinstance(value, str) else json.dumps(value)
