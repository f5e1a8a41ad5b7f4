"""The curves of counts and measurements, as points to draw."""

import numpy as np

from ..engine.arrays import Floats
from ..engine.numeric import Numeric, Poisson

_REACH = np.linspace(-4, 4, 49)  # in standard deviations


def outlines(family: Numeric) -> list[tuple[Floats, Floats]]:
    """For each state, the places where its curve is worth drawing, and its heights there."""
    found = []
    for state, (mean, sd) in enumerate(zip(*family.moments, strict=True)):
        places = mean + sd * _REACH
        if isinstance(family, Poisson):
            places = np.unique(np.append(places, places[-1] + 1).round().clip(0))
        found.append((places, np.exp(family.log_density(places)[:, state])))
    return found


def mixture(family: Numeric, beliefs: Floats) -> tuple[Floats, Floats]:
    """The curve of an observation whose state has these probabilities."""
    places = np.unique(np.concatenate([places for places, _ in outlines(family)]))
    return places, np.exp(family.log_density(places)) @ beliefs
