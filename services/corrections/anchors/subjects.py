"""From an edit's ids to its anchors, and back."""

from collections.abc import Mapping
from functools import cache, cached_property
from typing import Annotated, Any, NamedTuple

import polars as pl
from pydantic import Field, TypeAdapter

from ....storage import Store
from ...describe.queries.features import dataset_kind
from .. import queries
from . import findings
from .clusters import ClusterAnchor, ClusterFinder
from .documents import DocumentAnchor, DocumentFinder
from .findings import ClauseAnchor, DeviationAnchor, RuleAnchor
from .matches import SubjectMatch, lapsed
from .orders import OrdersAnchor, find_orders, orders_anchor
from .records import RecordAnchor, RecordFinder

Anchor = (
    DocumentAnchor | RecordAnchor | OrdersAnchor | ClusterAnchor | ClauseAnchor | DeviationAnchor | RuleAnchor
)
ANCHOR: TypeAdapter[Anchor] = TypeAdapter(Annotated[Anchor, Field(discriminator="type")])

_ID_FIELDS = (
    "item_id",
    "amends_id",
    "orders",
    "cluster_id",
    "into",
    "template_id",
    "clause_key",
    "deviation_id",
    "rule_id",
)


class Sighting(NamedTuple):
    """A subject as it was when it was last found."""

    id: Any
    anchor: Any


class Subjects:
    """It keeps what it has loaded, so make a new one when the store has changed."""

    def __init__(self, store: Store) -> None:
        self._store, self._has_documents = store, dataset_kind(store) == "documents"

    def anchors(self, fields: Mapping[str, Any]) -> dict[str, Anchor | None]:
        """A standard form's template needs none: its id is a hash of its path."""
        return {
            name: self.anchor(name, fields)
            for name in _ID_FIELDS
            if fields.get(name) is not None
            and not (name == "template_id" and queries.is_standard(self._store, fields[name]))
        }

    def anchor(self, name: str, fields: Mapping[str, Any], known: Any = None) -> Anchor | None:
        """For one field of an edit; None if there is no such subject. A `known` one is kept if current."""
        store, id_ = self._store, fields[name]
        match name:
            case "item_id" | "amends_id":
                finder = self._documents if self._has_documents else self._records
                if id_ not in self._items["item_id"]:
                    return None
                return known if known and finder.is_current(known, id_) else finder.anchor(id_)
            case "orders":
                return orders_anchor(self._records, id_, known)
            case "clause_key":
                return findings.clause_anchor(store, fields["template_id"], id_)
            case "deviation_id":
                if (item_id := queries.deviating_item(store, id_)) is None:
                    return None
                document = self.anchor("item_id", {"item_id": item_id}, known and known.document)
                assert isinstance(document, DocumentAnchor)
                mark, repeat = findings.deviation_marks(store, item_id)[id_]
                return DeviationAnchor(document=document, mark=mark, repeat=repeat)
            case "rule_id":
                return findings.rule_anchor(store, id_, self._records.header)
        if not self._clusters or not self._clusters.has(id_):
            return None
        return known if known and self._clusters.is_current(known, id_) else self._clusters.anchor(id_)

    def find(self, anchor: Anchor | None, seen: Sighting | None, fields: Mapping[str, Any]) -> SubjectMatch:
        """`fields` has the ids of the edit's subjects that were found before this one."""
        anchors: list[Any] = [anchor, seen.anchor] if seen and seen.anchor != anchor else [anchor]
        last_id = seen.id if seen else None
        match anchor:
            case DocumentAnchor() if self._has_documents:
                return self._documents.find(anchors)
            case RecordAnchor() if not self._has_documents:
                return self._records.find(anchors)
            case OrdersAnchor() if not self._has_documents:
                return find_orders(self._records, anchors, fields.get("gone", False))
            case ClusterAnchor() if self._clusters:
                return self._clusters.find(anchors, last_id)
            case ClauseAnchor():
                return findings.find_clause(self._store, fields["template_id"], anchor, last_id)
            case DeviationAnchor() if self._has_documents:
                document = self._documents.find([each.document for each in anchors])
                if document.id is None:
                    return document
                deviation = findings.find_deviation(self._store, document.id, anchors, last_id)
                return deviation if deviation.id is None else document._replace(id=deviation.id)
            case RuleAnchor():
                return findings.find_rule(self._store, anchor, self._records.header)
        return lapsed("Its subject is not in the dataset.")

    @cached_property
    def _items(self) -> pl.DataFrame:
        return queries.items(self._store)

    @cached_property
    def _documents(self) -> DocumentFinder:
        return DocumentFinder(self._store, self._items)

    @cached_property
    def _records(self) -> RecordFinder:
        return RecordFinder(self._store, self._items)

    @cached_property
    def _clusters(self) -> ClusterFinder | None:
        from ...clusters.steps.clustering import found_placement

        @cache
        def items(header: tuple[str, ...]) -> pl.DataFrame:
            if self._has_documents:
                return self._items.select("content_id", key="name")
            return self._records.keys_and_contents(header)

        placement = found_placement(self._store, self._items["item_id"].to_numpy())
        return placement and ClusterFinder(placement, self._records.header, items)
