"""The passages of a dataset that come nearest to a question, which are shown when it gets no answer."""

from collections.abc import Sequence

import numpy as np

from ...engines.router.ranking import PassageIndex
from ...engines.router.words import stem, words
from ...storage import Store
from .answers import Passage
from .grammar.english import english
from .queries import records
from .queries.conditions import Filter
from .queries.query import BoundQuery

_SHOWN = 3


def best_passages(store: Store, text: str, within: Filter) -> tuple[Passage, ...]:
    """Of the documents that pass `within`."""
    asked: Sequence[str] = [
        word for word in words(text) if word not in english().stop_words and len(word) > 2
    ]
    rows = records.clauses_with(BoundQuery(store), within, list(map(stem, asked))) if asked else []
    if not rows:
        return ()
    scores = PassageIndex.build([row[2] for row in rows], english().stop_words).rank(text).scores
    return tuple(
        Passage(rows[at][0], rows[at][1], "", rows[at][2])
        for at in np.argsort(-scores, kind="stable")[:_SHOWN]
    )
