"""Loading what the stages after `describe` work on."""

import numpy as np
import polars as pl

from ....core.records import DatasetKind, Features
from ....storage.store import Store

_ANALYSED = "role = 'feature' AND type IN ('number', 'category', 'flag', 'date')"


def dataset_kind(store: Store) -> DatasetKind:
    return store.value("SELECT kind FROM store.sources WHERE dataset = $dataset")


def load_features(store: Store) -> Features:
    items = store.frame(
        "SELECT item_id, name, content_id FROM store.items WHERE dataset = $dataset ORDER BY item_id"
    )
    own = _own_columns(store) if _names(store, "true") else {}
    columns = [own[name] for name in _names(store, _ANALYSED)]
    return Features(
        kind=dataset_kind(store),
        items=items,
        columns=pl.DataFrame([*columns, *_figures(store, items)]),
        terms=_terms(store, items),
        target=next((own[name] for name in _names(store, "role = 'target'")), None),
        groups=next((own[name] for name in _names(store, "role = 'group'")), None),
        ranges=stored_ranges(store),
        keys=pl.DataFrame([own[name] for name in _names(store, "role IN ('id', 'identifier', 'ignored')")]),
    )


def analysed_columns(store: Store) -> dict[str, pl.DataType]:
    """The dataset's own columns that are features, with their types."""
    names = _names(store, _ANALYSED)
    types = store.frame(f"FROM {store.data_table} LIMIT 0").schema if names else {}
    return {name: types[name] for name in names}


def figure_names(store: Store) -> list[str]:
    """The descriptors' numbers, but for any that a column of the dataset is named like."""
    rows = store.rows(
        "SELECT name FROM store.figures WHERE dataset = $dataset "
        "EXCEPT SELECT name FROM store.columns WHERE dataset = $dataset ORDER BY name"
    )
    return [name for (name,) in rows]


def id_column(store: Store) -> str | None:
    return next(iter(_names(store, "role = 'id'")), None)


def target_column(store: Store) -> str | None:
    return next(iter(_names(store, "role = 'target'")), None)


def stored_ranges(store: Store) -> dict[str, tuple[float, float]]:
    rows = store.rows(
        "SELECT name, low, high FROM store.columns WHERE dataset = $dataset AND low <= high ORDER BY position"
    )
    return {name: (low, high) for name, low, high in rows}


def _names(store: Store, condition: str) -> list[str]:
    rows = store.rows(
        f"SELECT name FROM store.columns WHERE dataset = $dataset AND {condition} ORDER BY position"
    )
    return [name for (name,) in rows]


def _own_columns(store: Store) -> dict[str, pl.Series]:
    return store.frame(
        f"SELECT own.* FROM store.items LEFT JOIN {store.data_table} own USING (item_id) "
        "WHERE items.dataset = $dataset ORDER BY items.item_id"
    ).to_dict()


def _figures(store: Store, items: pl.DataFrame) -> list[pl.Series]:
    figures = store.frame("SELECT item_id, name, value FROM store.figures WHERE dataset = $dataset")
    return [
        items.select("item_id")
        .join(figures.filter(name=name), on="item_id", how="left", maintain_order="left")["value"]
        .alias(name)
        for name in figure_names(store)
    ]


def _terms(store: Store, items: pl.DataFrame) -> pl.DataFrame:
    """Millions of rows hold a few thousand terms, so they are fetched as numbers, and given as Enums."""
    names = store.frame(
        "SELECT DISTINCT kind, term FROM store.descriptors WHERE dataset = $dataset ORDER BY ALL"
    )
    coded = store.frame(
        "SELECT row, code, weight FROM store.descriptors JOIN names USING (kind, term) "
        "JOIN rows USING (item_id) WHERE dataset = $dataset",
        names=names.with_row_index("code"),
        rows=items.select("item_id").with_row_index("row"),
    )
    rows, codes = coded["row"].to_numpy(), coded["code"].to_numpy()
    order = np.argsort(rows.astype(np.int64) << 32 | codes)
    codes = codes[order]
    kinds, terms = (column.cast(pl.Enum(column.unique().sort())).gather(codes) for column in names)
    return pl.DataFrame(
        {"row": rows[order], "kind": kinds, "term": terms, "weight": coded["weight"].to_numpy()[order]}
    )
