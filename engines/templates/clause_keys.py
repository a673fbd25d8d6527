"""Stable keys for template clauses, so that users' edits find them again; and reordering by such edits."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rapidfuzz import process
from rapidfuzz.distance import Indel

from ...core.edits import EditTemplateClause
from ...core.templates import TemplateClause, lasting_id
from .patterns import PatternField
from .word_encoding import EncodedText

_SAME_CLAUSE = 0.6


def give_keys(
    clauses: Sequence[tuple[TemplateClause, EncodedText, list[PatternField]]], earlier: Mapping[int, str]
) -> None:
    """A key is a hash of a clause's fixed words. When new copies shift those words, the earlier key stays."""
    seen: Counter[int] = Counter()
    for clause, usual, slots in clauses:
        code = usual.code
        for slot in reversed(slots):
            code = code[: slot.start] + code[slot.end :]
        seen[words := lasting_id(*usual.encoder.spell(code))] += 1
        clause.clause_key = lasting_id(words, seen[words])
    if not clauses:
        return
    keys, encoder = {clause.clause_key for clause, _, _ in clauses}, clauses[0][1].encoder
    gone = {key: encoder.code(wording) for key, wording in earlier.items() if key not in keys}
    for clause, usual, _ in sorted(clauses, key=lambda each: -each[0].copies):
        if gone and clause.clause_key not in earlier:
            nearest = process.extractOne(
                usual.code, gone, scorer=Indel.normalized_similarity, score_cutoff=_SAME_CLAUSE
            )
            if nearest:
                clause.clause_key = nearest[2]
                del gone[nearest[2]]


def moved(clauses: Sequence[TemplateClause], edits: Sequence[EditTemplateClause]) -> list[TemplateClause]:
    """The clauses after each move in turn, with the dropped ones last. Positions count from 0."""
    ordered = list(clauses)
    for edit in edits:
        index = next((i for i, clause in enumerate(ordered) if clause.clause_key == edit.clause_key), None)
        if index is not None and (edit.drop or edit.position is not None):
            place = len(ordered) if edit.drop else max(0, edit.position or 0)
            ordered.insert(place, ordered.pop(index))
    return sorted(ordered, key=lambda clause: clause.role == "dropped")
