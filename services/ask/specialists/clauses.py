"""The specialist in clauses: which documents have or lack one, what it says, and what they mention."""

from collections.abc import Iterator

from ....core.phrases import listed, plural
from ..answers import Answer, Passage
from ..gaps import note_gaps, note_redacted
from ..grammar.pieces import Piece
from ..grammar.reading import QuestionReading
from ..grammar.requests import ItemRequest, read_request
from ..grammar.selection import select
from ..grammar.vocabulary import Vocabulary
from ..items import answer_request
from ..queries import records
from ..queries.conditions import CLAUSE, FACT, WORDING, Condition
from ..specialist import Specialist, over_results
from ..wording import describe

_MOST_PASSAGES = 20


def specialists(vocabulary: Vocabulary) -> Iterator[Specialist]:
    if vocabulary.kind == "documents":
        examples = ['Which documents mention "written notice"?']
        for label in vocabulary.clause_labels.values():
            examples += [f"Which documents have no {label} clause?", f"Show the {label} clauses"]
        yield over_results(
            "clauses", "which documents have or lack a clause, and what it says", examples, _answer
        )


def _answer(reading: QuestionReading) -> Answer | None:
    cue, noun = reading.find("clause"), reading.find("item")
    wants_text = cue and (not noun or cue.start < noun.start) and not reading.find("must", "may", "forbidden")
    if wants_text and not any(map(_names_a_subject, reading.pieces)):
        return _types(reading)
    request = read_request(reading)
    own = [condition for condition in request.conditions if condition.field in (CLAUSE, WORDING)]
    if not own:
        return (
            answer_request(reading, request) if any(one.field == FACT for one in request.conditions) else None
        )
    reading.skip("clause")
    sums_up = request.statistics or request.share or request.groups
    alone = all(len(group) == 1 for group in request.where if any(one in own for one in group))
    plain = alone and not any(one.negated for one in own) and len({one.field for one in own}) == len(own)
    if (request.names or wants_text) and plain and not sums_up:
        return reading.given_up() or _wording(reading, request, own)
    return answer_request(reading, request)


def _names_a_subject(piece: Piece) -> bool:
    known = piece.values_of(CLAUSE) or piece.values_of(WORDING)
    return bool(known or piece.quotation or "mention" in piece.cues or not piece.is_known)


def _types(reading: QuestionReading) -> Answer:
    limit, rarest = reading.take_limit(), reading.take("rarest", "lowest")
    where = select(reading)
    reading.skip("clause", "type", "distinct", "commonest", "highest")
    table = records.clause_types(reading.query, where, rarest, limit)
    text = f"{plural(table.total, 'type')} of clause in the documents{describe(where)}."
    return reading.answer(f"List the types of clause in the documents{describe(where)}", text, table)


def _wording(reading: QuestionReading, request: ItemRequest, own: list[Condition]) -> Answer:
    where = [group for group in request.where if group[0] not in own]
    types, phrases = (
        [one for c in own if c.field == field for one in c.values] for field in (CLAUSE, WORDING)
    )
    table = records.clauses(reading.query, where, types, phrases)
    about = listed([f"{'on' if c.field == CLAUSE else 'that mention'} {' or '.join(c.words)}" for c in own])
    within = f" in the documents{describe(where)}" if where else ""
    if request.names and len(where) == 1:
        within = f" in {listed(request.names)}"
    note_gaps(reading, where)
    if not table.total:
        note_redacted(reading, where)
    text = (
        f"{plural(table.total, 'clause')} {about}{within}."
        if table.total
        else f"None found: no clause {about}{within}."
    )
    if table.total > _MOST_PASSAGES:
        text += f" The first {_MOST_PASSAGES} follow; the SQL gives them all."
    passages = tuple(Passage(*row) for row in table.rows[:_MOST_PASSAGES])
    return reading.answer(
        f"Show the clauses {about}{within}", text, passages=passages, sql=table.sql, total=table.total
    )
