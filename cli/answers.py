"""Printing an answer."""

import json
from textwrap import indent
from typing import TYPE_CHECKING, Any

from .printing import print_table, say

if TYPE_CHECKING:
    from ..services.ask import Answer


def print_answer(answer: "Answer", most_rows: int) -> None:
    from ..services.ask.wording import rounded

    say(answer.text, style="bold")
    for doubt in answer.doubts:
        say(f"Doubt: {doubt}", style="yellow")
    if not answer.specialist:
        _print_readings(answer, "The nearest readings")
        if answer.passages and not answer.found:
            say("\nThe nearest passages, which may not answer it:")
    if answer.has_table:
        say()
        print_table(answer.columns, [list(map(rounded, row)) for row in answer.rows[:most_rows]])
        if answer.total > (printed := min(most_rows, len(answer.rows))):
            say(f"... and {answer.total - printed:,} more. Use --rows, or run the SQL with: kinfold sql")
    for place, passage in enumerate(answer.passages, 1):
        say(f"\n[{place}] {passage.citation}", style="cyan")
        say(passage.text)
    if answer.notes:
        say()
    for remark in answer.notes:
        say(f"Note: {remark}")
    if answer.pairing:
        say(f"If they do not mean the same: kinfold ask --reject {answer.pairing.pairing_id}")
    if answer.specialist:
        say(f"\nAnswered by: {answer.specialist}", style="dim")
    if answer.understood:
        say(f"Understood as: {answer.understood}", style="dim")
    if answer.sql:
        say(f"SQL:\n{indent(answer.sql, '  ')}", style="dim")
    if answer.specialist:
        _print_readings(answer, "Other readings")
    if answer.suggestions:
        say("\nThe nearest questions that I can answer:\n" + indent("\n".join(answer.suggestions), "  "))
    for other in answer.also:
        say(f"\nA close second, from {other.specialist}:")
        print_answer(other, most_rows)


def _print_readings(answer: "Answer", heading: str) -> None:
    if answer.readings:
        say(f"\n{heading}. Choose one with --choose NUMBER, or at the prompt with :NUMBER.")
    for place, reading in enumerate(answer.readings, 1):
        say(f"  {place}. {reading.understood}")


def print_json(answer: "Answer") -> None:
    print(json.dumps(as_plain(answer), default=str, ensure_ascii=True))


def as_plain(answer: "Answer") -> dict[str, Any]:
    return vars(answer) | {
        "passages": [passage._asdict() for passage in answer.passages],
        "readings": [reading.understood for reading in answer.readings],
        "pairing": answer.pairing and answer.pairing._asdict(),
        "also": [as_plain(other) for other in answer.also],
    }
