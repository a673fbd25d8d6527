"""Storing a dataset's items, its own columns and its intake."""

import json
from collections.abc import Collection, Iterable, Mapping
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

import polars as pl

from ....core.phrases import plural
from ....core.records import DatasetKind
from ....sources.tables.derived import Derivation
from ....sources.tables.identity import key_column
from ....sources.tables.records import Column
from ....storage.erasure import note_erasure
from ....storage.store import Store, quote
from ...describe.queries.features import dataset_kind

_NAMED_CHANGES = 100
"""More changes of one kind than this are recorded as a count."""
_COLUMNS = {"name": pl.String, "type": pl.String, "role": pl.String, "low": pl.Float64, "high": pl.Float64}


class Intake(NamedTuple):
    source: str
    outcome: Literal["read", "skipped", "note"]
    detail: str


class Habits(NamedTuple):
    """How the source was written. A file of new records is likely to be written the same way."""

    conventions: list[str]
    settings: str


class Turnover(NamedTuple):
    """item_ids: in the order of the items given. new: how many were added or changed."""

    item_ids: pl.Series
    new: int


def save_source(store: Store, kind: DatasetKind, habits: Habits) -> None:
    """Items of another kind are nothing to the new ones, and go."""
    if dataset_kind(store) != kind:
        note_erasure(store)
        store.clear("items", "resting_items")
    store.clear("sources")
    store.execute(
        "INSERT INTO store.sources VALUES ($dataset, $kind, $conventions, $settings)",
        kind=kind,
        **habits._asdict(),
    )


def load_habits(store: Store) -> Habits:
    return Habits(*store.rows("SELECT conventions, settings FROM store.sources WHERE dataset = $dataset")[0])


def save_intake(store: Store, intake: Iterable[Intake]) -> None:
    schema = dict.fromkeys(Intake._fields, pl.String)
    store.replace("intake", pl.DataFrame([*map(tuple, intake)], schema=schema, orient="row"))


def update_items(
    store: Store, items: pl.DataFrame, keys: list[list[str]], noun: str, unreadable: Collection[str] = ()
) -> Turnover:
    """Replaces the items (`name`, `content_id`, a record's `key`). Each takes the id of a former one
    that agrees in the first of `keys` that finds any.

    unreadable: files and folders whose items are gone only for now.
    """
    former = store.frame(
        "SELECT item_id, name, content_id FROM store.items WHERE dataset = $dataset ORDER BY item_id"
    )
    if "key" in items.columns:
        key = key_column(stored_columns(store, "id", "identifier")) if former.height else None
        former = former.with_columns(key=key.values.cast(pl.String) if key else pl.lit(None, pl.String))
    resting = store.frame("SELECT item_id, name FROM store.resting_items WHERE dataset = $dataset")
    known = pl.concat([former, resting], how="diagonal")
    items = items.with_columns(item_id=pl.lit(None, pl.Int64))
    for shared in keys if known.height else []:
        items = _inherit_ids(items, known, shared) if items["item_id"].has_nulls() else items
    is_new = items["item_id"].is_null()
    fresh = store.new_ids("item", int(is_new.sum()))
    items = items.with_columns(
        pl.col("item_id").fill_null(is_new.cum_sum().cast(pl.Int64) + (fresh.start - 1))
    )
    store.replace("items", items.drop("key", strict=False))
    absent = known.join(items, on="item_id", how="anti")
    store.replace("resting_items", still_resting := _within(absent, unreadable))
    changes = _changes(former, items, named=any("name" in key for key in keys))
    if (
        len(changes["removed"])
        or absent.height > still_resting.height
        or (noun == "document" and len(changes["changed"]))
    ):
        note_erasure(store)
    for verb, names in changes.items():
        told = (
            [f"{noun} {name}" for name in names]
            if len(names) <= _NAMED_CHANGES
            else [plural(len(names), noun)]
        )
        store.record_changes(f"item_{verb}", [f"{verb.capitalize()} {what}" for what in told])
    return Turnover(items["item_id"], len(changes["added"]) + len(changes["changed"]))


