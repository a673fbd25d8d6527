"""Carries over from a template to its draft the clauses that are dropped, reworded, moved or optional."""

from collections.abc import Sequence
from dataclasses import replace

from ...core.meaning import Meaning
from ...core.templates import Template, TemplateClause
from ..templates.matching import Matcher
from ..templates.word_encoding import WordEncoder
from .paragraphs import is_prose


def curated(
    paragraphs: Sequence[TemplateClause], template: Template, optional: bool, meaning: Meaning
) -> list[TemplateClause]:
    """A clause that is put in follows the one that it follows in the template."""
    moved = {change.clause_key for change in template.changes if change.is_moved}
    if not (optional or moved or any(each.prescribed or each.role == "dropped" for each in template.clauses)):
        return list(paragraphs)
    encoder = WordEncoder(meaning)
    clauses = [each for each in template.clauses if encoder.code(each.wording)]
    matcher = Matcher(encoder.passages((each.heading, each.text) for each in clauses))
    positions = matcher.match(encoder.passages((each.heading, each.text) for each in paragraphs)).positions
    cells = [[each] for each in paragraphs]
    last = 0
    for entry, clause in enumerate(clauses):
        own = positions.get(entry, ())
        is_moved = clause.clause_key in moved
        wanted = [paragraphs[n] for n in own]
        if clause.role == "dropped":
            wanted = []
        elif clause.prescribed:
            wanted = [replace(clause, number=wanted[0].number, depth=wanted[0].depth) if own else clause]
        elif not own:
            is_usual = clause.role in ("key", "optional") and clause.part == "body" and is_prose(clause.text)
            wanted = [clause] * (is_usual and (optional or is_moved))
        elif not is_moved:
            last = own[-1]
            continue
        for n in own:
            cells[n] = [each for each in cells[n] if each is not paragraphs[n]]
        last = own[0] if own and not is_moved else last
        cells[last] += wanted
    return [paragraph for cell in cells for paragraph in cell]
