"""A broken rule in words: why an order is unplanned, or why some orders cannot be one load."""

from datetime import datetime, timedelta

import numpy as np

from ....core.phrases import figure, listed, plural
from ....core.settings.loads import MOST_STOPS
from ....engines.loads.problem import SECOND
from ....engines.loads.rules import Rule, rules_broken_alone
from .problem import Consignment

_UNITS = ("kg", "m2", "m3", "pallets")
_NO_ROOM = "No one truck has room for it by every measure."


def why_unplanned(consignment: Consignment, rows: np.ndarray) -> list[str]:
    if not len(rows):
        return []
    problem = consignment.problem.take(rows)
    orders, fleet, reasons = problem.orders, problem.fleet, []
    there, home = (problem.roads.km(*ends) for ends in [orders[1:3], orders[2:0:-1]])
    stops = f" within {plural(problem.max_stops, 'stop')}"
    named = consignment.orders[rows].select("origin", "destination").rows()
    for row, rule in enumerate(rules_broken_alone(problem)):
        able = (orders.sizes[row].round(6) <= fleet.capacities.round(6)).all(axis=1) & (fleet.available > 0)
        if rule in ("kind", "size", "stops"):
            reasons.append(_too_large(consignment, orders.sizes[row], "It is"))
        elif rule == "road":
            start, end = named[row] if np.isinf(there[row]) else named[row][::-1]
            reasons.append(f"The distances have no road from {start} to {end}.")
        elif rule == "window":
            arrival = orders.available[row] + there[row] * fleet.pace[able].min()
            reasons.append(
                f"It is due at {_moment(orders.deadline[row])} and cannot arrive before {_moment(arrival)} "
                f"({there[row]:,.0f} km)."
            )
        elif rule == "shift":
            km = there[row] + (home[row] if problem.returns else 0)
            needed = km * fleet.pace + orders.service[row] + problem.stop_time
            truck = np.where(able & (needed > fleet.shift), needed - fleet.shift, np.inf).argmin()
            reasons.append(
                f"Even alone, its trip takes {_hours(needed[truck])}, and the longest shift of a "
                f"{consignment.trucks[truck].name} is {_hours(fleet.shift[truck])}."
            )
        else:
            reasons.append(
                f"No truck is free in time ({_counts(consignment, able)}), and no load was found that can "
                f"take it as well{stops if problem.max_stops < MOST_STOPS else ''}."
            )
    return reasons


def why_no_load(consignment: Consignment, rows: np.ndarray, rule: Rule) -> str:
    problem, orders, settings = consignment.problem, consignment.orders[rows], consignment.settings
    own = problem.orders.take(rows)
    match rule:
        case "pool" if len(set(own.origin)) > 1:
            return (
                f"A load has one origin, and these orders leave from {listed(sorted(set(orders['origin'])))}."
            )
        case "pool":
            return f"The orders of a load must agree in {listed(settings.separate_by)}."
        case "kind":
            clashing = orders["kind"].filter(own.kind & np.bitwise_or.reduce(own.excludes) != 0)
            return f"Goods of the kinds {listed(sorted(set(clashing)))} may not share a truck."
        case "size":
            return _too_large(consignment, own.sizes.sum(axis=0), "The load would be")
        case "stops":
            return f"The load would have more than {plural(problem.max_stops, 'stop')}, the most allowed."
        case "road":
            return f"The distances have no route through {listed(sorted(set(orders['destination'])))}."
        case "window":
            return "No truck could make every delivery within its window."
        case "shift":
            shifts = [
                f"{t.name}: {_hours(t.max_hours * 3600 * SECOND)}" for t in consignment.trucks if t.max_hours
            ]
            return f"The trip would be longer than the longest shift ({', '.join(shifts)})."
    return (
        f"No truck that could take it is free in time ({_counts(consignment, problem.fleet.available >= 0)})."
    )


def _too_large(consignment: Consignment, sizes: np.ndarray, subject: str) -> str:
    fleet = consignment.problem.fleet
    if not fleet.available.any():
        return "The fleet has no truck available."
    for size, most, unit in zip(
        sizes.round(6), fleet.capacities[fleet.available > 0].max(axis=0), _UNITS, strict=True
    ):
        if size > most.round(6):
            return f"{subject} {figure(size)} {unit}, and the largest truck takes {figure(most)}."
    return _NO_ROOM


def _counts(consignment: Consignment, chosen: np.ndarray) -> str:
    trucks = [consignment.trucks[truck] for truck in np.flatnonzero(chosen)]
    return "the fleet has " + listed([f"{t.count} × {t.name}" for t in trucks if t.count is not None])


def _moment(time: float) -> str:
    return f"{datetime(1970, 1, 1) + timedelta(microseconds=time):%Y-%m-%d %H:%M}"


def _hours(time: float) -> str:
    hours, minutes = divmod(int(np.ceil(time / SECOND / 60)), 60)
    return f"{hours} h {minutes} min" if minutes else f"{hours} h"
