"""Keeping the search index current: new items are read, and those in a segment with one that has gone."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import polars as pl

from ...core.hashing import content_id, fingerprint
from ...core.parallel import Mapper, map_processes, release_workers
from ...engines.search.index import Segment, build_segment
from ...engines.search.terms import Thesaurus
from ...storage import Store
from ..describe.steps.batches import in_parts
from ..job import Job
from . import queries
from .passages import PLACE, WHOLE_TEXT, passages_in
from .queries import PASSAGE, PLACE_RECORD, Layout
from .thesaurus import thesaurus_of

SEGMENT_PASSAGES = 100_000
"""With more, a search reads fewer segments, but a deletion takes longer and building one more memory."""


def update_index(job: Job) -> None:
    """Small segments are merged with the new items when they are no larger, so that there are always few."""
    store = job.store
    contents, inputs = queries.contents(store), fingerprint(queries.described_with(store))
    stored, present = queries.segments(store), contents["content_id"].to_numpy()
    kept = {
        segment: (size, held)
        for segment, made_with, size, held in stored
        if not job.fresh and made_with == inputs and np.isin(held, present).all()
    }

    def unindexed() -> pl.DataFrame:
        held = np.concatenate([np.zeros(0, np.int64), *(held for _, held in kept.values())])
        return queries.with_sizes(store, contents.filter(~np.isin(present, held)))

    waiting, before = (new := unindexed())["size"].sum(), len(kept)
    for segment, (size, _) in list(kept.items()):
        if size <= min(waiting, SEGMENT_PASSAGES // 2):
            waiting += kept.pop(segment)[0]
    new, done = new if len(kept) == before else unindexed(), 0
    queries.drop_segments(store, [segment for segment, *_ in stored if segment not in kept])
    if new.is_empty():
        return
    if new["size"].sum() > SEGMENT_PASSAGES:
        release_workers()  # They still hold what describing needed.
    for part, layout, segment in indexed(store, new, thesaurus_of(queries.entries(store)), job.map):
        segment_id = content_id(fingerprint(inputs, *(content_id(array.tobytes()) for array in layout)))
        queries.add_segment(store, segment_id, inputs, int(part["size"].sum()), layout, segment)
        job.progress("items indexed", done := done + part.height, new.height)


def indexed(
    store: Store, contents: pl.DataFrame, thesaurus: Thesaurus, spread: Mapper = map_processes
) -> Iterator[tuple[pl.DataFrame, Layout, Segment]]:
    """Each part of some contents, with its segment."""
    parts = in_parts(contents, contents["size"], SEGMENT_PASSAGES)
    batches = ((part, passages_in(store, part), queries.topics(store, part)) for part in parts)
    return spread(partial(_index, thesaurus), batches)


def _index(thesaurus: Thesaurus, batch: tuple[pl.DataFrame, ...]) -> tuple[pl.DataFrame, Layout, Segment]:
    """Places with the same text and topics share a passage."""
    part, places, topics = batch
    kinds = topics.group_by(PLACE).agg(kind=pl.struct("topic", "weight").hash().bitwise_xor())
    places = places.join(kinds, on=PLACE, how="left").sort(PLACE)
    key = places.select(pl.struct("wording_id", "title", "lead_in", "kind").hash()).to_series()
    first = key.arg_unique().sort()
    number = key.replace_strict(key.gather(first), pl.int_range(len(first), eager=True)).to_numpy()
    passages = places[first].select(*PLACE, "title", WHOLE_TEXT).with_row_index("row")
    topics, copies = (
        topics.join(passages.select("row", *PLACE), on=PLACE),
        np.bincount(number).astype(np.int32),
    )
    segment = build_segment(passages["title"], passages["text"], thesaurus, topics, copies)
    wordings = np.fromiter(map(content_id, passages["text"]), np.int64)
    ids = part["content_id"].to_numpy()
    layout = Layout(
        ids,
        np.diff(np.searchsorted(places["content_id"].to_numpy(), ids, "right"), prepend=0),
        np.rec.fromarrays([places["position"].to_numpy(), number], dtype=PLACE_RECORD),
        np.rec.fromarrays([wordings, segment.lengths, copies, first.to_numpy()], dtype=PASSAGE),
    )
    return part, layout, segment
