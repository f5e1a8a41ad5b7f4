"""The arithmetic of the Viterbi algorithm."""

import numpy as np

from ..engine.logspace import is_best
from ..engine.viterbi import Viterbi
from .derivation import Lines, ModelFactors, left_to_right, neighbour


def delta_lines(result: Viterbi, times: range) -> list[Lines]:
    factors, delta = ModelFactors(result.model, result.observed), result.log_delta
    onward = np.where(result.kept > -np.inf, delta, -np.inf) if result.beam else delta
    winners = result.winners(range(max(1, times.start), times.stop))
    return left_to_right("δ", "max", factors, delta, onward, times, winners)


def termination(result: Viterbi, quantity: str = "P*") -> Lines:
    length = len(result.observed)
    last = np.where(result.kept[-1:] > -np.inf, result.log_delta[-1:], -np.inf)
    ending = ModelFactors(result.model, result.observed).ending("j")
    return Lines(
        quantity,
        range(length, length + 1),
        "max",
        np.array([[result.log_probability]]),
        inside=(neighbour(f"δ_{{{length}}}(j)", last, length - 1), *ending),
        winners=is_best(result.endings)[None, None],
    )
