"""What deviations are weighed by: the provisions and clause types that `describe` found where they stand."""

from collections.abc import Collection, Mapping

from ....engines.templates.stakes import Stakes
from ....ontology.meaning import load_meaning
from ....storage import Store
from ..queries import inputs


def stakes_of(store: Store, topics: Mapping[int, Mapping[int, Collection[str]]]) -> Stakes:
    important = {name: label for name, label, _, is_important in inputs.clause_types(store) if is_important}
    return Stakes(topics, important, load_meaning())
