"""The candidates of a step in logs: each state's score, plus each move out of it."""

import math

import numpy as np

from ..arrays import Floats, Ints
from ..logspace import is_best


def most_ways_in(into: Floats) -> int:
    return int((into > -np.inf).sum(axis=2).max(initial=1))


class WaysIn:
    """The moves `into[model, i, j]`, listed for each i. Zeros in A make the lists shorter."""

    def __init__(self, into: Floats) -> None:
        models, n, _ = into.shape
        order = np.argsort(into == -np.inf, kind="stable")[..., : most_ways_in(into)]
        # All are [way, model, state], and the ways are in the order of their states.
        self.sources: Ints = order.transpose(2, 0, 1).copy()
        self._rows = self.sources + np.arange(0, models * n, n)[:, None]
        places = self.sources + np.arange(0, into.size, n).reshape(models, n)
        self._moves = into.take(places)[..., None]
        self._shape: tuple[int, ...] = ()

    def candidates(self, scores: Floats) -> Floats:
        """From […, model, state, lane] to […, way, model, state, lane], until the next call."""
        if scores.shape != self._shape:
            self._make_room(scores.shape)
        found = scores.reshape(self._flat).take(self._rows, -2, self._room, "wrap")
        found += self._spread
        return found

    def best_sources(self, scores: Floats) -> Ints:
        """ψ: the first-listed source among the best candidates. Any state, if none is possible."""
        last = self.sources.shape[-1] - 1
        # As in `first_best`, earlier states weigh more.
        weights = (last - self.sources[..., None]).astype(np.min_scalar_type(-last - 1))
        weighed = is_best(self.candidates(scores), -4) * weights
        sources: Ints = last - np.maximum.reduce(weighed, -4)
        return sources

    def _make_room(self, shape: tuple[int, ...]) -> None:
        """numpy adds whole arrays far quicker than it broadcasts, so each lane gets the moves."""
        *outer, models, n, width = self._shape = shape
        self._flat = (*outer, models * n, width)
        self._spread = _aligned((*self.sources.shape, width))
        self._spread[...] = self._moves
        self._room = _aligned((*outer, *self._spread.shape))


def _aligned(shape: tuple[int, ...]) -> Floats:
    """An empty array that begins with a cache line, which makes a step a sixth quicker."""
    room = np.empty(math.prod(shape) + 8)
    first = -room.__array_interface__["data"][0] % 64 // 8
    return room[first : first - 8].reshape(shape)
