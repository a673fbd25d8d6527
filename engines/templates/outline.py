"""Finds a form's consensus outline: its clauses, split and ordered as in most copies."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean, median

from .matching import Match, Matcher
from .word_encoding import EncodedText

_Unit = tuple[tuple[int, ...], int]
"""Entries that one document holds together, and the number of clauses that it takes for them."""


def outline(documents: Sequence[Sequence[EncodedText]]) -> list[EncodedText]:
    """Each clause that at least two of the documents have, in the wording of one of them."""
    documents = _most_typical_first(documents)
    matcher = Matcher(passage for passage in documents[0] if passage.code)
    matches = [matcher.match(document) for document in documents]
    wordings: dict[_Unit, Counter[tuple[EncodedText, ...]]] = defaultdict(Counter)
    for document, match in zip(documents, matches, strict=True):
        for entries, positions in match.units():
            wordings[entries, len(positions)][tuple(document[position] for position in positions)] += 1
    copies = Counter(entry for match in matches for entry in match.passages)
    places = _usual_places(matches, matcher.clause_index.ranks)
    taken: set[int] = set()
    chosen = []
    for (entries, _), counts in sorted(wordings.items(), key=lambda unit: -unit[1].total()):
        if taken.isdisjoint(entries) and max(copies[entry] for entry in entries) >= min(2, len(documents)):
            taken.update(entries)
            chosen.append((places[entries[0]], counts.most_common(1)[0][0]))
    return [passage for _, passages in sorted(chosen, key=lambda each: each[0]) for passage in passages]


def _most_typical_first(documents: Sequence[Sequence[EncodedText]]) -> list[Sequence[EncodedText]]:
    """A document is typical when its clauses end as most documents' clauses do."""
    endings = [{passage.code[-4:] for passage in document} for document in documents]
    counts = Counter(ending for of_document in endings for ending in of_document)
    scores = [sum(2 * counts[ending] - len(documents) for ending in each) for each in endings]
    return [documents[index] for index in sorted(range(len(documents)), key=lambda index: -scores[index])]


def _usual_places(matches: Sequence[Match], ranks: Sequence[tuple[int, ...]]) -> dict[int, tuple[float, ...]]:
    """Each document assigns the ranks of its own clauses in its own order,
    and the median is the usual place.

    Unlike positions, these places are not shifted by the clauses that a document lacks.
    """
    order = {entry: place for place, entry in enumerate(sorted(range(len(ranks)), key=ranks.__getitem__))}
    places_of = defaultdict(list)
    for match in matches:
        for entry, place in zip(match.passages, sorted(map(order.__getitem__, match.passages)), strict=True):
            places_of[entry].append(place)
    return {entry: (median(places), fmean(places), order[entry]) for entry, places in places_of.items()}
