"""What an answer cannot see: redacted terms, empty cells and files that were not read."""

from ...core.phrases import listed, plural
from ...storage.ask import records
from ...storage.ask.conditions import Condition, Filter
from .english import english
from .reading import Reading


def note_gaps(reading: Reading, where: Filter) -> None:
    conditions = [condition for group in where for condition in group]
    for condition in {condition.field: condition for condition in conditions}.values():
        others = [group for group in where if all(other.field != condition.field for other in group)]
        if condition.field.source == "key_term":
            _note_term(reading, condition, others)
        elif condition.field.source == "column" and condition.test not in ("present", "contains"):
            _note_empty(reading, condition, others)
    if any(condition.negated and condition.field.source in ("clause", "wording") for condition in conditions):
        if redacted := records.partly_redacted(reading.query, where):
            reading.notes.append(
                f"Partly redacted, which could hide it ({len(redacted):,}): {listed(redacted)}."
            )
    note_unread(reading)


def note_unread(reading: Reading) -> None:
    if unread := records.unread_files(reading.query):
        reading.notes.append(f"Not read, and so not searched ({len(unread):,}): {listed(unread)}.")


def _note_term(reading: Reading, condition: Condition, others: Filter) -> None:
    field = condition.field
    redacted, lacking = records.term_gaps(reading.query, others, field.name)
    if redacted:
        counted = "counted" if condition.test == "present" and not condition.negated else "not counted"
        reading.notes.append(
            f"The {field.label} is redacted, and {counted} ({len(redacted):,}): {listed(redacted)}."
        )
    if lacking and condition.test != "present" and field.name not in ("title", "party"):
        counted = condition.negated and not field.is_numeric and field.type != "date"
        fate = "They are counted here" if counted else "They are left out"
        reading.notes.append(f"No {field.label} was found in {plural(lacking, 'document')}. {fate}.")
    if condition.unit and (rest := set(records.units(reading.query, others, field.name)) - {condition.unit}):
        reading.doubts.append(f"Sums in {listed(sorted(rest))} were not compared with {condition.unit}.")
    if remark := english().remarks.get(field.name):
        reading.notes.append(remark)


def _note_empty(reading: Reading, condition: Condition, others: Filter) -> None:
    empty = Condition(condition.field, "present", negated=True)
    if not condition.field.is_plural and (count := records.count(reading.query, [*others, [empty]])):
        noun = reading.vocabulary.noun
        reading.notes.append(f"{condition.field.label} is empty in {plural(count, noun)}, left out here.")
