"""What a load costs, whether it keeps the rules, and what it asks for taking one more order.

Each order knows the span of its route before and after it, so an offer for one position takes constant time.
"""

import math

import numpy as np

from .calendar import book, first_free, unbook
from .problem import NEVER
from .state import NO_ROAD, NONE, SIZES, Records, State, shared, step

Span = tuple[float, float, float]


@step
def road_km(state: State, start: int, end: int) -> float:
    if state.rules[0].globe_km == 0:
        return state.roads[start, end]
    chord = 0.0
    for axis in range(3):
        chord += (state.roads[start, axis] - state.roads[end, axis]) ** 2
    return 2 * state.rules[0].globe_km * math.asin(min(math.sqrt(chord) / 2, 1.0))


@step
def joined(first: Span, travel: float, second: Span) -> Span:
    """One span after the other. Where the second is reached too late, no time is early enough to start."""
    duration, earliest, latest = first
    then, opens, closes = second
    duration += travel
    if max(earliest + duration, opens) > closes:
        return 0.0, np.inf, -np.inf
    waiting = max(opens - duration - latest, 0.0)
    return (
        duration + waiting + then,
        max(opens - duration, earliest) - waiting,
        min(closes - duration, latest),
    )


@step
def span_of(spans: Records, order: int, speed: int) -> Span:
    span = spans[order, speed]
    return span.duration, span.earliest, span.latest


@step
def set_span(spans: Records, order: int, speed: int, span: Span) -> None:
    own = spans[order, speed]
    own.duration, own.earliest, own.latest = span


@step
def delivery(state: State, order: int) -> Span:
    own = state.orders[order]
    return own.service, own.opens, own.deadline


@step
def leg_km(state: State, previous: int, order: int) -> float:
    """From one order to the next, or with NONE from the origin."""
    own = state.orders[order]
    return road_km(state, state.orders[previous].place if previous >= 0 else own.origin, own.place)


@step
def leg_time(state: State, previous: int, order: int, km: float, speed: int) -> float:
    """From the end of one delivery to the arrival for the next."""
    moves_on = previous >= 0 and state.orders[previous].place != state.orders[order].place
    return np.rint(km * state.paces[speed]) + moves_on * state.rules[0].stop_time


@step
def head_with(state: State, previous: int, order: int, km: float, speed: int) -> Span:
    """The span from the origin to `order`, were it delivered after `previous`."""
    head = span_of(state.heads, previous, speed) if previous >= 0 else (0.0, -NEVER, state.rules[0].leave_by)
    return joined(head, leg_time(state, previous, order, km, speed), delivery(state, order))


@step
def link(state: State, order: int, load: int, previous: int) -> None:
    """Puts an order after `previous`, or with NONE first."""
    own, route = state.orders[order], state.loads[load]
    own.load, own.previous = load, previous
    if previous >= 0:
        own.following, state.orders[previous].following = state.orders[previous].following, order
    else:
        own.following, route.first = route.first, order
    if own.following >= 0:
        state.orders[own.following].previous = order
    else:
        route.last = order
    route.size += 1
    route.held += own.held


@step
def unlink(state: State, order: int) -> None:
    own = state.orders[order]
    route = state.loads[own.load]
    if own.previous >= 0:
        state.orders[own.previous].following = own.following
    else:
        route.first = own.following
    if own.following >= 0:
        state.orders[own.following].previous = own.previous
    else:
        route.last = own.previous
    route.size -= 1
    route.held -= own.held
    own.load = NONE


@step
def place_bit(place: int) -> int:
    return 1 << place % 63


@step
def measure(state: State, load: int) -> None:
    """Works out a load's totals and spans from its list of orders."""
    route = state.loads[load]
    state.rules[0].work += 2 + route.size * (1 + len(state.paces))
    route.stops = route.places = route.kinds = route.excluded = 0
    route.km, route.available, route.deadline = 0.0, -NEVER, NEVER
    for size in range(SIZES):
        state.totals[load, size] = 0.0
    order = route.first
    while order >= 0:
        own = state.orders[order]
        km = leg_km(state, own.previous, order)
        route.km += km
        route.stops += own.previous < 0 or state.orders[own.previous].place != own.place
        route.places |= place_bit(own.place)
        route.deadline = min(route.deadline, own.deadline)
        route.kinds |= own.kind
        route.excluded |= own.excludes
        route.available = max(route.available, own.available)
        for size in range(SIZES):
            state.totals[load, size] += state.sizes[order, size]
        for speed in range(len(state.paces)):
            set_span(state.heads, order, speed, head_with(state, own.previous, order, km, speed))
        order = own.following
    order = route.last
    while order >= 0:
        following = state.orders[order].following
        km = leg_km(state, order, following) if following >= 0 else 0.0
        for speed in range(len(state.paces)):
            span = delivery(state, order)
            if following >= 0:
                travel = leg_time(state, order, following, km, speed)
                span = joined(span, travel, span_of(state.tails, following, speed))
            set_span(state.tails, order, speed, span)
        order = state.orders[order].previous
    if route.size and state.rules[0].returns:
        route.km += home_km(state, route.last)


@step
def home_km(state: State, order: int) -> float:
    return road_km(state, state.orders[order].place, state.orders[order].origin)


