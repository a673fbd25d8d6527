"""The range of amounts that is usual among the copies of a form, or among peers."""

import math
from collections.abc import Sequence


def usual_range(amounts: Sequence[float], rare: int) -> tuple[float, float]:
    """The limits past which an amount is an outlier among these, one for each copy.

    The range grows outwards from the middle, and stops at a jump that is wide for the spread of the amounts.
    So a long tail stays inside, and so does any value that more than `rare` copies share or pass.
    """
    ordered = sorted(amounts)
    edge = min(rare, (len(ordered) - 1) // 2)
    low, high = ordered[edge], ordered[-1 - edge]
    if high <= 0:
        return 0.0, 0.0
    spread = high / low if low > 0 else math.inf
    few = len(ordered) < 12
    up = min(max(spread**0.5, 3.0 if few else 2.0), 4.0)
    down = min(max(spread, 3.0 if few else 2.0), 12.0)
    reach = math.inf if few or low == high else 6 * (high - low)
    for amount in ordered[-1 - edge :]:
        if amount <= min(high * up, high + reach):
            high = amount
    for amount in ordered[edge::-1]:
        if amount >= max(low / down, low - reach):
            low = amount
    return max(low / down, low - reach), min(high * up, high + reach)
