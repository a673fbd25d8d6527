"""Which of today's groups continues which of the last run's, so that ids last."""

from typing import NamedTuple

import polars as pl


class Succession(NamedTuple):
    """ids: the former id that a group keeps; none is kept twice.
    heirs: for each former id, the group that has most of its members. origins: the reverse.
    """

    ids: dict[int, int]
    heirs: dict[int, int]
    origins: dict[int, int]


def succession(moves: pl.DataFrame) -> Succession:
    """`moves` has two columns and a row for each lasting member: its group now, and its former id."""
    group, former = moves.columns
    flows = moves.group_by(group, former).len().sort("len", former, group, descending=[True, False, False])
    found, continued = Succession({}, {}, {}), set()
    for now, before, _ in flows.iter_rows():
        found.heirs.setdefault(before, now)
        found.origins.setdefault(now, before)
        if now not in found.ids and before not in continued:
            found.ids[now] = before
            continued.add(before)
    return found
