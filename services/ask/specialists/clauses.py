"""The specialist in clauses: which documents have or lack one, what it says, and what they mention."""

from collections.abc import Iterator

from ....core.phrases import listed, plural
from ....storage.ask import records
from ....storage.ask.conditions import CLAUSE, WORDING, Condition
from ..answers import Answer, Passage
from ..gaps import note_gaps
from ..items import answer_request
from ..reading import Reading
from ..requests import Request, read_request
from ..specialist import Specialist, over_results
from ..vocabulary import Vocabulary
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


def _answer(reading: Reading) -> Answer | None:
    wants_text = reading.find("clause") is not None and not reading.find("item")
    request = read_request(reading)
    own = [condition for condition in request.conditions if condition.field in (CLAUSE, WORDING)]
    if not own:
        return None
    reading.skip("clause")
    sums_up = request.statistics or request.share or request.groups
    alone = all(len(group) == 1 for group in request.where if group[0] in own or group[-1] in own)
    if (request.names or wants_text) and not sums_up and alone and not any(one.negated for one in own):
        if len({condition.field for condition in own}) == len(own):
            return _wording(reading, request, own)
    return answer_request(reading, request)


def _wording(reading: Reading, request: Request, own: list[Condition]) -> Answer:
    where = [group for group in request.where if group[0] not in own]
    types, phrases = (
        [one for c in own if c.field == field for one in c.values] for field in (CLAUSE, WORDING)
    )
    table = records.clauses(reading.query, where, types, phrases)
    about = listed([f"{'on' if c.field == CLAUSE else 'that mention'} {' or '.join(c.words)}" for c in own])
    within = f" in the documents{describe(where)}" if where else ""
    if request.names and len(where) == 1:
        within = f" in {listed(request.names)}"
    note_gaps(reading, where) if not request.names else None
    if not table.total and (redacted := records.partly_redacted(reading.query, where)):
        reading.notes.append(f"Partly redacted, which could hide it ({len(redacted):,}): {listed(redacted)}.")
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
