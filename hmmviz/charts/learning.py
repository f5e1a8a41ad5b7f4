"""Training: its curves, and the parameters that it finds."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from ..engine.arrays import Floats
from ..engine.model import HMM
from ..engine.training import Training
from ..explain.palette import colour
from ..language.messages import Translator
from ..language.numbers import decimals
from .base import APPROXIMATE, BEST, BLUE, NEUTRAL, Trace, axis, figure, line, literal, named_axis
from .heatmaps import table_heatmap
from .numbers import state_curves

_DASHES = ("solid", "dash", "dashdot", "longdash", "longdashdot")
_PATTERNS = ("", "/", ".", "x", "\\", "-")
_MOST_BARS = 200
_MOST_LABELLED = 12


def likelihood_curve(run: Training, truth: float | None, tr: Translator) -> go.Figure:
    x = list(range(run.iterations + 1))
    traces = [line(x, run.log_likelihoods.tolist(), tr("learn.learned"), BLUE, width=3)]
    if truth is not None:
        traces.append(line([0, max(1, x[-1])], [truth, truth], tr("learn.true"), NEUTRAL, "dash"))
    return _by_iteration(traces, tr("learn.curve"), tr, showlegend=truth is not None)


def gain_curve(run: Training, tr: Translator) -> go.Figure:
    rises = np.diff(run.objectives)
    trace = line(
        list(range(1, len(rises) + 1)), np.where(rises > 0, rises, np.nan).tolist(), "", BLUE
    )
    return _by_iteration(
        [trace],
        tr("learn.gain"),
        tr,
        yaxis=axis(type="log", exponentformat="power"),
        showlegend=False,
    )


def held_out_curves(
    iterations: Sequence[int], trained: Sequence[float], held_out: Sequence[float], tr: Translator
) -> go.Figure:
    traces = [
        line(iterations, trained, tr("learn.training_data"), BLUE),
        line(iterations, held_out, tr("learn.held_out_data"), APPROXIMATE, "dash"),
    ]
    return _by_iteration(traces, tr("learn.per_observation"), tr)


def restart_curves(
    runs: Sequence[Training], groups: Sequence[Sequence[int]], tr: Translator
) -> go.Figure:
    """Every start's curve, in the style of the optimum that it reached."""
    traces = []
    for rank, group in enumerate(groups):
        height = decimals(float(runs[group[0]].log_likelihoods[-1]), 2)
        name = (
            tr("restarts.group", count=len(group), height=height)
            if rank < 4
            else tr("restarts.others")
        )
        style = min(rank, 4)
        for index in group:
            curve = runs[index].log_likelihoods.tolist()
            first = index == group[0] and rank <= 4
            fill = (BEST, BLUE, APPROXIMATE, "#2b9c8a", NEUTRAL)[style]
            trace = line(
                list(range(len(curve))),
                curve,
                name,
                fill,
                _DASHES[style],
                width=3 if rank == 0 and first else 1.3,
            )
            traces.append({**trace, "legendgroup": str(style), "showlegend": first})
    # Random starts begin far below, and would flatten the part where the optima differ.
    ends = [float(run.log_likelihoods[-1]) for run in runs]
    lowest = min(float(run.log_likelihoods[min(1, run.iterations)]) for run in runs)
    margin = 0.06 * (max(ends) - lowest) + 1e-6
    return _by_iteration(
        traces, tr("learn.curve"), tr, yaxis=axis(range=[lowest - margin, max(ends) + margin])
    )


def parameter_curves(
    iterations: Sequence[int],
    values: Floats,
    truth: Floats | None,
    labels: Mapping[tuple[int, int], str],
    title: str,
    tr: Translator,
) -> go.Figure:
    """`values[k, row, column]` over the iterations, each with a dotted line at its true value."""
    traces, by_column = [], values.shape[1] == 1
    for (row, column), label in labels.items():
        fill, dash = colour(column if by_column else row), _DASHES[column % len(_DASHES)]
        shared = {
            "legendgroup": f"{row} {column}",
            "hovertemplate": "%{fullData.name}: %{y:.4f}<extra></extra>",
        }
        traces.append(
            line(iterations, values[:, row, column].tolist(), label, fill, dash, **shared)
        )
        if truth is not None:
            level = [float(truth[row, column])] * 2
            ends = [0, max(1, iterations[-1])]
            traces.append(
                line(ends, level, label, fill, "dot", width=1, showlegend=False, **shared)
            )
    return _by_iteration(traces, title, tr, showlegend=len(labels) <= _MOST_LABELLED)


def emission_bars(model: HMM, truth: HMM | None, title: str, tr: Translator) -> go.Figure:
    """B as bars for each symbol, or as curves, with the true values marked."""
    if not model.symbols:
        return state_curves(model, truth, title, tr)
    n, m = model.family.table.shape
    if n * m > _MOST_BARS:
        return table_heatmap(model.family.table, model.states, model.symbols, title)
    traces: list[Trace] = []
    # A long alphabet is grouped by the state that favours each symbol, so that a split shows.
    order = np.argsort(model.family.table.argmax(axis=0) * (m > _MOST_LABELLED), kind="stable")
    places = np.argsort(order) + (np.arange(n)[:, None] - (n - 1) / 2) * 0.8 / n
    for i, name in enumerate(model.states):
        marker: Trace = {
            "color": colour(i),
            "pattern": {
                "shape": _PATTERNS[i % len(_PATTERNS)],
                "solidity": 0.15,
                "fillmode": "overlay",
            },
        }
        bars = {
            "type": "bar",
            "x": places[i].tolist(),
            "y": model.family.table[i].tolist(),
            "width": 0.8 / n,
        }
        traces.append(
            {**bars, "name": literal(name, 24), "marker": marker, "hovertemplate": "%{y:.4f}"}
        )
    if truth is not None:
        marker = {
            "symbol": "diamond",
            "size": 9,
            "color": "#ffffff",
            "line": {"color": "#000000", "width": 1.5},
        }
        points = {
            "type": "scatter",
            "mode": "markers",
            "x": places.ravel().tolist(),
            "y": truth.family.table.ravel().tolist(),
        }
        traces.append(
            {**points, "name": tr("learn.true"), "marker": marker, "hovertemplate": "%{y:.4f}"}
        )
    across = named_axis([model.symbols[k] for k in order])
    return figure(
        traces, 290, title, xaxis=across, yaxis=axis(rangemode="tozero"), barmode="overlay"
    )


def _by_iteration(traces: list[Trace], title: str, tr: Translator, **layout: object) -> go.Figure:
    longest = max(trace["x"][-1] if trace["x"] else 0 for trace in traces)
    across = axis(tr("learn.iteration"), **({"dtick": 1} if longest < 8 else {}))
    return figure(traces, 320, title, **{"xaxis": across, "yaxis": axis(), **layout})
