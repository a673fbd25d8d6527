"""The stored loads, and the columns of the orders that they are formed of."""

import polars as pl

from ...storage.store import Store, quote


def order_columns(store: Store, names: list[str]) -> tuple[pl.Series, list[pl.Series]]:
    """The item ids in order, and these columns of the dataset."""
    chosen = "".join(f", own.{quote(name)} AS c{number}" for number, name in enumerate(names))
    item_ids, *columns = store.frame(f"SELECT own.item_id{chosen} FROM {store.data_table} own ORDER BY 1")
    return item_ids, columns


def placed_orders(store: Store) -> pl.DataFrame:
    return store.frame("SELECT item_id, particulars, load_id FROM store.load_orders WHERE dataset = $dataset")


def count_loads(store: Store) -> int:
    return store.value("SELECT count(*) FROM store.loads WHERE dataset = $dataset")


def planned_with(store: Store) -> str | None:
    """The fingerprint of the settings and files that the stored loads follow."""
    return store.value("SELECT fingerprint FROM store.load_inputs WHERE dataset = $dataset")


def save_inputs(store: Store, fingerprint: str) -> None:
    store.replace("load_inputs", pl.DataFrame({"fingerprint": [fingerprint]}))


def clear_loads(store: Store) -> None:
    store.clear("loads", "load_stops", "load_orders", "unplanned_orders", "load_inputs")
