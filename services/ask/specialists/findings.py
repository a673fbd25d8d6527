"""The specialists of `findings.yaml`: clusters, templates, deviations, rules, the model, loads, runs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from jinja2 import Template

from ....core.phrases import listed, plural
from ..answers import Answer, Passage
from ..grammar.comparisons import compared
from ..grammar.reading import QuestionReading
from ..grammar.selection import find_conditions, joined
from ..grammar.shapes import Part, match_shape, parts_of
from ..grammar.vocabulary import Vocabulary
from ..items import note_meanings
from ..queries import names
from ..queries.conditions import PREDICTION, Field, chosen, conditions_of, holds_for, phrase_pattern
from ..specialist import Specialist, over_results
from ..wording import describe, percent, shown, stated

_template = cache(Template)


class Subject(NamedTuple):
    """What a question is `about`: a field, or some of its `values`. `pattern` finds it in a text."""

    label: str
    column: str
    values: Sequence[Any]
    pattern: str


def specialists(vocabulary: Vocabulary) -> Iterator[Specialist]:
    contracts, columns = vocabulary.contracts, [one for one in vocabulary.fields if one.source == "column"]
    known = {
        "noun": vocabulary.noun,
        "name": vocabulary.some_name,
        "of_documents": bool(contracts),
        "target": vocabulary.target and vocabulary.target.label,
        "clusters": list(vocabulary.clusters),
        "clause_labels": contracts.clause_labels.values() if contracts else [],
        "labels": [one.label for one in columns if one.type not in ("text", "list")],
    }
    for entry in yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader):
        if entry.get("only") in (None, vocabulary.kind, vocabulary.has_loads and "loads"):
            examples = re.split(r"(?<=[?.])\s+", _template(entry["examples"]).render(known).strip())
            yield over_results(entry["name"], entry["about"], examples, partial(_answer, entry, known))


def _answer(entry: dict[str, Any], known: dict[str, Any], reading: QuestionReading) -> Answer | None:
    if not reading.find(*entry["cues"]) or " do i " in reading.question.wording:
        return None
    parts = parts_of(reading, find_conditions(reading))
    if not (way := next((one for one in entry["answers"] if match_shape(one["shape"], parts)), None)):
        return None
    context = known | _context(reading, parts)
    if entry["name"] == "models":
        context["target"] = _graph_target(reading, any("target" in part.tags for part in parts))

    def written(text: str) -> str:
        return _template(text).render(context)

    table = reading.query.table(written(way["sql"]), context["limit"])
    rows = [dict(zip(table.columns, row, strict=True)) for row in table.rows]
    context |= {"rows": rows, "row": rows[0] if rows else None, "total": table.total}
    finds, detail = written(way["finds"]), written(way.get("detail", "{{ where }}"))
    counted = f"There {'is' if table.total == 1 else 'are'} {plural(table.total, finds)}{detail}."
    text = " ".join(written(way.get("says", "")).split()) or counted if rows else ""
    understood, text = f"List the {finds}s{detail}", text or f"None found: there is no {finds}{detail}."
    note_meanings(reading, [])
    if "passages" not in way:
        return reading.answer(understood, text, table)
    passages = tuple(Passage(*row) for row in table.rows[: int(written(way["passages"]))])
    return reading.answer(understood, text, passages=passages, sql=table.sql, total=table.total)


def _context(reading: QuestionReading, parts: Sequence[Part]) -> dict[str, Any]:
    """`items()` is the SQL test for the question's conditions, and `own` a figure that is not about items."""
    founds = []
    for part, after in zip(parts, [*parts[1:], None], strict=True):
        is_joint = part.tags & {"and", "or"} and not part.role and after and after.found and not after.role
        reading.use(*(() if is_joint else part.pieces))
        if (found := part.found) and part.role != "about":
            predicted = replace(found.condition, field=PREDICTION, values=found.condition.words)
            founds.append(found._replace(condition=predicted) if part.role == "predicted" else found)
    where, cues = joined(reading, founds), {tag for part in parts for tag in part.tags}
    extents = {part.role: part.extent for part in parts if part.extent}
    own = compared(reading, Field("", "number"), extents["own"]) if "own" in extents else None
    query = reading.query
    test = own and {"words": stated([[own]]).removeprefix(" is "), "test": partial(holds_for, query, own)}
    return {
        "items": lambda: chosen(query, where),
        "where": describe(where),
        "names": listed([word for one in conditions_of(where) for word in one.words]),
        "about": [_subject(part) for part in parts if part.role == "about" and part.field],
        "own": test,
        "limit": extents["limit"].amounts[0].whole if "limit" in extents else None,
        "cues": cues,
        "among_cues": lambda wanted: [cue for cue in wanted.split() if cue in cues],
        "is_ranked": cues & {"highest", "lowest", "commonest", "rarest"},
        "direction": "ASC" if cues & {"lowest", "rarest"} else "DESC",
        "bind": query.bind,
        "among": lambda column, values, empty="false": query.among(column, values) if values else empty,
    } | {function.__name__: function for function in (listed, plural, percent, shown)}


def _subject(part: Part) -> Subject:
    assert part.field
    condition = part.found.condition if part.found else None
    words = condition.words if condition else (part.field.label,)
    column = part.field.name * (part.field.source == "column" and not part.field.is_plural)
    values = condition.values if condition else ()
    return Subject(" or ".join(words), column, values, phrase_pattern([*words, part.pieces[-1].text]))


def _graph_target(reading: QuestionReading, is_named: bool) -> str | None:
    """The column that the graph predicts, or None if it explains the clusters."""
    if not (model := names.graph_target(reading.store)):
        reading.refuse(reason="This dataset has no decision graph.")
    target = reading.vocabulary.target
    is_own = target is not None and model[0] == target.name
    if is_named and not is_own:
        reading.refuse(reason="The decision graph explains the clusters, as the dataset has no target.")
    reading.notes += filter(None, model[1:])
    return model[0] if is_own else None
