"""The specialists in a table's records, in documents' key terms, and in their provisions and clauses."""

from collections.abc import Iterator
from functools import partial

from ....core.phrases import listed, plural
from ..answers import Answer
from ..grammar.reading import QuestionReading
from ..grammar.requests import Request, read_request
from ..grammar.selection import select
from ..grammar.vocabulary import Vocabulary
from ..items import answer_request, note_meanings
from ..queries import records
from ..queries.conditions import CLAUSE, PROVISION, WORDING
from ..queries.evidence import evidence_sql
from ..specialist import Specialist, over_results
from ..subjects import MOST_PASSAGES, answer_of_subject, passages_for
from ..wording import describe, stated

_OF_TEXT = (PROVISION, CLAUSE, WORDING)


def specialists(vocabulary: Vocabulary) -> Iterator[Specialist]:
    if not (contracts := vocabulary.contracts):
        about = "lists, counts, shares and averages over the dataset's own columns"
        yield over_results("records", about, list(_record_examples(vocabulary)), _records)
        return
    about = "parties, dates, periods, sums and governing law"
    yield over_results(
        "key terms", about, list(_term_examples(vocabulary)), partial(_documents, of_text=False)
    )
    examples = ['Which documents mention "written notice"?']
    examples += ["Which documents have a non-compete?"] * ("non_compete" in contracts.abouts)
    examples += [f"Which documents have no {label} clause?" for label in contracts.clause_labels.values()]
    about = "which documents have or lack a provision or a clause, and what it says"
    yield over_results("clauses", about, examples, partial(_documents, of_text=True))


def _records(reading: QuestionReading) -> Answer | None:
    if not any(piece.field or piece.condition for piece in reading.pieces):
        if reading.take("missing"):
            reading.take("columns", "count")
            table = records.empty_cells(reading.query)
            counts = listed([f"{count:,} in {name}" for name, count in table.rows])
            text = f"There are empty cells: {counts}." if counts else "None found: no cell is empty."
            return reading.answer("Count the empty cells of each column", text, table)
        if reading.take("columns"):
            reading.take("count")
            table = records.columns(reading.query)
            return reading.answer("List the columns", f"There are {plural(table.total, 'column')}.", table)
    request = read_request(reading)
    return (answer_of_subject if request.subject else answer_request)(reading, request)


def _documents(reading: QuestionReading, of_text: bool) -> Answer | None:
    cue, noun = reading.find("clause"), reading.find("item")
    wants_text = cue and (not noun or cue.word.start < noun.word.start or reading.has_word("about"))
    is_of_text = any(piece.topic or piece.tests(*_OF_TEXT) for piece in reading.pieces)
    if of_text and wants_text and not is_of_text and reading.find("type", "commonest", "rarest"):
        return _types(reading)
    if of_text != is_of_text:
        return None
    wants_text = wants_text and reading.opening in ("show", "what", "give", "list", "find", "display")
    request = read_request(reading)
    if request.subject:
        return answer_of_subject(reading, request)
    if wants_text and of_text and not request.sums_up:
        return _wording(reading, request)
    return answer_request(reading, request)


def _types(reading: QuestionReading) -> Answer:
    rarest, where = reading.take("rarest"), select(reading)
    reading.take("clause", "type", "distinct", "commonest")
    table = records.clause_types(reading.query, where, rarest)
    text = f"There are {plural(table.total, 'type')} of clause in the documents{describe(where)}."
    return reading.answer(f"List the types of clause in the documents{describe(where)}", text, table)


def _wording(reading: QuestionReading, request: Request) -> Answer:
    own = [condition for condition in request.conditions if condition.field in _OF_TEXT]
    if len(own) != 1 or own[0].negated:
        return answer_request(reading, request)
    table = reading.query.table(evidence_sql(reading.query, request.where, own[0]))
    note_meanings(reading, own)
    text = f"There are {plural(table.total, 'passage')} in the documents where {stated(request.where)}."
    text += f" The first {MOST_PASSAGES} follow; the SQL gives them all." * (table.total > MOST_PASSAGES)
    return reading.answer(
        f"Show the passages of the documents{describe(request.where)}",
        text if table.total else f"None found: there is no document{describe(request.where)}.",
        passages=passages_for(reading, request.where, own),
        sql=table.sql,
        total=table.total,
    )


def _term_examples(vocabulary: Vocabulary) -> Iterator[str]:
    yield "How many documents are there?"
    for field in vocabulary.fields:
        values = vocabulary.values[field]
        if field.source == "key_term" and values and field.name not in ("title", "renews_automatically"):
            yield f"Which documents have no {field.label}?"
            if field.type == "date":
                yield f"How many documents have the {field.label} in {values[0][:4]}?"
            elif field.is_numeric:
                yield f"What is the average {field.label}?"
            else:
                yield f"What is the most common {field.label}?"
                yield from [f"Which documents have the {field.label} {values[0]}?"] * (
                    field.type == "category"
                )


def _record_examples(vocabulary: Vocabulary) -> Iterator[str]:
    rows = f"{vocabulary.noun}s"
    yield f"How many {rows} are there?"
    yield "Which columns are there?"
    for field in vocabulary.fields[:60]:
        values = vocabulary.values[field]
        if field.is_plural and values:
            yield f"How many {rows} have {values[0]}?"
            yield f"What are the most common {field.label}?"
        elif values:
            yield f"How many {rows} have {field.label} = {values[-1]}?"
            yield f"How many {rows} are there by {field.label}?"
        elif field.is_numeric:
            yield f"What is the average {field.label}?"
            yield f"Which {rows} have the highest {field.label}?"
