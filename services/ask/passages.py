"""The passages of a dataset that come nearest to a question, which are shown when it gets no answer."""

from contextlib import suppress

from ...core.errors import InputError
from ...storage import Store, Workspace
from ..search.actions import Filters, Searcher
from ..search.encoder import encoder_of
from .answers import Passage
from .queries.conditions import Filter, items_where
from .queries.query import BoundQuery

_SHOWN = 3


def best_passages(workspace: Workspace, store: Store, text: str, within: Filter) -> tuple[Passage, ...]:
    """Of the documents that pass `within`."""
    query, encoder = BoundQuery(store), encoder_of(workspace)
    ids = [item for (item,) in query.rows(f"SELECT item_id {items_where(query, within)}")] if within else None
    with suppress(InputError):  # The question has no word left to search for.
        hits = Searcher(store, Filters(item_ids=ids), encoder).find(text, _SHOWN).hits
        return tuple(Passage(hit.name, hit.citation, "", hit.text) for hit in hits)
    return ()
