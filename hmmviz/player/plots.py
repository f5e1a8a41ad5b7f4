"""Counts and measurements as places on a picture, so that the browser need only draw them."""

from collections.abc import Sequence

import numpy as np

from ..analysis.curves import outlines
from ..engine.arrays import Floats, Observed
from ..engine.numeric import Numeric, Poisson
from ..language.numbers import number
from .scene import Curves, Data, packed

_FINEST = 400


def curves(
    family: Numeric,
    observed: Observed | None = None,
    bounds: tuple[float, float, float] | None = None,
) -> Curves:
    """Each state's curve, and where on them each observation lies."""
    lines = outlines(family)
    low, high, top = bounds or _bounds(lines)
    values = np.zeros(0) if observed is None else observed
    return Curves(
        xs=[_places(x, low, high) for x, _ in lines],
        ys=[_places(y, 0, top) for _, y in lines],
        ends=(number(float(low)), number(float(high))),
        isDiscrete=isinstance(family, Poisson),
        observedXs=_places(values, low, high),
        observedYs=_places(np.exp(family.log_density(values)), 0, top),
    )


def bounds_of(families: Sequence[Numeric]) -> tuple[float, float, float]:
    """Axes that hold all these families' curves, so that a film of them stands still."""
    return _bounds([line for family in families for line in outlines(family)])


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
    return packed(np.nan_to_num(np.rint(_FINEST * shares.clip(0, 1)), nan=-1))
