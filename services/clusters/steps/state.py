"""What the cluster stage carries from run to run."""

import json
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ....engines.market.fitting import ClusteringOptions
from ....engines.market.online import OnlineClustering
from ....engines.market.records import RecordLayout
from ....storage.store import Store


@dataclass(frozen=True)
class MarketState:
    """item_ids: in order of arrival, as `online` has them.
    ids: the cluster id of each exemplar on each published level, before any edit. default: the row of the
        default level.
    shown: the cluster that each exemplar's stands for once forms and edits have had their say.
    setup: a hash of the settings and the ontology that the model was fitted with.
    """

    online: OnlineClustering
    layout: RecordLayout
    setup: str
    item_ids: np.ndarray
    ids: np.ndarray
    default: int
    shown: np.ndarray


def save_state(store: Store, state: MarketState | None) -> None:
    store.save_arrays("market", state.online.to_arrays() if state else {})
    store.save_arrays("market_ids", _own_arrays(state) if state else {})
    save_shown(store, state.shown if state else None)


def save_shown(store: Store, shown: np.ndarray | None) -> None:
    store.save_arrays("market_shown", {} if shown is None else {"shown": shown})


def load_state(store: Store, options: ClusteringOptions | None = None) -> MarketState | None:
    own = store.load_arrays("market_ids")
    if not own:
        return None
    about = json.loads(own["about"].item())
    return MarketState(
        OnlineClustering.from_arrays(store.load_arrays("market"), options or ClusteringOptions()),
        RecordLayout(*map(tuple, about["layout"])),
        about["setup"],
        own["item_ids"],
        own["ids"],
        about["default"],
        store.load_arrays("market_shown")["shown"],
    )


class PreviousRun(NamedTuple):
    """The last run's items, their cluster ids on each level before edits, and its default level."""

    item_ids: np.ndarray
    ids: np.ndarray
    default: int


def load_previous_run(store: Store) -> PreviousRun | None:
    """This does not read the fitted model, so ids outlast a change in how that is kept."""
    own = store.load_arrays("market_ids")
    if not own:
        return None
    about = json.loads(own["about"].item())
    return PreviousRun(own["item_ids"], own["ids"][:, own["sponsors"]], about["default"])


def _own_arrays(state: MarketState) -> dict[str, np.ndarray]:
    about = {"layout": state.layout, "setup": state.setup, "default": state.default}
    return {
        "about": np.array(json.dumps(about)),
        "item_ids": state.item_ids,
        "sponsors": state.online.assignments.exemplar,
        "ids": state.ids,
    }
