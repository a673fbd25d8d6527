"""Hashes that are stored, and so must be the same on every machine and in every release."""

import json
from typing import Any

import xxhash


def content_id(data: bytes | str) -> int:
    """A 63-bit id for some content; it fits a BIGINT."""
    return xxhash.xxh3_64_intdigest(data.encode() if isinstance(data, str) else data) >> 1


def fingerprint(*parts: Any) -> str:
    """A digest of JSON-like values, whatever the order of their keys."""
    return xxhash.xxh3_128_hexdigest(json.dumps(parts, sort_keys=True, default=str).encode())
