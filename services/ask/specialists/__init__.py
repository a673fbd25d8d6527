"""The specialists over a dataset's results."""

from ..grammar.vocabulary import Vocabulary
from ..specialist import Specialist
from . import findings, records


def for_results(vocabulary: Vocabulary) -> list[Specialist]:
    return [*records.specialists(vocabulary), *findings.specialists(vocabulary)]
