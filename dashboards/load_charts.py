"""A load's timeline and its map. The map is drawn from the coordinates alone, so it needs no network."""

import math
from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from typing import Any

from .charts import MUTED, PALETTE, Figure, as_label, figure
from .tables import Row

_BARS = {"Window": "#dfe9f2", "Driving": MUTED, "Waiting": PALETTE[1], "Delivering": PALETTE[0]}


def timeline(load: Row, stops: Sequence[Row], orders: Sequence[Row]) -> Figure | None:
    """A row for each stop, and one for the way back. Windows are cut to the time around the trip."""
    if not load["back_at"]:
        return None
    spare = (load["back_at"] - load["departure"]) / 10
    first, last, left = load["departure"] - spare, load["back_at"] + spare, load["departure"]
    bars: list[tuple[str, str, datetime, datetime]] = []
    for stop, (_, own) in zip(stops, groupby(orders, lambda order: order["stop"]), strict=True):
        row, clock = f"{stop['stop']}. {stop['place']}", stop["arrival"]
        bars.append(("Driving", row, left, clock))
        for order in own:
            if order["window_start"] or order["deadline"]:
                window = max(order["window_start"] or first, first), min(order["deadline"] or last, last)
                bars.append(("Window", row, *window))
            bars += [("Waiting", row, clock, order["arrival"])]
            bars += [("Delivering", row, order["arrival"], clock := order["delivered"])]
        bars.append(("Delivering", row, clock, left := stop["departure"]))
    bars.append(("Driving", f"Back at {load['origin']}", left, load["back_at"]))
    rows = list(dict.fromkeys(as_label(bar[1]) for bar in bars))
    traces = [_bars(kind, [bar[1:] for bar in dict.fromkeys(bars) if bar[0] == kind]) for kind in _BARS]
    down = {"type": "category", "categoryarray": rows, "autorange": "reversed", "dtick": 1}
    drawn = figure(traces, x={"type": "date", "side": "top"}, y=down)
    drawn["layout"] |= {"barmode": "overlay", "height": 110 + 24 * len(rows)}
    return drawn


def _bars(kind: str, bars: Sequence[tuple[str, datetime, datetime]]) -> dict[str, Any]:
    bars = [bar for bar in bars if bar[2] > bar[1]]
    return {
        "type": "bar",
        "orientation": "h",
        "name": kind,
        "y": [as_label(row) for row, _, _ in bars],
        "base": [start.isoformat() for _, start, _ in bars],
        "x": [(end - start).total_seconds() * 1000 for _, start, end in bars],
        "width": 0.85 if kind == "Window" else 0.45,
        "marker": {"color": _BARS[kind]},
        "hovertext": [f"{kind}, {start:%a %H:%M} to {end:%a %H:%M}" for _, start, end in bars],
        "hoverinfo": "text",
        "customdata": ["#stops"] * len(bars),
    }


def route_map(load: Row, stops: Sequence[Row], others: Sequence[Row]) -> Figure | None:
    """The stops in order, over the places that other loads go to."""
    origin = {
        "place": load["origin"],
        "latitude": load["origin_latitude"],
        "longitude": load["origin_longitude"],
    }
    if any(place["latitude"] is None or place["longitude"] is None for place in [origin, *stops]):
        return None

    def points(name: str, places: Sequence[Row], colour: str, size: int, **more: Any) -> dict[str, Any]:
        return {
            "type": "scatter",
            "name": name,
            # East of the origin, so that a route across the date line stays in one piece.
            "x": [(place["longitude"] - origin["longitude"] + 180) % 360 - 180 for place in places],
            "y": [place["latitude"] for place in places],
            "hovertext": [as_label(place["place"]) for place in places],
            "hoverinfo": "text",
            "customdata": ["#stops"] * len(places),
            "marker": {"color": colour, "size": size},
            "line": {"color": colour},
            "mode": "markers",
            "textposition": "top center",
        } | more

    labels = [f"{stop['stop']}. {stop['place']}" if len(stops) < 10 else str(stop["stop"]) for stop in stops]
    traces = [
        points("Other stops", [place for place in others if place["longitude"] is not None], MUTED, 6),
        points(
            "Route",
            [origin, *stops],
            PALETTE[0],
            9,
            mode="lines+markers+text",
            text=["", *map(as_label, labels)],
        ),
        points("Origin", [origin], PALETTE[1], 14, mode="markers+text", text=[as_label(load["origin"])]),
    ]
    drawn = figure(traces)
    stretch = 1 / max(math.cos(math.radians(origin["latitude"])), 0.1)
    drawn["layout"]["yaxis"] |= {"scaleanchor": "x", "scaleratio": stretch}
    drawn["layout"]["dragmode"] = "zoom"
    return drawn
