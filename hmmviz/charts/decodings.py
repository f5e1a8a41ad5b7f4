"""The approximate path against Viterbi's, with the γ that the first is read from."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ..analysis.decoders import Decoded, differences
from ..engine.arrays import Floats, Ints
from ..language.messages import Translator
from .base import (
    APPROXIMATE,
    BEST,
    CELL_INK,
    CROWDED,
    PAPER,
    WRONG,
    Trace,
    figure,
    line,
    named_axis,
    rows_height,
    steps,
)
from .heatmaps import Span, span_cells, state_cells
from .paths import points, state_legend

_MOST_STEPS_AS_LINES = 60
_APART = 0.33  # of a row, so that both paths show beside the number


def over_gamma(
    span: Span, gamma: Floats, best: Decoded, approximate: Decoded, tr: Translator
) -> go.Figure:
    """Both paths over the span's γ, with any step of probability 0. Long paths become bands."""
    states, as_lines = span.model.states, len(span.times) <= _MOST_STEPS_AS_LINES
    cells = span_cells(span, gamma)
    cells.update(showscale=True, colorbar={"title": {"text": "γ"}, "thickness": 10})
    numbers = _numbers(span, cells["text"]) if cells.pop("texttemplate", None) else []
    names = [tr("decoder.viterbi"), tr("decoder.approximate")]
    zeros = [z for z in approximate.factors.zeros(span.times) if z.parameter.table == "transition"]
    if as_lines:
        rows, crosses = (
            list(states),
            [
                (zero.parameter.row + min(zero.parameter.column, len(states) - 1)) / 2 + _APART
                for zero in zeros
            ],
        )
        paths = [
            _path(span, best.path, -_APART, names[0], BEST, "solid", "square"),
            _path(span, approximate.path, _APART, names[1], APPROXIMATE, "dash", "circle"),
        ]
    else:
        rows, crosses = [*names, *(f"γ({state})" for state in states)], [1.0] * len(zeros)
        grid = np.array([span.of(best.path), span.of(approximate.path)])
        paths = [*state_cells(grid, span.times, states, names), *state_legend(states)]
        cells["y0"] = len(names)
    differing = [
        span.times[k] + 1 for k in differences(span.of(best.path), span.of(approximate.path))
    ]
    top = -0.5 - 0.04 * len(rows)
    marks = [
        *_marks(
            differing,
            [top] * len(differing),
            tr("compare.differ"),
            "triangle-down",
            APPROXIMATE,
            14 if as_lines else 8,
        ),
        *_marks(
            [zero.step + 0.5 for zero in zeros],
            crosses,
            tr("compare.zero_mark"),
            "x",
            WRONG,
            22 if as_lines else 12,
        ),
    ]
    down = {**named_axis(rows, downward=True), "range": [len(rows) - 0.5, top - 0.04 * len(rows)]}
    return figure(
        [cells, *paths, *marks],
        rows_height(len(states), 100, 130 if as_lines else 210),
        xaxis=span.axis,
        yaxis=down,
        showlegend=True,
        meta=CROWDED if span.is_crowded else None,
        annotations=numbers,
    )


def _numbers(span: Span, texts: list[list[str]]) -> list[dict[str, Any]]:
    """As annotations, the numbers lie above the paths that cross them."""
    style = {
        "showarrow": False,
        "bgcolor": PAPER,
        "borderpad": 0,
        "font": {"color": CELL_INK, "size": 14},
    }
    return [
        {"x": step, "y": i, "text": text, **style}
        for i, row in enumerate(texts)
        for step, text in zip(steps(span.times), row, strict=True)
    ]


def _path(
    span: Span, path: Ints, shift: float, name: str, ink: str, dash: str, symbol: str
) -> Trace:
    rows = (span.of(path) + shift).tolist()
    trace = line(steps(span.times), rows, name, ink, dash, width=3.5, hoverinfo="skip")
    marker = {
        "symbol": symbol,
        "size": 12 if len(span.times) < 15 and len(span.model.states) < 6 else 8,
        "color": ink,
    }
    return {**trace, "mode": "lines+markers", "marker": marker}


def _marks(
    x: Sequence[float], y: Sequence[float], name: str, symbol: str, fill: str, size: int
) -> list[Trace]:
    marker = {"symbol": symbol, "size": size, "color": fill}
    return [points(x, y, marker, name=name, hoverinfo="x")] if x else []
