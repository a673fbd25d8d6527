"""When the trucks of each type are away, so that no more are on the road at once than there are."""

import numpy as np

from .state import State, step


@step
def up_to(times: np.ndarray, truck: int, count: int, moment: float) -> int:
    """How many of a truck's first `count` sorted times are no later than `moment`."""
    low, high = 0, count
    while low < high:
        middle = (low + high) // 2
        if times[truck, middle] <= moment:
            low = middle + 1
        else:
            high = middle
    return low


@step
def add_time(times: np.ndarray, truck: int, count: int, moment: float) -> None:
    place = up_to(times, truck, count, moment)
    for later in range(count, place, -1):
        times[truck, later] = times[truck, later - 1]
    times[truck, place] = moment


@step
def drop_time(times: np.ndarray, truck: int, count: int, moment: float) -> None:
    for later in range(up_to(times, truck, count, moment), count):
        times[truck, later - 1] = times[truck, later]


@step
def book(state: State, load: int) -> None:
    own = state.loads[load]
    if own.size and state.trucks[own.truck].counted:
        truck = state.trucks[own.truck]
        add_time(state.departures, own.truck, truck.bookings, own.departure)
        add_time(state.returns, own.truck, truck.bookings, own.back)
        truck.bookings += 1
        own.booked = True
        state.rules[0].work += 4 + truck.bookings / 40


@step
def unbook(state: State, load: int) -> None:
    own = state.loads[load]
    if own.booked:
        truck = state.trucks[own.truck]
        drop_time(state.departures, own.truck, truck.bookings, own.departure)
        drop_time(state.returns, own.truck, truck.bookings, own.back)
        truck.bookings -= 1
        own.booked = False


@step
def first_free(state: State, load: int, truck: int, earliest: float, latest: float, away: float) -> float:
    """The first time up to `latest` from which such a truck is free for as long as `away`, or infinity.

    The load's own booking does not count.
    """
    own, count, available = state.loads[load], state.trucks[truck].bookings, state.trucks[truck].available
    is_own = own.booked and own.truck == truck
    if count - is_own < available:
        return earliest
    left = up_to(state.departures, truck, count, earliest)
    back = up_to(state.returns, truck, count, earliest)
    start = moment = earliest
    while start <= latest and start < np.inf:
        state.rules[0].work += 0.5
        change = min(
            state.departures[truck, left] if left < count else np.inf,
            state.returns[truck, back] if back < count else np.inf,
        )
        if left - back - (is_own and own.departure <= moment < own.back) >= available:
            start = change
        elif change >= start + away:
            return start
        while left < count and state.departures[truck, left] == change:
            left += 1
        while back < count and state.returns[truck, back] == change:
            back += 1
        moment = change
    return np.inf
