"""Kinfold's errors. Each message is one line that names the cause and the fix."""

from collections.abc import Iterable
from difflib import get_close_matches


class KinfoldError(Exception):
    """A failure that the user can act on. Commands exit with 1."""

    exit_code = 1


class InputError(KinfoldError, ValueError):
    """Bad usage, data or settings. Never retried; commands exit with 2."""

    exit_code = 2


class UnreachableError(KinfoldError):
    """A source cannot be read just now. The stage is tried again, and never goes on with a part of it."""


class HeldError(KinfoldError):
    """A check kept new data back, and the earlier results stand. Commands exit with 3."""

    exit_code = 3


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, with the nearest spelling or the choices."""
    choices = list(known)
    by_folded = {choice.casefold(): choice for choice in choices}
    if near := get_close_matches(name.casefold(), by_folded, n=1):
        return InputError(f"There is no {what} {name!r}. Did you mean {by_folded[near[0]]!r}?")
    if not choices:
        return InputError(f"There is no {what} {name!r}, nor any other.")
    shown = ", ".join(choices[:12]) + (", ..." if len(choices) > 12 else "")
    return InputError(f"There is no {what} {name!r}. Choose from: {shown}.")
