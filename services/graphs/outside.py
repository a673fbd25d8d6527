"""The final graph on records from outside the dataset: which of them it can speak for, and how it scores."""

import numpy as np
import polars as pl

from ...core.phrases import figure, listed, plural
from ...core.records import Features
from ...engines.frames import unnamed
from ...engines.graph.feature_matrix import MOST_VALUES
from ...engines.graph.inputs import Inputs
from ...engines.graph.model import Graph
from ...engines.graph.paths import decide
from ...engines.graph.scoring import HeldOut, Scorer
from ...engines.graph.targets import UNLABELLED, Classes
from ...storage import Store
from ..describe.queries.features import analysed_columns, stored_ranges
from ..intake.queries.own_values import number_extents
from .queries import Row

_FAR = 0.25
"""How far beyond the training range a value may lie, as a share of that range."""


def doubts(store: Store, graph: Graph, frame: pl.DataFrame) -> pl.DataFrame:
    """For each record, any `doubt` about its class; and whether it is `blank`: lacking most of the inputs."""
    own, attributes = analysed_columns(store), {each.name: each for each in graph.attributes}
    names = [name for name in graph.columns if name in own]
    ranges = number_extents(store, [name for name in names if own[name].is_numeric()]) | stored_ranges(store)
    reasons, gaps = [pl.repeat(None, frame.height, dtype=pl.String, eager=True)], np.zeros(frame.height)
    for name in names:
        values, attribute = unnamed(frame.get_column(name)), attributes.get(name)
        gaps += values.is_null().to_numpy()
        marks = {f"{name} is missing": values.is_null() & (attribute is None or not attribute.has_missing)}
        if name in ranges:
            low, high = ranges[name]
            marks[f"{name} is far outside {figure(low)} to {figure(high)}"] = ~values.cast(
                pl.Float64
            ).is_between(*_plausible(low, high))
        elif attribute and 0 < len(attribute.known) < MOST_VALUES:
            marks[f"{name} has a value not seen in training"] = ~values.cast(pl.String).is_in(attribute.known)
        reasons += [reasons[0].set(marked.fill_null(False), reason) for reason, marked in marks.items()]
    # Where training often lacked values too, a gap is an answer like any other.
    unusual = any(name not in attributes or not attributes[name].has_missing for name in names)
    blank = pl.Series((gaps > len(graph.columns) / 2) & unusual)
    joined = pl.concat_str(pl.all(), separator="; ", ignore_nulls=True).replace("", None)
    doubt = pl.DataFrame({str(place): each for place, each in enumerate(reasons)}).select(joined).to_series()
    return pl.DataFrame({"doubt": doubt.set(blank, "most of the graph's inputs are missing"), "blank": blank})


def _plausible(low: float, high: float) -> tuple[float, float]:
    """A range on one side of zero reaches at most half way to it, or a share would pass for a percentage."""
    margin = _FAR * (high - low)
    below = min(margin, low / 2) if low >= 0 else margin
    above = min(margin, -high / 2) if high <= 0 else margin
    return low - below, high + above


def score_outside(
    graph: Graph, classes: Classes, positive: str | None, own: Features, new: Features
) -> Row | None:
    """As a row of `models` has them. None if no record has one of the graph's classes."""
    if new.target is None or not len(
        rows := np.flatnonzero((labels := classes.labels_of(new.target)) != UNLABELLED)
    ):
        return None
    frame = Inputs.of(new).frame_for(graph)
    scorer = Scorer(classes.names, labels, rows, None if positive is None else classes.names.index(positive))
    notes = []
    if strangers := new.target.count() - len(rows):
        notes.append(f"Left out: {plural(strangers, 'record')} of a class that training lacked.")
    if empty := [name for name in graph.columns if not frame.get_column(name).count()]:
        notes.append(f"The file has no values of {listed(empty)}.")
    if (known := _known_rows(own.columns, new.columns)) > len(labels) / 10:
        notes.append(f"The graph was trained on {known:,} of these records, so this is no fair test.")
    scores = scorer.model(HeldOut.along(rows, *decide(graph, frame)))
    return scores | {"classes": int(np.count_nonzero(scorer.sizes)), "note": " ".join(notes) or None}


def _known_rows(own: pl.DataFrame, new: pl.DataFrame) -> int:
    """How many new rows equal one of the dataset's; 0 where those are often equal by chance."""
    if not own.width or own.schema != new.schema or (hashes := own.hash_rows()).n_unique() < own.height / 2:
        return 0
    return int(new.hash_rows().is_in(hashes.implode()).sum())
