"""Columns of words: empty cells, letter case, flags and free text."""

import polars as pl

from ...core.phrases import listed
from .cells import UNCALCULATED

MISSING = ("n/a", "n.a.", "na", "nan", "nat", "null", "<na>", "\\n", "?", "(blank)", "(null)")
"""These mean "no value" in any column."""
NO_FIGURE = (
    "-", "--", "---", "–", "—", ".", "..", "...", "*", "none", "nil", "missing", "unknown", "inf", "-inf",
    "infinity", "-infinity", "0000-00-00", "n/d", "tbc", "tbd", "tba", "pending", "not done", "not available",
)  # fmt: skip
"""These do so among numbers or dates; among words they may be categories."""

ERRORS = (
    "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!", "#NV",
    "#WERT!", "#BEZUG!", "#ZAHL!", "#VALEUR!", "#GETTING_DATA", UNCALCULATED,
)  # fmt: skip
"""What a spreadsheet shows in place of a formula's result."""

_PLAIN_PUNCTUATION = {"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-", "‑": "-", "…": "..."}
_SAMPLE = 1000


def sample_of(cells: pl.Series, size: int = _SAMPLE) -> pl.Series:
    """Filled cells from all over the column."""
    filled = cells.drop_nulls()
    return filled.gather_every(max(1, len(filled) // size))


def are_all_different(cells: pl.Series) -> bool:
    """Whether a long column repeats too little for work on its distinct values to pay."""
    sample = sample_of(cells)
    return len(cells) > 10 * len(sample) > 0 and sample.n_unique() == len(sample)


def unguarded(cells: pl.Series) -> pl.Series:
    """Exports write `'-5` and `="007"`, lest a spreadsheet take a cell for a formula or drop its zeros."""
    guard = r"""^\s*(?:'([-+=@](?s:.*[^'])?|[0-9][-0-9.,/: ]*)|="([^"]*)")$"""
    if not cells.str.contains(guard).any():
        return cells
    return cells.str.replace(guard, "$1$2")


def tidied(cells: pl.Series, missing: list[str] | None) -> pl.Series:
    """Without padding or doubled spaces, with accents composed, and null where a cell has no value."""
    if cells.str.contains(r"^[\s\u200b\ufeff]|[\s\u200b]$|\s\s|[\s&&[^ ]]|[\x00\p{M}\u1100-\u11ff]").any():
        cells = cells.str.replace_all(r"[\s\u200b\ufeff\x00]+", " ").str.strip_chars().str.normalize("NFC")
    if missing is not None:
        return cells.set(cells.is_in([*missing, *ERRORS, ""]).fill_null(False), None)
    short = cells.filter((cells.str.len_bytes() <= max(map(len, MISSING))) | cells.str.starts_with("#"))
    markers = (
        short.filter(short.str.to_lowercase().is_in([*MISSING, *map(str.lower, ERRORS), ""]))
        .unique()
        .to_list()
    )
    if "NA" in markers and _are_abbreviations(cells.filter(~cells.is_in(markers))):
        markers.remove("NA")
    return cells.set(cells.is_in(markers).fill_null(False), None) if markers else cells


def _are_abbreviations(cells: pl.Series) -> bool:
    """Beside `EU` and `APAC`, or `DE` and `FR`, `NA` is a place."""
    others = cells.drop_nulls()
    answers = ["YES", "NO", "TRUE", "MALE", "HIGH", "LOW", "POS", "NEG"]
    return len(others) > 0 and others.str.contains(r"^[A-Z]{2,5}$").all() and not others.is_in(answers).any()


def is_free_text(spellings: pl.Series, filled: float) -> bool:
    """Whether the distinct values of `filled` cells are wordy and seldom repeated."""
    sample = sample_of(spellings)
    words = float((sample.str.count_matches(" ", literal=True) + 1).sum()) / max(1, len(sample))
    distinct = spellings.count()
    return (words >= 5 and distinct > 0.5 * filled) or (words >= 4 and distinct > max(100, 0.02 * filled))


def in_one_case(spellings: pl.Series, counts: pl.Series) -> tuple[pl.Series, list[str]]:
    """Each value in its commonest spelling, and a note. Genotypes (`AA`, `Aa`, `aa`) are left alone."""
    folded = spellings.str.to_lowercase()
    if folded.str.contains("[！-～]").any():
        folded = folded.str.normalize("NFKC")
    folded = folded.str.replace_many(_PLAIN_PUNCTUATION)
    if folded.n_unique() == spellings.n_unique():
        return spellings, []
    if all(len(value) == 2 and value[0] == value[1] for value in folded.drop_nulls().unique().head(50)):
        return spellings, []
    frame = pl.DataFrame({"spelling": spellings, "folded": folded, "count": counts})
    frame = frame.with_columns(pl.col("count").sum().over("spelling"))
    commonest = (
        pl.col("spelling").sort_by("count", "spelling", descending=[True, False]).first().over("folded")
    )
    merged = frame.select(commonest).to_series()
    changed = sorted({f"{a!r} as {b!r}" for a, b in zip(spellings, merged, strict=True) if a != b})
    return merged, [f"Read {listed(changed, 3)} (ingest.types: verbatim)."]


def as_flags(spellings: pl.Series) -> pl.Series | None:
    """Only `true` and `false` become Booleans; `yes` and `no` stay the user's own words."""
    if not sample_of(spellings, 3).str.to_lowercase().is_in(["true", "false"]).all():
        return None
    folded = spellings.str.to_lowercase()
    return folded == "true" if folded.is_in(["true", "false"]).all() else None
