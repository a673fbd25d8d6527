"""A dataset's index, ready to search. What is small stays in memory until a run changes the index."""

from collections.abc import Sequence
from itertools import accumulate
from threading import Lock
from typing import NamedTuple

import numpy as np
import polars as pl

from ...core.errors import InputError
from ...engines.search.index import PassageIndex, Statistics
from ...engines.search.terms import Thesaurus
from ...storage import Store
from . import queries
from .passages import passages_at
from .queries import Layout
from .thesaurus import thesaurus_of

_KEPT_INDEXES = 4


class _Loaded(NamedTuple):
    """firsts: the number of each segment's first passage. unstored: the terms, if no run stored them.

    The places of all segments are numbered too. `ends` has where each of the `contents` ends among them,
    `positions` and `passages` what each place is and has, and `homes` one place of each passage.
    """

    thesaurus: Thesaurus
    statistics: Statistics
    firsts: dict[int, int]
    contents: np.ndarray
    ends: np.ndarray
    positions: np.ndarray
    passages: np.ndarray
    homes: np.ndarray
    unstored: pl.DataFrame | None = None


_loaded: dict[tuple[int, ...], _Loaded] = {}
_loading = Lock()


class Corpus:
    """Good while its store is open."""

    def __init__(self, store: Store) -> None:
        self.store, self._loaded = store, _load(store)
        self._read = pl.DataFrame(schema={"place": pl.Int64})
        self.index = PassageIndex(self._loaded.thesaurus, self._loaded.statistics, self._rows, self._texts)

    def held_by(self, contents: pl.Series) -> np.ndarray:
        """Marks the passages that some `content_id`s have."""
        loaded, held = self._loaded, np.zeros(self.index.statistics.size, bool)
        chosen = np.repeat(np.isin(loaded.contents, contents.to_numpy()), np.diff(loaded.ends, prepend=0))
        held[loaded.passages[chosen]] = True
        return held

    def places_of(self, passages: np.ndarray) -> pl.DataFrame:
        """Each `place` of the passages that are marked, with its PLACE and its `wording`."""
        places = np.flatnonzero(passages.take(self._loaded.passages))
        return self._placed(places).with_columns(
            wording=self.index.statistics.wordings[self._loaded.passages[places]]
        )

    def read(self, places: np.ndarray) -> pl.DataFrame:
        """The `title`, `text` and `citation` of some places. Those last read are not read again."""
        wanted = self._placed(places)
        if self._read.is_empty() or not wanted["place"].is_in(self._read["place"].implode()).all():
            distinct = wanted.unique("place")
            self._read = distinct.select("place").hstack(passages_at(self.store, distinct))
        return wanted.select("place").join(self._read, on="place", maintain_order="left").drop("place")

    def _placed(self, places: np.ndarray) -> pl.DataFrame:
        loaded = self._loaded
        contents = loaded.contents[np.searchsorted(loaded.ends, places, "right")]
        return pl.DataFrame(
            {"place": places.astype(np.int64), "content_id": contents, "position": loaded.positions[places]}
        )

    def _texts(self, numbers: np.ndarray) -> pl.Series:
        passages = self.read(self._loaded.homes[numbers])
        return (passages["title"] + ". " + passages["text"]).str.strip_prefix(". ")

    def _rows(self, terms: Sequence[str]) -> list[tuple[str, bytes, int]]:
        if (unstored := self._loaded.unstored) is None:
            rows = queries.postings(self.store, terms)
        else:
            rows = unstored.filter(pl.col("term").is_in(terms)).select("term", "postings", "segment").rows()
        rows.sort(key=lambda row: row[2])
        return [(term, postings, self._loaded.firsts[segment]) for term, postings, segment in rows]


def _load(store: Store) -> _Loaded:
    if not (key := queries.segment_ids(store)):
        return _made_now(store)
    with _loading:
        if key not in _loaded:
            for old in list(_loaded)[: 1 - _KEPT_INDEXES]:
                del _loaded[old]
            thesaurus = thesaurus_of(queries.entries(store))
            _loaded[key] = _assembled(thesaurus, queries.layouts(store), queries.vocabulary(store))
        return _loaded[key]


def _made_now(store: Store) -> _Loaded:
    """Results from before there was an index can be searched without a run, if more slowly."""
    from .steps import indexed

    if (contents := queries.with_sizes(store, queries.contents(store))).is_empty():
        raise InputError(f"Dataset {store.dataset} has no documents and no free text, so nothing to search.")
    parts = list(indexed(store, contents, thesaurus := thesaurus_of(queries.entries(store))))
    terms = pl.concat(segment.terms.with_columns(segment=place) for place, (*_, segment) in enumerate(parts))
    layouts = {place: layout for place, (_, layout, _) in enumerate(parts)}
    return _assembled(thesaurus, layouts, terms)._replace(unstored=terms)


def _assembled(thesaurus: Thesaurus, layouts: dict[int, Layout], vocabulary: pl.DataFrame) -> _Loaded:
    parts = list(layouts.values())
    firsts = [0, *accumulate(len(each.passages) for each in parts)]
    starts = [0, *accumulate(len(each.places) for each in parts)]
    lengths, copies, wordings = (
        np.concatenate([each.passages[name] for each in parts]) for name in ("length", "copies", "wording")
    )
    return _Loaded(
        thesaurus,
        Statistics(lengths, copies, wordings, vocabulary),
        dict(zip(layouts, firsts, strict=False)),
        np.concatenate([each.contents for each in parts]),
        np.concatenate([each.counts for each in parts]).cumsum(dtype=np.int64),
        np.concatenate([each.places["position"] for each in parts]),
        np.concatenate(
            [each.places["passage"] + np.intp(first) for each, first in zip(parts, firsts, strict=False)]
        ),
        np.concatenate([each.passages["place"] + start for each, start in zip(parts, starts, strict=False)]),
    )
