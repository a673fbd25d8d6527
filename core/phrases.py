"""Numbers and lists as people read them."""

import math
from collections.abc import Sequence


def plural(count: int, noun: str, many: str | None = None) -> str:
    """`1 rule`, `2,400 rules`."""
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def listed(words: Sequence[str], most: int = 8) -> str:
    """`a, b and c`, cut short after `most` words."""
    if len(words) > most:
        return f"{', '.join(words[:most])} and {len(words) - most:,} more"
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def figure(value: float) -> str:
    """`12,500`, `0.035`, `1999`: no exponent and no trailing zero."""
    if value == 0 or not math.isfinite(value):
        return f"{value:g}"
    decimals = max(0, 11 - math.floor(math.log10(abs(value))))
    text = f"{value:{',' if abs(value) >= 10_000 else ''}.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def roundest_between(low: float, high: float) -> float:
    """The number with the fewest digits that is above `low` and at most `high`: a readable cut point."""
    if low < 0 <= high:
        return 0.0
    first = -math.floor(math.log10(max(abs(low), abs(high)) or 1)) - 1
    for digits in range(first, first + 17):
        for candidate in (round((low + high) / 2, digits), round(high, digits)):
            if low < candidate <= high:
                return candidate
    return high
