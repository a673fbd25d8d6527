"""What an answer cannot see: redacted terms, empty cells and files that were not read."""

from ...core.phrases import listed, plural
from .grammar.english import english
from .grammar.reading import QuestionReading
from .queries import records
from .queries.conditions import CLAUSE, FACT, REDACTION, WORDING, Condition, Field, Filter


def note_gaps(reading: QuestionReading, where: Filter) -> None:
    conditions = [condition for group in where for condition in group]
    for condition in {condition.field: condition for condition in conditions}.values():
        others = [group for group in where if all(other.field != condition.field for other in group)]
        if condition.field.source == "key_term":
            _note_term(reading, condition, others)
        elif condition.field.source == "column" and condition.test not in ("present", "contains"):
            _note_empty(reading, condition, others)
    if any(condition.negated and condition.field in (CLAUSE, WORDING, FACT) for condition in conditions):
        note_redacted(reading, where)
    note_unread(reading)


def note_redacted(reading: QuestionReading, where: Filter) -> None:
    if redacted := records.names(reading.query, [*where, [Condition(REDACTION, "present")]]):
        reading.notes.append(f"Partly redacted, which could hide it ({len(redacted):,}): {listed(redacted)}.")


def note_unread(reading: QuestionReading) -> None:
    if unread := records.unread_files(reading.query):
        reading.notes.append(f"Not read, and so not searched ({len(unread):,}): {listed(unread)}.")
    if others := records.not_in_english(reading.query):
        reading.notes.append(
            f"Not in English, so their terms are unknown ({len(others):,}): {listed(others)}."
        )


def _note_term(reading: QuestionReading, condition: Condition, others: Filter) -> None:
    field = condition.field
    redacted, lacking = records.term_gaps(reading.query, others, field.name)
    if redacted:
        counted = "counted" if condition.test == "present" and not condition.negated else "not counted"
        reading.notes.append(
            f"The {field.label} is redacted, and {counted} ({len(redacted):,}): {listed(redacted)}."
        )
    if lacking and condition.test == "present":
        _doubt_absence(reading, field, others)
    elif lacking and not field.yes and field.name not in ("title", "party"):
        counted = condition.negated and not field.is_numeric and field.type != "date"
        fate = "They are counted here" if counted else "They are left out"
        reading.notes.append(f"No {field.label} was found in {plural(lacking, 'document')}. {fate}.")
    if condition.test == "present":
        _doubt_stand_ins(reading, field, others)
    if condition.unit and (rest := set(records.units(reading.query, others, field.name)) - {condition.unit}):
        reading.doubts.append(f"Sums in {listed(sorted(rest))} were not compared with {condition.unit}.")
    if remark := english().remarks.get(field.name):
        reading.notes.append(remark)


def _doubt_absence(reading: QuestionReading, field: Field, others: Filter) -> None:
    """Names the documents that have the clause for a key term, but in which the term was not found."""
    clause_type = english().holding_clauses.get(field.name)
    if clause_type in reading.vocabulary.clause_labels:
        lacking, holding = Condition(field, "present", negated=True), Condition(CLAUSE, "is", (clause_type,))
        if unsure := records.names(reading.query, [*others, [lacking], [holding]]):
            reading.doubts.append(
                "Read these yourself, since they have a clause on "
                f"{reading.vocabulary.clause_labels[clause_type]} "
                f"in which no {field.label} was found ({len(unsure):,}): {listed(unsure, 4)}."
            )


def _doubt_stand_ins(reading: QuestionReading, field: Field, others: Filter) -> None:
    opening = english().stand_ins.get(field.name)
    if opening and (count := records.term_starting(reading.query, others, field.name, opening)):
        reading.doubts.append(
            f"In {plural(count, 'document')} the {field.label} reads “{opening}”, which counts as having one."
        )


def _note_empty(reading: QuestionReading, condition: Condition, others: Filter) -> None:
    empty = Condition(condition.field, "present", negated=True)
    if not condition.field.is_plural and (count := records.count(reading.query, [*others, [empty]])):
        noun = reading.vocabulary.noun
        reading.notes.append(f"{condition.field.label} is empty in {plural(count, noun)}, left out here.")
