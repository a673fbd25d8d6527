"""Loading only the few features that one rule names."""

from collections.abc import Collection

import polars as pl

from ....core.records import Features
from ....storage.store import Store, quote
from .features import dataset_kind, figure_names


def load_named(store: Store, columns: Collection[str], terms: Collection[str]) -> Features:
    """Only these columns, figures and terms of the items, which have only their `item_id`."""
    items = store.frame("SELECT item_id FROM store.items WHERE dataset = $dataset").sort("item_id")
    figures, values = figure_names(store), []
    for name in columns:
        if name in figures:
            own = "SELECT item_id, value FROM store.figures WHERE dataset = $dataset AND name = $name"
            found = store.frame(own, name=name)
        else:
            found = store.frame(f"SELECT item_id, {quote(name)} AS value FROM {store.data_table}")
        if not found["item_id"].equals(items["item_id"]):
            found = items.join(found, on="item_id", how="left", maintain_order="left")
        values.append(found["value"].alias(name))
    held = store.frame(
        "SELECT item_id, kind, term FROM store.descriptors "
        "WHERE dataset = $dataset AND term IN (SELECT unnest($terms::VARCHAR[]))",
        terms=list(terms),
    )
    rows = items["item_id"].search_sorted(held["item_id"])
    return Features(dataset_kind(store), items, pl.DataFrame(values), held.with_columns(row=rows))
