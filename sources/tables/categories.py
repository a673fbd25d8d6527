"""Columns of words: empty cells, letter case, flags and free text."""

import polars as pl

from ...core.phrases import listed

MISSING = ("n/a", "#n/a", "n.a.", "na", "nan", "nat", "null", "<na>", "\\n", "?", "(blank)", "(null)")
"""These mean "no value" in any column."""
NO_FIGURE = (
    "-", "--", "---", "–", "—", ".", "..", "...", "*", "none", "nil", "missing", "unknown", "inf", "-inf",
    "infinity", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!", "0000-00-00",
)  # fmt: skip
"""These do so among numbers or dates; among words they may be categories."""

_SAMPLE = 1000


def sample_of(cells: pl.Series, size: int = _SAMPLE) -> pl.Series:
    """Filled cells from all over the column."""
    filled = cells.drop_nulls()
    return filled.gather_every(max(1, len(filled) // size))


def are_all_different(cells: pl.Series) -> bool:
    """Whether a long column repeats too little for work on its distinct values to pay."""
    sample = sample_of(cells)
    return len(cells) > 10 * len(sample) > 0 and sample.n_unique() == len(sample)


def tidied(cells: pl.Series, missing: list[str] | None) -> pl.Series:
    """Without padding or doubled spaces, with accents composed, and null where a cell has no value."""
    if cells.str.contains(r"^[\s\u200b\ufeff]|[\s\u200b]$|\s\s|[\s&&[^ ]]|[\x00\p{M}\u1100-\u11ff]").any():
        cells = cells.str.replace_all(r"[\s\u200b\ufeff\x00]+", " ").str.strip_chars().str.normalize("NFC")
    if missing is not None:
        return cells.set(cells.is_in([*missing, ""]).fill_null(False), None)
    short = cells.filter(cells.str.len_bytes() <= max(map(len, MISSING)))
    markers = short.filter(short.str.to_lowercase().is_in([*MISSING, ""])).unique().to_list()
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
    if folded.str.contains("[ａ-ｚ]").any():
        folded = folded.str.normalize("NFKC")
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
