"""Keeps each document's form current, and finds the form of a new document."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from ....core.records import Clause
from ....engines.cluster_matching import match_clusters, overlaps
from ....engines.forms.sketches import BINS, overlap, sketch_document, sketch_documents
from ....engines.forms.thresholds import is_close, is_revision
from ....storage.store import Store
from ..queries import forms as stored


class NearestForm(NamedTuple):
    """overlap: the share of wording in common with the form's nearest documents, from 0 to 1.
    belongs: whether that shows descent from the form, and not just shared boilerplate.
    """

    form_id: int
    overlap: float
    belongs: bool


class NearestDocument(NamedTuple):
    item_id: int
    name: str
    overlap: float


def update_forms(store: Store, fresh: bool = False) -> pl.DataFrame:
    """`item_id` and `form_id` of every document that is in a form. Only new content is read.

    A form keeps its id while it lasts, also through a `fresh` run, which reads and groups everything again.
    Births, merges, splits and ends are recorded as changes.
    """
    documents, before = stored.documents(store), stored.members(store)
    if fresh or documents.is_empty():
        store.clear("form_sketches")
    if documents.is_empty():
        grouped = documents.with_columns(group=pl.lit(None, pl.Int64))
    else:
        stored.drop_unused_sketches(store)
        sketch_new_contents(store)
        grouped = documents.join(_groups(store, before.clear() if fresh else before), on="content_id")
    members = _with_lasting_ids(store, grouped, before)
    store.replace("form_members", members)
    return members.drop_nulls("form_id").select("item_id", "form_id")


def nearest_form(store: Store, clauses: Sequence[Clause]) -> NearestForm | None:
    """The form that shares most wording with a document; None if there is no form. Changes nothing."""
    nearest = (
        _overlaps(store, clauses)
        .join(stored.members(store).drop_nulls("form_id").unique("content_id"), on="content_id")
        .group_by("form_id")
        .agg(pl.col("overlap").top_k(3).mean())
        .sort("overlap", "form_id", descending=[True, False])
    )
    if nearest.is_empty():
        return None
    form_id, shared = nearest.row(0)
    return NearestForm(
        form_id, shared, is_close(shared, []) or is_revision(shared, 1, nearest["overlap"][1:])
    )


def nearest_documents(store: Store, clauses: Sequence[Clause]) -> list[NearestDocument]:
    """The stored documents that share most wording with this one: several if they share as much."""
    overlaps = _overlaps(store, clauses).join(stored.documents(store), on="content_id")
    nearest = overlaps.filter(pl.col("overlap") == pl.col("overlap").max()).sort("name")
    return [NearestDocument(*row) for row in nearest.select(NearestDocument._fields).rows()]


def _overlaps(store: Store, clauses: Sequence[Clause]) -> pl.DataFrame:
    content_ids, sketches = stored.sketches(store, BINS)
    sketch = sketch_document([f"{clause.heading} {clause.text}" for clause in clauses])
    return pl.DataFrame({"content_id": content_ids, "overlap": overlap(sketches, sketch)})


def sketch_new_contents(store: Store) -> None:
    for content_ids in stored.unsketched(store):
        wordings, uses = stored.wordings_of(store, content_ids)
        texts = wordings["heading"] + " " + wordings["text"]
        sketches = sketch_documents(
            texts, uses["document"].to_numpy(), uses["wording"].to_numpy(), len(content_ids)
        )
        stored.add_sketches(store, content_ids, sketches)


def _groups(store: Store, before: pl.DataFrame) -> pl.DataFrame:
    """`content_id` and `group` of each distinct document, starting from the forms as they were."""
    from ....engines.forms.grouping import update_groups

    content_ids, sketches = stored.sketches(store, BINS)
    contents = content_ids.to_frame()
    known = before.unique("content_id").select(
        "content_id", group=pl.coalesce(-pl.col("form_id"), "content_id").rank("dense").cast(pl.Int64)
    )
    previous = contents.join(known, on="content_id", how="left", maintain_order="left")["group"].fill_null(-1)
    departed = known.join(contents, on="content_id", how="anti")["group"]
    groups = update_groups(sketches, previous.to_numpy(), departed.to_numpy())
    return contents.with_columns(group=groups.astype(np.int64))


def _with_lasting_ids(store: Store, grouped: pl.DataFrame, before: pl.DataFrame) -> pl.DataFrame:
    """Gives each group of two or more the id of the form that it continues, or a new one."""
    in_forms = grouped.filter(pl.len().over("group") > 1)
    old = before.drop_nulls("form_id")
    same = in_forms.join(old.unique("content_id"), on="content_id")
    reworded = in_forms.join(old, on="content_id", how="anti").join(old, on="item_id")
    moves = pl.concat(part.select("form_id", "group") for part in (same, reworded))
    ids, successors, predecessors = match_clusters(
        overlaps(moves["form_id"].to_numpy(), moves["group"].to_numpy())
    )
    born = (
        in_forms.filter(~pl.col("group").is_in(list(ids)))
        .group_by("group")
        .agg(pl.len(), pl.col("name").min())
        .sort("len", "name", descending=[True, False])
    )
    if born.height:
        ids.update(zip(born["group"], store.new_ids("cluster", born.height), strict=True))
    ended = sorted(set(old["form_id"]) - set(ids.values()))
    _record_births(store, born, ids, predecessors)
    _record_ends(
        store, {form_id: ids[successors[form_id]] if form_id in successors else None for form_id in ended}
    )
    form_id = pl.col("group").replace_strict(ids, default=None, return_dtype=pl.Int64)
    return grouped.select("item_id", "content_id", form_id=form_id).sort("item_id")


def _record_births(
    store: Store, born: pl.DataFrame, ids: dict[int, int], predecessors: dict[int, int]
) -> None:
    new, split = [], []
    for group, size, name in born.iter_rows():
        members = f"{size:,} documents, such as {name}"
        if group in predecessors:
            split.append(f"Form {ids[group]} split from form {predecessors[group]} with {members}.")
        else:
            new.append(f"Form {ids[group]} was born with {members}.")
    store.record_changes("form_born", new)
    store.record_changes("form_split", split)


def _record_ends(store: Store, successors: dict[int, int | None]) -> None:
    store.record_changes(
        "form_merged",
        [f"Form {form} merged into form {successor}." for form, successor in successors.items() if successor],
    )
    store.record_changes(
        "form_dissolved",
        [
            f"Form {form} dissolved: no two documents follow it now."
            for form, successor in successors.items()
            if not successor
        ],
    )
