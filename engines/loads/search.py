"""One search over a problem's orders: the kernels, and the schedule by which they run."""

from functools import cached_property

import numpy as np

from . import ruin_recreate as kernels
from .nearby import nearby_orders
from .problem import SECOND, LoadPlan, Problem, Standing
from .ruin_recreate import Round, Tactics
from .state import empty_state

COOLING = np.linspace(1, 0, 20) ** 2
"""The heat of each step of a search."""
MUST_GAIN = np.array([-1e-4])
_MARGIN, _PACKING, _FAR_FIRST = 0.017, 0.9, 1.5
"""`Tactics` at full heat, for loads of one stop. Longer routes need more margin and less packing."""
_DAY = 86_400 * SECOND
_PENALTY = 100
"""Leaving an order out costs this many of the dearest trips, so that serving more comes before saving."""
_PROMISED = 1000
"""How many times more it costs to leave out an order that the standing plan has on a load."""
_URGING = 1e-3


class LoadSearch:
    """A problem's orders on up to `most_loads` loads, at first those of `start` that keep the rules.

    The trucks go first to the loads with held orders, and last to those that wish for none.
    """

    def __init__(
        self, problem: Problem, start: Standing | None = None, most_loads: int | None = None, seed: int = 0
    ) -> None:
        orders, fleet = problem.orders, problem.fleet
        self._problem, self._count, self._seed = problem, len(orders.origin), seed
        self._state = empty_state(problem, most_loads or self._count + 1)
        largest = fleet.capacities.max(axis=0)
        self._bulk = (orders.sizes / np.where(largest > 0, largest, 1)).max(axis=1)
        self._km = np.nan_to_num(problem.roads.km(orders.origin, orders.destination), posinf=0)
        dearest = fleet.cost_per_load.max() + 2 * fleet.cost_per_km.max() * self._km.max(initial=0)
        self._penalty = _PENALTY * (dearest or 1.0)
        self._penalties = np.full(self._count, self._penalty)
        if start:
            self._admit(start)

    @property
    def plan(self) -> LoadPlan:
        state, position = self._state, np.zeros(self._count, np.int64)
        kernels.list_positions(state, position)
        load = state.orders["load"].copy()
        return LoadPlan(load, position, state.loads["truck"][load], state.loads["departure"][load])

    @property
    def loads(self) -> np.ndarray:
        """Those that have orders, as `LOAD` records."""
        return self._state.loads[self._state.loads["size"] > 0]

    @property
    def unplanned(self) -> np.ndarray:
        return np.flatnonzero(self._state.orders["load"] < 0)

    @property
    def stops_a_load(self) -> float:
        return float(stops.mean()) if len(stops := self.loads["stops"]) else 1.0

    def pack_direct(self) -> "LoadSearch":
        """Fills trucks that each take one day's orders to one destination."""
        orders, unused = self._problem.orders, np.zeros((0, 0))
        keys = orders.pool, orders.destination, np.maximum(orders.available, orders.opens) // _DAY
        sequence = np.lexsort((-self._bulk, *keys))
        lanes = np.cumsum(np.diff(np.array(keys)[:, sequence], prepend=0).any(axis=0))
        kernels.pack_lanes(self._state, Round.blank(unused, unused), sequence, lanes)
        return self

    def place_unplanned(self) -> "LoadSearch":
        """Each takes the best offer, the most urgent first."""
        waiting = self.unplanned[np.argsort(self._problem.orders.deadline[self.unplanned], kind="stable")]
        if len(waiting):
            kernels.place_unplanned(self._state, self._round, waiting)
        return self

    def improve(self, centres: np.ndarray, work: float, heats: np.ndarray) -> tuple[float, LoadPlan]:
        """Searches around the `centres`. Returns the best plan of those between the steps, and its cost with
        the penalties for unplanned orders."""
        least, best = self._cost(), self.plan
        for heat in heats:
            self._state.orders["penalty"] = self._penalties
            self.place_unplanned()
            # Unplanned orders get a quarter of the rounds, however few they are.
            waiting = np.tile(self.unplanned, len(centres) // (3 * len(self.unplanned) + 1) + 1)
            around = np.sort(np.concatenate([centres, waiting]))
            if len(around):
                kernels.ruin_and_recreate(
                    self._state, self._round, around, self._tactics(heat), work / len(heats)
                )
            if self._cost() < least * (1 - 1e-14):
                least, best = self._cost(), self.plan
        return least, best

    def _admit(self, start: Standing) -> None:
        plan = start.plan
        self._state.orders["held"] = start.held
        self._penalties[(plan.load >= 0) & ~start.new] *= _PROMISED
        is_held = np.isin(plan.load, plan.load[start.held])
        rows = np.lexsort((plan.position, plan.load, plan.departure, plan.truck < 0, ~is_held))
        labels, trucks = np.array(plan.load, np.int64), np.array(plan.truck, np.int64)
        kernels.admit(self._state, rows[labels[rows] >= 0], labels, trucks, np.array(plan.departure, float))

    def _cost(self) -> float:
        return float(self._state.loads["cost"].sum() + self._penalties[self.unplanned].sum())

    def _tactics(self, heat: float) -> Tactics:
        stops = self.stops_a_load
        return Tactics(
            margin=float(_MARGIN * heat * stops**0.5),
            packing=float(_PACKING * max(heat, 0) / stops**2),
            far_first=min(max(_FAR_FIRST / stops**2, 0.2), 0.65),
            urging=float(_URGING * self._penalty * (heat > 0.25)),
        )

    @cached_property
    def _round(self) -> Round:
        """The priorities are: the farthest first, the largest, stop by stop, and the most urgent."""
        orders, random = self._problem.orders, np.random.default_rng(self._seed)
        nearby = nearby_orders(orders, self._problem.roads, random)
        far, large = self._km / (self._km.max() or 1), self._bulk * 1e-3
        by_stop = [random.random(orders.destination.max() + 1)[orders.destination] + large for _ in range(2)]
        urgent = [-orders.deadline, orders.opens - orders.deadline]
        return Round.blank(
            nearby, np.array([far + large, far * self._bulk, large, *by_stop, *urgent]), self._seed
        )
