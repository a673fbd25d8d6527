"""Turning a dispatcher's request into a correction, or refusing it with the rule that it would break."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from pydantic import BaseModel, ValidationError

from ...core.edits import LockLoad, MoveOrder
from ...core.errors import InputError
from ...core.hashing import fingerprint
from ...engines.loads.problem import NEVER, Booking, LoadPlan
from ...engines.loads.rules import as_one_load, as_wished, broken_rule
from ...storage import Store, Workspace
from ..datasets.queries.lookups import Lookup
from . import queries
from .queries import StoredLoad
from .steps.dispatching import booking_of
from .steps.inputs import load_inputs
from .steps.orders import read_orders
from .steps.problem import Consignment, consign
from .steps.reasons import why_no_load


class _Request(BaseModel):
    """An order that is to go `alone` is moved to a load of its own."""

    kind: str
    load_id: int | None = None
    item_id: int | None = None
    gone: bool = False
    alone: bool = False


def load_edit(workspace: Workspace, store: Store, fields: Mapping[str, Any]) -> LockLoad | MoveOrder:
    """The edit says what the load is now, so that it means the same whatever is planned later."""
    try:
        request = _Request.model_validate({name: value for name, value in fields.items() if value != ""})
    except ValidationError:
        raise InputError("A load is named by its number. Choose one from the list of loads.") from None
    settings = workspace.settings(store.dataset).loads
    if settings is None:
        raise InputError(f"Dataset {store.dataset} has no loads. Set them up with: kinfold loads init PATH")
    if queries.planned_with(store) != fingerprint(load_inputs(settings, workspace.resolve)):
        raise InputError("The loads were planned with other settings or files. Run the dataset first.")
    alone = request.alone and request.kind == "move_order"
    target = None if alone else queries.stored_load(store, request.load_id)
    if not (target or alone):
        raise InputError(
            f"There is no load {request.load_id or 'without a number'}. A later run may have dropped it."
        )
    if request.kind == "lock_load" and target:
        if target.status in ("gone", "gone" if request.gone else "locked"):
            raise InputError(f"Load {target.load_id} is {target.status} already.")
        return LockLoad(
            orders=[*target.orders],
            truck=target.truck,
            departure=target.leaves,
            gone=request.gone,
            back=target.back,
        )
    order = Lookup(store).item(request.item_id or 0)
    source = queries.stored_load(store, queries.load_of(store, order.id))
    if source and source == target:
        raise InputError(f"{order.name} is on load {source.load_id} already.")
    for load in filter(None, [source, target]):
        if load.status != "planned":
            raise InputError(f"{order.name} cannot be moved: load {load.load_id} is {load.status}.")
    consignment = consign(read_orders(store, settings), settings, workspace.resolve)
    gone = [each.fields for each in workspace.edits.in_force(store.dataset) if each.fields.get("gone")]
    away = [(each["truck"], each["departure"], each["back"]) for each in gone]
    away += queries.trucks_away(store, [load.load_id for load in (source, target) if load])
    bookings = [Booking(consignment.truck_named(truck), *times) for truck, *times in away]
    try:
        return _move(consignment, order.id, source, target, bookings)
    except InputError as broken:
        where = f"load {target.load_id}" if target else "a load of its own"
        raise InputError(f"{order.name} cannot be moved to {where}. {broken}") from None


def _move(
    consignment: Consignment,
    item_id: int,
    source: StoredLoad | None,
    target: StoredLoad | None,
    away: list[Booking],
) -> MoveOrder:
    """Both loads must keep every rule, with all other loads as they are."""
    for reason in consignment.flawed.filter(item_id=item_id)["reason"]:
        raise InputError(reason)
    ids = consignment.orders["item_id"].to_numpy()
    items = [*(target.orders if target else ()), item_id]
    rows, stays = (
        np.searchsorted(ids, items),
        [each for each in (source.orders if source else ()) if each != item_id],
    )
    if source and stays:
        rest = np.searchsorted(ids, stays)
        was = Booking(consignment.truck_named(target.truck), target.leaves, target.back) if target else None
        problem = replace(consignment.problem.take(rest), bookings=[*away, was] if was else away)
        if not (plan := as_wished(problem, -1, -NEVER)):
            why = why_no_load(consignment, rest, broken_rule(problem, len(rest), reordering=False))
            raise InputError(f"Load {source.load_id} could not run without it. {why}")
        away = [*away, booking_of(problem, plan)]
    problem = replace(consignment.problem.take(rows), bookings=away)
    if not (plan := as_one_load(problem, len(rows) - 1)):
        raise InputError(why_no_load(consignment, rows, broken_rule(problem, len(rows) - 1)))
    return _as_edit(consignment, plan, items, set(target.moved if target else ()))


def _as_edit(consignment: Consignment, plan: LoadPlan, items: list[int], moved: set[int]) -> MoveOrder:
    """The last of the `items` is the one that is moved."""
    sequence = [items[row] for row in plan.sequence()]
    others = [item for item in sequence if item != items[-1]]
    return MoveOrder(
        item_id=items[-1],
        orders=[*others],
        position=sequence.index(items[-1]),
        guests=[place for place, item in enumerate(others) if item in moved],
        truck=consignment.trucks[plan.truck[0]].name,
        departure=int(plan.departure[0]),
    )
