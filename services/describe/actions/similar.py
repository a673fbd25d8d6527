"""The documents and clauses that are nearest in meaning to a given document's."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from ....core.errors import unknown
from ....core.records import Clause
from ....engines.templates.similarity import nearest
from ....storage import Store, Workspace
from ...search.actions import Filters, Hit, Searcher
from ...search.encoder import encoder_of
from ...templates.actions.reviews import require_documents
from ...templates.queries import inputs
from ..queries import similar
from .new_items import Description, describe_document


class Similar(NamedTuple):
    """documents: `item_id`, `name`, `similarity`, `shared` (terms).
    clauses: positions in the given document, each with a passage that is like the clause there.
    """

    documents: pl.DataFrame
    clauses: list[tuple[int, Hit]]


def find_similar(
    workspace: Workspace,
    store: Store,
    clauses: Sequence[Clause],
    *,
    most: int = 10,
    clause: str | None = None,
    itself: int | None = None,
) -> Similar:
    """Ranks `most` matches for the clause with this number or heading;
    or else one each for the important clauses.

    `itself` is the document's own id, if the dataset has it.
    """
    require_documents(store)
    description = describe_document(workspace, store, clauses)
    own = similar.hashed_terms(store, description.terms)
    ranked = nearest(own, similar.document_terms(store, itself), most)
    names = inputs.item_names(store)
    documents = ranked.select(
        item_id="id",
        name=pl.col("id").replace_strict(names, return_dtype=pl.String),
        similarity="similarity",
        shared=pl.col("shared")
        .list.eval(pl.element().replace_strict(own["term"], own["words"], return_dtype=pl.String))
        .list.unique(maintain_order=True),
    )
    positions = [_position_of(clause, clauses)] if clause else _telling(store, clauses, description, most)
    is_stored = not ranked.is_empty() and inputs.clauses_of(store, ranked["id"][0]) == list(clauses)
    others = set(names) - {itself, *ranked["id"].head(int(is_stored))}
    search = Searcher(store, Filters(item_ids=others), encoder_of(workspace))
    return Similar(
        documents, _nearest_clauses(search, clauses, description, positions, most if clause else 1)
    )


def _position_of(given: str, clauses: Sequence[Clause]) -> int:
    """For a bare heading, the first clause under it."""
    wanted = given.strip().rstrip(".").casefold()
    for position, clause in enumerate(clauses):
        if wanted in (clause.number.rstrip(".").casefold(), clause.heading.casefold()):
            return next((later for later in range(position, len(clauses)) if clauses[later].text), position)
    raise unknown("clause", given, [label for each in clauses if (label := each.heading or each.number)])


def _telling(store: Store, clauses: Sequence[Clause], description: Description, most: int) -> list[int]:
    """The longest clause of each type, important types first; then the longest of the rest."""
    important = {name for name, _, _, is_important in inputs.clause_types(store) if is_important}
    longest: dict[object, int] = {}
    for position in sorted(range(len(clauses)), key=lambda position: -len(clauses[position].text)):
        if clauses[position].text:
            longest.setdefault(description.clause_types[position] or position, position)
    kinds = sorted(longest, key=lambda kind: (kind not in important, isinstance(kind, int)))
    return sorted(longest[kind] for kind in kinds[:most])


def _nearest_clauses(
    search: Searcher, clauses: Sequence[Clause], description: Description, positions: list[int], most: int
) -> list[tuple[int, Hit]]:
    return [
        (position, hit)
        for position in positions
        for hit in search.like(clauses[position].text, most, description.clause_types[position])
    ]
