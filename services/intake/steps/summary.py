"""What was skipped, guessed and left out in reading a source, in words."""

from ....core.phrases import figure, listed, plural
from ....sources.readers.notes import NOT_ENGLISH, NOT_READ
from ....sources.tables.cells import RECALCULATE
from ....sources.tables.records import Column
from ....sources.text import GUESSED_ENCODING
from ..queries.items import Intake
from .records import GIVES_AWAY, Records

_WEIGHTY_GUESSES = ("encoding", "header_row", "footer_rows", "decimal", "date_order")


def summarise(found: str, records: Records) -> tuple[list[str], list[str]]:
    """What was found, and what to try next."""
    intake = records.intake
    notes = [*_skipped(intake), *_noted_documents(intake), *_guessed_encoding(intake)]
    return [found, *notes, *_column_findings(records.columns)], _hints(intake)


def _skipped(intake: list[Intake]) -> list[str]:
    skipped = [row for row in intake if row.outcome == "skipped"]
    lines = [f"Skipped {row.source}: {row.detail}" for row in skipped[:3]]
    return lines + ([f"Skipped {plural(len(skipped) - 3, 'more file')}."] if len(skipped) > 3 else [])


def _noted_documents(intake: list[Intake]) -> list[str]:
    lines = []
    for opening, label in ((NOT_READ, "Read only in part"), (NOT_ENGLISH, "Not in English")):
        names = [row.source for row in intake if row.outcome == "note" and row.detail.startswith(opening)]
        lines += [f"{label}: {listed([*dict.fromkeys(names)], 3)}."] if names else []
    return lines


def _guessed_encoding(intake: list[Intake]) -> list[str]:
    guessed = [row for row in intake if GUESSED_ENCODING in row.detail]
    more = f" and {plural(len(guessed) - 1, 'more file')}" if len(guessed) > 1 else ""
    return [f"{row.source}{more}: {row.detail}" for row in guessed[:1]]


def _hints(intake: list[Intake]) -> list[str]:
    """Names the settings that were guessed, where a wrong guess would change what was read."""
    notes = " ".join(row.detail for row in intake if row.outcome == "note")
    guessed = [name for name in _WEIGHTY_GUESSES if f"ingest.{name}" in notes]
    if not guessed and not _noted_documents(intake) and all(row.outcome != "skipped" for row in intake):
        return []
    what = f"what was guessed for {listed(guessed)}" if guessed else "what became of each file"
    return [f'See {what} with: kinfold sql "FROM intake"']


def _column_findings(columns: list[Column]) -> list[str]:
    lines = [_describe_target(column) for column in columns if column.role == "target"]
    if formulas := [column.name for column in columns if column.uncalculated]:
        lines.append(f"Formulas in {listed(formulas)} were never calculated. {RECALCULATE}")
    unused = [c for c in columns if c.role in ("identifier", "constant", "empty")]
    left_out = [f"{c.name} ({'never calculated' if c.uncalculated else c.role})" for c in unused]
    left_out += [f"{c.name} (gives the target away)" for c in columns if GIVES_AWAY in c.notes]
    if left_out:
        lines.append(f"Left out of the analysis: {listed(left_out)}.")
    lines += [
        f"Rows that share one {c.name} count as one piece of evidence." for c in columns if c.role == "group"
    ]
    if extreme := [_extreme(column) for column in columns if column.low is not None]:
        lines.append(f"Extreme values, which are kept but set no scale: {listed(extreme, 5)}.")
    return lines


def _extreme(column: Column) -> str:
    lowest, highest = column.values.drop_nulls().sort()[[0, -1]]
    return (
        f"{column.name} up to {figure(highest)}"
        if highest > column.high
        else f"{column.name} down to {figure(lowest)}"
    )


def _describe_target(column: Column) -> str:
    counts = (
        column.values.drop_nulls()
        .alias("value")
        .value_counts()
        .sort("count", "value", descending=[True, False])
    )
    if column.type == "number" and counts.height > 20:
        lowest, highest = counts["value"].sort()[[0, -1]]
        classes = f"{counts.height:,} different numbers from {figure(lowest)} to {figure(highest)}"
    else:
        classes = listed([f"{value} ({count:,})" for value, count in counts.iter_rows()])
    unknown = f"; {column.values.null_count():,} without a value" if column.values.has_nulls() else ""
    return f"Target {column.name}: {classes}{unknown}."
