"""Telling a server's address from a path."""

import re


def is_address(location: object) -> bool:
    return isinstance(location, str) and bool(re.match(r"[A-Za-z][A-Za-z0-9+.-]+://", location))


def last_part(address: str) -> str:
    """The object, folder, bucket or database that an address ends in."""
    path = address if address.startswith("s3:") else address.partition("?")[0]
    return path.rstrip("/").rpartition("/")[2].rpartition("@" if path.count("/") < 3 else "/")[2]
