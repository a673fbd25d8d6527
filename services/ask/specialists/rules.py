"""The specialist in if-then rules."""

from collections.abc import Iterator

from ....core.phrases import listed, plural
from ..answers import Answer
from ..grammar.reading import QuestionReading
from ..grammar.vocabulary import Vocabulary
from ..queries import findings
from ..queries.conditions import CLUSTER, NAME, phrase_pattern
from ..specialist import Specialist, over_results

_MEASURES = ("confidence", "lift", "support")


def specialists(vocabulary: Vocabulary) -> Iterator[Specialist]:
    examples = ["What are the strongest rules?", "Which rules have the highest lift?"]
    for field in vocabulary.fields[:20]:
        if field.is_plural and field.source == "column":
            examples += [f"What goes with {item}?" for item in vocabulary.values[field][:3]]
        elif field.source == "column" and field.type != "text":
            examples.append(f"Which rules involve {field.label}?")
    yield over_results("rules", "the if-then rules that hold in the data", examples, _answer)


def _answer(reading: QuestionReading) -> Answer | None:
    limit = reading.take_limit()
    if not reading.take("rule"):
        return None
    order = next((measure for measure in _MEASURES if reading.take(measure)), "")
    reading.take(
        "best", "involve", "highest", "count", "mention", "sorted", "drive", "predicted", "clause", "between"
    )
    about = list(_subjects(reading))
    table = findings.rules(reading.query, [(column, pattern) for column, pattern, _ in about], order, limit)
    kind = "sound" if about else "relevant"
    details = f" about {listed([label for *_, label in about])}" * bool(about)
    found = f"Kinfold found {plural(table.total, f'{kind} rule')}{details}, by {order or 'merit'}."
    text = found if table.total else f"None found: no {kind} rule{details}."
    return reading.answer(f"List the {kind} rules{details}", text, table)


def _subjects(reading: QuestionReading) -> Iterator[tuple[str, str, str]]:
    """For each column, value or term named: the column, a pattern for a rule's text, and a label."""
    valued = {piece.condition.field for piece in reading.left() if piece.condition}
    for piece in reading.left():
        field = piece.condition.field if piece.condition else piece.field
        is_column = field is not None and field.source == "column" and not field.is_plural
        column = field.name if field and is_column else ""
        if (
            field in (NAME, CLUSTER)
            or not (field or piece.topic)
            or (piece.condition and piece.condition.negated)
        ):
            continue
        reading.use(piece, reading.free(piece, -1, "and"))
        if words := piece.condition.words if piece.condition else [piece.topic.label] if piece.topic else []:
            yield column, phrase_pattern(words), f"{column} {' or '.join(words)}".strip()
        elif field and field not in valued:
            yield column, "" if is_column else phrase_pattern([field.label]), field.label
