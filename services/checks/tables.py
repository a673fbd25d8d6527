"""Comparing two versions of a table, column by column.

A break often touches only the rows that have just arrived, so those are compared with the accepted ones.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

import polars as pl

from ...core.phrases import listed
from ...sources.tables.identity import key_column
from ...sources.tables.records import Column
from .findings import Finding
from .values import Cells, check_values

_IN_USE = ("feature", "id", "target", "group")
_FAMILIES = {"number": "numbers", "date": "dates", "items": "baskets"}
_FALSE_ALARMS = 1e-3
"""The chance that is allowed for any column of a table to look broken by luck."""
_SAMPLE = 50_000


def compare_tables(before: Sequence[Column], now: Sequence[Column]) -> list[Finding]:
    """before: the accepted columns, with their cells in order of arrival."""
    present, known = {column.name: column for column in now}, {column.name for column in before}
    added = [name for name in present if name not in known]
    findings = [_gone(old, added) for old in before if old.name not in present]
    shared = []
    for old in before:
        if (new := present.get(old.name)) is None or old.role not in _IN_USE or new.role == "ignored":
            continue
        if finding := _retyped(old, new):
            findings.append(finding)
        elif alike := _in_one_type(old, new):
            shared.append(alike)
    findings += _Versions(shared, key_column(list(before)), present).findings() if shared else []
    if before and added:
        findings.append(Finding(added[0], "column_added", "warning", f"New in the source: {listed(added)}."))
    return findings


def _gone(old: Column, added: list[str]) -> Finding:
    instead = f" It may be {listed(added, 3)} now." if len(added) == 1 else ""
    severity = "held" if old.role in _IN_USE else "warning"
    return Finding(old.name, "column_gone", severity, f"The column {old.name} is gone.{instead}")


def _family(column: Column) -> str:
    return _FAMILIES.get(column.type, "text")


def _retyped(old: Column, new: Column) -> Finding | None:
    """Digits are read as numbers or as codes by how many there are, which is no change of type."""
    if _family(old) == _family(new) or not new.values.count():
        return None
    examples = None
    if old.values.dtype == pl.String and new.type == "number":
        if old.values.str.contains(r"^\W*\d").sum() > old.values.count() / 2:
            return None
    elif new.values.dtype == pl.String:
        words = new.values.filter(new.values.cast(pl.Float64, strict=False).is_null()).drop_nulls()
        if old.type == "number" and words.is_empty():
            return None
        examples = f"It has {_few(words)}." if len(words) else None
    detail = f"The column {old.name} held {_family(old)}, and now holds {_family(new)}."
    return Finding(old.name, "retyped", "held", detail, examples)


def _few(values: pl.Series) -> str:
    return listed([repr(value[:40]) for value in values.tail(1000).reverse().unique(maintain_order=True)[:3]])


def _in_one_type(old: Column, new: Column) -> tuple[Column, pl.Series, pl.Series] | None:
    before, now = old.values, new.values
    if not now.count():
        return old, before, before.clear(len(now))
    if before.dtype == now.dtype:
        return old, before, now
    if _family(old) != _family(new):
        return None
    common = {"numbers": pl.Float64, "dates": pl.Datetime("us")}.get(_family(old))
    if common is None:  # True and false, beside a third value.
        return old, *(cells.cast(pl.String).str.to_lowercase() for cells in (before, now))  # pyright: ignore[reportReturnType]
    return old, before.cast(common), now.cast(common)


class _Versions:
    def __init__(
        self,
        shared: list[tuple[Column, pl.Series, pl.Series]],
        key: Column | None,
        present: dict[str, Column],
    ) -> None:
        self._columns = [column for column, _, _ in shared]
        self._old = pl.DataFrame({f"c{n}": before for n, (_, before, _) in enumerate(shared)})
        self._new = pl.DataFrame({f"c{n}": now for n, (_, _, now) in enumerate(shared)})
        self._keys = None
        if key and key.name in present:
            self._keys = key.values.cast(pl.String), present[key.name].values.cast(pl.String)

    def findings(self) -> Iterator[Finding]:
        """For each column its gravest one."""
        batches = [_thinned(self._new.filter(rows)) for rows in self._arrivals() if rows.any()]
        accepted, departed = _thinned(self._old), _thinned(self._old.filter(self._unmatched[0]))
        alpha = _FALSE_ALARMS / len(self._columns)
        for name, column in zip(self._old.columns, self._columns, strict=True):
            pairs = partial(self._pairs, name)
            cells = [
                Cells(accepted[name], rows[name], departed[name], self._new[name], pairs) for rows in batches
            ]
            found = filter(None, (check_values(column, each, alpha) for each in cells))
            yield from sorted(found, key=lambda finding: finding.severity)[:1]

    @cached_property
    def _unmatched(self) -> tuple[pl.Series, pl.Series]:
        """The rows of each version that the other lacks. Of equal rows, only those in excess count."""
        old, new = _numbered(self._old.hash_rows()), _numbered(self._new.hash_rows())
        return ~old.is_in(new.implode()), ~new.is_in(old.implode())

    def _arrivals(self) -> list[pl.Series]:
        """The rows that are new or changed. If many have changed, they would hide the new ones."""
        changed = self._unmatched[1]
        if self._keys is None or not self._unmatched[0].any():
            return [changed]
        added = ~self._keys[1].is_in(self._keys[0].implode()).fill_null(False)
        return [changed, added] if added.sum() < 0.9 * int(changed.sum()) else [changed]

    def _pairs(self, name: str) -> pl.DataFrame:
        """The cell `before` and `now` of the records that both versions have, by key or by all else."""
        if self._keys is None and self._old.width == 1:
            return pl.DataFrame({"before": self._old[name], "now": self._old[name]}).clear()
        keys = self._keys or (self._old.drop(name).hash_rows(), self._new.drop(name).hash_rows())
        old, new = (
            pl.DataFrame({"key": key, side: rows[name]}).unique("key", keep="none")
            for key, side, rows in zip(keys, ("before", "now"), (self._old, self._new), strict=True)
        )
        return old.join(new, on="key").drop("key").drop_nulls()


def _numbered(hashes: pl.Series) -> pl.Series:
    """Equal hashes made distinct, in order."""
    if hashes.n_unique() == len(hashes):
        return hashes
    copy = pl.int_range(pl.len(), dtype=pl.UInt64).over("hash")
    return hashes.to_frame("hash").select(pl.col("hash") + copy).to_series()


def _thinned(rows: pl.DataFrame) -> pl.DataFrame:
    """A sample in the rows' order. Every nth row could fall in step with a pattern."""
    if rows.height <= _SAMPLE:
        return rows
    return rows[pl.int_range(rows.height, eager=True).sample(_SAMPLE, seed=0).sort()]
