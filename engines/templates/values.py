"""Names, dates and figures: finding them by the shapes of their words, and reading figures."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .words import Lexicon

FIGURE_TYPES = frozenset({"money", "duration", "percentage", "number"})

_VALUE = re.compile(
    r"""(?P<reference>r[NXL](?:j?[NXL](?![qu]))*)
    |(?P<date>D|[N_](?:uj|j)?M[NI]?|M[N_][NI]?|MI)
    |(?P<figure>
        (?: \$+(?:N+|[nIX]) | N+(?=\$(?![NI])) | [Nn] | I(?=q*u|\$) )
        (?: (?<!u)n | (?<=n)j(?=n)                      # number words and scales
          | (?<=[n$])[N$] | (?<=\$)I | (?<=nu)N(?=u)  # the same again in digits
          | (?<!u)\$(?![NI]) | (?<!u)q*u                # a currency or unit after it
        )*
    )
    |(?P<code>[IX]+)""",
    re.VERBOSE,
)
NAME = re.compile(r"[CULsXINnMD_ruq$](?:j{0,2}[CULsXINnMD_ruq$])*")
"""A name or an address, with whatever numbers and joiners it has."""


class Value(NamedTuple):
    """kind: reference, date, figure or code; for a slot, also name or text."""

    start: int
    end: int
    kind: str


@lru_cache(maxsize=4096)
def find_values(shape: str) -> tuple[Value, ...]:
    return tuple(Value(*found.span(), found.lastgroup or "") for found in _VALUE.finditer(shape))


class Figure(NamedTuple):
    """amounts: one, unless words and digits disagree; durations are in days.
    unit: a currency, or `business`.
    """

    type: str
    unit: str
    amounts: frozenset[float]

    def is_like(self, other: "Figure") -> bool:
        same_unit = self.unit == other.unit or (self.type == "money" and not (self.unit and other.unit))
        return self.amounts == other.amounts and same_unit and self.type == other.type


def read_figure(lexicon: Lexicon, code: str, shape: str) -> Figure:
    """`thirty (30) days`, `$1.5 million` or `ten percent (10%)`."""
    meaning = lexicon.meaning
    kind, unit, size = "number", "", 1.0
    amounts: list[float] = []
    before = ""
    for word, form in zip(lexicon.spell(code), shape, strict=True):
        if form == before == "N" and (word == "0" or len(word.partition(".")[0]) == 3):
            amounts.append(amounts.pop() * 1000 + float(word))
        elif form in "NI":
            amounts.append(float(word))
        elif form == "n" and word in meaning.scales:
            amounts.append(_scaled(amounts.pop() if amounts else 1, meaning.scales[word]))
        elif form == "n":
            amounts = [] if before == "N" and len(amounts) == 1 else amounts
            amounts.append((amounts.pop() if before == "n" else 0) + meaning.numbers[word])
        elif form == "$":
            kind, unit = "money", meaning.currencies.get(word, word)
        elif form == "u" and kind != "money":
            kind, size = meaning.units[word]
        elif form == "q":
            unit = meaning.unit_qualifiers[word] or unit
        before = before if form == "j" else form
    return Figure(kind, unit, frozenset(round(amount * size, 5) for amount in amounts))


def _scaled(amount: float, scale: float) -> float:
    """Scales what was said since the last larger scale: in `two million five hundred`, only the five."""
    larger = amount // (scale * 1000 if scale > 100 else 1000) * (scale * 1000 if scale > 100 else 1000)
    return larger + (amount - larger) * scale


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
