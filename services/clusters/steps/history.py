"""What became of the clusters of the default level, in words."""

from collections import Counter, defaultdict

import numpy as np
import polars as pl

from ....core.phrases import plural
from ....engines.cluster_matching import overlaps

MOST_MOVES = 20


def changes(
    old: pl.DataFrame, new: pl.DataFrame, before: np.ndarray, after: np.ndarray, stayed: np.ndarray
) -> dict[str, list[str]]:
    """Sentences by kind of change. `old` and `new` are the rows of the clusters.

    `before` and `after` are each item's cluster, and `stayed` says which items were there last time.
    """
    was, now = (
        {row["cluster_id"]: row for row in rows.filter("is_default").iter_rows(named=True)}
        for rows in (old, new)
    )
    pairs = [pair for pair in overlaps(before, after) if pair.old in was]
    ends = {pair.old: pair.new for pair in pairs if pair.of_old > 0.5}
    joined = Counter(ends.values())
    predecessors = {pair.new: pair.old for pair in pairs if pair.of_new > 0.5 and joined[pair.new] < 2}
    found: dict[str, list[str]] = defaultdict(list)
    for cluster_id in sorted(now.keys() - was.keys()):
        cluster, size = _called(now[cluster_id]), plural(now[cluster_id]["size"], "item")
        if cluster_id in predecessors:
            found["cluster_split"].append(
                f"Cluster {cluster} split from cluster {_called(was[predecessors[cluster_id]])} with {size}."
            )
        else:
            found["cluster_born"].append(f"Cluster {cluster} was born with {size}.")
    split = {predecessors[cluster_id] for cluster_id in now.keys() - was.keys() if cluster_id in predecessors}
    for cluster_id in sorted(was.keys() - now.keys() - split):
        if cluster_id in ends:
            found["cluster_merged"].append(
                f"Cluster {_called(was[cluster_id])} merged into cluster {_called(now[ends[cluster_id]])}."
            )
        else:
            found["cluster_dissolved"].append(f"Cluster {_called(was[cluster_id])} dissolved.")
    for cluster_id in sorted(was.keys() & now.keys()):
        if was[cluster_id]["name"] != now[cluster_id]["name"]:
            found["cluster_renamed"].append(
                f"Cluster {_called(was[cluster_id])} is now called {now[cluster_id]['name']}."
            )
    if moves := _moves(now, list(was.keys() & now.keys()), before[stayed], after[stayed]):
        found["cluster_items_moved"] = moves
    return found


def _moves(now: dict[int, dict], lasting: list[int], before: np.ndarray, after: np.ndarray) -> list[str]:
    """The largest moves from one `lasting` cluster to another."""
    moved = (before != after) & np.isin(before, lasting) & np.isin(after, lasting)
    return [
        f"{plural(move.shared, 'item')} moved from cluster {_called(now[move.old])} "
        f"to cluster {_called(now[move.new])}."
        for move in overlaps(before[moved], after[moved])[:MOST_MOVES]
    ]


def _called(cluster: dict) -> str:
    return f"{cluster['cluster_id']} ({cluster['name']})"
