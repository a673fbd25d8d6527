"""Sets of rows as bits: row `r` is bit `r % 64` of word `r // 64`, and the bits past the last row are 0."""

from typing import Any

import numpy as np
from numba import int64
from numba.extending import intrinsic

from ..core.kernels import kernel


def _bit_count(_: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.cast(builder, builder.ctpop(arguments[0]), word, signature.return_type)

    return int64(word), generate


popcount: Any = intrinsic(_bit_count)
"""Inside a kernel, the number of set bits in a word, as an int64. A plain loop over it vectorises."""


def pack_rows(masks: np.ndarray) -> np.ndarray:
    """Booleans of shape (..., rows) as contiguous uint64 words of shape (..., ceil(rows / 64))."""
    packed = np.packbits(masks, axis=-1, bitorder="little")
    padded = np.zeros((*packed.shape[:-1], -(-packed.shape[-1] // 8) * 8), np.uint8)
    padded[..., : packed.shape[-1]] = packed
    return padded.view(np.uint64)


def unpack_rows(bits: np.ndarray, rows: int) -> np.ndarray:
    """The booleans that `pack_rows` was given."""
    octets = np.ascontiguousarray(bits).view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=rows, bitorder="little").view(np.bool_)


def count_rows(bits: np.ndarray) -> np.ndarray:
    """The size of each set, outside a kernel."""
    return np.bitwise_count(bits).sum(axis=-1, dtype=np.int64)


@kernel
def count_both(first: np.ndarray, second: np.ndarray) -> int:
    """How many rows two sets share."""
    total = 0
    for word in range(len(first)):
        total += popcount(first[word] & second[word])
    return total
