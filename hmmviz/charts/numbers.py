"""Counts and measurements: the data over time, and each state's curve."""

import numpy as np
import plotly.graph_objects as go

from ..analysis.curves import mixture
from ..engine.arrays import Floats, Ints
from ..engine.numeric import Numeric, Poisson
from ..explain.palette import colour
from .base import BLUE, NEUTRAL, Trace, axis, figure, line, steps, time_axis
from .heatmaps import Span

_SHAPES = ("circle", "diamond", "square", "triangle-up", "x")
_MOST_IN_LEGEND = 12


def decoded_data(span: Span, path: Ints, title: str) -> go.Figure:
    """Each observation in the colour of its state, with that state's mean as a level."""
    family, values, states = span.model.family, span.of(span.observed), span.of(path)
    assert isinstance(family, Numeric)
    times, size = np.array(steps(span.times)), 8 if len(values) <= 150 else 4
    quiet: Trace = {"showlegend": False, "hoverinfo": "skip"}
    level = line(times.tolist(), family.moments[0][states].tolist(), "", NEUTRAL, "dot", **quiet)
    level["line"]["shape"] = "hvh"
    traces = [line(times.tolist(), values.tolist(), "", NEUTRAL, width=0.7, **quiet), level]
    for state, name in enumerate(span.model.states):
        here = states == state
        marker = {"color": colour(state), "size": size, "symbol": _SHAPES[state % len(_SHAPES)]}
        points = line(times[here].tolist(), values[here].tolist(), name, colour(state))
        traces.append({**points, "mode": "markers", "marker": marker})
    shown = len(span.model.states) <= _MOST_IN_LEGEND
    return figure(
        traces,
        280,
        title,
        xaxis=time_axis(span.times, dates=span.time_labels),
        yaxis=axis(),
        showlegend=shown,
    )


def next_observation(family: Numeric, belief: Floats, title: str) -> go.Figure:
    places, heights = mixture(family, belief)
    trace = line(places.tolist(), heights.tolist(), "", BLUE, mode=_mode(family))
    return figure([trace], 300, title, xaxis=axis(), yaxis=_heights(), showlegend=False)


def _mode(family: Numeric) -> str:
    return "lines+markers" if isinstance(family, Poisson) else "lines"


def _heights() -> dict[str, object]:
    return axis(rangemode="tozero")