@step
def has_room(state: State, truck: int, load: int, order: int) -> bool:
    """For the load and, unless it is NONE, one more order."""
    room = True
    for size in range(SIZES):
        more = state.sizes[order, size] if order >= 0 else 0.0
        room &= state.totals[load, size] + more <= state.capacities[truck, size]
    return room


@step
def time_home(state: State, truck: int, last: int, km: float) -> float:
    """Where no road leads back, the truck returns the way that it came."""
    home = home_km(state, last)
    return np.rint((home if home < NO_ROAD else km) * state.trucks[truck].pace)


@step
def time_away(
    state: State, load: int, truck: int, span: Span, available: float, last: int, km: float
) -> tuple[float, float]:
    """When this truck would leave on a route that ends with `last`, and be back. Infinite if it cannot."""
    duration, earliest, latest = span
    if available > latest:
        return np.inf, np.inf
    rules, home = state.rules[0], time_home(state, truck, last, km)
    if duration + rules.stop_time + rules.returns * home > state.trucks[truck].shift:
        return np.inf, np.inf
    away = max(duration + rules.stop_time + home, 1.0)
    departure = first_free(state, load, truck, max(available, earliest), latest, away)
    return departure, departure + away


@step
def dispatch(state: State, load: int, wanted: int, not_before: float) -> bool:
    """Books the `wanted` truck for a measured load, or with NONE the cheapest. False if none can take it."""
    route = state.loads[load]
    unbook(state, load)
    route.cost = np.inf if route.size else 0.0
    if route.size == 0:
        return True
    if route.stops > state.rules[0].max_stops or route.km >= NO_ROAD or route.kinds & route.excluded:
        return False
    available = max(route.available, not_before)
    for truck in range(len(state.trucks)):
        own = state.trucks[truck]
        cost = own.per_load + own.per_km * route.km
        if cost < route.cost and (wanted < 0 or wanted == truck) and has_room(state, truck, load, NONE):
            span = span_of(state.heads, route.last, own.speed)
            departure, back = time_away(state, load, truck, span, available, route.last, route.km)
            if departure < np.inf:
                route.truck, route.cost, route.departure, route.back = truck, cost, departure, back
    if route.cost == np.inf:
        return False
    route.fill = 0.0
    for size in range(SIZES):
        route.fill = max(route.fill, state.totals[load, size] / max(state.capacities[route.truck, size], 1.0))
    book(state, load)
    return True


@shared
def refresh(state: State, load: int) -> bool:
    measure(state, load)
    return dispatch(state, load, NONE, -NEVER)


@step
def admits(state: State, load: int, order: int) -> bool:
    """Whether the order may ride with the load's orders, and no quick test shows that it cannot."""
    route, own = state.loads[load], state.orders[order]
    return (
        (route.stops < state.rules[0].max_stops or route.places & place_bit(own.place) != 0)
        and has_room(state, len(state.trucks), load, order)
        and max(route.available, own.available) <= min(route.deadline, own.deadline)
        and state.orders[route.first].pool == own.pool
        and not route.kinds & own.excludes
    )


@step
def cost_with(
    state: State, load: int, order: int, previous: int, following: int, km: float, limit: float
) -> float:
    """The cost with the order between these two, on the cheapest truck that `fits`; `limit` at most."""
    available = max(state.loads[load].available, state.orders[order].available)
    there = leg_km(state, previous, order)
    for truck in range(len(state.trucks)):
        own = state.trucks[truck]
        cost = own.per_load + own.per_km * km
        if own.fits and cost < limit:
            state.rules[0].work += 1
            span = head_with(state, previous, order, there, own.speed)
            if following >= 0:
                travel = leg_time(state, order, following, leg_km(state, order, following), own.speed)
                span = joined(span, travel, span_of(state.tails, following, own.speed))
            last = state.loads[load].last if following >= 0 else order
            if time_away(state, load, truck, span, available, last, km)[0] < np.inf:
                limit = cost
    return limit


@step
def offer(state: State, load: int, order: int, limit: float, skipped: int) -> tuple[float, int]:
    """The least that a load which `admits` an order would cost more with it, and the order that it would
    follow. Infinite unless that is under `limit`. The position with the number `skipped` is passed over."""
    route, own, rules = state.loads[load], state.orders[order], state.rules[0]
    per_km = per_load = np.inf
    for truck in range(len(state.trucks)):
        state.trucks[truck].fits = has_room(state, truck, load, order)
        if state.trucks[truck].fits:
            per_km = min(per_km, state.trucks[truck].per_km)
            per_load = min(per_load, state.trucks[truck].per_load)
    rules.work += 4 + route.size
    best, chosen, least = np.inf, NONE, route.cost + limit
    previous, following, here = NONE, route.first, own.origin
    for position in range(route.size + 1):
        there = state.orders[following].place if following >= 0 else own.origin
        km, stops = route.km + road_km(state, here, own.place), route.stops
        if following >= 0 or rules.returns:
            km += road_km(state, own.place, there) - road_km(state, here, there)
        if per_load + per_km * km < least and km < NO_ROAD / 2 and position != skipped:
            stops += previous < 0 or here != own.place
            if following >= 0:
                stops += int(there != own.place) - int(previous < 0 or here != there)
            if stops <= rules.max_stops:
                cost = cost_with(state, load, order, previous, following, km, least)
                if cost < least:
                    best, chosen, least = cost - route.cost, previous, cost
        if following >= 0:
            previous, following, here = following, state.orders[following].following, there
    return best, chosen
