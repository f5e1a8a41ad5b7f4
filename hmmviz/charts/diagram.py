"""The state diagram: states on a ring, transitions as arrows, and each state's emissions."""

import cmath
import math
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ..engine.model import HMM
from ..explain.palette import colour, ink
from ..language.messages import Translator
from ..language.numbers import number
from .base import CELL_INK, PAPER, Trace, figure, literal, text_width

_MOST_ARROWS = 16
_MOST_DETAILED_STATES = 8
_MOST_EMISSIONS = 6

# Points are complex numbers, so that turning and scaling are multiplications.


def state_diagram(model: HMM, tr: Translator) -> go.Figure:
    n = len(model.states)
    turn = math.pi if n == 2 else math.pi / 2 + math.pi / n
    centres = [cmath.rect(1, turn - 2 * math.pi * k / n) if n > 1 else 0j for k in range(n)]
    detailed = n <= _MOST_DETAILED_STATES
    radius = 0.27 if n <= 4 else 0.2 if detailed else min(0.15, 0.85 * math.sin(math.pi / n))
    size, moves = 14 if n <= 4 else 11, shown_transitions(model)
    curves = [
        _loop(centres[i], radius) if i == j else _arc(centres[i], centres[j], radius)
        for i, j in moves
    ]
    chances = [float(model.transition[move]) for move in moves]
    fills = [colour(i) for i, _ in moves]
    shapes = list(map(_shaft, curves, fills, chances))
    shapes += [_disc(centre, radius, colour(i)) for i, centre in enumerate(centres)]
    facts = [_facts(model, i, tr, _MOST_EMISSIONS if n <= 4 else 2) for i in range(n)]
    names = list(map(literal, model.states))
    if not detailed or max(map(text_width, names)) > (64 if n <= 4 else 42):
        facts = [
            f"<b>{literal(name, 18)}</b><br>{text}"
            for name, text in zip(model.states, facts, strict=True)
        ]
        names = [str(i + 1) for i in range(n)]
    labels = _texts(
        centres, names, {"color": list(map(ink, range(n))), "size": size + 2, "weight": 700}
    )
    traces = [_heads(curves, fills, chances), {**labels, "hovertext": facts, "hoverinfo": "text"}]
    notes = []
    if detailed:
        # Off the middle, where the arrows of many states cross.
        places = [
            curve[len(curve) // (2 if i == j or n <= 3 else 4)]
            for (i, j), curve in zip(moves, curves, strict=True)
        ]
        traces.append(_texts(places, list(map(number, chances)), {"size": size + 1}))
        notes = [
            _card(*_beside(centre, radius, n), facts[i], colour(i), size)
            for i, centre in enumerate(centres)
        ]
    reach = 1 + 3 * radius + 0.6 * (n > 4) if detailed else 1.3
    hidden = {"visible": False, "fixedrange": True}
    across = {**hidden, "range": [-reach - 0.3, reach + 0.3]}
    down = {**hidden, "range": [-reach, reach] if n > 2 else [-1.5, 0.9], "scaleanchor": "x"}
    layout: dict[str, Any] = {"shapes": shapes, "annotations": notes, "showlegend": False}
    return figure(traces, 420 if n <= 2 else 620, xaxis=across, yaxis=down, **layout)


def _beside(centre: complex, radius: float, n: int) -> tuple[complex, dict[str, str]]:
    """Where a state's card goes: clear of its loop, which points outward."""
    if n <= 2:
        return centre - 1.5j * radius, {"yanchor": "top"}
    outward = _outward(centre)
    if n == 3 and outward.imag < -0.9:
        return centre + 1.4 * radius, {"xanchor": "left", "yanchor": "top"}
    if n <= 4:
        side = "right" if outward.real < 0 else "left"
        lean = "top" if outward.imag > 0 else "bottom"
        return centre + complex(
            math.copysign(1.4 * radius, outward.real), -0.4 * radius * outward.imag
        ), {"xanchor": side, "yanchor": lean}
    return centre + outward * (2.6 * radius + 0.3), {}


def _card(
    place: complex, anchors: dict[str, str], text: str, border: str, size: int
) -> dict[str, Any]:
    style = {
        "bgcolor": PAPER,
        "bordercolor": border,
        "borderpad": 4,
        "font": {"color": CELL_INK, "size": size},
    }
    return {
        "x": place.real,
        "y": place.imag,
        "text": text,
        "showarrow": False,
        "align": "left",
        **style,
        **anchors,
    }


def shown_transitions(model: HMM) -> list[tuple[int, int]]:
    """Every possible transition, or each state's likeliest where all would be a tangle."""
    n, possible = len(model.states), model.transition > 0
    if possible.sum() > _MOST_ARROWS:
        ranks = np.argsort(np.argsort(-model.transition, axis=1, kind="stable"), axis=1)
        possible &= ranks < max(2, _MOST_ARROWS // n)
    return [(int(i), int(j)) for i, j in np.argwhere(possible)]


def _facts(model: HMM, i: int, tr: Translator, most: int) -> str:
    row = model.family.table[i]
    likeliest = sorted(k for k in np.argsort(-row, kind="stable")[:most].tolist() if row[k] > 0)
    lines = [f"π{'' if model.start_at else ' (t = 0)'} = {number(float(model.start[i]))}"]
    if not model.symbols:
        lines += [
            f"{name} = {number(x)}"
            for name, x in zip(model.emission_columns, row.tolist(), strict=True)
        ]
    else:
        lines += [f"{literal(model.symbols[k], 12)}: {number(float(row[k]))}" for k in likeliest]
        if np.count_nonzero(row) > most:
            lines[-1] += "  …"
    if model.states[i] in (model.final_states or ()):
        lines.append(tr("model.may_be_last"))
    if model.has_end:
        lines.append(f"{tr('common.end')} = {number(float(model.endings[i]))}")
    return "<br>".join(lines)


def _outward(centre: complex) -> complex:
    return centre / abs(centre) if centre else 1j


def _arc(start: complex, stop: complex, radius: float) -> list[complex]:
    control = (start + stop) / 2 + 0.2j * (stop - start)
    points = [
        (1 - s) ** 2 * start + 2 * s * (1 - s) * control + s * s * stop
        for s in np.linspace(0, 1, 80).tolist()
    ]
    outside = [p for p in points if min(abs(p - start), abs(p - stop)) > radius * 1.05]
    return outside if len(outside) > 1 else points[38:42]


def _loop(centre: complex, radius: float) -> list[complex]:
    outward = _outward(centre)
    angles = np.linspace(2.25, -2.25, 41).tolist()
    return [centre + outward * radius * (1.35 + cmath.rect(0.75, angle)) for angle in angles]


def _disc(centre: complex, radius: float, fill: str) -> dict[str, Any]:
    low, high = centre - radius * (1 + 1j), centre + radius * (1 + 1j)
    box = {"x0": low.real, "y0": low.imag, "x1": high.real, "y1": high.imag}
    return {"type": "circle", "layer": "below", "fillcolor": fill, "line": {"width": 0}, **box}


def _shaft(curve: list[complex], fill: str, chance: float) -> dict[str, Any]:
    path = "M" + "L".join(f"{point.real:.3f},{point.imag:.3f}" for point in curve[:-1])
    return {
        "type": "path",
        "layer": "below",
        "path": path,
        "line": {"color": fill, "width": 1.2 + 3 * chance},
    }


def _heads(curves: list[list[complex]], fills: list[str], chances: list[float]) -> Trace:
    angles = [
        90 - math.degrees(cmath.phase(curve[-1] - curve[-min(4, len(curve))])) for curve in curves
    ]
    marker = {
        "symbol": "arrow",
        "angle": angles,
        "size": [11 + 6 * chance for chance in chances],
        "color": fills,
        "opacity": 1,
        "line": {"width": 0},
    }
    tips = _texts([curve[-1] for curve in curves], list(map(number, chances)), {})
    return {**tips, "mode": "markers", "marker": marker, "hoverinfo": "text"}


def _texts(places: list[complex], texts: list[str], font: dict[str, Any]) -> Trace:
    x, y = [place.real for place in places], [place.imag for place in places]
    return {
        "type": "scatter",
        "mode": "text",
        "x": x,
        "y": y,
        "text": texts,
        "textfont": font,
        "hoverinfo": "skip",
    }
