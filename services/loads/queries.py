"""The stored loads, and the columns of the orders that they are formed of."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from ...storage.store import Store, quote


class StoredLoad(NamedTuple):
    """orders: as they are delivered. moved: those that a correction put there."""

    load_id: int
    status: str
    truck: str
    leaves: int
    back: int
    orders: list[int]
    moved: list[int]


def order_columns(store: Store, names: list[str]) -> tuple[pl.Series, list[pl.Series]]:
    """The item ids in order, and these columns of the dataset."""
    chosen = "".join(f", own.{quote(name)} AS c{number}" for number, name in enumerate(names))
    item_ids, *columns = store.frame(f"SELECT own.item_id{chosen} FROM {store.data_table} own ORDER BY 1")
    return item_ids, columns


def placed_orders(store: Store) -> pl.DataFrame:
    return store.frame(
        "SELECT item_id, particulars, load_id, position, moved, truck, leaves "
        "FROM store.load_orders JOIN store.loads USING (dataset, load_id) WHERE dataset = $dataset"
    )


def waiting_orders(store: Store) -> pl.DataFrame:
    """Those that the last search left out."""
    return store.frame("SELECT item_id, particulars FROM store.unplanned_orders WHERE dataset = $dataset")


def stored_load(store: Store, load_id: int | None) -> StoredLoad | None:
    rows = store.rows(
        "SELECT load_id, status, truck, leaves, back, list(item_id ORDER BY position), "
        "coalesce(list(item_id ORDER BY position) FILTER (moved), []) "
        "FROM store.loads JOIN store.load_orders USING (dataset, load_id) "
        "WHERE dataset = $dataset AND load_id::VARCHAR = $load GROUP BY ALL",
        load=str(load_id),
    )
    return StoredLoad(*rows[0]) if rows else None


def load_of(store: Store, item_id: int) -> int | None:
    return store.value(
        "SELECT load_id FROM store.load_orders WHERE dataset = $dataset AND item_id = $item", item=item_id
    )


def trucks_away(store: Store, leave_out: Sequence[int]) -> list[tuple[str, int, int]]:
    """Each truck with when it leaves and is back, for the loads that have not gone."""
    return store.rows(
        "SELECT truck, leaves, back FROM store.loads WHERE dataset = $dataset AND status <> 'gone' "
        "AND NOT list_contains($others::BIGINT[], load_id)",
        others=list(leave_out),
    )


def count_loads(store: Store) -> int:
    return store.value("SELECT count(*) FROM store.loads WHERE dataset = $dataset")


def planned_with(store: Store) -> str | None:
    """The fingerprint of the settings and files that the stored loads follow."""
    return store.value("SELECT fingerprint FROM store.load_inputs WHERE dataset = $dataset")


def save_inputs(store: Store, fingerprint: str) -> None:
    store.replace("load_inputs", pl.DataFrame({"fingerprint": [fingerprint]}))


def clear_loads(store: Store) -> None:
    store.clear("loads", "load_stops", "load_orders", "unplanned_orders", "load_inputs")
