"""A sequence cut into lanes that take their steps side by side, one numpy call for them all."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Floats
from .semirings import Semiring


class Lanes(NamedTuple):
    """Time t is step t % `steps` of lane t // `steps`. The last lane is padded."""

    length: int
    steps: int
    width: int
    """How many lanes there are."""
    reruns: int
    """How many times a guess may be put right before that costs more than not guessing."""

    def fold(self, by_time: NDArray[Any], padding: float) -> NDArray[Any]:
        """A list by time, as [step, lane]."""
        padded = np.full(self.steps * self.width, padding, by_time.dtype)
        padded[: self.length] = by_time
        return padded.reshape(self.width, self.steps).T.copy()

    def unfold(self, by_lane: NDArray[Any]) -> NDArray[Any]:
        """[step, …, lane] as […, time]."""
        last = by_lane.transpose(*range(1, by_lane.ndim), 0)
        return last.reshape(*by_lane.shape[1:-1], -1)[..., : self.length]

    def at(self, times: Any) -> tuple[Any, ...]:
        """The index of these times in [step, …, lane]."""
        return times % self.steps, ..., times // self.steps


def quickest_lanes(ring: Semiring, into: Floats, length: int, longest: int) -> Lanes:
    """The cut with the least estimated cost, for sequences of at most `longest` steps each."""
    call, n = ring.call_cost, into.shape[1]
    arithmetic, memory = ring.move_cost(into) * length, min(ring.memory, longest)
    # Longer lanes take more calls. Shorter ones take more arithmetic to join.
    joining = 1.5 * into.size * n * length
    carried = max(4, math.sqrt(joining / call))
    guessed = max(memory, math.sqrt(arithmetic * memory / call))
    exact_cost, steps = min(
        (length * call, length),
        (n * arithmetic + (carried + 20) * call + joining / carried, carried),
    )
    reruns = int(exact_cost / (arithmetic + guessed * call))
    if reruns * guessed >= 4 * memory and (longest <= guessed or _forgets(into[0] > ring.zero)):
        return Lanes(length, *_least_padded(length, int(guessed)), reruns)
    return Lanes(length, *_least_padded(length, int(steps)), 0)


def _forgets(is_move: Bools) -> bool:
    """Whether, in the long run, the states that can be reached don't depend on the first."""
    reach = is_move.T.astype(np.float64)
    for _ in range(0 if is_move.all() else 2 * len(reach).bit_length()):
        reach = np.sign(reach @ reach)
    return bool((reach == reach.max(axis=0))[reach.any(axis=1)].all())


@lru_cache(maxsize=64)
def _least_padded(length: int, steps: int) -> tuple[int, int]:
    steps = min(range(min(steps, length), steps + steps // 3 + 1), key=lambda size: -length % size)
    return steps, -(-length // steps)
