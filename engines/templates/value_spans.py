"""Finds the words of a clause that form a name, a date or a figure, by their shapes."""

import re
from functools import lru_cache
from typing import NamedTuple

from ...core.amounts import read_currency, stated_amounts
from .word_encoding import EncodedText

FIGURE_TYPES = frozenset({"money", "duration", "percentage", "number"})

_VALUE = re.compile(
    r"""(?P<reference>r[NXL](?:j?[NXL](?![qu]))*)
    |(?P<date>D|[N_](?:uj|u|j)?M[NI]?|M[N_][NI]?|MI)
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
_SPLIT_THOUSANDS = re.compile(r"(?<=\d), (?=\d{3}\b)")
NAME = re.compile(r"[CULsXINnMD_ruq$](?:j{0,2}[CULsXINnMD_ruq$])*")
"""A name or an address, with whatever numbers and joiners it has."""


class ValueSpan(NamedTuple):
    """kind: reference, date, figure or code; for a slot, also name or text."""

    start: int
    end: int
    kind: str


@lru_cache(maxsize=4096)
def find_value_spans(shape: str) -> tuple[ValueSpan, ...]:
    return tuple(ValueSpan(*found.span(), found.lastgroup or "") for found in _VALUE.finditer(shape))


class Figure(NamedTuple):
    """amounts: one, unless words and digits disagree; durations are in days.
    unit: a currency, or `business`.
    """

    type: str
    unit: str
    amounts: frozenset[float]


def read_figure(passage: EncodedText, start: int, end: int) -> Figure:
    """The words `thirty (30) days`, `$1.5 million` or `ten percent (10%)`, as `core.amounts` reads them."""
    meaning, shape = passage.encoder.meaning, passage.shape[start:end]
    text = " ".join(passage.quote(start, end).lower().split())
    kind, unit, size = "number", "", 1.0
    if "$" in shape:
        kind, unit = "money", read_currency(text)[0]
    else:
        for word in passage.encoder.spell(passage.code[start:end]):
            kind, size = meaning.units.get(word, (kind, size))
            unit = meaning.unit_qualifiers.get(word) or unit
    amounts = stated_amounts(_SPLIT_THOUSANDS.sub(",", text), unit) if set(shape) & set("NIn") else ()
    return Figure(kind, unit, frozenset(round(float(amount) * size, 5) for amount in amounts))
