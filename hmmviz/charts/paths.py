"""Paths and their probabilities: bands, ranked bars, tipping points and trials."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from ..analysis.paths import Zero
from ..analysis.sweep import Range
from ..analysis.trials import summary
from ..engine.arrays import Floats, Ints
from ..explain.palette import colour
from ..language.messages import Translator
from ..language.names import brief_names
from ..language.numbers import ends, percent
from .base import (
    BEST,
    BLUE,
    CELL_INK,
    CLICKABLE,
    NEUTRAL,
    WRONG,
    Trace,
    axis,
    figure,
    literal,
    named_axis,
    rows_height,
)
from .heatmaps import Span, state_cells

_MOST_IN_LEGEND = 12


def bands(
    span: Span, paths: Mapping[str, Ints], zeros: Mapping[str, Iterable[Zero]] | None = None
) -> go.Figure:
    """One row of coloured cells for each path, with a red cross at each impossible step."""
    states, labels = span.model.states, list(paths)
    grid = np.full((len(paths), len(span.times)), -1)
    for row, path in zip(grid, paths.values(), strict=True):
        shown = span.of(path)
        row[: len(shown)] = shown
    crosses = [
        (zero.step + (0.5 if zero.parameter.table == "transition" else 1.3), labels.index(label))
        for label, found in (zeros or {}).items()
        for zero in found
    ]
    marker = {"symbol": "x", "size": 16, "color": WRONG, "line": {"color": "#ffffff", "width": 1.5}}
    traces = [
        *state_cells(grid, span.times, states, labels),
        points([x for x, _ in crosses], [y for _, y in crosses], marker, showlegend=False),
        *state_legend(states),
    ]
    legend = {
        "orientation": "h",
        "y": 1,
        "yanchor": "bottom",
        "itemclick": False,
        "itemdoubleclick": False,
    }
    rows = named_axis(labels, downward=True)
    return figure(
        traces,
        rows_height(len(paths), 38),
        xaxis=span.axis,
        yaxis=rows,
        legend=legend,
        showlegend=True,
    )


def state_legend(states: Sequence[str]) -> list[Trace]:
    """Traces that draw nothing, and put each state's colour in the legend."""
    square = {"symbol": "square", "size": 13}
    return [
        points([None], [None], {**square, "color": colour(k)}, name=f"{k + 1} · {literal(name)}")
        for k, name in enumerate(brief_names(states, 24)[:_MOST_IN_LEGEND])
    ]


def ranked_bars(
    labels: Sequence[str],
    log_shares: Sequence[float],
    rest: float,
    chosen: int | None,
    tr: Translator,
) -> go.Figure:
    shares = [*map(math.exp, log_shares), *([rest] if rest else [])]
    texts = [*map(tr.share, log_shares), *([percent(rest)] if rest else [])]
    names = [*labels, *([tr("ranked.rest")] if rest else [])]
    fills = [
        NEUTRAL if k == len(labels) else BEST if k == chosen else BLUE for k in range(len(names))
    ]
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": shares,
        "y": list(range(len(names))),
        "text": texts,
        "textposition": "outside",
        "cliponaxis": False,
        "marker": {"color": fills},
        "unselected": {"marker": {"opacity": 1}},
        "hoverinfo": "text",
    }
    rows = {**named_axis(names, downward=True), "ticktext": list(map(literal, names))}
    across = axis(
        tr("ranked.axis"), tickformat=".0%", range=[0, 1.15 * max(shares)], fixedrange=True
    )
    return figure(
        [bars],
        80 + 24 * len(names),
        xaxis=across,
        yaxis=rows,
        showlegend=False,
        clickmode=CLICKABLE,
    )


def tipping_ranges(
    ranges: Sequence[Range], current: float, title: str, tr: Translator
) -> go.Figure:
    """Each best path as a numbered stretch of the line from 0 to 1."""
    bars = {
        "type": "bar",
        "orientation": "h",
        "base": [piece.low for piece in ranges],
        "x": [piece.high - piece.low for piece in ranges],
        "y": [0] * len(ranges),
        "text": [f"#{k}" for k in range(1, len(ranges) + 1)],
        "hovertext": [" – ".join(ends(piece.low, piece.high)) for piece in ranges],
        "hoverinfo": "text",
        "textposition": "inside",
        "insidetextanchor": "middle",
        "textangle": 0,
        "textfont": {"color": CELL_INK},
        "marker": {
            "color": [("#cfe3f6", "#8bbbe6")[k % 2] for k in range(len(ranges))],
            "line": {"width": 0},
        },
    }
    marker = {"symbol": "triangle-down", "size": 16, "color": BEST}
    now = points(
        [current], [0.55], marker, text=[tr("tipping.now", value=current)], cliponaxis=False
    )
    now.update(mode="markers+text", textposition="top right" if current < 0.5 else "top left")
    across = axis(title, range=[0, 1], dtick=0.1)
    down = {"visible": False, "range": [-0.45, 1.15], "fixedrange": True}
    uniform = {"minsize": 12, "mode": "hide"}
    return figure(
        [bars, now],
        170,
        xaxis=across,
        yaxis=down,
        showlegend=False,
        barmode="overlay",
        uniformtext=uniform,
    )


def accuracy_spread(accuracies: Mapping[str, Floats], tr: Translator) -> go.Figure:
    """Every sample's share of steps right as a point, in a box, with a diamond at the mean."""
    boxes: list[Trace] = [
        {
            "type": "box",
            "orientation": "h",
            "x": values.tolist(),
            "y0": row,
            "boxpoints": "all",
            "pointpos": 0,
            "jitter": 0.7,
            "marker": {"size": 4, "opacity": 0.45, "color": BLUE},
            "hoverinfo": "x",
        }
        for row, values in enumerate(accuracies.values())
    ]
    names, means = list(accuracies), [summary(values)[0] for values in accuracies.values()]
    diamond = {
        "symbol": "diamond",
        "size": 14,
        "color": BEST,
        "line": {"color": CELL_INK, "width": 1},
    }
    boxes.append(points(means, list(range(len(names))), diamond))
    rows = {**named_axis(names, downward=True), "ticktext": list(map(literal, names))}
    across = axis(tr("trials.axis"), tickformat=".0%", hoverformat=".1%")
    return figure(
        boxes, rows_height(len(names), 48, 80), xaxis=across, yaxis=rows, showlegend=False
    )


def points(
    x: Sequence[float | None], y: Sequence[float | None], marker: Trace, **more: object
) -> Trace:
    return {
        "type": "scatter",
        "mode": "markers",
        "x": x,
        "y": y,
        "marker": marker,
        "hoverinfo": "skip",
        **more,
    }
