"""Telling what went wrong beneath Kinfold."""

import errno
import os

_REMEDIES = {
    errno.ENOSPC: "Free some space, and try again.",
    errno.EDQUOT: "Free some space, and try again.",
    errno.EACCES: "Change its permissions, or choose another place.",
    errno.EROFS: "Choose a place that can be written to.",
}


def system_fault(error: Exception) -> str:
    """One line with the cause and, for the usual ones, the fix."""
    if isinstance(error, OSError) and error.strerror:
        cause = f"{error.strerror}: {error.filename}" if error.filename else error.strerror
    else:
        cause = str(error).partition("\n")[0].rstrip(".") or type(error).__name__
    remedy = next((remedy for number, remedy in _REMEDIES.items() if os.strerror(number) in str(error)), "")
    return f"{cause}. {remedy}".strip()


def is_interrupt(error: Exception) -> bool:
    """DuckDB turns a Ctrl+C during a query into an ordinary error."""
    return isinstance(error, RuntimeError) and str(error) == "Query interrupted"
