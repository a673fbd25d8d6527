"""The documents and clauses that are nearest in meaning to a given document's."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from ....core.errors import unknown
from ....core.records import Clause
from ....engines.templates.similarity import nearest
from ....storage import Store, Workspace
from ...templates.actions.reviews import require_documents
from ...templates.queries import inputs
from ..queries import similar
from .new_items import Description, describe_document

_SEARCHED_DOCUMENTS = 40
_SEARCHED_CLAUSES = 20_000
_STEM = 6
_WEIGHTS = {"type": 3.0, "concept": 1.5, "fact": 1.5, "word": 1.0}


class Similar(NamedTuple):
    """documents: `item_id`, `name`, `similarity`, `shared` (terms).
    clauses: `yours` (a position in the given document), `item_id`, `name`, `number`, `heading`,
    `text`, `similarity`.
    """

    documents: pl.DataFrame
    clauses: pl.DataFrame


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
    ranked = nearest(own, similar.document_terms(store, itself), max(most, _SEARCHED_CLAUSES), explained=most)
    documents = ranked.head(most).select(
        item_id="id",
        name=pl.col("id").replace_strict(inputs.item_names(store), return_dtype=pl.String),
        similarity="similarity",
        shared=pl.col("shared")
        .list.eval(pl.element().replace_strict(own["term"], own["words"], return_dtype=pl.String))
        .list.unique(maintain_order=True),
    )
    positions = [_position_of(clause, clauses)] if clause else _telling(store, clauses, description, most)
    is_stored = not ranked.is_empty() and inputs.clauses_of(store, ranked["id"][0]) == list(clauses)
    others = ranked["id"].slice(int(is_stored))
    return Similar(
        documents, _nearest_clauses(store, clauses, description, positions, others, most if clause else 1)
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
    store: Store,
    clauses: Sequence[Clause],
    description: Description,
    positions: list[int],
    ranked: pl.Series,
    most: int,
) -> pl.DataFrame:
    kinds = [description.clause_types[position] for position in positions]
    known = similar.typed_clauses(
        store, ranked.to_list(), list(filter(None, kinds)), _SEARCHED_DOCUMENTS, _SEARCHED_CLAUSES
    )
    own = pl.DataFrame(
        [(position, kind, clauses[position].text) for position, kind in zip(positions, kinds, strict=True)],
        {"wording_id": pl.Int64, "clause_type": pl.String, "text": pl.String},
        orient="row",
    )
    read = [
        frame.select(pl.exclude("position"), wording_id=pl.col("position").cast(pl.Int64)).join(
            own, on="wording_id", how="semi"
        )
        for frame in (description.mentions, description.facts)
    ]
    found = nearest(_terms(own, *read), _terms(known, *similar.concepts_and_facts(store, known)), most)
    return found.join(known, left_on="id", right_on="wording_id", maintain_order="left").select(
        pl.col("wanted").alias("yours"), "item_id", "name", "number", "heading", "text", "similarity"
    )


def _terms(clauses: pl.DataFrame, mentions: pl.DataFrame, facts: pl.DataFrame) -> pl.DataFrame:
    """A clause's descriptor: its type, concepts and facts, and the stems of its words."""
    words = clauses.select("wording_id", word=pl.col("text").str.to_lowercase().str.extract_all(r"\p{L}{4,}"))
    sources = {
        "type": (clauses, pl.col("clause_type")),
        "concept": (mentions, pl.col("concept")),
        "fact": (facts, pl.concat_str("negated", "relation", "object", separator=" ", ignore_nulls=True)),
        "word": (words.explode("word"), pl.col("word").str.head(_STEM)),
    }
    return pl.concat(
        frame.select(id="wording_id", term=term)
        .drop_nulls()
        .with_columns(pl.col("term").hash(seed), weight=_WEIGHTS[kind])
        .unique()
        for seed, (kind, (frame, term)) in enumerate(sources.items())
    )
