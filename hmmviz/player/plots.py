"""Counts and measurements as places on a picture, so that the browser need only draw them."""

from collections.abc import Sequence

import numpy as np

from ..analysis.curves import outlines
from ..engine.arrays import Floats, Observed
from ..engine.numeric import Numeric, Poisson
from ..language.numbers import number
from .scene import Curves, Data, packed

_FINEST = 400


def curves(family: Numeric, observed: Observed | None = None) -> Curves:
    """Each state's curve, and where on them each observation lies."""
    lines = outlines(family)
    low, high, top = _bounds(lines)
    drawn = _placed(family, lines, low, high, top)
    if observed is not None:
        drawn["observedXs"] = _places(observed, low, high)
        drawn["observedYs"] = _places(np.exp(family.log_density(observed)), 0, top)
    return drawn


def film(families: Sequence[Numeric]) -> list[Curves]:
    """The curves of each, on axes that hold them all, so that the axes stand still."""
    each = list(map(outlines, families))
    bounds = _bounds([line for lines in each for line in lines])
    return [_placed(family, lines, *bounds) for family, lines in zip(families, each, strict=True)]


def _placed(
    family: Numeric, lines: Sequence[tuple[Floats, Floats]], low: float, high: float, top: float
) -> Curves:
    return Curves(
        xs=[_places(x, low, high) for x, _ in lines],
        ys=[_places(y, 0, top) for _, y in lines],
        ends=(number(float(low)), number(float(high))),
        isDiscrete=isinstance(family, Poisson),
        observedXs="",
        observedYs="",
    )


def _bounds(lines: Sequence[tuple[Floats, Floats]]) -> tuple[float, float, float]:
    """The lowest and the highest place, and the greatest height."""
    xs, ys = zip(*lines, strict=True)
    return min(x[0] for x in xs), max(x[-1] for x in xs), max(y.max() for y in ys)


def data(observed: Observed) -> Data:
    present = observed[~np.isnan(observed)]
    low, high = (float(present.min()), float(present.max())) if len(present) else (0.0, 0.0)
    return Data(levels=_places(observed, low, high), ends=(number(low), number(high)))


def _places(values: Floats, low: float, high: float) -> str:
    """From 0 to 400, or -1 for a gap."""
    shares = (values - low) / (high - low) if high > low else values * 0 + 0.5
    return packed(np.fmax(np.rint(_FINEST * shares.clip(0, 1)), -1))
