"""`Market` and `Valuation`: local search over a partition, under any function that values a cluster."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from numba import njit, types
from numba.extending import is_jitted

from ...core.errors import InputError
from . import protocol
from .protocol import AgentState, Value

_TABLE = types.float64[:, ::1]
_VALUE = types.float64(_TABLE, _TABLE, types.int64[::1], types.float64[::1])


@dataclass(frozen=True)
class Valuation:
    """What a group of records is worth, and who is near whom.

    value: `value(records, context, members, totals)`, a function that numba can compile. Higher is better,
        and `-inf` refuses the group. `members` are rows of `records`, in no order and never none. A record
        alone must not be refused.
    records: one row of numbers a record.
    nearby: for each record, the records whose clusters it may apply to, nearest first; -1 pads a row.
    context: any other numbers that `value` needs, as a matrix.
    summed: how many leading columns of `records` the market keeps summed, as `totals`.
    reads_members: False when the totals suffice. `members` is then empty, and a large cluster answers as
        fast as a small one.
    swaps: whether two nearby records may change places, which helps where clusters can be full.
    bonds: what a record and each of those `nearby` gain by sharing a cluster, the same from both sides.
    """

    value: Value
    records: np.ndarray
    nearby: np.ndarray
    context: np.ndarray = field(default_factory=lambda: np.zeros((1, 1)))
    summed: int = 0
    reads_members: bool = True
    swaps: bool = False
    bonds: np.ndarray | None = None


class Market:
    """Records in clusters. Without `clusters`, and where it is negative, a record starts alone.

    With `keeps_count`, records move but no cluster is created, merged or emptied.
    `value` and `state` are what a kernel needs to make interventions of its own.
    """

    def __init__(self, valuation: Valuation, clusters: Any = None, *, keeps_count: bool = False) -> None:
        count = len(valuation.records)
        clusters = np.full(count, -1) if clusters is None else np.asarray(clusters)
        own = np.where(clusters < 0, -1 - np.arange(count), clusters)
        self.value = _pointer(valuation.value)
        self.state = _empty_state(valuation, keeps_count)
        protocol.initialise(self.value, self.state, np.unique(own, return_inverse=True)[1].astype(np.int64))
        if not np.isfinite(self.state.worth).all():
            raise InputError(
                "The valuation refuses a starting cluster. Give a finite value to a record alone."
            )

    @property
    def labels(self) -> np.ndarray:
        """Each record's cluster, numbered from 0."""
        return (np.cumsum(self.state.size > 0) - 1)[self.state.cluster[:-1]]

    @property
    def total_value(self) -> float:
        return float(self.state.worth.sum())

    @property
    def turns(self) -> int:
        """How many times a record has asked for offers."""
        return int(self.state.counts[protocol.TURNS])

    def negotiate(self, awake: Any = None) -> "Market":
        """Wakes these records (by default all), in order, and moves records until none that woke can gain."""
        state = self.state
        awake = np.arange(len(state.awake)) if awake is None else np.asarray(awake, dtype=np.int64)
        awake = awake[np.sort(np.unique(awake, return_index=True)[1])]
        state.awake[awake] = True
        state.queue[: len(awake)] = awake
        state.counts[[protocol.FIRST_AWAKE, protocol.AWAKE]] = 0, len(awake)
        protocol.negotiate(self.value, state, True)
        return self

    def settle(self) -> "Market":
        """Wakes all records again and again until none moves. A move changes offers far from it too."""
        moves = -1
        while moves < (moves := self.state.counts[protocol.MOVES]):
            self.negotiate()
        return self

    def intervene(
        self, times: int, random: np.random.Generator, around: Any = None, width: int = 3
    ) -> "Market":
        """Breaks local optima: dissolves up to `width` neighbouring clusters and lets them form anew, `times`
        times, near the records `around` (by default anywhere). The total value never falls."""
        state = self.state
        around = np.arange(len(state.awake)) if around is None else np.asarray(around, dtype=np.int64)
        if len(around) and state.nearby.size:
            centres = random.choice(around, size=(times, 1))
            others = state.nearby[centres, random.integers(state.nearby.shape[1], size=(times, width - 1))]
            shuffles = random.integers(1 << 31, size=4099)
            protocol.intervene(self.value, state, np.hstack([centres, others]), shuffles)
        return self

    def merge(self, record: int, other: int) -> "Market":
        """Merges the clusters of two records, whatever it costs, and lets the members negotiate again."""
        protocol.force_merge(self.value, self.state, int(record), int(other))
        return self

    def quote(self, rows: np.ndarray, nearest: np.ndarray, bond_total: float) -> np.ndarray:
        """The offers to new `rows` from the cluster of each of their `nearest` records; -inf for a repeat.

        `bond_total` is what a row's bonds with all of those records are worth together.
        """
        offers = np.empty(nearest.shape)
        # The spare row and the trial buffers are this call's own, so that threads may ask at once.
        state = self.state._replace(
            records=self.state.records.copy(),
            trial_members=self.state.trial_members.copy(),
            trial_totals=self.state.trial_totals.copy(),
        )
        protocol.quote(
            self.value, state, np.ascontiguousarray(rows, np.float64), nearest, float(bond_total), offers
        )
        return offers

    def quote_members(self) -> np.ndarray:
        """The offer to each record from its own cluster, then from that of each record nearby."""
        offers = np.empty((len(self.state.awake), 1 + self.state.nearby.shape[1]))
        protocol.quote_members(self.value, self.state, offers)
        return offers

    def value_of(self, members: Any) -> float:
        """What these records would be worth together."""
        members = np.asarray(members, dtype=np.int64)
        totals = self.state.records[members, : self.state.totals.shape[1]].sum(axis=0)
        return self.value(self.state.records, self.state.context, members, totals) if len(members) else 0.0


