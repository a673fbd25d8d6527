"""Whether given orders can be one load and, if not, which rule stands in the way.

The search's own kernels judge, with the rules added one at a time, so a reason never disagrees with a plan.
"""

from dataclasses import replace
from typing import Literal

import numpy as np

from .problem import NEVER, LoadPlan, Problem, Roads, Standing
from .search import COOLING, LoadSearch

Rule = Literal["pool", "kind", "size", "stops", "road", "window", "shift", "trucks"]

_WORK_AN_ORDER = 1e5


def fits_alone(problem: Problem) -> np.ndarray:
    """For each order, whether a truck could take it alone, were one free."""
    start = Standing.none(count := len(problem.orders.origin))
    start.plan.load[:] = np.arange(count)
    return LoadSearch(replace(problem, fleet=problem.fleet.uncounted()), start).plan.load >= 0


def rules_broken_alone(problem: Problem) -> np.ndarray:
    """For each order, the first rule that it breaks alone. For one that breaks none, it is `trucks`."""
    broken = np.full(len(problem.orders.origin), "trucks", object)
    for rule, looser in reversed(_rule_by_rule(problem).items()):
        broken[~fits_alone(looser)] = rule
    return broken


def as_wished(problem: Problem, truck: int, departure: float) -> LoadPlan | None:
    """All orders as one load, in the order of their rows; on this truck and at this time if that can be."""
    return _whole(_one_load(problem, len(problem.orders.origin), truck, departure).plan)


def as_one_load(problem: Problem, settled: int) -> LoadPlan | None:
    """All orders as one load, on any truck. The first `settled` keep their order if that can be."""
    count = len(problem.orders.origin)
    search = _one_load(problem, settled, -1, -NEVER).place_unplanned()
    return _whole(search.plan) or _whole(search.improve(np.arange(count), _WORK_AN_ORDER * count, COOLING)[1])


def broken_rule(problem: Problem, settled: int, reordering: bool = True) -> Rule:
    """For orders that cannot be one load, or without `reordering` not as they are listed."""
    if len(set(problem.orders.pool)) > 1:
        return "pool"
    for rule, looser in _rule_by_rule(problem).items():
        if not (as_one_load(looser, settled) if reordering else as_wished(looser, -1, -NEVER)):
            return rule
    return "trucks"


def _one_load(problem: Problem, settled: int, truck: int, departure: float) -> LoadSearch:
    start = Standing.none(len(problem.orders.origin))
    if len(set(problem.orders.pool[:settled])) == 1:
        start.plan.load[:settled], start.plan.position[:settled] = 0, np.arange(settled)
        start.plan.truck[:], start.plan.departure[:] = truck, departure
    return LoadSearch(problem, start, most_loads=1)


def _whole(plan: LoadPlan) -> LoadPlan | None:
    return plan if (plan.load >= 0).all() else None


def _rule_by_rule(problem: Problem) -> dict[Rule, Problem]:
    """Each rule, and the problem that has it and those before it. No truck is counted."""
    orders, fleet = problem.orders, problem.fleet.uncounted()
    shift = replace(problem, fleet=fleet)
    window = replace(shift, fleet=fleet._replace(shift=np.full_like(fleet.shift, NEVER)))
    road = replace(window, orders=orders._replace(deadline=np.full_like(orders.deadline, NEVER)))
    places = max(orders.origin.max(), orders.destination.max()) + 1
    stops = replace(road, roads=Roads(coordinates=np.zeros((places, 2))))
    size = replace(stops, max_stops=len(orders.origin))
    kind = replace(size, orders=size.orders._replace(sizes=orders.sizes * 0))
    return {"kind": kind, "size": size, "stops": stops, "road": road, "window": window, "shift": shift}
