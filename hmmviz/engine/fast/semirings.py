"""Three arithmetics for one recurrence: scaled products, sums in logs, and maxima in logs.

State axes come first and time last, so every operation runs along long contiguous rows.
"""

from abc import ABC, abstractmethod

import numpy as np

from ..arrays import Floats
from ..logspace import FLOOR, log, log_sum, peak


class Semiring(ABC):
    """How scores combine along a path (times) and across paths (total)."""

    zero: float
    most_states: int
    """A scan costs N³ a step and the plain loop N², so past this many states the loop wins."""

    @abstractmethod
    def times(self, left: Floats, right: Floats) -> Floats: ...

    @abstractmethod
    def total(self, scores: Floats) -> Floats:
        """Combine along the first axis."""

    @abstractmethod
    def over(self, scores: Floats, divisor: Floats, out: Floats | None = None) -> Floats: ...

    @abstractmethod
    def contract(self, left: Floats, right: Floats) -> Floats:
        """`total(times(left, right))`, without building the whole product."""

    def normalise(self, scores: Floats, out: Floats | None = None) -> Floats:
        return self.over(scores, self.total(scores), out)


class Summing(Semiring):
    """A semiring that adds paths up, as the forward and backward algorithms do."""

    @abstractmethod
    def as_logs(self, scores: Floats) -> Floats: ...

    @abstractmethod
    def as_probabilities(self, scores: Floats) -> Floats: ...

    @abstractmethod
    def over_time(self, left: Floats, right: Floats) -> Floats:
        """Σ_t left[i, r, t] right[j, r, t], as [i, j, r]."""

    @abstractmethod
    def advance(self, column: Floats, moves: Floats) -> Floats:
        """One column times a matrix, normalised."""


class _Scaled(Summing):
    zero = 0.0
    most_states = 14

    def times(self, left: Floats, right: Floats) -> Floats:
        return left * right

    def total(self, scores: Floats) -> Floats:
        totals: Floats = scores[0] + scores[1] if len(scores) == 2 else np.add.reduce(scores)
        return totals

    def over(self, scores: Floats, divisor: Floats, out: Floats | None = None) -> Floats:
        return np.divide(scores, divisor, out=out)

    def contract(self, left: Floats, right: Floats) -> Floats:
        if len(left) == 2:  # the commonest model, where einsum's set-up costs more than the sum
            totals: Floats = left[0] * right[0]
            totals += left[1] * right[1]
        else:
            totals = np.einsum("k...,k...->...", left, right)
        return totals

    def as_logs(self, scores: Floats) -> Floats:
        return log(scores)

    def as_probabilities(self, scores: Floats) -> Floats:
        return scores

    def over_time(self, left: Floats, right: Floats) -> Floats:
        return (left.transpose(1, 0, 2) @ right.transpose(1, 2, 0)).transpose(1, 2, 0)

    def advance(self, column: Floats, moves: Floats) -> Floats:
        onward: Floats = column @ moves
        return onward / float(onward.sum())


class _MaxPlus(Semiring):
    zero = -np.inf
    most_states = 16

    def times(self, left: Floats, right: Floats) -> Floats:
        return left + right

    def total(self, scores: Floats) -> Floats:
        largest: Floats = scores.max(axis=0)
        return largest

    def over(self, scores: Floats, divisor: Floats, out: Floats | None = None) -> Floats:
        return np.subtract(scores, np.maximum(divisor, FLOOR), out=out)

    def contract(self, left: Floats, right: Floats) -> Floats:
        best: Floats = left[0] + right[0]
        for k in range(1, len(left)):
            np.maximum(best, left[k] + right[k], out=best)
        return best


class _Logs(_MaxPlus, Summing):
    most_states = 10

    def total(self, scores: Floats) -> Floats:
        return log_sum(scores)

    def contract(self, left: Floats, right: Floats) -> Floats:
        largest = peak(super().contract(left, right)[None])[0]
        shares = np.zeros(largest.shape)
        for k in range(len(left)):
            shares += np.exp(left[k] + right[k] - largest)
        totals: Floats = log(shares) + largest
        return totals

    def as_logs(self, scores: Floats) -> Floats:
        return scores

    def as_probabilities(self, scores: Floats) -> Floats:
        return np.exp(scores)

    def over_time(self, left: Floats, right: Floats) -> Floats:
        return np.array([log_sum(row + right, axis=-1) for row in left])

    def advance(self, column: Floats, moves: Floats) -> Floats:
        return log_sum((column - peak(column))[:, None] + moves)


SCALED, LOGS, MAX_PLUS = _Scaled(), _Logs(), _MaxPlus()
