"""The specialists over a dataset's results. Each module gives its own, and knows nothing of the others."""

from ..grammar.vocabulary import Vocabulary
from ..specialist import Specialist
from . import clusters, deviations, loads, models, records, rules, runs, templates

_MODULES = (records, clusters, templates, deviations, rules, models, loads, runs)


def for_results(vocabulary: Vocabulary) -> list[Specialist]:
    return [specialist for module in _MODULES for specialist in module.specialists(vocabulary)]
