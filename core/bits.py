"""Mixing the bits of whole numbers, for hashes of whole columns."""

from typing import Any

import numpy as np


def scramble(values: Any) -> Any:
    """The SplitMix64 finaliser: each bit of the result depends on every bit of the value."""
    values = (values ^ values >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ values >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return values ^ values >> np.uint64(31)
