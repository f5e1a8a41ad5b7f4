"""Tables of probabilities, and paths, as heatmaps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ..engine.arrays import Floats, Ints, Observed
from ..engine.model import HMM
from ..explain.palette import colour, ink
from ..language.numbers import chance, number
from .base import (
    CELL_INK,
    SHADES,
    Trace,
    figure,
    literal,
    named_axis,
    rows_height,
    steps,
    time_axis,
)

_MOST_WRITTEN_STEPS = 10
_MOST_WRITTEN_ON_A_PHONE = 5
_MOST_HOVER_TEXTS = 1_000
_OUTLINED_STEPS = 36


@dataclass(frozen=True, eq=False)
class Span:
    """The part of a sequence that a chart shows."""

    model: HMM
    observed: Observed
    times: range
    time_labels: Sequence[str] | None = None

    def of(self, table: Any) -> Any:
        return table[self.times.start : self.times.stop]

    @property
    def axis(self) -> dict[str, Any]:
        symbols = self.model.family.labels(self.of(self.observed))
        return time_axis(self.times, symbols, self.time_labels)

    @property
    def is_crowded(self) -> bool:
        """Whether its cells have numbers that a phone has no room for."""
        return _MOST_WRITTEN_ON_A_PHONE < len(self.times) <= _MOST_WRITTEN_STEPS


def table_heatmap(
    values: Floats,
    rows: Sequence[str],
    columns: Sequence[str],
    title: str,
    axes: tuple[str, str],
) -> go.Figure:
    """ξ or a forecast of symbols, on a fixed scale where the values can reach 1."""
    cells = _shaded(
        values,
        lambda value: literal(chance(value, 3)),
        len(columns) <= 8 and len(rows) <= 12,
    )
    cells["zmax"] = 1 if len(columns) <= 8 else float(values.max())
    across, down = named_axis(columns, axes[1]), named_axis(rows, axes[0], downward=True)
    return figure(
        [cells],
        rows_height(len(rows), margins=120),
        title,
        xaxis=across,
        yaxis=down,
        showlegend=False,
    )


def state_cells(
    grid: Ints, times: range, states: Sequence[str], rows: Sequence[str]
) -> list[Trace]:
    """Cells in the colours of the states that they hold. -1 leaves a cell blank."""
    n, few = len(states), len(times) <= _OUTLINED_STEPS
    bands = [[(k + edge) / n, colour(k)] for k in range(n) for edge in (0, 1)]
    names = np.array([*map(literal, states), ""], dtype=object)
    cells = {
        "type": "heatmap",
        "x": steps(times),
        "z": np.where(grid < 0, np.nan, grid),
        "text": names[grid].tolist(),
        "hovertemplate": "t = %{x}: %{text}<extra></extra>",
        "hoverongaps": False,
        **{"zmin": -0.5, "zmax": n - 0.5, "colorscale": bands, "showscale": False},
        **{"xgap": 2 if few else 0, "ygap": 2},
    }
    if not few or len(rows) > 20:
        return [cells]
    down, across = np.nonzero(grid >= 0)
    held = grid[down, across].tolist()
    room = 100 // len(times) // (2 if len(times) <= 6 else 1)
    fits = max(map(len, states)) <= room
    labels = {
        "type": "scatter",
        "mode": "text",
        "x": (across + times.start + 1).tolist(),
        "y": down.tolist(),
        "text": [literal(states[k]) if fits else str(k + 1) for k in held],
        "textfont": {"color": [ink(k) for k in held], "size": 13},
        "hoverinfo": "skip",
        "showlegend": False,
    }
    return [cells, labels]


def span_cells(span: Span, values: Floats) -> Trace:
    written = len(span.times) <= _MOST_WRITTEN_STEPS and len(span.model.states) <= 20
    cells = _shaded(values.T, number, written)
    return {**cells, "x": steps(span.times), "xgap": 2 if len(span.times) <= _OUTLINED_STEPS else 0}


def _shaded(values: Floats, text: Callable[[float], str], written: bool) -> Trace:
    cells: Trace = {
        "type": "heatmap",
        "z": values.astype(np.float32),
        **{"zmin": 0, "zmax": 1, "colorscale": SHADES, "showscale": False, "ygap": 2},
        "xgap": 2 if values.shape[1] <= _OUTLINED_STEPS else 0,
        "hovertemplate": "%{z:.4g}<extra></extra>",
    }
    if values.size <= _MOST_HOVER_TEXTS:
        cells["text"] = [list(map(text, row)) for row in values.tolist()]
        cells["hovertemplate"] = "%{text}<extra></extra>"
    if written:
        cells.update(texttemplate="%{text}", textfont={"color": CELL_INK, "size": 13})
    return cells
