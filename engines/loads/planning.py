"""Plans loads: starts from the standing plan and direct trucks, then improves by ruin and recreate."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .parts import split
from .problem import LoadPlan, Problem, Standing
from .rules import fits_alone
from .search import COOLING, MUST_GAIN, LoadSearch

_WORK_AN_ORDER, _MOST_AN_ORDER = 3e4, 3.2e6
"""The work for each order of loads with one stop. It grows with the cube of the stops, up to the most."""
_MOST_WORK, _LARGE = 4.5e8, 20_000
"""For all orders together: about five seconds. It grows slowly once there are more than `_LARGE`."""
_ONE_START = 8e5
"""With more work than this for each order, several short searches end better than one long one."""
_TRIAL = 0.05
"""The share of the least work that goes into finding out how long the routes will be."""
_SEAMS = 0.15
"""The share of the work that is kept for the whole, after it was cut into parts."""
_FEW = 0.1
"""When no more than this share of the orders is new, an existing load changes only if that saves something.
"""


class Subproblem(NamedTuple):
    """allowance: the most work for each order that is awake."""

    problem: Problem
    start: Standing
    effort: float
    allowance: float


def plan_loads(
    problem: Problem,
    standing: Standing | None = None,
    effort: float = 1.0,
    spread: Callable[[Callable[[Subproblem], LoadPlan], list[Subproblem]], Iterable[LoadPlan]] = map,
) -> LoadPlan:
    """Loads for as many orders as the fleet can take, at the least cost that is found. The same problem gets
    the same plan, in any order of rows and however `spread` maps the parts over cores or machines.

    Of a `standing` plan, only the loads near orders that are awake change, and those that can no longer run.
    """
    count = len(problem.orders.origin)
    standing, plan = standing or Standing.none(count), LoadPlan.empty(count)
    rows = _in_own_order(problem, fits_alone(problem) | standing.held)
    if not len(rows):
        return plan
    problem, start = problem.take(rows), standing.take(rows)
    if len(new := np.flatnonzero(start.new & (start.plan.load < 0))):
        direct = _direct(problem.take(new)).plan
        start.plan.put(new, LoadPlan.empty(len(new))._replace(load=direct.load, position=direct.position))
    search = LoadSearch(problem, start)
    start.awake[search.unplanned] |= start.plan.load[search.unplanned] >= 0
    whole = Subproblem(problem, start, effort, _MOST_WORK * max(1, len(rows) / _LARGE) ** 0.5 / len(rows))
    if (start.awake & (start.plan.load >= 0)).sum() > _FEW * len(rows) or start.new.all():
        plan.put(rows, _in_parts(whole, spread))
    elif start.awake.any():
        plan.put(rows, search.improve(np.flatnonzero(start.awake), _work(whole, search), MUST_GAIN)[1])
    else:
        plan.put(rows, search.place_unplanned().plan)
    return plan


def direct_trucks(problem: Problem) -> tuple[int, float, float]:
    """What a plan improves on: the number, kilometres and cost of trucks filled for each destination and day,
    of which there are as many as needed."""
    rows = _in_own_order(problem, fits_alone(problem))
    if not len(rows):
        return 0, 0.0, 0.0
    loads = _direct(problem.take(rows)).loads
    return len(loads), float(loads["km"].sum()), float(loads["cost"].sum())


def search_part(part: Subproblem) -> LoadPlan:
    problem, centres = (
        replace(part.problem, roads=part.problem.roads.tabled()),
        np.flatnonzero(part.start.awake),
    )
    search = LoadSearch(problem, part.start)
    search.improve(centres, _TRIAL * min(_WORK_AN_ORDER, part.allowance) * len(centres), MUST_GAIN)
    for _ in range(2):
        search.improve(centres, _TRIAL * _work(part, search), MUST_GAIN)
    work = _work(part, search)
    starts = max(1, round(work / len(centres) / _ONE_START))
    start = part.start._replace(plan=search.plan)
    results = [
        LoadSearch(problem, start, seed=seed).improve(centres, work / starts, COOLING)
        for seed in range(starts)
    ]
    return min(results, key=lambda result: result[0])[1]


def _in_parts(
    whole: Subproblem,
    spread: Callable[[Callable[[Subproblem], LoadPlan], list[Subproblem]], Iterable[LoadPlan]],
) -> LoadPlan:
    """Each part may use the whole fleet. Where together they then use too many trucks, or were cut apart,
    a search over the whole follows."""
    problem, start = whole.problem, whole.start
    groups, was_cut = split(problem, start.plan.load)
    if len(groups) == 1:
        return search_part(whole)
    groups = [rows for rows in groups if start.awake[rows].any()]
    allowance = whole.allowance * (1 - _SEAMS * was_cut)
    parts = [Subproblem(problem.take(rows), start.take(rows), whole.effort, allowance) for rows in groups]
    merged = LoadPlan(*map(np.copy, start.plan))
    for rows, plan in zip(groups, spread(search_part, parts), strict=True):
        merged.put(rows, plan)
    search = LoadSearch(problem, start._replace(plan=merged))
    plan, centres = search.plan, np.flatnonzero(start.awake)
    if ((merged.load >= 0) & ((plan.load < 0) | (plan.truck != merged.truck))).any():
        return search.improve(centres, _work(whole, search) / 2, COOLING)[1]
    return search.improve(centres, _work(whole, search) * _SEAMS, COOLING[-4:])[1] if was_cut else plan


def _work(part: Subproblem, search: LoadSearch) -> float:
    an_order = min(_WORK_AN_ORDER * search.stops_a_load**3, _MOST_AN_ORDER, part.allowance)
    return float(part.effort * an_order * part.start.awake.sum())


def _direct(problem: Problem) -> LoadSearch:
    return LoadSearch(replace(problem, fleet=problem.fleet.uncounted())).pack_direct()


def _in_own_order(problem: Problem, chosen: np.ndarray) -> np.ndarray:
    """The chosen rows sorted by what they hold, so that their order in the table does not matter."""
    orders = problem.orders
    keys = [*orders.sizes.T, orders.kind, orders.service, orders.opens, orders.deadline]
    rows = np.lexsort([*keys, orders.destination, orders.available, orders.pool])
    return rows[chosen[rows]]
