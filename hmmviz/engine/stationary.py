"""The distribution of the state that a step of the chain leaves unchanged."""

import numpy as np

from .arrays import Bools, Floats, frozen
from .errors import InputError, require_type
from .model import HMM


def stationary(model: HMM) -> Floats:
    """The p with p A = p. Raises `InputError` if there are several, or if the chain ends.

    >>> stationary(HMM([1, 0], [[0.6, 0.4], [0.1, 0.9]], [[1], [1]])).round(6).tolist()
    [0.2, 0.8]
    """
    require_type("model", model, HMM)
    if model.has_end:
        raise InputError("stationary_with_end")
    moves = model.rescaled().transition
    # It is unique if some states can be reached from everywhere, and then it lies on those.
    kept = np.flatnonzero(reachable(moves).all(axis=0))
    if not len(kept):
        raise InputError("several_stationary")
    distribution = np.zeros(len(moves))
    distribution[kept] = _by_elimination(moves[np.ix_(kept, kept)])
    return frozen(distribution)


def reachable(moves: Floats) -> Bools:
    """As [i, j]: whether some run of steps, perhaps of none, leads from i to j."""
    reached: Bools = (moves > 0) | np.eye(len(moves), dtype=bool)
    for _ in range(len(moves).bit_length()):
        reached = reached @ reached
    return reached


def _by_elimination(moves: Floats) -> Floats:
    """Grassmann, Taksar and Heyman (1985). It never subtracts, so tiny transitions stay exact."""
    for last in reversed(range(1, len(moves))):
        moves[:last, last] /= moves[last, :last].sum()
        moves[:last, :last] += np.outer(moves[:last, last], moves[last, :last])
    weights = np.ones(len(moves))
    for state in range(1, len(moves)):
        weights[state] = weights[:state] @ moves[:state, state]
    return weights / float(weights.sum())
