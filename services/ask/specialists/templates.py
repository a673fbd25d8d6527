"""The specialist in what is standard: templates' wording, and each cluster's typical record."""

from collections.abc import Iterator

from ....core.phrases import plural
from ..answers import Answer, Passage
from ..grammar.comparisons import COMPARING
from ..grammar.reading import QuestionReading
from ..grammar.selection import select
from ..grammar.vocabulary import Vocabulary
from ..queries import findings
from ..queries.conditions import CLAUSE, CLUSTER, NAME, phrase_pattern
from ..specialist import Specialist, over_results
from ..wording import describe

_MOST_WORDINGS = 5


def specialists(vocabulary: Vocabulary) -> Iterator[Specialist]:
    if vocabulary.contracts:
        labels = vocabulary.contracts.clause_labels.values()
        examples = [
            "Which templates are there?",
            *(f"What is our standard {label} wording?" for label in labels),
        ]
        yield over_results("templates", "the standard wording of each form and cluster", examples, _wording)
    elif vocabulary.kind == "table":
        examples = ["What is the typical record of each cluster?"]
        yield over_results("templates", "each cluster's typical record", examples, _typical)


def take_subject(reading: QuestionReading) -> tuple[tuple[str, ...], str, str] | None:
    """The clauses that a question is about: their types, a pattern for their headings, and their name."""
    for piece in reading.left():
        is_tested = reading.free(piece, 1, *COMPARING) or any(
            one.tests(piece.field) for one in reading.pieces
        )
        kind = piece.condition if piece.tests(CLAUSE) else None
        if label := kind.words[0] if kind else piece.field and not is_tested and piece.field.label:
            reading.use(piece)
            return kind.values if kind else (), phrase_pattern([piece.text, label]), label
    return None


def _wording(reading: QuestionReading) -> Answer | None:
    if not reading.take("template"):
        return None
    subject = take_subject(reading)
    where = select(reading)
    if subject and not reading.has_word(
        "wording", "clause", "language", "text", "say", "template", "provision"
    ):
        return None  # "the typical notice period" asks for a figure.
    reading.take("clause", "form", "cluster", "count" if not subject else "")
    within = f" of the documents{describe(where)}" if where else ""
    if not subject and not where:
        table = findings.templates(reading.query, where)
        return reading.answer("List the templates", f"{plural(table.total, 'template')}.", table)
    types, pattern, label = subject or ((), None, "")
    table = findings.template_clauses(reading.query, where, types, pattern)
    rows = table.rows[: _MOST_WORDINGS if subject else None]
    passages = tuple(
        Passage(f"template {name}", f"in {copies} of {plural(documents, 'document')}", heading or "", text)
        for name, _, copies, documents, heading, text in rows
    )
    asked = f"standard {label} wording{within}".replace("  ", " ")
    text = f"The {asked}{', the most used first' * bool(subject)}." if rows else f"None found: no {asked}."
    if rows and all(source == "cluster" for _, source, *_ in rows):
        reading.notes.append(
            "These documents share no form. Each wording is the most typical one of its cluster."
        )
    if table.total > len(rows):
        reading.notes.append(f"The SQL gives {table.total - len(rows):,} more.")
    return reading.answer(f"The {asked}", text, passages=passages, sql=table.sql, total=table.total)


def _typical(reading: QuestionReading) -> Answer | None:
    if not reading.take("template"):
        return None
    where = select(reading)
    if any(condition.field not in (CLUSTER, NAME) for group in where for condition in group):
        reading.refuse(reason="A typical record is that of a whole cluster. Ask for an average or a median.")
    fields = reading.take_fields()
    reading.take("cluster", "per", "all", "details")
    if not reading.has_word("cluster", "clusters") and not where:
        return None
    table = findings.typical_records(reading.query, where, [field.name for field in fields])
    clusters = plural(len({row[0] for row in table.rows}), "cluster")
    within = f" with rows{describe(where)}" if where else ""
    text = f"The typical record of {clusters}{within}." if table.total else "None found."
    return reading.answer(f"The typical record of each cluster{within}", text, table)