@cache
def _pointer(value: Any) -> Any:
    """The function as a pointer of one fixed type, so that the protocol is compiled once for all
    valuations."""
    compiled = value if is_jitted(value) else njit(nogil=True)(value)
    pointer: Any = types.CompileResultWAP(compiled.get_compile_result(_VALUE))
    pointer._numba_type_ = types.FunctionType(_VALUE)  # Spares each call the work of finding its type.
    return pointer


def _empty_state(valuation: Valuation, keeps_count: bool) -> AgentState:
    records = np.asarray(valuation.records, dtype=np.float64, order="C")
    nearby = np.asarray(valuation.nearby, dtype=np.int64, order="C")
    count = len(records)
    if (
        len(nearby) != count
        or nearby.max(initial=-1) >= count
        or not 0 <= valuation.summed <= records.shape[1]
    ):
        raise InputError(
            "A valuation needs one row of `nearby` a record, naming rows and columns that exist."
        )

    bonds = np.zeros((count, 0)) if valuation.bonds is None else np.ascontiguousarray(valuation.bonds)
    if bonds.size and (bonds.shape != nearby.shape or valuation.swaps or bonds.min() < 0):
        raise InputError("A valuation's bonds must be shaped like `nearby`, at least 0, and without swaps.")

    def unset() -> np.ndarray:
        return np.full(count + 1, -1, dtype=np.int64)

    return AgentState(
        records=np.vstack([records, np.zeros((1, records.shape[1]))]),
        context=np.array(valuation.context, dtype=np.float64, order="C", ndmin=2),
        nearby=np.vstack([nearby, np.full((1, nearby.shape[1]), -1)]),
        bonds=np.vstack([bonds, np.zeros((1, bonds.shape[1]))]),
        reads_members=bool(valuation.reads_members),
        swaps=bool(valuation.swaps),
        keeps_count=keeps_count,
        cluster=unset(),
        after=unset(),
        before=unset(),
        first=unset(),
        size=np.zeros(count + 1, dtype=np.int64),
        worth=np.zeros(count + 1),
        totals=np.zeros((count + 1, valuation.summed)),
        vacant=unset(),
        queue=unset(),
        awake=np.zeros(count, dtype=bool),
        asked=unset(),
        journal=np.zeros((16 * count + 64, 2), dtype=np.int64),
        counts=np.zeros(5, dtype=np.int64),
        gained=np.zeros(1),
        trial_members=unset(),
        trial_totals=np.zeros(valuation.summed),
    )
