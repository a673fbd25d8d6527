"""The interactive prompt of `kinfold ask`."""

import sys
from contextlib import suppress

from ..core.errors import InputError
from ..services.ask import Answer, Facilitator
from .answers import print_answer
from .printing import note, print_table

HELP = """Ask a question, or type:
  :1, :2 ...     answer the last question by that reading
  :right         the last answer came from the right specialist
  :wrong [NAME]  it did not; NAME is the one who should answer
  :same          the last question means the same as the one before it
  :reject        the rewording that was just used is wrong
  :specialists   who can answer what
  :quit"""


def print_specialists(facilitator: Facilitator, dataset: str | None) -> None:
    rows = [(one.name, one.about, *one.examples[:1], "")[:3] for one in facilitator.specialists(dataset)]
    print_table(("specialist", "knows", "for example"), rows)


def give_feedback(facilitator: Facilitator, answer: Answer, helpful: bool, dataset: str | None) -> None:
    if answer.specialist is None:
        raise InputError("Nobody answered that question. Reword it, or name a specialist.")
    facilitator.feedback(answer.question, answer.specialist, helpful, dataset)
    note(f"Learned: {answer.specialist} is {'' if helpful else 'not '}the specialist for that question.")


class Conversation:
    def __init__(self, facilitator: Facilitator, dataset: str | None, most_rows: int) -> None:
        self._facilitator, self._dataset, self._most_rows = facilitator, dataset, most_rows
        self._answers: list[Answer] = []

    def run(self) -> None:
        self._facilitator.specialists(self._dataset)
        with suppress(ImportError):
            import readline  # noqa: F401 (gives input() its history and line editing)
        note(HELP)
        with suppress(EOFError, KeyboardInterrupt):
            while (line := input("\nask> " if sys.stdin.isatty() else "").strip()) not in (":quit", ":q"):
                try:
                    if line.startswith(":"):
                        self._obey(*line[1:].partition(" ")[::2])
                    elif line:
                        self._ask(line)
                except InputError as error:
                    note(f"Error: {error}")

    def _ask(self, question: str) -> None:
        answer = self._facilitator.ask(question, self._dataset)
        print_answer(answer, self._most_rows)
        earlier = self._answers[-1] if self._answers else None
        if earlier and (earlier.unread or not earlier.specialist) and answer.specialist and not answer.unread:
            note(f"If this is what you meant by “{earlier.question}”, type :same")
        self._answers = [*self._answers[-1:], answer]

    def _obey(self, order: str, name: str) -> None:
        facilitator, dataset = self._facilitator, self._dataset
        if order == "specialists":
            print_specialists(facilitator, dataset)
        elif order.isdecimal() and self._answers:
            self._answers[-1] = facilitator.choose(self._answers[-1].question, int(order), dataset)
            print_answer(self._answers[-1], self._most_rows)
        elif order not in ("right", "wrong", "same", "reject"):
            note(HELP)
        elif len(self._answers) < 1 + (order == "same"):
            raise InputError(
                "Ask a question first, and then its rewording." if order == "same" else "Ask first."
            )
        elif order == "same":
            pairing = facilitator.reword(self._answers[0].question, self._answers[1].question, dataset)
            note(f"Learned: “{pairing.first}” means “{pairing.second}”.")
        elif order == "reject":
            if not (pairing := self._answers[-1].pairing):
                raise InputError("The last answer used no rewording.")
            facilitator.reject(pairing.pairing_id)
            note(f"“{pairing.first}” no longer means “{pairing.second}”.")
        else:
            self._judge(self._answers[-1], order == "right", name.strip())

    def _judge(self, answer: Answer, helpful: bool, name: str) -> None:
        if name:
            self._facilitator.feedback(answer.question, name, True, self._dataset)
        else:
            give_feedback(self._facilitator, answer, helpful, self._dataset)
        if name or not helpful:
            self._answers.pop()
            self._ask(answer.question)
