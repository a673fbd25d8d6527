"""Weighing deviations by the provisions and clause types that `describe` found where they stand."""

from collections.abc import Collection, Mapping, Sequence

from ....core.templates import Deviation
from ....engines.templates.stakes import weigh
from ....ontology.meaning import load_meaning
from ....storage import Store
from ..queries import inputs


def weigh_all(
    store: Store,
    deviations: Sequence[Deviation],
    topics: Mapping[tuple[int, int], Collection[str]] | None = None,
) -> None:
    """`topics` are those of each item's position, for a document that is not stored."""
    places = [(each.item_id, -1 if each.kind == "missing" else each.position or 0) for each in deviations]
    topics = inputs.topics_at(store, set(places)) if topics is None else topics
    important = {name: label for name, label, _, is_important in inputs.clause_types(store) if is_important}
    for deviation, place in zip(deviations, places, strict=True):
        weigh(deviation, topics.get(place, ()), important, load_meaning())
