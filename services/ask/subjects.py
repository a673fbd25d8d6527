"""Answering about the items that a question names: what they have, and whether they meet a condition."""

from ...core.phrases import listed, plural
from .answers import Answer, Passage
from .grammar.reading import QuestionReading
from .grammar.requests import Request
from .items import called, cells_in_words, fields_to_show, note_meanings
from .queries import records
from .queries.conditions import PROVISION, Condition, Filter, term_label
from .queries.evidence import evidence
from .wording import describe, sentence, stated

MOST_PASSAGES = 20
_MOST_SPOKEN = 5
_STATUSES = {"not_found": "was not found", "stated": "is stated without a figure"}


def answer_of_subject(reading: QuestionReading, request: Request) -> Answer:
    if reading.vocabulary.contracts:
        return _of_documents(reading, request)
    fields = fields_to_show(reading, request)
    table = records.verdicts(reading.query, request.subject, request.where, fields)
    asked = [*request.shown, *(one.field for one in request.conditions if one.field in fields)]
    said = []
    for name, *cells in table.rows[:_MOST_SPOKEN]:
        verdict = {"yes": "Yes. ", "no": "No. "}.get(cells[-1], "It is unknown. ") if request.where else ""
        values = cells_in_words(dict(zip(fields, cells, strict=False)), asked or fields)
        said.append(f"{verdict}For {called(reading, name)}, {values}.")
    return reading.answer(_understood(request), " ".join(said), table)


def passages_for(reading: QuestionReading, where: Filter, conditions: list[Condition]) -> tuple[Passage, ...]:
    found = (each for one in conditions for each in evidence(reading.query, where, one, MOST_PASSAGES))
    return tuple(dict.fromkeys(Passage(one.name, one.citation, "", one.text) for one in found))


def _understood(request: Request) -> str:
    asked = [f"the {listed([field.label for field in request.shown])}"] * bool(request.shown)
    asked += [f"whether {stated(request.where)}"] * bool(request.where)
    return sentence(f"{' and '.join(asked) or 'the details'}, for the item{describe(request.subject)}")[:-1]


def _of_documents(reading: QuestionReading, request: Request) -> Answer:
    is_open = not request.is_closed
    if request.where and (request.shown or (is_open and len(request.conditions) > 1)):
        reading.refuse(*(piece for piece in reading.pieces if piece.field or piece.topic))
    if not request.where:
        return _terms(reading, request)
    fields = fields_to_show(reading, request)
    table = records.verdicts(reading.query, request.subject, request.where, fields)
    passages = passages_for(reading, request.subject, request.conditions)
    is_meaning = all(one.field == PROVISION for one in request.conditions)
    if not table.total or (is_open and is_meaning and not passages and reading.has_word("say", "says")):
        reading.refuse(*(piece for piece in reading.pieces if piece.condition or piece.topic))
    said = []
    for name, *cells, answer in table.rows[:_MOST_SPOKEN]:
        values = dict(zip(fields, cells, strict=True))
        own = [one.field for one in request.conditions if values.get(one.field) and not one.field.yes]
        own = own if answer == "no" or any(field.is_ordered for field in own) else []
        quoted = sum(passage.source == name for passage in passages)
        said.append(_verdict(name, answer, request, is_open, quoted))
        said += [f"Its {cells_in_words(values, own)}."] if own else []
    note_meanings(reading, request.conditions)
    return reading.answer(_understood(request), " ".join(said), table, passages=passages)


def _verdict(name: str, answer: str, request: Request, is_open: bool, quoted: int) -> str:
    condition, *others = request.conditions
    if is_open and quoted:
        return f"In {name}, {plural(quoted, 'passage bears', 'passages bear')} on that."
    if answer == "unknown":
        return f"Kinfold cannot tell whether, in {name}, {stated(request.where)}."
    if answer == "yes":
        return f"{'Yes. ' * (not is_open)}In {name}, {stated(request.where)}."
    if others:
        return f"No. In {name}, it was not found that {stated(request.where)}."
    has_two_answers = condition.test == "denied" or (
        condition.words[:1] and condition.words[0].startswith("NDA ")
    )
    if has_two_answers and not condition.negated:
        if quoted:
            return f"No. {name} says the opposite."
        return f"It does not say. In {name}, {stated([[~condition]])}."
    return f"{'None found' if is_open else 'No'}. In {name}, {stated([[~condition]])}."


def _terms(reading: QuestionReading, request: Request) -> Answer:
    wanted = [field.name for field in request.shown]
    wanted += ["renews_automatically"] * ("expiry_date" in wanted)
    table = records.key_terms(reading.query, request.subject, wanted)
    by_name: dict[str, dict[str, list[str]]] = {}
    for name, term, value, status in table.rows:
        if value or (term in wanted[: len(request.shown)]):
            value = f"“{value}”" if value and value.count(" ") > 7 and term != "party" else value
            said = value and value + " (worked out from other terms)" * (status == "derived")
            by_name.setdefault(name, {}).setdefault(term, []).append(
                said or _STATUSES.get(status, f"is {status}")
            )
    is_found = any(
        value or status != "not_found"
        for _, term, value, status in table.rows
        if term in wanted[:1] or not wanted
    )
    if not is_found:
        reading.refuse(
            *(piece for piece in reading.pieces if piece.field), reason="Kinfold did not find that term."
        )
    text = " ".join(
        f"In {name}, {listed([_term_in_words(term, values) for term, values in terms.items()], 20)}."
        for name, terms in list(by_name.items())[:_MOST_SPOKEN]
    )
    passages = passages_for(
        reading, request.subject, [Condition(field, "present") for field in request.shown]
    )
    return reading.answer(_understood(request), text, table, passages=passages)


def _term_in_words(term: str, values: list[str]) -> str:
    if term == "renews_automatically":
        return f"it {'renews' if values == ['yes'] else 'was not found to renew'} automatically"
    if len(values) > 1:
        return f"the {'parties' if term == 'party' else term_label(term)} are {listed(values, 12)}"
    return f"the {term_label(term)} {'is ' * (not values[0].startswith(('is ', 'was ')))}{values[0]}"
