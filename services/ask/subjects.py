"""Answering about the items that a question names: what they have, and whether they meet a condition."""

from dataclasses import replace

from ...core.phrases import listed, plural
from .answers import Answer
from .grammar.english import contract_words
from .grammar.reading import QuestionReading
from .grammar.requests import Request
from .items import called, cells_in_words, fields_to_show, note_meanings, passages_for
from .queries import records
from .queries.conditions import PROVISION, WORDING, Condition, phrase_pattern, term_label
from .wording import describe, sentence, stated

_MOST_SPOKEN = 5
_READ_IT = "The evidence is not sure enough, so read the passages."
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


def _understood(request: Request) -> str:
    asked = [f"the {listed([field.label for field in request.shown])}"] * bool(request.shown)
    asked += [f"whether {stated(request.where)}"] * bool(request.where)
    return sentence(f"{' and '.join(asked) or 'the details'}, for the item{describe(request.subject)}")[:-1]


def _of_documents(reading: QuestionReading, request: Request) -> Answer:
    is_open, (first, *others) = not request.is_closed, [*request.conditions, None]
    is_one = first and first.field == PROVISION and not (others[0] or first.negated or request.shown)
    if len(request.where) == 1 and first and others[0] == ~first:  # "Is it mutual or one-way?"
        request = replace(request, where=[], shown=[first.field])
    term = (
        reading.vocabulary.key_term(contract_words().figures.get(first.values[0], ""))
        if first and is_one
        else None
    )
    if term and is_open and any(piece.cues & {"how_much", "how_long", "count"} for piece in reading.pieces):
        request = replace(request, where=[], shown=[term])  # "How much notice stops it from renewing?"
    is_joined = request.is_closed and any(piece.cues & {"and", "or"} for piece in reading.pieces)
    if request.where and (request.shown or (len(set(request.conditions)) > 1 and not is_joined)):
        reading.refuse(*(piece for piece in reading.pieces if piece.field or piece.topic))
    if not request.where and not reading.actor:
        return _terms(reading, request)
    fields = fields_to_show(reading, request)
    table = records.verdicts(reading.query, request.subject, request.where, fields)
    passages = passages_for(reading, request.subject, request.conditions)
    if not table.total:
        reading.refuse(*(piece for piece in reading.pieces if piece.condition or piece.topic))
    note_meanings(reading, request.conditions)
    wants_text = reading.has_word("show", "find") or any("clause" in piece.cues for piece in reading.pieces)
    either = [[replace(one, test="present")] for one in request.conditions if _has_three_answers(one)]
    spoken = records.verdicts(reading.query, request.subject, either, []).rows if either else ()
    is_sure = all(row[-1] != "unknown" for row in [*table.rows, *spoken])
    is_sure = is_sure and not _has_kindred_word(reading, request) and _holds_for_actor(reading, request)
    if is_open and wants_text and passages and is_sure:
        text = f"{plural(len(passages), 'passage bears', 'passages bear')} on that."
        return reading.answer(_understood(request), text, passages=passages)
    if is_open or not is_sure:
        return reading.not_decided(_understood(request), _READ_IT, passages=passages)
    said = []
    for name, *cells, answer in table.rows[:_MOST_SPOKEN]:
        values = dict(zip(fields, cells, strict=True))
        own = [one.field for one in request.conditions if values.get(one.field) and not one.field.yes]
        own = own if answer == "no" or any(field.is_ordered for field in own) else []
        said.append(_verdict(name, answer, request, any(passage.source == name for passage in passages)))
        said += [f"Its {cells_in_words(values, own)}."] if own else []
    return reading.answer(_understood(request), " ".join(said), table, passages=passages)


def _holds_for_actor(reading: QuestionReading, request: Request) -> bool:
    """A provision does not say whom it binds. A key term may, and one that is not there binds nobody."""
    if not reading.actor:
        return True
    named = records.listing(reading.query, request.subject, []).total
    if named != 1 or len(request.conditions) != 1 or request.conditions[0].field != PROVISION:
        return False
    absent = replace(request.conditions[0], test="present", negated=True)
    if records.listing(reading.query, [*request.subject, [absent]], []).total:
        return True
    term = next(
        (term for start, term in contract_words().bound.items() if absent.values[0].startswith(start)), ""
    )
    whom = [str(row[2]).lower() for row in records.key_terms(reading.query, request.subject, [term]).rows]
    return whom == ["mutual"]


