"""Training's curves."""

from collections.abc import Sequence

import plotly.graph_objects as go

from ..engine.training import Training
from ..language.messages import Translator
from .base import APPROXIMATE, BLUE, CLICKABLE, NEUTRAL, Trace, axis, figure, line

_HEIGHT = 225  # the place that the training player keeps


def likelihood_curves(
    runs: Sequence[tuple[int, Training]], truth: float | None, tr: Translator
) -> go.Figure:
    """The numbered starts. The first is the one that plays, and a click on another plays that."""
    traces = []
    for rank, (index, run) in enumerate(runs):
        heights, name = run.log_likelihoods.tolist(), tr("restarts.name", number=index + 1)
        fill, width = (NEUTRAL, 1.2) if rank else (BLUE, 3)
        trace = line(list(range(len(heights))), heights, name, fill, width=width)
        if len(runs) > 1:  # only a marker can be clicked, and hundreds are slow to draw
            same = {"marker": {"opacity": 1}}
            trace.update(mode="lines+markers", selected=same, unselected=same, zorder=-min(rank, 1))
        traces.append(trace | {"marker": {"color": fill, "size": width}})
    ends = [float(run.log_likelihoods[-1]) for _, run in runs]
    down = axis()
    if len(runs) > 1:  # random starts begin far below, and would flatten the part that differs
        lowest = min(float(run.log_likelihoods[min(1, run.iterations)]) for _, run in runs)
        margin = 0.06 * (max(ends) - lowest) + 1e-6
        down = axis(range=[lowest - margin, max(*ends, truth or lowest) + margin])
    if truth is not None:
        last = max(1, *(run.iterations for _, run in runs))
        level = line([0, last], [truth, truth], tr("learn.true"), NEUTRAL, "dash", width=1.5)
        label = {
            "mode": "lines+text",
            "text": ["", tr("learn.true")],
            "textposition": "bottom left",
        }
        traces.append(level | label)
    return _by_iteration(
        traces, _HEIGHT, tr("learn.curve"), tr, yaxis=down, showlegend=False, clickmode=CLICKABLE
    )


def held_out_curves(
    iterations: Sequence[int], trained: Sequence[float], held_out: Sequence[float], tr: Translator
) -> go.Figure:
    traces = [
        line(iterations, trained, tr("learn.training_data"), BLUE),
        line(iterations, held_out, tr("learn.held_out_data"), APPROXIMATE, "dash"),
    ]
    return _by_iteration(traces, 320, tr("learn.per_observation"), tr, yaxis=axis())


def _by_iteration(
    traces: list[Trace], height: int, title: str, tr: Translator, **layout: object
) -> go.Figure:
    longest = max(trace["x"][-1] for trace in traces)
    across = axis(tr("learn.iteration"), **({"dtick": 1} if longest < 8 else {}))
    return figure(traces, height, title, xaxis=across, hovermode="closest", **layout)
