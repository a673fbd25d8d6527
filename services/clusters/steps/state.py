"""What the cluster stage carries from run to run."""

import json
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ....engines.market.exchange import Exchange
from ....engines.market.records import Layout
from ....engines.market.review import Options
from ....storage.store import Store


@dataclass(frozen=True)
class MarketState:
    """item_ids: in the exchange's order, which is that of arrival.
    ids: the cluster id of each trader on each published level, before any edit. default: the row of the
        default level.
    shown: the cluster that each trader's stands for once forms and edits have had their say.
    setup: a hash of the settings and the ontology that the exchange was opened with.
    """

    exchange: Exchange
    layout: Layout
    setup: str
    item_ids: np.ndarray
    ids: np.ndarray
    default: int
    shown: np.ndarray


def save_state(store: Store, state: MarketState | None) -> None:
    store.save_arrays("market", state.exchange.to_arrays() if state else {})
    store.save_arrays("market_ids", _own_arrays(state) if state else {})


def load_state(store: Store, options: Options | None = None) -> MarketState | None:
    own = store.load_arrays("market_ids")
    if not own:
        return None
    about = json.loads(own["about"].item())
    return MarketState(
        Exchange.from_arrays(store.load_arrays("market"), options or Options()),
        Layout(*map(tuple, about["layout"])),
        about["setup"],
        own["item_ids"],
        own["ids"],
        about["default"],
        own["shown"],
    )


class Former(NamedTuple):
    """The last run's items, their cluster ids on each level before edits, its default level and its setup."""

    item_ids: np.ndarray
    ids: np.ndarray
    default: int
    setup: str


def load_former(store: Store) -> Former | None:
    """This does not read the exchange, so ids outlast a change in how that is kept."""
    own = store.load_arrays("market_ids")
    if not own:
        return None
    about = json.loads(own["about"].item())
    return Former(own["item_ids"], own["ids"][:, own["sponsors"]], about["default"], about["setup"])


def _own_arrays(state: MarketState) -> dict[str, np.ndarray]:
    about = {"layout": state.layout, "setup": state.setup, "default": state.default}
    return {
        "about": np.array(json.dumps(about)),
        "item_ids": state.item_ids,
        "sponsors": state.exchange.seats.sponsor,
        "ids": state.ids,
        "shown": state.shown,
    }