def _changes(former: pl.DataFrame, items: pl.DataFrame, named: bool) -> dict[str, pl.Series]:
    """A row number that shifts is no new name."""
    kept = items.join(former, on="item_id", suffix="_was", maintain_order="left")
    renamed = kept.filter(pl.col("name") != pl.col("name_was"), named)
    return {
        "added": items.join(former, on="item_id", how="anti", maintain_order="left")["name"],
        "changed": kept.filter(pl.col("content_id") != pl.col("content_id_was"))["name"],
        "renamed": renamed["name_was"] + " to " + renamed["name"],
        "removed": former.join(items, on="item_id", how="anti", maintain_order="left")["name"],
    }


def _within(items: pl.DataFrame, paths: Collection[str]) -> pl.DataFrame:
    """The items that are at, or under, one of the paths."""
    outer = {PurePosixPath(path) for path in paths}
    names = items["name"] if outer else []
    found = [
        name for name in names if not outer.isdisjoint([PurePosixPath(name), *PurePosixPath(name).parents])
    ]
    return items.filter(pl.col("name").is_in(found)).select("item_id", "name")


def _inherit_ids(items: pl.DataFrame, former: pl.DataFrame, key: list[str]) -> pl.DataFrame:
    """Pairs the items that have no id yet with unclaimed former ones; among equals, first with first."""

    def numbered(frame: pl.DataFrame) -> pl.DataFrame:
        frame = frame.sort(key, maintain_order=True).with_row_index("place")
        starts = pl.any_horizontal(pl.col(key).ne_missing(pl.col(key).shift()))
        return frame.with_columns(copy=pl.col("place") - pl.when(starts).then("place").forward_fill())

    waiting = numbered(items.with_row_index("row").filter(pl.col("item_id").is_null()).drop("item_id"))
    pairs = waiting.join(
        numbered(former.join(items, on="item_id", how="anti", maintain_order="left")), on=[*key, "copy"]
    )
    return items.with_columns(items["item_id"].clone().scatter(pairs["row"], pairs["item_id"]))


def save_columns(
    store: Store, item_ids: pl.Series, declared: list[tuple], values: Iterable[pl.Series]
) -> None:
    """Replaces `data.<dataset>`. declared: each column's name, type, role, low and high."""
    store.replace("columns", pl.DataFrame(declared, schema=_COLUMNS, orient="row").with_row_index("position"))
    frame = pl.DataFrame({"item_id": item_ids} | {f"c{n}": cells for n, cells in enumerate(values)})
    named = "".join(f", own.c{n} AS {quote(name)}" for n, (name, *_) in enumerate(declared))
    store.execute(f"DROP TABLE IF EXISTS {store.data_table}")
    if declared:
        store.execute(f"CREATE TABLE {store.data_table} AS SELECT own.item_id{named} FROM own", own=frame)


def save_derivations(store: Store, derived: Mapping[str, Derivation]) -> None:
    rows = [
        (n, name, each.expression, json.dumps(each.inputs)) for n, (name, each) in enumerate(derived.items())
    ]
    store.replace(
        "derived_columns", pl.DataFrame(rows, ["position", "name", "expression", "inputs"], orient="row")
    )


def load_derivations(store: Store) -> dict[str, Derivation]:
    rows = store.rows(
        "SELECT name, expression, inputs FROM store.derived_columns "
        "WHERE dataset = $dataset ORDER BY position"
    )
    return {name: Derivation(expression, json.loads(inputs)) for name, expression, inputs in rows}


def column_types(store: Store) -> Mapping[str, str]:
    return dict(store.rows("SELECT name, type FROM store.columns WHERE dataset = $dataset ORDER BY position"))


def stored_columns(store: Store, *roles: str) -> list[Column]:
    """The dataset's own columns, or those of some roles, with their cells in order of item id."""
    declared = store.rows(
        "SELECT name, type, role FROM store.columns WHERE dataset = $dataset ORDER BY position"
    )
    if not (declared := [row for row in declared if row[2] in roles or not roles]):
        return []
    chosen = ", ".join(f"own.{quote(name)} AS c{number}" for number, (name, *_) in enumerate(declared))
    cells = store.frame(f"SELECT {chosen} FROM {store.data_table} own ORDER BY own.item_id")
    return [Column(name, values, *rest) for (name, *rest), values in zip(declared, cells, strict=True)]
