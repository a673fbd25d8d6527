"""The specialist in clusters and forms."""

from collections.abc import Iterator

from ....core.phrases import listed, plural
from ..answers import Answer
from ..grammar.reading import QuestionReading
from ..grammar.selection import named_items, select
from ..grammar.vocabulary import Vocabulary
from ..queries import findings
from ..queries.conditions import CLUSTER
from ..specialist import Specialist, over_results
from ..wording import describe


def specialists(vocabulary: Vocabulary) -> Iterator[Specialist]:
    examples = ["How many clusters are there?", "What is the largest cluster?", "Which clusters are there?"]
    for cluster in list(vocabulary.clusters)[:1]:
        examples += [f"Describe cluster {cluster}"]
    examples += ["Which forms are there?"] * (vocabulary.kind == "documents")
    yield over_results("clusters", "which items belong together", examples, _answer)


def _answer(reading: QuestionReading) -> Answer | None:
    if reading.take("similar"):
        return _similar(reading)
    forms = reading.vocabulary.kind == "documents" and reading.take("form")
    kinds = reading.find("type") and reading.find("item") and len(reading.pieces) <= 3
    asked = reading.take("cluster") or forms or (kinds and reading.take("distinct", "type"))
    named = any(piece.tests(CLUSTER) for piece in reading.pieces)
    opening = reading.pieces[0] if reading.pieces else None
    if not (asked or named) or (opening and "item" in opening.cues and named) or reading.find("per"):
        return None
    size = reading.find("highest", "lowest")
    sized = size and (after := reading.beside(size, 1)) and after.cues & {"cluster", "form"}
    limit, smallest = reading.take_limit(), reading.take("lowest", "rarest")
    extreme = reading.take("highest", "commonest") or smallest
    where = select(reading)
    reading.take("belong", "size", "details", "best", "distinct")
    if names := named_items(where):
        return None if where[1:] else _of_items(reading, names)
    if named and len(where) == 1 and not reading.find("item"):
        return _details(reading, list(where[0][0].values))
    if named or (sized and where) or any(piece.lead[-1:] == ("by",) for piece in reading.pieces):
        return None
    reading.take("count")
    what = "form" if forms else "cluster"
    table = findings.clusters(reading.query, where, forms, smallest, limit)
    within = f" with {reading.vocabulary.noun}s{describe(where)}" if where else ""
    if not table.total:
        text = f"None found: no {what}{within}."
    elif extreme and not limit:
        tied = [row for row in table.rows if row[2] == table.rows[0][2]]
        names = listed([f"{name} ({what} {number})" for number, name, *_ in tied])
        items = f"{'fewest' if smallest else 'most'} {reading.vocabulary.noun}s{describe(where)}"
        text = f"The {items}, {tied[0][2]:,}, are in {names}."
    else:
        text = f"There {'is' if table.total == 1 else 'are'} {plural(table.total, what)}{within}."
    return reading.answer(f"List the {what}s{within}, by size", text, table)


def _of_items(reading: QuestionReading, names: list[str]) -> Answer:
    table = findings.assignments(reading.query, names)
    places = [
        f"{name} is in cluster {number}, {cluster}{f', and has the form {form}' if form else ''}."
        for name, number, cluster, _, form, *_ in table.rows[:5]
    ]
    return reading.answer(
        f"The cluster of {listed(names)}", " ".join(places) or "There are no clusters.", table
    )


def _details(reading: QuestionReading, ids: list[int]) -> Answer:
    table = findings.cluster_details(reading.query, ids)
    noun = reading.vocabulary.noun
    text = " ".join(
        f"{name} has {plural(size, noun)}. {about or ''}".strip() for _, name, size, about in table.rows
    )
    return reading.answer(f"Describe cluster {listed([str(number) for number in ids])}", text, table)


def _similar(reading: QuestionReading) -> Answer | None:
    limit = reading.take_limit()
    where = select(reading)
    if len(names := named_items(where)) != 1 or len(where) != 1:
        return None
    reading.take("highest")
    table = findings.neighbours(reading.query, names[0], limit)
    if reading.vocabulary.kind == "documents":
        reading.notes.append("To rank documents by meaning, use: kinfold similar FILE")
    text = f"{names[0]} shares its cluster with {plural(table.total, 'other')}, the most central first."
    return reading.answer(f"The others in the cluster of {names[0]}", text, table)
