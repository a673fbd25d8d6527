"""Knowing a load again, by its orders."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from .matches import SubjectMatch, lapsed
from .records import RecordAnchor, RecordFinder


class OrdersAnchor(BaseModel):
    type: Literal["orders"] = "orders"
    records: list[RecordAnchor | None]


def orders_anchor(
    finder: RecordFinder, ids: Sequence[int | None], known: OrdersAnchor | None
) -> OrdersAnchor:
    """An order that is not there now keeps the anchor that it had."""
    earlier = known.records if known else [None] * len(ids)
    return OrdersAnchor(
        records=[
            record if id_ is None or (record and finder.is_current(record, id_)) else finder.anchor(id_)
            for id_, record in zip(ids, earlier, strict=True)
        ]
    )


def find_orders(finder: RecordFinder, anchors: Sequence[OrdersAnchor], gone: bool) -> SubjectMatch:
    """Each order's id, or None unless it is surely found. A load that has `gone` keeps its truck away even
    when its orders have been taken out of the table."""
    ids = []
    for records in zip(*(anchor.records for anchor in anchors), strict=True):
        known = [record for record in records if record]
        match = finder.find(known) if known else None
        ids.append(match.id if match and match.status == "applied" else None)
    if ids and not gone and all(id_ is None for id_ in ids):
        return lapsed("None of the load's orders is in the source.")
    return SubjectMatch("applied", ids)
