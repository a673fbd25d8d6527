"""The specialist in the decision graph: its drivers, its scores, and why it classed an item so."""

from collections.abc import Iterator
from dataclasses import replace

from ....core.phrases import listed, plural
from ..answers import Answer
from ..grammar.reading import Found, Piece, QuestionReading
from ..grammar.selection import find_conditions, joined, named_items
from ..grammar.vocabulary import Vocabulary
from ..queries import findings
from ..queries.conditions import NAME, PREDICTION
from ..queries.query import BoundQuery
from ..specialist import Specialist, over_results
from ..wording import describe


def specialists(vocabulary: Vocabulary) -> Iterator[Specialist]:
    target = vocabulary.target.label if vocabulary.target else "the clusters"
    examples = [
        f"What drives {target}?",
        "How accurate is the model?",
        f"Which {vocabulary.noun}s were misclassified?",
    ]
    row = "row " * (vocabulary.kind != "documents")
    examples += [f"Why was {row}{name} classed that way?" for name in vocabulary.some_names]
    yield over_results("models", "what the decision graph predicts, why, and how well", examples, _answer)


def _answer(reading: QuestionReading) -> Answer | None:
    of_item = any(piece.tests(NAME) for piece in reading.pieces)
    of_target = any(_is_target(reading, piece) for piece in reading.pieces)
    if reading.find("mistaken") or (of_item and reading.find("why", "predicted", "drive")):
        respond = _predictions
    elif reading.find("accuracy"):
        respond = _scores
    elif (
        reading.find("drive")
        or (reading.find("why") and of_target)
        or (reading.find("columns") and reading.find("best"))
    ):
        respond = _drivers
    elif predicted := reading.find("predicted"):
        listing = any(
            "item" in piece.cues or "count" in piece.cues
            for piece in reading.pieces
            if piece.word.start < predicted.word.start
        )
        respond = _predictions if listing or reading.has_word("who") else _drivers
    elif reading.find("model"):
        respond = _scores
    else:
        return None
    if respond is _drivers and reading.opening not in (
        "what",
        "whats",
        "which",
        "why",
        "list",
        "show",
        "top",
        "main",
    ):
        return None
    reading.take("model", "why", "drive", "columns", "details", "predicted")
    if any(piece.topic for piece in reading.pieces):
        return None
    if (model := findings.model_target(BoundQuery(reading.store))) is None:
        reading.refuse(reason="This dataset has no decision graph.")
    target, note = model
    reading.notes += [note] * bool(note)
    if reading.vocabulary.target is None or target != reading.vocabulary.target.name:
        if any(_is_target(reading, piece) for piece in reading.pieces):
            reading.refuse(reason="The decision graph does not predict that. Set it as the target.")
        reading.take("cluster")
        reading.notes.append(
            "There is no target, so the graph explains the clusters. Set one with: kinfold run --target"
        )
    return respond(reading, target)


def _is_target(reading: QuestionReading, piece: Piece) -> bool:
    target = reading.vocabulary.target
    return target is not None and (piece.field == target or piece.tests(target))


def _use_target(reading: QuestionReading) -> list[Piece]:
    pieces = [piece for piece in reading.left() if _is_target(reading, piece)]
    reading.use(*pieces)
    return pieces


def _scores(reading: QuestionReading, target: str) -> Answer:
    reading.take("accuracy")
    reading.take("count")
    named = [piece.condition.words[0] for piece in _use_target(reading) if piece.condition]
    table = findings.model_scores(reading.query, named[0] if named else None)
    if not table.total:
        return reading.answer(f"The scores for {named[0]}", f"None found: no class {named[0]}.", table)
    graph = dict(zip(table.columns, table.rows[0], strict=True))
    scores = [
        f"{name.replace('_', ' ')} {graph[name]:.1%}"
        for name in ("balanced_accuracy", "sensitivity", "specificity")
        if graph[name] is not None
    ]
    text = f"The decision graph predicts {target} with {plural(round(graph['conditions']), 'condition')}."
    of_class = f", for “{graph['class']}”" * (graph["class"] is not None)
    text += f" On held-out items it has {listed(scores)}{of_class}." if scores else ""
    if reading.has_word("false", "true"):
        text += _errors(reading, graph["false_positives"], graph["false_negatives"])
    return reading.answer(f"The scores of the models of {target}", text, table)


def _errors(reading: QuestionReading, positives: int | None, negatives: int | None) -> str:
    if reading.has_word("which", "who", "list", "show"):
        reading.refuse(reason="These can only be counted. For the items, ask which were misclassified.")
    if positives is None or negatives is None:
        reading.refuse(reason="No class is the positive one. Name one in the question.")
    return f" It gives {plural(positives, 'false positive')} and {plural(negatives, 'false negative')}."


def _drivers(reading: QuestionReading, target: str) -> Answer:
    limit = reading.take_limit()
    reading.take("best", "highest")
    _use_target(reading)
    table = findings.drivers(reading.query, limit)
    leans = f"leans most on {listed([row[1] for row in table.rows[:5]])}" if table.total else "tests nothing"
    text = f"To predict {target}, the decision graph {leans}."
    reading.notes.append("An attribute that goes with the target need not cause it.")
    return reading.answer(f"What the graph leans on to predict {target}", text, table)


def _predictions(reading: QuestionReading, target: str) -> Answer:
    limit, mistaken = reading.take_limit(), reading.take("mistaken")
    reading.take("highest", "count")
    where = joined(reading, [_as_predicted(reading, found) for found in find_conditions(reading)])
    _use_target(reading)
    names = named_items(where)
    supposed = [group for group in where if group[0].field == PREDICTION] if names else []
    where = [group for group in where if group not in supposed]
    table = findings.predictions(reading.query, where, mistaken, limit)
    details = f"{describe(where)}{' that were misclassified' * mistaken}"
    noun = reading.vocabulary.noun
    if len(names) == 1 and table.total == 1:
        name, actual, predicted, probability, path = table.rows[0]
        said = [word for group in supposed if not group[0].negated for word in group[0].words]
        contrary = f", and not as {listed(said)}," * bool(
            said and predicted.lower() not in map(str.lower, said)
        )
        text = (
            f"{name} was classed as {predicted}"
            f"{contrary} with a probability of {probability:.0%}"
            f"{f', but is {actual}' * (actual not in (None, predicted))}. The path: {path}"
        )
    else:
        text = (
            f"{plural(table.total, noun)}{details}, the most probable first."
            if table.total
            else f"None found: no {noun}{details}."
        )
    return reading.answer(f"The predicted {target}, and the path to it, of the {noun}s{details}", text, table)


def _as_predicted(reading: QuestionReading, found: Found) -> Found:
    """A class is the real one, unless it follows `predicted` or `as`, or is that of a named item."""
    condition, first, last = found
    before, after = reading.beside(first, -1, "not", "item", "is"), reading.beside(last, 1)
    is_predicted = (
        (before and "predicted" in before.cues)
        or (after and after.text.lower().startswith("prediction"))
        or "as" in first.lead
        or any(piece.tests(NAME) for piece in reading.pieces)
    )
    if condition.field == reading.vocabulary.target and condition.test == "is" and is_predicted:
        return found._replace(condition=replace(condition, field=PREDICTION, values=condition.words))
    return found
