"""Words among figures: results beyond an instrument's range, and remarks beside a number or in its place."""

import polars as pl

from ...core.phrases import figure, listed, plural
from .categories import NO_FIGURE
from .figures import UNIT
from .names import names_a_key
from .records import ColumnRequest

_LIMIT = (
    r"(?:the )?(?:[lu]?lo[dq]|[lmp]?[drq]l|(?:detection|quanti[a-z]+|reporting)(?: limit)?"
    r"|limit(?: of [a-z]+)?|range)"
)
_STATED = r"(?:[ :=]*[(\[<]+[ <]*[0-9.,]+[a-zµ/ ]*[)\]]?)?$"
_LOW = (
    rf"(?i)^(?:(?:<=?|≤|below|under|less than) ?{_LIMIT}|n\.? ?d\.?|b\.?d\.?l\.?|bl[oq]?[dq]|bql|lod|l?loq"
    rf"|<? ?(?:not?|non|none)[ -]?detect(?:ed|able|s)?|undetect(?:ed|able)|tnd|traces?"
    rf"|n\.n\.|< ?[nb]w?g){_STATED}"
)
_HIGH = rf"(?i)^(?:(?:>=?|≥|above|over) ?{_LIMIT}|alq|aql|uloq|tntc){_STATED}"
_BEFORE = r"(?i)^(?:[~≈]|(?:approx|ca|circa|about|around|est)\b\.?) ?"
_AFTER = r"(?: ?[*†‡?¹²³⁴⁵⁶⁷⁸⁹]+| ?[(\[][^\d()\[\]]+[)\]]| [-–] \p{L}{3}\D*| (?:approx|est|estimated)\.?)$"
_RESCALING = rf"(?i:thousand|million|billion)|[(\[](?:k|M|bn|{UNIT})[)\]]|\bm[²³]$"


def examples(spellings: pl.Series, most: int = 4) -> str:
    distinct = spellings.drop_nulls().unique().sort()
    shown = [repr(cell if len(cell) <= 40 else cell[:37] + "...") for cell in distinct.head(most)]
    return listed(shown + ["others"] * (len(distinct) > most), most + 1)


def without_remarks(spellings: pl.Series) -> pl.Series:
    """`approx. 12`, `12*` and `12 (estimated)` as `12`."""
    if not spellings.str.contains(r"[^-0-9.,$€£% ]").any():
        return spellings
    bare = spellings.str.replace(_BEFORE, "").str.replace(_AFTER, "")
    return bare.zip_with(bare.str.contains("[0-9]") & ~spellings.str.contains(_RESCALING), spellings)


def are_beyond_range(spellings: pl.Series) -> pl.Series:
    return (spellings.str.contains(_LOW) | spellings.str.contains(_HIGH)).fill_null(False)


def with_range_ends(
    numbers: pl.Series, spellings: pl.Series, counts: pl.Series, request: ColumnRequest
) -> tuple[pl.Series, list[str]]:
    """A result too low to measure is 0, whatever else a week's file holds. One too high is the highest."""
    known = [*request.extent] or numbers.drop_nulls().cast(pl.Float64).sort().to_list()
    low, high = (spellings.str.contains(pattern).fill_null(False) for pattern in (_LOW, _HIGH))
    lowest = min([0.0, *known[:1]])
    if lowest < 0:
        # Among changes or temperatures, `ND` is "not done" or "no data".
        low &= ~spellings.str.contains(r"(?i)^n\.? ?d\.?$")
    notes = []
    for side, found, value in (("below", low, lowest), ("above", high, known[-1] if known else None)):
        if found.any() and value is not None:
            numbers = numbers.cast(pl.Float64).set(found, value)
            cells = plural(int(counts.filter(found).sum()), "cell")
            notes.append(
                f"Read {examples(spellings.filter(found))} ({cells}) as {figure(value)}: "
                f"{side} what could be measured (ingest.missing)."
            )
    return numbers, notes


def are_gaps(spellings: pl.Series, counts: pl.Series, unread: pl.Series, request: ColumnRequest) -> bool:
    """Whether the cells that are no figure are remarks (`pending`), and not categories (`3+`) or codes."""
    is_read = ~unread & spellings.is_not_null()
    read = spellings.filter(is_read)
    if request.missing is None:
        unread = unread & ~spellings.str.to_lowercase().is_in(NO_FIGURE).fill_null(False)
    if read.is_empty() or not unread.any():
        return not read.is_empty()
    if request.whole or names_a_key(request.name):
        return False
    strays, filled = spellings.filter(unread), int(counts.filter(spellings.is_not_null()).sum())

    def share(which: pl.Series) -> float:
        return int(counts.filter(unread).filter(which).sum()) / filled

    distinct = read.n_unique()
    has_digits, is_worded = strays.str.contains("[0-9]"), strays.str.contains(r"\p{L}\p{Ll}{2}|\p{Lo}")
    is_band = strays.str.contains(
        r"(?i)^(?:over|under|above|below|up to|more than|less than) \S+$|\d or \w+$"
    )
    is_code = has_digits & strays.str.contains(r"^[A-Z0-9.-]+$")
    is_figure = has_digits & (~is_worded | is_band)
    if (
        share(is_code) > 0.005
        or share(is_figure) > (0.15 if distinct > 20 else 0.05)
        or (is_figure.any() and distinct <= 10)
    ):
        return False
    everything = share(strays.is_not_null())
    is_varied = distinct > 10 or (distinct > 2 and read.str.contains(r"\D").all())
    if is_varied or (distinct > 3 and distinct >= 0.8 * int(counts.filter(is_read).sum())):
        are_remarks = is_worded.sum() > len(strays) / 2
        wordings = strays.str.replace_all("[0-9]+", "0").n_unique()
        return everything <= (0.5 if wordings <= 2 + 2 * are_remarks else 0.35 if are_remarks else 0.1)
    return distinct > 4 and everything <= 0.05 and is_worded.all()
