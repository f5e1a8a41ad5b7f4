"""Three arithmetics for one recurrence: scaled products, sums in logs, and maxima in logs.

Scores are […, model, state, lane], so every operation runs along long contiguous rows.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

import numpy as np

from ..arrays import Bools, Floats
from ..logspace import FLOOR, Axes, log, log_product, log_sum

# Columns this close are the same but for rounding.
_AGREEMENT = 1e-12
_FEW_WAYS = 3

Move = Callable[[Floats], Floats]


class Semiring(ABC):
    """How scores combine along a path (times) and across paths (total)."""

    zero: float
    one: float
    times: np.ufunc
    call_cost: float
    """About how many nanoseconds the numpy calls of one step take, before any arithmetic."""
    memory: int
    """After about how many steps a usual chain has forgotten the column that it began with."""

    @abstractmethod
    def move_cost(self, into: Floats) -> float:
        """About how many nanoseconds the arithmetic of one step takes, in one lane."""

    @abstractmethod
    def total(self, scores: Floats, axis: Axes = -2) -> Floats:
        """Combine the states, or some other axes. The axes are kept."""

    @abstractmethod
    def over(self, scores: Floats, divisor: Floats, out: Floats | None = None) -> Floats: ...

    @abstractmethod
    def differ(self, left: Floats, right: Floats) -> Bools:
        """Where two normalised columns differ by more than rounding, however small the entry."""

    @abstractmethod
    def move(self, into: Floats) -> Move:
        """What carries scores from each state j into each state i, by `into[model, i, j]`."""

    @abstractmethod
    def chain(self, first: Floats, then: Floats) -> Floats:
        """The product of two matrices, each [from, model, to, lane]."""

    @abstractmethod
    def pairs(self, left: Floats, right: Floats) -> Floats:
        """The total of left(i) right(j) over all steps and lanes, as [model, i, j]."""

    @abstractmethod
    def as_logs(self, scores: Floats) -> Floats: ...

    @abstractmethod
    def as_probabilities(self, scores: Floats) -> Floats: ...


class _Scaled(Semiring):
    zero, one, times = 0.0, 1.0, np.multiply
    call_cost, memory = 3_000, 128

    def move_cost(self, into: Floats) -> float:
        return into[..., 0].size * 0.7 + into.size / 12

    def total(self, scores: Floats, axis: Axes = -2) -> Floats:
        totals: Floats = np.add.reduce(scores, axis, keepdims=True)
        return totals

    def over(self, scores: Floats, divisor: Floats, out: Floats | None = None) -> Floats:
        return np.divide(scores, divisor, out)

    def differ(self, left: Floats, right: Floats) -> Bools:
        return abs(left - right) > _AGREEMENT * left + 1e-280

    def move(self, into: Floats) -> Move:
        return lambda scores: into @ scores

    def chain(self, first: Floats, then: Floats) -> Floats:
        products: Floats = np.einsum("imjl,jmkl->imkl", first, then)
        return products

    def pairs(self, left: Floats, right: Floats) -> Floats:
        totals: Floats = (left @ right.mT).sum(axis=0)
        return totals

    def as_logs(self, scores: Floats) -> Floats:
        return log(scores)

    def as_probabilities(self, scores: Floats) -> Floats:
        return scores


class _MaxPlus(Semiring):
    zero, one, times = -np.inf, 0.0, np.add
    call_cost, memory = 5_000, 64

    def move_cost(self, into: Floats) -> float:
        return into[..., 0].size * (1 + _most_ways_in(into) * 0.6)

    def total(self, scores: Floats, axis: Axes = -2) -> Floats:
        largest: Floats = np.maximum.reduce(scores, axis, keepdims=True)
        return largest

    def over(self, scores: Floats, divisor: Floats, out: Floats | None = None) -> Floats:
        return np.subtract(scores, np.maximum(divisor, FLOOR), out)

    def differ(self, left: Floats, right: Floats) -> Bools:
        differs: Bools = abs(left - right) > _AGREEMENT * (1 - np.maximum(left, right))
        return differs

    def move(self, into: Floats) -> Move:
        models, n, _ = into.shape
        if 2 * (ways := _most_ways_in(into)) > n:
            moves = np.ascontiguousarray(into.mT[..., None])
            return lambda scores: self._over_ways(moves + scores[..., None, :])
        # Only the few states that lead to each one are looked at.
        sources = np.argsort(-into)[..., :ways]
        moves = np.take_along_axis(into, sources, axis=2).mT[..., None].copy()
        rows = sources.mT + n * np.arange(models)[:, None, None]
        return lambda scores: self._over_ways(
            moves + scores.reshape(*scores.shape[:-3], models * n, -1).take(rows, -2)
        )

    def _over_ways(self, ways: Floats) -> Floats:
        """The total over the first of the axes [way in, state, lane]."""
        return self.total(ways, -3)[..., 0, :, :]

    def chain(self, first: Floats, then: Floats) -> Floats:
        return self._over_ways(first[..., None, :] + then.swapaxes(0, 1))

    def pairs(self, left: Floats, right: Floats) -> Floats:
        rows = [self.total(left[:, :, [i]] + right, (0, 3)) for i in range(left.shape[2])]
        return np.concatenate(rows)[..., 0].swapaxes(0, 1)

    def as_logs(self, scores: Floats) -> Floats:
        return scores

    def as_probabilities(self, scores: Floats) -> Floats:
        return np.exp(scores)


class _Logs(_MaxPlus):
    call_cost, memory = 20_000, 128

    def move_cost(self, into: Floats) -> float:
        return into[..., 0].size * 5 * min(_most_ways_in(into), _FEW_WAYS)

    def move(self, into: Floats) -> Move:
        if _most_ways_in(into) <= _FEW_WAYS:
            return super().move(into)
        return partial(log_product, np.exp(into))

    def total(self, scores: Floats, axis: Axes = -2) -> Floats:
        return np.expand_dims(log_sum(scores, axis), axis)


def _most_ways_in(into: Floats) -> int:
    return int((into > -np.inf).sum(axis=2).max(initial=1))


SCALED, LOGS, MAX_PLUS = _Scaled(), _Logs(), _MaxPlus()