def _has_kindred_word(reading: QuestionReading, request: Request) -> bool:
    """Whether a text that lacks `injunction` has `injunctive`. A quotation is meant to the letter."""
    for one in () if reading.question.quotations else request.conditions:
        if one.field == WORDING and len(one.words[0]) > 8:
            root = replace(one, values=(phrase_pattern([one.words[0][:-3]], r"\w*"),), negated=False)
            where = [*request.subject, [root], [replace(one, negated=True)]]
            if records.listing(reading.query, where, []).total:
                return True
    return False


def _has_three_answers(condition: Condition) -> bool:
    """Whether a document that says the opposite is told apart from one that is silent."""
    is_of_nda = "".join(condition.words).startswith("NDA ")
    return condition.field == PROVISION and (condition.test == "denied" or is_of_nda)


def _verdict(name: str, answer: str, request: Request, is_quoted: bool) -> str:
    condition, *others = dict.fromkeys(request.conditions)
    if answer == "yes":
        return f"Yes. In {name}, {stated(request.where if others else [[condition]])}."
    if others:
        return f"No. In {name}, it was not found that {stated(request.where)}."
    if (_has_three_answers(condition) or condition.test == "denied") and not condition.negated:
        if is_quoted:
            return f"No. {name} says the opposite."
        return f"It does not say. In {name}, {stated([[~condition]])}."
    return f"No. In {name}, {stated([[~condition]])}."


def _terms(reading: QuestionReading, request: Request) -> Answer:
    wanted = [field.name for field in request.shown]
    wanted += ["renews_automatically"] * ("expiry_date" in wanted)
    table = records.key_terms(reading.query, request.subject, wanted)
    by_name: dict[str, dict[str, list[str]]] = {}
    for name, term, value, status in table.rows:
        if value or (term in wanted[: len(request.shown)]):
            value = f"“{value}”" if value and value.count(" ") > 7 and term != "party" else value
            said = value and value + " (worked out from other terms)" * (status == "derived")
            said = said or _STATUSES.get(status, f"is {status}")
            by_name.setdefault(name, {}).setdefault(term, []).append(said)
    passages = passages_for(reading, request.subject, [Condition(one, "present") for one in request.shown])
    titles = records.key_terms(reading.query, request.subject, ["title"]).rows
    is_part = any(word in str(row[2]).lower() for row in titles for word in contract_words().partial_titles)
    asked = [(one.name, terms.get(one.name, [])) for terms in by_name.values() for one in request.shown]
    if not by_name or not all(_is_sure(term, values, is_part) for term, values in asked):
        return reading.not_decided(_understood(request), _READ_IT, passages=passages)
    text = " ".join(
        f"In {name}, {listed([_term_in_words(term, values) for term, values in terms.items()], 20)}."
        for name, terms in list(by_name.items())[:_MOST_SPOKEN]
    ).replace("..", ".")
    return reading.answer(_understood(request), text, table, passages=passages)


def _is_sure(term: str, values: list[str], is_part: bool) -> bool:
    """An amendment's opening also dates its original, and one party or three are too often a misreading."""
    if term == "party":
        short, *others = sorted((value.lower() for value in values), key=len)
        return len(others) == 1 and short not in others[0] and len(short) > 2
    if term == "term" and "surviv" in "".join(values).lower():
        return False
    return not set(values) & set(_STATUSES.values()) and not (is_part and term == "agreement_date")


def _term_in_words(term: str, values: list[str]) -> str:
    if term == "renews_automatically":
        return f"it {'renews' if values == ['yes'] else 'was not found to renew'} automatically"
    if len(values) > 1:
        return f"the {'parties' if term == 'party' else term_label(term)} are {listed(values, 12)}"
    return f"the {term_label(term)} {'is ' * (not values[0].startswith(('is ', 'was ')))}{values[0]}"
