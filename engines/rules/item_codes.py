"""Dictionary-encoding basket items as small integers, which is most of a quick search's time."""

from typing import Any

import numpy as np
import pyarrow as pa

from ...core.kernels import kernel

_SMALL_INTEGERS = 1 << 16
_INLINE_BYTES = 12
"""Arrow keeps a text of up to this length inside its 16-byte view, after the length and padded with zeros."""
_TABLE_BITS = (13, 17)


def number_items(values: Any) -> tuple[np.ndarray, Any]:
    """The code of each value of an Arrow array without nulls, and the value of each code."""
    if len(values) and pa.types.is_integer(values.type):
        numbers = values.to_numpy()
        if numbers.min() >= 0 and (top := int(numbers.max())) < _SMALL_INTEGERS:
            return numbers.astype(np.int32), pa.array(np.arange(top + 1).astype(numbers.dtype))
    if len(values) and pa.types.is_string_view(values.type):
        views = np.frombuffer(values.buffers()[1], np.uint64, 2 * len(values), 16 * values.offset)
        codes = np.empty(len(values), np.int32)
        for bits in _TABLE_BITS:
            seen = np.empty((1 << bits - 1, 2), np.uint64)
            if count := _number_short_texts(views, np.full(1 << bits, -1, np.int32), seen, codes):
                return codes, pa.Array.from_buffers(values.type, count, [None, pa.py_buffer(seen)])
    encoded = values.dictionary_encode()
    return encoded.indices.to_numpy().copy(), encoded.dictionary


@kernel
def _number_short_texts(views: np.ndarray, table: np.ndarray, seen: np.ndarray, codes: np.ndarray) -> int:
    """Returns the number of distinct texts, or 0 if one is too long or `seen` has no room for them."""
    count, mask = 0, np.uint64(len(table) - 1)
    for index in range(len(codes)):
        head, tail = views[2 * index], views[2 * index + 1]
        mixed = (head ^ (head >> np.uint64(29)) ^ tail) * np.uint64(0x9E3779B97F4A7C15)
        slot = ((mixed ^ (mixed >> np.uint64(32))) * np.uint64(0xBF58476D1CE4E5B9)) >> np.uint64(47) & mask
        code = table[slot]
        while code >= 0 and (seen[np.uint32(code), 0] != head or seen[np.uint32(code), 1] != tail):
            slot = (slot + np.uint64(1)) & mask
            code = table[slot]
        if code < 0:
            if count == len(seen) or np.uint32(head) > _INLINE_BYTES:
                return 0
            table[slot] = code = count
            seen[count, 0], seen[count, 1] = head, tail
            count += 1
        codes[index] = code
    return count
