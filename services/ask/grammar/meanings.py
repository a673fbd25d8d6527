"""Conditions on what a document says: whether it allows, requires or forbids what a provision is about."""

import re
from collections.abc import Iterator

from ..queries.conditions import NAME, PARTY, PROVISION, TITLE, Condition
from .english import contract_words, english
from .lexicon import Topic
from .reading import Found, Piece, QuestionReading

MODES = ("may", "must", "must not")


def provisions(reading: QuestionReading) -> Iterator[Found]:
    """`allow ... employees and advisers` says of both that they are allowed."""
    mode, earlier = "", None
    for piece in reading.left():
        if not piece.topic:
            continue
        reading.actor = reading.actor or _actor(reading, piece)
        run = _modal_run(reading, piece, -1) or _modal_run(reading, piece, 1)
        goes_on = earlier and reading.beside(piece, -1, "and", "or", "not") is earlier and piece.topic.mode
        mode, spent = _mode(reading, run) if run else (mode if goes_on and mode != "not may" else "", [])
        mode = mode or "may" * bool(piece.topic.mode and piece.text.endswith("able"))
        is_event = piece.topic.mode == "must not" or (piece.topic.mode and piece.text.endswith("ed"))
        if is_event and not mode and not reading.find("clause", "silent"):
            reading.refuse(piece)  # "Which were assigned?"
        reading.use(piece, *spent)
        first, *_, last = sorted([piece, piece, *spent], key=reading.pieces.index)
        outer = next((one for one in run if "not" in one.cues and one not in spent), None)
        is_inside = outer is not None and reading.beside(first, -1) is not outer
        reading.use(outer if is_inside else None)
        condition = _as_said(reading, piece, piece.topic, mode)
        yield Found(~condition if is_inside else condition, first, last)
        earlier = piece


def _actor(reading: QuestionReading, topic: Piece) -> Piece | None:
    """The party that a closed question asks of, unless it only names the document."""
    before = reading.pieces[: reading.pieces.index(topic)][::-1]
    named = next((one for one in before if "item" in one.cues or one.tests(NAME, PARTY, TITLE)), topic)
    is_asked = reading.opening in english().asking and not reading.find("clause") and "be" not in topic.lead
    return named if is_asked and named.tests(PARTY) and "with" not in named.lead else None


def _modal_run(reading: QuestionReading, piece: Piece, step: int) -> list[Piece]:
    """The modal words on one side of a topic, with any `not` among them, past the names of documents."""
    run, other = [], piece
    while (other := reading.beside(other, step)) and other not in reading.used:
        is_passed = "item" in other.cues or other.tests(NAME, PARTY, TITLE) or other.cues == {"clause"}
        is_doer = other.tests(PARTY) and reading.beside(other, 1) is piece and piece.lead[-1:] != ("be",)
        if is_doer and reading.opening not in english().asking:
            break
        if other.cues & {*MODES, "not"}:
            run.append(other)
        elif not is_passed or (run and "clause" in other.cues):
            if step > 0 and (other.topic or other.field):
                return []
            break
    return sorted(run, key=reading.pieces.index) if any(one.cues & set(MODES) for one in run) else []


def _mode(reading: QuestionReading, run: list[Piece]) -> tuple[str, list[Piece]]:
    """The mode, and the pieces that make it. The `not` of `not required` is left to negate the whole."""
    modal = [piece for piece in run if "not" not in piece.cues]
    nots = [piece for piece in run if "not" in piece.cues]
    modes = {mode for piece in modal for mode in MODES if mode in piece.cues}
    if len(modes) > 1 or len(nots) > 1:
        reading.refuse(*run)
    mode = modes.pop()
    if nots and mode != "must not" and run[-1] is nots[0]:
        return "must not", run
    if nots and mode == "may" and nots[0].text.lower() not in ("no", "without", "lack"):
        return "not may", run
    return mode, modal


def _as_said(reading: QuestionReading, piece: Piece, topic: Topic, mode: str) -> Condition:
    yes = Condition(PROVISION, "is", topic.provisions, (topic.label,))
    opposite = Condition(PROVISION, "denied", topic.provisions, (topic.denial,)) if topic.denial else ~yes
    needs_consent = reading.has_word(*contract_words().consent)
    match topic.mode, mode:
        case ("", "" | "may" | "must") | (_, "") | ("may", "may") | ("must", "must"):
            return yes
        case "must not", "must not" | "not may":
            return yes
        case "must not", "must" if needs_consent:
            return yes
        case "must not", "may" if not needs_consent or reading.has_word("without"):
            pass
        case "may", "must not":
            return opposite
        case "may" | "", "not may":
            pass
        case "", "must not" if re.search(r"(cannot|(can?|must|may|shall) not) ", reading.question.wording):
            return ~yes
        case _:
            reading.refuse(piece)
    # What a document does not allow, it may forbid or merely pass over.
    ways = list(dict.fromkeys([opposite, ~yes]))
    if any(one.tests(NAME, PARTY) for one in reading.pieces):
        return opposite
    return ways[reading.choose("“not allowed”", ["forbidden", "forbidden or not mentioned"][: len(ways)])]
