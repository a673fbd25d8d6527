"""Searching a dataset. The command, the page, Ask, `similar` and the assistant's server all come here."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from ...core.errors import InputError, unknown
from ...core.phrases import listed
from ...engines.search.query import SearchQuery, read_query
from ...engines.search.ranking import MOST_EXAMINED, Encoder, Ranking, Weights, rank
from ...engines.search.terms import TOPIC, WORD, root
from ...storage import Store, Workspace
from ..datasets.queries.lookups import Lookup
from . import queries
from .corpus import Corpus
from .encoder import encoder_of
from .thesaurus import topic

MOST_HITS, LONGEST_QUERY = 10_000, 20_000


class Filters(NamedTuple):
    """Each that is given must hold.

    document: a part of an item's name, or a pattern with `*`. party: a part of a party's name.
    cluster: a cluster's or a form's name or id. clause_type, provision: what the passage itself is or has.
    item_ids: only these items.
    """

    document: str | None = None
    party: str | None = None
    cluster: str | int | None = None
    clause_type: str | None = None
    provision: str | None = None
    item_ids: Collection[int] | None = None


class Hit(NamedTuple):
    """text: the clause, after the lead-in that it finishes. score: up to 1, for comparing a search's hits.

    also_in: how many other items have the very same wording. clause_id: None in a table.
    coverage: the share of the query that the passage has words for.
    """

    name: str
    citation: str
    text: str
    score: float
    heading: str
    also_in: int
    item_id: int
    clause_id: int | None
    coverage: float

    @property
    def source(self) -> str:
        """The name, the citation, and the heading if the citation lacks it."""
        heading = self.heading if self.heading[:40] not in self.citation else ""
        return ", ".join(filter(None, [self.name, self.citation, heading]))


class SearchResult(NamedTuple):
    """notes: what a reader should know, such as a word that no passage has. terms: those searched for."""

    hits: list[Hit]
    notes: list[str]
    terms: list[str]

    def frame(self) -> pl.DataFrame:
        types = [pl.String] * 3 + [pl.Float64, pl.String] + [pl.Int64] * 3 + [pl.Float64]
        return pl.DataFrame(self.hits, dict(zip(Hit._fields, types, strict=True)), orient="row")


def search(
    workspace: Workspace | str | Path,
    words: str,
    *,
    dataset: str | None = None,
    top: int = 10,
    repeats: bool = False,
    document: str | None = None,
    party: str | None = None,
    cluster: str | int | None = None,
    clause_type: str | None = None,
    provision: str | None = None,
) -> SearchResult:
    """The `top` passages, best first. A wording is given once, unless `repeats` asks for all its places."""
    home = workspace if isinstance(workspace, Workspace) else Workspace(workspace)
    filters = Filters(document, party, cluster, clause_type, provision)
    with home.results(dataset) as store:
        return Searcher(store, filters, encoder_of(home)).find(words, top, repeats=repeats)


class Searcher:
    """Any number of searches of the same open results, under the same filters."""

    def __init__(
        self,
        store: Store,
        filters: Filters = Filters(),  # noqa: B008
        encoder: Encoder | None = None,
        weights: Weights = Weights(),  # noqa: B008
    ) -> None:
        self._store, self._corpus, self._encoder, self.weights = store, Corpus(store), encoder, weights
        self._items = self._chosen_items(filters)
        self._among = self._chosen_passages(filters)

    def find(self, words: str, top: int = 10, *, repeats: bool = False) -> SearchResult:
        if not WORD.search(words):
            raise InputError("Give some words to search for, such as: cap on liability")
        if len(words) > LONGEST_QUERY:
            raise InputError(
                f"A search can have {LONGEST_QUERY:,} characters. For a whole file, use: kinfold similar"
            )
        return self._found(read_query(words, self._corpus.index), top, repeats)

    def like(self, text: str, top: int, clause_type: str | None = None) -> list[Hit]:
        """The passages that are nearest to a clause."""
        index, topics = self._corpus.index, [TOPIC + topic("clause_type", clause_type)] if clause_type else []
        query = read_query(text, index, is_example=True, topics=topics)
        return self._found(query, top, False).hits

    def _found(self, query: SearchQuery, top: int, repeats: bool) -> SearchResult:
        if not 1 <= top <= MOST_HITS:
            raise InputError(f"Ask for between 1 and {MOST_HITS:,} passages.")
        ranking = rank(self._corpus.index, query, top, self._among, self._encoder, self.weights)
        hits = self._hits(ranking, top, repeats) if len(ranking.numbers) else []
        terms = [term for aspect in (*query.aspects, *query.words) for term in aspect.terms]
        return SearchResult(hits, _notes(query, ranking, hits), [*terms, *map(" ".join, query.quoted)])

    def _hits(self, ranking: Ranking, top: int, repeats: bool) -> list[Hit]:
        """Of the items that have a wording, the first by name stands for the others."""
        corpus, wordings = self._corpus, self._corpus.index.statistics.wordings
        best = pl.DataFrame(
            {"wording": wordings[ranking.numbers], "score": ranking.scores, "coverage": ranking.coverage}
        ).with_row_index("rank")
        alike = pl.Series(wordings).is_in(best["wording"].implode()).to_numpy()
        places = (
            corpus.places_of(alike if self._among is None else alike & self._among)
            .join(best.select("wording", "rank"), on="wording")
            .join(self._items.select("content_id").with_row_index("item"), on="content_id")
            .sort("rank", "item", "position")
        )
        best = best.join(places.group_by("rank").agg(also_in=pl.col("item").n_unique() - 1), on="rank")
        shown = (places if repeats else places.filter(pl.col("rank").is_first_distinct())).head(top)
        shown = shown.hstack(self._items[shown["item"]].drop("content_id"))
        clause_id = pl.col("item_id") * 1_000_000 + pl.col("position")
        rows = (
            shown.hstack(corpus.read(shown["place"].to_numpy()))
            .join(best, on="rank", maintain_order="left")
            .with_columns(
                pl.col("score", "coverage").round(4),
                heading="title",
                clause_id=None if queries.is_table(self._store) else clause_id,
            )
        )
        return [Hit(*row) for row in rows.select(Hit._fields).rows()]

    def _chosen_items(self, filters: Filters) -> pl.DataFrame:
        cluster = filters.cluster
        cluster = int(cluster) if isinstance(cluster, str) and cluster.isdecimal() else cluster
        cluster_id = Lookup(self._store).cluster(cluster).id if cluster else None
        items = queries.items(self._store, name=filters.document, party=filters.party, cluster_id=cluster_id)
        if items.is_empty():
            given = {"name": filters.document, "party": filters.party, "cluster": cluster}
            conditions = listed([f"the {what} {value!r}" for what, value in given.items() if value])
            raise InputError(f"Nothing in {self._store.dataset} has {conditions}. Loosen the filter.")
        return (
            items
            if filters.item_ids is None
            else items.filter(pl.col("item_id").is_in(list(filters.item_ids)))
        )

    def _chosen_passages(self, filters: Filters) -> np.ndarray | None:
        index, among = self._corpus.index, None
        if filters.document or filters.party or filters.cluster or filters.item_ids is not None:
            among = self._corpus.held_by(self._items["content_id"])
        for kind, name in (("clause_type", filters.clause_type), ("provision", filters.provision)):
            if name:
                has = np.zeros(index.statistics.size, bool)
                for numbers, weights in index.postings([self._topic(kind, name)]).values():
                    has[numbers[weights >= 1]] = True
                among = has if among is None else among & has
        return among

    def _topic(self, kind: str, given: str) -> str:
        """By its name or its label."""
        own = [entry for entry in queries.entries(self._store) if entry.kind == kind]
        for entry in own:
            if given.casefold() in (
                entry.name.casefold(),
                entry.label.casefold(),
                entry.name.replace("_", " "),
            ):
                return TOPIC + topic(kind, entry.name)
        raise unknown(kind.replace("_", " "), given, [entry.name for entry in own])


def marks(text: str, terms: Iterable[str]) -> list[tuple[int, int]]:
    """Where a text has some of the terms that were searched for, the longest phrases first."""
    words = list(WORD.finditer(text))
    stems, phrases = [root(word[0]) for word in words], {tuple(term.split()) for term in terms}
    openers = {each[0] for each in phrases}
    starts = [start for start, stem in enumerate(stems) if stem in openers]
    return [
        (words[start].start(), words[start + size - 1].end())
        for size in sorted({len(each) for each in phrases}, reverse=True)
        for start in starts
        if start + size <= len(stems) and tuple(stems[start : start + size]) in phrases
    ]


def _notes(query: SearchQuery, ranking: Ranking, hits: list[Hit]) -> list[str]:
    notes = []
    for word in query.absent if not query.is_example else ():
        near = (hit.text[start:end] for hit in hits for start, end in marks(hit.text, [query.respelt[word]]))
        instead = next(near, None) if word in query.respelt else None
        notes.append(f"No passage has “{word}”" + (f", so “{instead}” stands in for it." if instead else "."))
    if query.unwanted:
        notes.append(
            f"Passages that have {listed([f'“{each.written}”' for each in query.unwanted])} rank lower."
        )
    if not query.aspects and not query.quoted:
        notes.append(
            "These words are too common to search for. Put them in quotation marks to find the phrase."
        )
    if ranking.is_cut_short:
        notes.append(
            f"The phrase was looked for in the {MOST_EXAMINED:,} likeliest passages. Add a word or a filter."
        )
    return notes
