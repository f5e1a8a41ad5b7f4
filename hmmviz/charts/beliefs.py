"""Belief in a state over time: filtered, smoothed and forecast."""

from collections.abc import Sequence

import plotly.graph_objects as go

from ..engine.arrays import Floats
from ..explain.palette import colour
from ..language.messages import Translator
from .base import NEUTRAL, axis, figure, line, steps, time_axis
from .heatmaps import Span

_DASHES = ("solid", "dash", "dot", "dashdot", "longdash")


def filtering_and_smoothing(
    span: Span, filtered: Floats, gamma: Floats, state: int, tr: Translator
) -> go.Figure:
    x, mode = steps(span.times), "lines+markers" if len(span.times) <= 60 else "lines"
    traces = [
        line(
            x,
            filtered[:, state].tolist(),
            tr("beliefs.filtered"),
            NEUTRAL,
            "dot",
            mode=mode,
        ),
        line(x, gamma[:, state].tolist(), tr("beliefs.smoothed"), colour(state), mode=mode),
    ]
    return figure(traces, 320, xaxis=span.axis, yaxis=axis(range=[-0.03, 1.03]))


def forecast(chances: Floats, names: Sequence[str], length: int, title: str) -> go.Figure:
    """The distribution of the state at the steps after the last observation."""
    times = range(length, length + len(chances))
    traces = [
        line(
            steps(times),
            chances[:, k].tolist(),
            name,
            colour(k),
            _DASHES[k % len(_DASHES)],
            mode="lines+markers",
        )
        for k, name in enumerate(names)
    ]
    down = axis(range=[-0.03, 1.03])
    return figure(
        traces, 300, title, xaxis=time_axis(times), yaxis=down, showlegend=len(names) <= 12
    )
