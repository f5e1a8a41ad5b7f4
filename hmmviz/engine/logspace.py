"""Logarithms that keep zeros exact, and the tie rule."""

import numpy as np

from .arrays import Bools, Floats, Ints

# Log scores this close are equal: rounding must not decide what exact arithmetic calls a tie.
TIE = 1e-9
# Stands in for the maximum of a column of ln 0, since -inf minus -inf is not a number.
FLOOR = -1e300


def log(probabilities: Floats) -> Floats:
    """ln p, with ln 0 = -inf and no warning."""
    with np.errstate(divide="ignore"):
        logs: Floats = np.log(probabilities)
    return logs


def peak(scores: Floats, axis: int = 0) -> Floats:
    """The largest score along `axis`, kept finite so that it can be subtracted."""
    largest: Floats = scores.max(axis=axis, keepdims=True, initial=FLOOR)
    return largest


def log_sum(scores: Floats, axis: int = 0) -> Floats:
    """ln Σ exp(scores), without underflow."""
    largest = peak(scores, axis)
    return log(np.exp(scores - largest).sum(axis=axis)) + largest.squeeze(axis)


def log_shares(scores: Floats, axis: int = -1) -> Floats:
    """ln of each score's share of the sum along `axis`."""
    relative = scores - peak(scores, axis)
    return relative - np.maximum(np.expand_dims(log_sum(relative, axis), axis), FLOOR)


def is_best(scores: Floats, axis: int = 0, tie: Floats | float = TIE) -> Bools:
    """Which possible entries share the best log score."""
    return scores >= peak(scores, axis) - tie


def first_best(scores: Floats, axis: int = 0, tie: Floats | float = TIE) -> Ints:
    """The tie rule: the first-listed of the best entries, or -1 where none is possible."""
    best, count = is_best(scores, axis, tie).swapaxes(axis, -1), scores.shape[axis]
    # Earlier entries weigh more. On long arrays this is several times quicker than argmax.
    weights = np.arange(count, 0, -1, dtype=np.int8 if count < 127 else np.intp)
    heaviest = (best * weights).swapaxes(axis, -1).max(axis=axis)
    first: Ints = count - heaviest - (heaviest == 0) * weights.dtype.type(count + 1)
    return first


def first_impossible(log_scores: Floats) -> int:
    """The first step with a score of ln 0, or the number of steps."""
    return int(np.append(np.isneginf(log_scores), True).argmax())
