"""The specialist in what is unusual: documents' deviations, and outlying records."""

from collections.abc import Iterator

from ....core.phrases import listed, plural
from ..answers import Answer
from ..grammar.reading import QuestionReading
from ..grammar.selection import named_items, select
from ..grammar.vocabulary import Vocabulary
from ..items import note_meanings
from ..queries import findings
from ..queries.conditions import CLAUSE, NAME
from ..specialist import Specialist, over_results
from ..wording import describe
from .templates import take_subject

_SEVERITIES = ("high", "medium", "low")
_KINDS = ("missing", "added", "changed")


def specialists(vocabulary: Vocabulary) -> Iterator[Specialist]:
    if vocabulary.kind == "documents":
        examples = [
            "Which documents are the riskiest?",
            "Which deviations have high severity?",
            "Which documents have missing clauses?",
            *(f"What is unusual in {name}?" for name in vocabulary.some_names),
        ]
        yield over_results(
            "deviations", "where documents depart from their template or peers", examples, _documents
        )
    elif vocabulary.kind == "table":
        examples = [
            "Which rows are outliers?",
            *(f"What is unusual in row {name}?" for name in vocabulary.some_names),
        ]
        yield over_results("deviations", "the records that stand out from their cluster", examples, _records)


def _documents(reading: QuestionReading) -> Answer | None:
    has_subject = any(piece.tests(CLAUSE) or piece.topic or piece.field for piece in reading.pieces)
    of_clauses = reading.find("clause") and reading.find(*_KINDS) and not has_subject
    of_item = reading.find(*_KINDS) and not has_subject and any(piece.tests(NAME) for piece in reading.pieces)
    limit = reading.take_limit()
    if not (reading.take("unusual") or of_clauses or of_item or reading.find("severity")):
        return None
    severities = [severity for severity in _SEVERITIES if reading.take(severity)]
    kinds = [kind for kind in _KINDS if reading.take(kind)]
    subject = take_subject(reading)
    where = select(reading)
    reading.take("clause", "severity", "template", "form", "highest", "count", "why", "best")
    reading.take("or" if len(severities) > 1 or len(kinds) > 1 else "")
    note_meanings(reading, [])
    names = named_items(where)
    within = (
        f" in {listed(names)}"
        if names and len(where) == 1
        else f" in the documents{describe(where)}" * bool(where)
    )
    if not (names or severities or kinds or subject):
        table = findings.review_queue(reading.query, where, limit)
        found = f"{plural(table.total, 'document')} with deviations{describe(where)}, the riskiest first."
        text = found if table.total else f"None found: no deviation{within}."
        return reading.answer(f"Rank the documents{describe(where)} by their deviations", text, table)
    types, pattern, label = subject or ((), None, "")
    table = findings.deviations(reading.query, where, severities, kinds, types, pattern)
    details = f" of {' or '.join(severities)} severity" * bool(severities)
    details += f" of the kind {' or '.join(kinds)}" * bool(kinds) + f" about {label}" * bool(subject) + within
    spread = "" if names else f", in {plural(findings.items_in(reading.query, table), 'document')}"
    text = (
        f"{plural(table.total, 'deviation')}{details}{spread}."
        if table.total
        else f"None found: no deviation{details}."
    )
    return reading.answer(f"List the deviations{details}", text, table)


def _records(reading: QuestionReading) -> Answer | None:
    limit = reading.take_limit()
    if not reading.take("unusual"):
        return None
    own = [
        piece
        for piece in reading.left()
        if piece.field and (last := reading.beside(piece, -1)) and "unusual" in last.cues and not piece.lead
    ]
    reading.use(*own)
    where = select(reading)
    fields = [field.name for field in (*(piece.field for piece in own), *reading.take_fields()) if field]
    reading.take("highest", "count", "why", "cluster")
    table = findings.outlying_records(reading.query, where, fields, limit)
    details = f" in {listed(fields)}" * bool(fields) + describe(where)
    found = f"{plural(table.total, 'outlying row')}{details}, the furthest first."
    text = found if table.total else f"None found: no row stands out from its cluster{details}."
    return reading.answer(f"List the outlying rows{details}", text, table)
