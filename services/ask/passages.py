"""The passages of a dataset that come nearest to a question, which are shown when it gets no answer."""

import numpy as np

from ...engines.router.ranking import PassageIndex
from ...engines.router.words import stem, words
from ...storage import Store
from ..intake.queries.documents import cited_clauses
from .answers import Passage
from .grammar.english import english
from .queries.conditions import Filter, chosen
from .queries.evidence import CLAUSES
from .queries.query import BoundQuery


def best_passages(store: Store, text: str, within: Filter) -> tuple[Passage, ...]:
    """The best three, in the documents that pass `within`."""
    query, stems = BoundQuery(store), {stem(word) for word in words(text) if word not in english().stop_words}
    held = (
        " + ".join(f"contains(lower(text), {query.bind(one)})::INTEGER" for one in sorted(stems)) or "0 * 0"
    )
    rows = query.rows(
        f"SELECT item_id * 1000000 + position, text FROM {CLAUSES} WHERE {chosen(query, within)} "
        f"AND length(text) > 40 AND {held} > 0 ORDER BY {held} DESC, length(text), 1 LIMIT 100"
    )
    scores = PassageIndex.build([row[1] for row in rows] or [""], english().stop_words).rank(text).scores
    best = [rows[at][0] for at in np.argsort(-scores, kind="stable")[: min(3, len(rows))]]
    return tuple(
        Passage(name, place, "", said)
        for name, place, said in map(cited_clauses(store, best).__getitem__, best)
    )
