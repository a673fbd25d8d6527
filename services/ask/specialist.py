"""What a specialist is, and how one from another package is found."""

from collections.abc import Callable, Iterable, Sequence
from importlib.metadata import entry_points
from typing import NamedTuple

from ...storage import Workspace
from .answers import Answer
from .grammar.language import Question
from .grammar.reading import QuestionReading
from .grammar.vocabulary import Vocabulary
from .readings import Reader

ENTRY_POINTS = "kinfold.specialists"


class Enquiry(NamedTuple):
    """A question as a specialist gets it. `read` starts a reading against the dataset, if there is one."""

    question: Question
    read: Callable[[], QuestionReading | None]


class Specialist(NamedTuple):
    """examples: questions that it can answer. They train the router, and are offered to a user who is stuck.
    answer: gives None for a question that is not its own.
    topics: further phrases that train the router.
    shared: its answers do not depend on the dataset, so what is learned of it holds for the whole workspace.
    reader: in place of `answer`, is given each reading of the question, and must account for all its pieces.
    """

    name: str
    about: str
    examples: Sequence[str]
    answer: Callable[[Enquiry], Answer | None]
    topics: Sequence[str] = ()
    shared: bool = False
    reader: Reader | None = None


class Setting(NamedTuple):
    """What a plug-in is given to make its specialists. Without results there is no vocabulary."""

    workspace: Workspace
    dataset: str | None
    vocabulary: Vocabulary | None


def over_results(name: str, about: str, examples: Sequence[str], reader: Reader) -> Specialist:
    """A specialist that reads each question against the dataset's vocabulary."""
    return Specialist(name, about, examples, lambda enquiry: None, reader=reader)


def plug_ins(setting: Setting) -> tuple[list[Specialist], list[str]]:
    """The specialists of other packages, and a line for each plug-in that failed."""
    found, faults = [], []
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name):
        try:
            made: Iterable[Specialist] = entry.load()(setting)
            found += [Specialist(*specialist) for specialist in made]
        except Exception as error:
            faults.append(f"The plug-in {entry.name} could not be loaded: {error}")
    return found, faults
