import pickle

import numpy as np
import polars as pl
import pytest

from kinfold.core.parallel import map_threads
from kinfold.engines.loads import parts
from kinfold.engines.loads.planning import direct_trucks, plan_loads
from kinfold.engines.loads.problem import NEVER, SECOND, Fleet, Orders, Problem, Roads
from kinfold.engines.loads.timetable import timetable

HOUR = 3600 * SECOND


def parcels(count, depots=1, trucks=np.inf, capacity=40.0):
    """Each for a place of its own, and all on one day."""
    random, none = np.random.default_rng(0), np.zeros(count, int)
    origin = np.arange(count) % depots
    orders = Orders(
        np.column_stack([random.integers(1, 9, count), none, none, none]).astype(float),
        *(origin, depots + np.arange(count), none * 1.0, none * 1.0, none + 9 * HOUR, none + 60 * SECOND),
        *(origin, none, none),
    )
    fleet = Fleet(np.array([[capacity, 0, 0, 0]]), *np.array([[1], [0], [60], [trucks], [NEVER]], float))
    return Problem(
        orders, fleet, Roads(coordinates=random.random((count + depots, 2)) / 4), 200, returns=True
    )


def loads_of(problem, plan):
    return (
        timetable(problem, plan)
        .group_by("load")
        .agg(pl.col("leaves", "back", "cost").first(), pl.max("stop"))
    )


def test_a_route_has_up_to_two_hundred_stops():
    problem = parcels(230, capacity=1e4)
    plan = plan_loads(problem, effort=0.02)
    assert plan.load.min() >= 0 and 115 <= loads_of(problem, plan)["stop"].max() <= 200
    problem = parcels(201, trucks=1, capacity=1e4)
    problem = Problem(problem.orders, problem.fleet, problem.roads, 200, leave_by=0)
    assert (plan_loads(problem, effort=0.02).load >= 0).sum() == 200


@pytest.mark.parametrize(("depots", "trucks"), [(3, np.inf), (3, 4), (1, np.inf)])
def test_parts_give_one_plan_wherever_they_run_and_share_the_fleet(monkeypatch, depots, trucks):
    monkeypatch.setattr(parts, "_MOST_WHOLE", 200)
    monkeypatch.setattr(parts, "_PIECE", 160)
    problem, sent = parcels(300, depots, trucks), []

    def far_away(work, batches):
        sent.extend(batches)
        return [work(pickle.loads(pickle.dumps(batch))) for batch in reversed(batches)][::-1]

    plan, again = (plan_loads(problem, effort=0.01, spread=spread) for spread in (far_away, map_threads))
    assert len(sent) > 1 and all(map(np.array_equal, plan, again)) and plan.load.min() >= 0
    loads = loads_of(problem, plan)
    assert loads["cost"].sum() < direct_trucks(problem)[2] / 3
    assert (
        max(((loads["leaves"] <= time) & (time < loads["back"])).sum() for time in loads["leaves"]) <= trucks
    )
