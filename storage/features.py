"""Loading what the stages after `describe` work on."""

import polars as pl

from ..core.records import DatasetKind, Features
from .store import Store

_ANALYSED_TYPES = ("number", "category", "flag", "date")


def dataset_kind(store: Store) -> DatasetKind:
    return store.value("SELECT kind FROM store.sources WHERE dataset = $dataset")


def load_features(store: Store) -> Features:
    items = store.frame(
        "SELECT item_id, name, content_id FROM store.items WHERE dataset = $dataset ORDER BY item_id"
    )
    declared = store.rows(
        "SELECT name, type, role, low, high FROM store.columns WHERE dataset = $dataset ORDER BY position"
    )
    own = _own_columns(store) if declared else {}
    columns = [
        own[name] for name, type_, role, *_ in declared if role == "feature" and type_ in _ANALYSED_TYPES
    ]
    by_role = {role: own[name] for name, _, role, *_ in declared if role in ("target", "group")}
    return Features(
        kind=dataset_kind(store),
        items=items,
        columns=pl.DataFrame(
            [*columns, *(figure for figure in _figures(store, items) if figure.name not in own)]
        ),
        terms=_terms(store, items),
        target=by_role.get("target"),
        groups=by_role.get("group"),
        ranges={
            name: (low, high) for name, *_, low, high in declared if low is not None and high is not None
        },
    )


def _own_columns(store: Store) -> dict[str, pl.Series]:
    return store.frame(
        f"SELECT own.* FROM store.items LEFT JOIN {store.data_table} own USING (item_id) "
        "WHERE items.dataset = $dataset ORDER BY items.item_id"
    ).to_dict()


def _figures(store: Store, items: pl.DataFrame) -> list[pl.Series]:
    figures = store.frame("SELECT item_id, name, value FROM store.figures WHERE dataset = $dataset")
    return [
        items.select("item_id")
        .join(values.unique("item_id"), on="item_id", how="left", maintain_order="left")["value"]
        .alias(str(name))
        for (name,), values in sorted(figures.partition_by("name", as_dict=True).items())
    ]


def _terms(store: Store, items: pl.DataFrame) -> pl.DataFrame:
    return store.frame(
        "SELECT row, kind, term, weight FROM store.descriptors JOIN rows USING (item_id) "
        "WHERE dataset = $dataset ORDER BY row, kind, term",
        rows=items.select("item_id").with_row_index("row"),
    )
