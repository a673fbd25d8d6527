"""Values as pages show them."""

import math
import re
from datetime import datetime
from decimal import Decimal
from typing import Any

from ..core.phrases import figure

_NUMBERED_CLUSTER = re.compile(
    r"([Cc]luster) \d+ \((.+?)\)(?= (?:was|split|merged|dissolved|is|with|to)\b|\.$)"
)


def plain(value: Any) -> str:
    """A result, rounded for reading."""
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        return exact(value)
    if isinstance(value, int) or abs(value) >= 100:
        return "∞" if math.isinf(value) else f"{value:,.0f}"
    return f"{value:.2f}" if abs(value) >= 0.01 else f"{value:.2g}"


def exact(value: Any) -> str:
    """A user's own value, or an id: nothing is rounded away."""
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            return figure(value)
        case datetime():
            return f"{value:%Y-%m-%d %H:%M}"
        case list():
            return ", ".join(map(exact, value))
    return str(value)


def percent(share: float | None) -> str:
    """Never 0% for some, nor 100% for nearly all."""
    if share is None or math.isnan(share):
        return ""
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{share:.1%}".replace(".0%", "%")


def for_page(message: str) -> str:
    """A message of the command line, without its advice on commands and without the ids of clusters."""
    message = re.sub(r"(?<=\. )[^.]*: kinfold \w.*", "", message)
    message = _NUMBERED_CLUSTER.sub(r"\1 “\2”", message)
    message = re.sub(r"(from|into) form \d+", r"\1 another", re.sub(r"^Form \d+", "A form", message))
    return message.strip()
