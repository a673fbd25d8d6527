"""The specialists in a table's records, in documents' key terms, and in their provisions and clauses."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ....core.phrases import listed, plural
from ..answers import Answer
from ..grammar.reading import QuestionReading
from ..grammar.requests import read_request
from ..grammar.vocabulary import Vocabulary
from ..items import answer_request
from ..queries import records
from ..queries.conditions import CLAUSE, COVER, PROVISION, WORDING, Condition
from ..specialist import Specialist, over_results
from ..subjects import answer_of_subject

_OF_TEXT = (PROVISION, CLAUSE, WORDING, COVER)


def specialists(vocabulary: Vocabulary) -> Iterator[Specialist]:
    if not (contracts := vocabulary.contracts):
        about = "lists, counts, shares and averages over the dataset's own columns"
        yield over_results("records", about, list(_record_examples(vocabulary)), _records)
        return
    about = "parties, dates, periods, sums and governing law"
    name, terms = vocabulary.some_name, (one.label for one, values in contracts.terms.items() if values)
    examples = ["How many documents are there?", *(f"What is the {term} of {name}?" for term in terms)]
    yield over_results("key terms", about, examples, partial(_documents, of_text=False))
    examples = ['Which documents mention "written notice"?']
    examples += [f"Does {name} have any {label} clause?" for label in contracts.clause_labels.values()]
    about = "whether a document has a provision or a clause, and what it says"
    yield over_results("clauses", about, examples, partial(_documents, of_text=True))


def _records(reading: QuestionReading) -> Answer | None:
    if not any(piece.field or piece.condition for piece in reading.pieces):
        if reading.find("item") and not reading.find("columns") and reading.take("missing"):
            reading.take("count")
            empty = [~Condition(field, "present") for field in reading.vocabulary.fields]
            table = records.listing(reading.query, [empty], reading.vocabulary.fields)
            text = f"{plural(table.total, 'row has', 'rows have')} an empty cell."
            return reading.answer("List the rows with an empty cell", text, table)
        if reading.take("missing"):
            reading.take("columns", "count", "highest", "per", "all", "and")
            table = records.empty_cells(reading.query)
            counts = listed([f"{count:,} in {name}" for name, count in table.rows])
            text = f"There are empty cells: {counts}." if counts else "None found: no cell is empty."
            return reading.answer("Count the empty cells of each column", text, table)
        if reading.take("columns"):
            reading.take("count")
            table = records.columns(reading.query)
            return reading.answer("List the columns", f"There are {plural(table.total, 'column')}.", table)
    return _items(reading)


def _documents(reading: QuestionReading, of_text: bool) -> Answer | None:
    is_of_text = any(piece.topic or piece.tests(*_OF_TEXT) for piece in reading.pieces)
    return _items(reading) if of_text == is_of_text else None


def _items(reading: QuestionReading) -> Answer:
    request = read_request(reading)
    is_listing = request.shown and not (request.subject or request.sums_up or request.ranked_by)
    if is_listing and records.count(reading.query, request.where) == 1:
        request = replace(request, subject=request.where, where=[])
    return (answer_of_subject if request.subject else answer_request)(reading, request)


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
