"""The specialist in a table's records, and the one in documents' key terms."""

from collections.abc import Iterator

from ....core.phrases import listed, plural
from ..answers import Answer, Passage
from ..grammar.reading import QuestionReading
from ..grammar.requests import ItemRequest, read_request
from ..grammar.vocabulary import Vocabulary
from ..items import answer_request
from ..queries import records
from ..queries.conditions import CLAUSE, FACT, NAME, WORDING
from ..specialist import Specialist, over_results


def specialists(vocabulary: Vocabulary) -> Iterator[Specialist]:
    if vocabulary.kind == "documents":
        about = "parties, dates, periods, sums and governing law"
        yield over_results("key terms", about, list(_term_examples(vocabulary)), _answer)
    else:
        about = "lists, counts, shares and averages over the dataset's own columns"
        yield over_results("records", about, list(_record_examples(vocabulary)), _answer)


def _answer(reading: QuestionReading) -> Answer | None:
    of_documents = reading.vocabulary.kind == "documents"
    if not of_documents and len(reading.pieces) <= 3 and reading.take("columns"):
        reading.skip("count")
        table = records.columns(reading.query)
        return reading.answer("List the columns", f"{plural(table.total, 'column')}.", table)
    request = read_request(reading)
    tested = {condition.field for condition in request.conditions}
    reading.skip("belong", "key_terms" if request.names else "", "sum" if request.counts else "")
    is_plain = not (tested or request.statistics or request.groups or request.shown or request.ranked_by)
    if tested & {CLAUSE, WORDING, FACT} or (is_plain and (reading.unread() or not reading.find("item"))):
        return None
    of_terms = all(field.source == "key_term" for field in request.shown)
    if of_documents and request.names and tested == {NAME} and of_terms:
        return _terms_of(reading, request)
    return answer_request(reading, request)


def _terms_of(reading: QuestionReading, request: ItemRequest) -> Answer:
    terms = [field.name for field in request.shown]
    table = records.key_terms(reading.query, request.names, terms)
    sources = [
        Passage(name, number, heading, text, page)
        for name, _, _, _, number, heading, text, page in table.rows
        if terms and text
    ]
    stated = [
        f"{term.replace('_', ' ')}: {_term_in_words(value, status)}"
        for _, term, value, status, *_ in table.rows
    ]
    asked = listed([field.label for field in request.shown]) or "key terms"
    text = f"{'; '.join(stated)}." if terms and len(request.names) == 1 else f"The {asked} as they were read."
    table = table._replace(columns=table.columns[:4], rows=tuple(row[:4] for row in table.rows))
    passages = tuple(dict.fromkeys(sources))
    text = text[0].upper() + text[1:] if table.total else "None found."
    return reading.answer(f"The {asked} of {listed(request.names)}", text, table, passages=passages)


def _term_in_words(value: str | None, status: str) -> str:
    if value is None:
        return {"not_found": "none found", "stated": "stated, without a figure"}.get(status, status)
    return f"{value} (derived from other terms)" if status == "derived" else value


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
