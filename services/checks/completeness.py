"""Whether all of a source has arrived."""

from collections.abc import Collection, Mapping, Sequence

import polars as pl

from ...core.phrases import listed, plural
from ...sources.tables.records import Column
from ..intake.queries.items import Intake
from ..intake.steps.records import Records
from .findings import Finding

_FEWEST_GONE = 5
"""Fewer items than this are deleted by hand, not by a fault."""
_NOTABLE_LOSS = 0.1


def records_gone(before: int, now: int) -> list[Finding]:
    """By count, because an export of open orders replaces all of its records every week."""
    detail = f"The source has {plural(now, 'record')}, and had {before:,}."
    return _loss(before - now, before, detail)


def documents_gone(before: pl.DataFrame, now: pl.DataFrame) -> list[Finding]:
    """A document that was moved or changed is not gone."""
    gone = before.join(now, on="name", how="anti").join(now, on="content_id", how="anti")["name"]
    detail = f"{len(gone):,} of {plural(before.height, 'document')} are gone or unreadable."
    return _loss(len(gone), before.height, detail, f"They are {listed(sorted(gone), 3)}.")


def _loss(gone: int, before: int, detail: str, examples: str | None = None) -> list[Finding]:
    if gone < max(_FEWEST_GONE, _NOTABLE_LOSS * before):
        return []
    return [Finding(None, "items_gone", "held" if gone > before / 2 else "warning", detail, examples)]


def tables_unreadable(read_before: Collection[str], intake: Sequence[Intake]) -> list[Finding]:
    """In a folder of tables, the rows of such a file would count as deleted."""
    return [
        Finding(None, "cut_off", "held", f"{row.source} can no longer be read.", row.detail)
        for row in intake
        if row.outcome == "skipped" and row.source in read_before
    ]


def cut_off(records: Records, before: Sequence[Column], endings: Mapping[str, str]) -> list[Finding]:
    """A missing line break alone is no evidence, since many programs write none at the end."""
    findings, height = [], len(before[0].values) if before else 0
    for name, ending in records.endings.items():
        usual = {endings[name]} if name in endings else set(endings.values())
        is_last = name == next(reversed(records.endings))
        if ending == "short" or (ending == "note" and usual and "note" not in usual):
            evidence = "its last line stops before the last column"
        elif ending == "open" and is_last and _last_cell_is_cut(records.columns, before):
            evidence = "its last cell is incomplete"
        elif ending == "open" and usual == {"closed"} and _ends_early(records, before):
            evidence = f"its last line has no end, and there are {records.height:,} records of {height:,}"
        else:
            continue
        findings.append(Finding(None, "cut_off", "held", f"{name} is cut off: {evidence}."))
    return findings


def _last_cell_is_cut(columns: Sequence[Column], before: Sequence[Column]) -> bool:
    """Whether it is only the start of a value that the column has had, or its first empty cell."""
    if not (columns and before) or columns[-1].name != before[-1].name:
        return False
    cell, known = columns[-1].values[-1], before[-1].values
    if cell is None:
        return before[-1].role != "target" and not known.has_nulls() and columns[-1].values.null_count() == 1
    if not isinstance(cell, str) or known.dtype != pl.String or known.n_unique() > len(known) / 2:
        return False
    return (columns[-1].values == cell).sum() == 1 and cell not in known and known.str.starts_with(cell).any()


def _ends_early(records: Records, before: Sequence[Column]) -> bool:
    """Someone who deletes a few last rows in an editor leaves a row that was there before."""
    if not before or records.height > (height := len(before[0].values)):
        return False
    if records.height < (1 - _NOTABLE_LOSS) * height:
        return True
    last = {column.name: column.values.tail(1) for column in records.columns}
    shared = [old for old in before if old.name in last and old.values.dtype == last[old.name].dtype]
    same = [old.values.eq_missing(last[old.name]) for old in shared]
    return (
        len(same) > 1
        and pl.select(pl.all_horizontal(same[:-1]).any() & ~pl.all_horizontal(same).any()).item()
    )
