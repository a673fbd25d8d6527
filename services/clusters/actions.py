"""Asking the clusters about one item, stored or new. Nothing here changes them."""

from typing import NamedTuple

import numpy as np
import polars as pl

from ...core.errors import InputError
from ...core.phrases import figure
from ...core.records import Features
from ...engines.market.records import as_numbers
from ...engines.profiles.conditions import ClusterCondition, day, shown
from ...engines.profiles.sample import ItemTable
from ...engines.profiles.traits import trait_words
from ...storage.store import Store
from ..datasets.queries.lookups import Lookup
from ..describe.queries.features import load_features
from .queries import clusters as stored
from .steps.inputs import as_records
from .steps.state import MarketState, load_state

MOST_OFFERS = 5
MOST_REASONS = 5


class ClusterOffer(NamedTuple):
    """gain: what the cluster's value would gain by the item, beside the offer that the item accepted.
    asked: False for a cluster with no member near the item, whose offer therefore did not count.
    """

    cluster_id: int
    name: str
    gain: float
    asked: bool


class Reason(NamedTuple):
    """One trait of the item's cluster: the item's own value, the cluster's, and that of all items."""

    attribute: str
    item: str
    cluster: str
    overall: str


class Explanation(NamedTuple):
    """memberships: the item's clusters from the top down, then its form, then any second cluster.
    placed_by: offer, form or edit.
    """

    name: str
    memberships: pl.DataFrame
    placed_by: str
    strength: float
    outlier_score: float
    offers: list[ClusterOffer]
    reasons: list[Reason]


def nearest_clusters(store: Store, features: Features) -> pl.DataFrame:
    """`cluster_id`, `name`, `strength` and `outlier_score` for each new item, in order; null if there are
    no clusters."""
    schema = {"cluster_id": pl.Int64, "name": pl.String, "strength": pl.Float64, "outlier_score": pl.Float64}
    if (state := load_state(store)) is None:
        return pl.DataFrame(schema=schema).clear(features.items.height)
    model = state.online.model
    assignments = model.assign(as_records(features, state.layout))
    found = pl.DataFrame(
        {
            "cluster_id": state.shown[assignments.exemplar],
            "strength": assignments.strength,
            "outlier_score": model.outlier_scores(assignments),
        }
    )
    names = stored.clusters(store).select("cluster_id", "name")
    found = found.join(names, on="cluster_id", how="left", maintain_order="left")
    return found.select(pl.col(name).cast(dtype) for name, dtype in schema.items()).with_columns(
        pl.col(pl.Float64).round(4)
    )


def explain_item(store: Store, wanted: str) -> Explanation:
    """The offers that an item gets, and why it sits where it does."""
    item_id, name = Lookup(store).item(wanted)
    assignment, state = stored.assignment_of(store, item_id), load_state(store)
    if assignment is None or state is None:
        raise InputError(f"{name} has no cluster yet. Run: kinfold run --dataset {store.dataset}")
    features = load_features(store)
    table = ItemTable.of(features.items.height, features.columns.get_columns(), features.terms)
    row = np.flatnonzero(features.items["item_id"].to_numpy() == item_id)
    item = table.take(row)
    item = item.with_terms(item.terms["term"])
    columns = pl.DataFrame([column.alias(name) for name, column in item.columns.items()])
    offers = _offers(store, state, Features(features.kind, features.items[row], columns, item.terms))
    if assignment["placed_by"] == "offer":
        offers = _beside(offers, assignment["cluster_id"])
    return Explanation(
        name,
        stored.memberships_of(store, item_id),
        assignment["placed_by"],
        assignment["strength"],
        assignment["outlier_score"],
        offers[:MOST_OFFERS],
        [
            _reason(item, trait)
            for trait in stored.profile_of(store, assignment["cluster_id"])
            .head(MOST_REASONS)
            .iter_rows(named=True)
        ],
    )


def _offers(store: Store, state: MarketState, item: Features) -> list[ClusterOffer]:
    names = dict(stored.clusters(store).select("cluster_id", "name").iter_rows())
    offers: dict[int, ClusterOffer] = {}
    for offer in state.online.model.offers(as_records(item, state.layout)):
        cluster_id = int(state.shown[offer.exemplar])
        offers.setdefault(cluster_id, ClusterOffer(cluster_id, names[cluster_id], offer.gain, offer.asked))
    return list(offers.values())


def _beside(offers: list[ClusterOffer], home: int) -> list[ClusterOffer]:
    """The item's own cluster comes first, even if a settled item would now choose another."""
    ranked = sorted(offers, key=lambda offer: offer.cluster_id != home)
    return [offer._replace(gain=offer.gain - ranked[0].gain) for offer in ranked]


def _reason(item: ItemTable, trait: dict) -> Reason:
    attribute, figures = trait["attribute"], (trait["inside"], trait["overall"])
    if trait["measure"] != "share":
        own = as_numbers(item.columns[attribute])[0]
        written = (lambda days: str(day(days))) if trait["measure"] == "median_day" else figure
        return Reason(
            attribute,
            "empty" if np.isnan(own) else written(own),
            *(f"{trait['measure'].removesuffix('_day')} {written(value)}" for value in figures),
        )
    term = ClusterCondition(attribute, "has", trait["trait"])
    held, is_term = term.holds(item)[0], attribute not in item.columns
    own = "yes" if held else "no"
    if not is_term and not held:
        value = item.columns[attribute][0]
        condition = (
            ClusterCondition(attribute, "empty")
            if value is None
            else ClusterCondition(attribute, "is", (value,))
        )
        own = (
            "yes"
            if trait_words(condition) == trait["trait"]
            else f"no ({'empty' if value is None else shown(value)})"
        )
    return Reason(
        term.words(item) if is_term else trait["trait"], own, *(f"{share:.0%}" for share in figures)
    )
