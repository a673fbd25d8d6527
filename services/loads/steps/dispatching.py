"""What a dispatcher's corrections make of the standing plan: gone, locked and put-together loads."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
import polars as pl

from ....core.edits import LockLoad, MoveOrder
from ....engines.loads.problem import NEVER, Booking, LoadPlan, Problem
from ....engines.loads.rules import as_wished, broken_rule
from ....engines.loads.timetable import timetable
from .problem import Consignment
from .reasons import why_no_load


@dataclass
class KeptLoad:
    """A load that a correction keeps together. rows: its orders as they are delivered.

    A `planned` one has `moved` orders among them, of which one came `last`, and may take more.
    """

    edit_id: int
    status: Literal["planned", "locked", "gone"]
    rows: list[int]
    truck: int
    departure: float
    moved: set[int] = field(default_factory=set)
    last: int = -1


def booking_of(problem: Problem, plan: LoadPlan) -> Booking:
    """For the plan of one load."""
    return Booking(*timetable(problem, plan).select("truck", "leaves", "back").row(0))


class Dispatch:
    """The corrections, oldest first, as `kept` loads. One that would now break a rule is `set_aside`.

    gone: when their trucks are away. bookings: those and the locked loads'.
    stranded: orders that have gone, on a load that the fleet and roads no longer explain.
    """

    def __init__(
        self,
        consignment: Consignment,
        edits: Mapping[int, LockLoad | MoveOrder],
        set_aside: Callable[[int, str], None],
    ) -> None:
        self._consignment, self._problem, self._set_aside = consignment, consignment.problem, set_aside
        self._row = {item: row for row, item in enumerate(consignment.orders["item_id"])} if edits else {}
        self.kept: list[KeptLoad] = []
        self.gone: list[Booking] = []
        self.stranded: list[int] = []
        self._left: set[int] = set()
        for edit_id, edit in edits.items():
            if isinstance(edit, LockLoad) and edit.gone:
                self._see_off(edit_id, edit)
        for edit_id, edit in edits.items():
            if isinstance(edit, MoveOrder):
                self._move(edit_id, edit)
            elif not edit.gone and (rows := self._rows(edit.orders)):
                self._keep(self._load(edit_id, edit, "locked", rows))
        self.bookings = list(self.gone)

    def find_trucks(self, standing: LoadPlan) -> None:
        """Gives each kept load a truck and a time, the locked ones first.

        A load that orders were moved to keeps its time in the `standing` plan, and those that have joined it.
        """
        taken, away = {row for load in self.kept for row in load.rows} | {*self.stranded}, list(self.gone)
        for load in sorted(self.kept, key=lambda load: load.status != "locked"):
            if load.status == "gone":
                continue
            for trial in filter(None, [self._as_it_stands(load, standing, taken), load]):
                problem = replace(self._problem.take(np.array(trial.rows)), bookings=away)
                if plan := as_wished(problem, trial.truck, trial.departure):
                    load.rows, load.truck, load.departure = trial.rows, plan.truck[0], plan.departure[0]
                    taken.update(load.rows)
                    away.append(booking_of(problem, plan))
                    self.bookings += away[-1:] if load.status == "locked" else []
                    break
            else:
                self._refuse(load)
                self.kept.remove(load)

    def marks(self) -> pl.DataFrame:
        """For each order, its load's `status` and the `edit_id` that gave it, whether it was
        `moved`, and whether it `came_last`."""
        count = self._consignment.orders.height
        status, edit_id, moved = np.full(count, "planned"), np.zeros(count, int), np.zeros(count, bool)
        for load in self.kept:
            status[load.rows], edit_id[load.rows], moved[list(load.moved)] = load.status, load.edit_id, True
        came_last = np.isin(np.arange(count), [load.last for load in self.kept])
        return pl.DataFrame({"status": status, "edit_id": edit_id, "moved": moved, "came_last": came_last})

    def _see_off(self, edit_id: int, edit: LockLoad) -> None:
        """What has gone is a fact, so no rule is asked. An order that is ready only after the truck's return
        is a new one under an old name."""
        orders = self._problem.orders
        rows = [row for row in self._rows(edit.orders) if orders.available[row] <= edit.back]
        load = self._load(edit_id, edit, "gone", rows)
        self._left.update(rows)
        if load.truck >= 0:
            self.gone.append(Booking(load.truck, edit.departure, edit.back))
        if rows:
            places = np.concatenate([orders.origin[rows[:1]], orders.destination[rows]])
            if load.truck >= 0 and np.isfinite(self._problem.roads.km(places[:-1], places[1:])).all():
                self.kept.append(load)
            else:
                self.stranded += rows

    def _move(self, edit_id: int, edit: MoveOrder) -> None:
        if (row := self._row.get(edit.item_id)) is None:
            return self._set_aside(edit_id, "The order cannot be planned as it is written now.")
        moved = {row for load in self.kept for row in load.moved}
        guests = set(self._rows(edit.orders[place] for place in edit.guests))
        orders = [*edit.orders[: edit.position], edit.item_id, *edit.orders[edit.position :]]
        rows = [each for each in self._rows(orders) if each in moved or each not in guests]
        if row in self._left or (edit.orders and not self._rows(edit.orders)):
            return None
        if any(load.status == "locked" and {*rows} & {*load.rows} for load in self.kept):
            return self._set_aside(edit_id, "A load that it would change is locked.")
        return self._keep(
            replace(self._load(edit_id, edit, "planned", rows), moved={row} | moved & {*rows}, last=row)
        )

    def _keep(self, load: KeptLoad) -> None:
        problem = self._problem.take(np.array(load.rows))
        if not as_wished(replace(problem, fleet=problem.fleet.uncounted()), -1, -NEVER):
            return self._refuse(load)
        own = set(load.rows)
        for other in self.kept:
            other.rows, other.moved = [row for row in other.rows if row not in own], other.moved - own
        self.kept = [each for each in self.kept if (each.moved if each.status == "planned" else each.rows)]
        return self.kept.append(load)

    def _refuse(self, load: KeptLoad) -> None:
        rows = np.array(load.rows)
        rule = broken_rule(self._problem.take(rows), len(rows), reordering=False)
        self._set_aside(
            load.edit_id, f"It would now break a rule. {why_no_load(self._consignment, rows, rule)}"
        )

    def _as_it_stands(self, load: KeptLoad, standing: LoadPlan, taken: set[int]) -> KeptLoad | None:
        """None unless the standing plan has the move already."""
        numbers, first = set(standing.load[load.rows]), load.rows[0]
        if load.status != "planned" or len(numbers) > 1 or min(numbers) < 0:
            return None
        mates = np.flatnonzero(standing.load == standing.load[first])
        if load.moved == set(load.rows) and len(mates) > len(load.rows):
            return None
        rows = [int(row) for row in mates[np.argsort(standing.position[mates])]]
        rows = [row for row in rows if row in load.rows or row not in taken]
        return replace(load, rows=rows, truck=standing.truck[first], departure=standing.departure[first])

    def _load(
        self,
        edit_id: int,
        edit: LockLoad | MoveOrder,
        status: Literal["planned", "locked", "gone"],
        rows: list[int],
    ) -> KeptLoad:
        return KeptLoad(edit_id, status, rows, self._consignment.truck_named(edit.truck), edit.departure)

    def _rows(self, items: Iterable[int | None]) -> list[int]:
        """Of those that can be planned and have not gone."""
        rows = (self._row[item] for item in items if item in self._row)
        return [row for row in dict.fromkeys(rows) if row not in self._left]
