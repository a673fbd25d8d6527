"""Figures for Plotly, as plain data. Each point carries the URL of the rows behind it."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from itertools import groupby
from textwrap import shorten, wrap
from typing import Any

from .tables import Row

Figure = dict[str, Any]

PALETTE = (
    "#2f6690",
    "#d98032",
    "#3e8e6b",
    "#a8476b",
    "#7562a8",
    "#8a6d3b",
    "#3aa3b5",
    "#c2a32a",
    "#c4533f",
    "#6b8e23",
)
MUTED = "#b9c0c9"


def series(
    rows: Iterable[Row],
    *,
    by: str,
    x: str,
    y: str,
    label: str,
    link: Callable[[Row], str],
    mode: str = "markers",
) -> list[dict[str, Any]]:
    """A trace for each value of `by`, in the order of the rows. Past the palette, traces are grey."""
    traces = []
    for index, (name, group) in enumerate(groupby(rows, lambda row: row[by])):
        points = list(group)
        traces.append(
            {
                "type": "scatter",
                "mode": mode,
                "name": as_label(shorten(str(name), 44, placeholder="…")),
                "showlegend": index < len(PALETTE),
                "x": [point[x] for point in points],
                "y": [point[y] for point in points],
                "hovertext": ["<br>".join(map(as_label, wrap(str(point[label]), 60))) for point in points],
                "hoverinfo": "text",
                "customdata": [link(point) for point in points],
                "marker": {
                    "color": PALETTE[index] if index < len(PALETTE) else MUTED,
                    "size": 7,
                    "opacity": 0.8,
                },
            }
        )
    return traces


def figure(
    traces: Sequence[dict[str, Any]], *, x: dict[str, Any] | None = None, y: dict[str, Any] | None = None
) -> Figure:
    """An axis that is not given is hidden."""
    axis = {"gridcolor": "#eceef1", "zeroline": False, "automargin": True}
    layout = {
        "xaxis": axis | x if x else {"visible": False},
        "yaxis": axis | y if y else {"visible": False},
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "font": {"family": "system-ui, sans-serif", "size": 12, "color": "#3c4654"},
        "legend": {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"},
        "hovermode": "closest",
        "dragmode": False,
    }
    return {"data": list(traces), "layout": layout}


def titled(text: str, **more: Any) -> dict[str, Any]:
    return {"title": {"text": as_label(text)}, **more}


def as_label(text: str) -> str:
    """Plotly reads tags and links in its labels."""
    return escape(text, quote=False)
