"""δ, ψ and the back-trace for many time steps at once. Arrays are [step, state, lane]."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints
from ..emissions import Evidence
from ..logspace import FLOOR, first_best, peak
from ..model import HMM
from ..sequences import Sequences
from .lanes import quickest_lanes
from .recurrence import Recurrence
from .semirings import MAX_PLUS, Move

BestStep = Callable[[Floats, Floats], tuple[Floats, Ints]]

# ψ is worked out in blocks of this many candidates, which stay in the processor's cache.
_BLOCK = 60_000


class LaneColumns:
    """What `viterbi.Columns` holds, each part worked out when it is first asked for."""

    def __init__(
        self,
        model: HMM,
        evidence: Evidence,
        sequences: Sequences,
        best_step: BestStep,
        keep: Move | None = None,
    ) -> None:
        self._moves, self._best_step, self._keep = model.log_transition, best_step, keep
        into = self._moves.T[None]
        self._lanes = lanes = quickest_lanes(MAX_PLUS, into, len(evidence), sequences.longest)
        table = np.ascontiguousarray(evidence.table.T)
        emitted = table.take(lanes.fold(evidence.index, 0), 1, mode="wrap").swapaxes(0, 1)
        emitted[lanes.at(sequences.firsts)] += model.log_first
        afresh = np.zeros((lanes.steps, 1, 1, lanes.width), dtype=bool)
        afresh[lanes.at(sequences.firsts)] = True
        run = Recurrence(
            MAX_PLUS, lanes, into, np.ascontiguousarray(emitted[:, None]), afresh, keep
        )
        self._can_trace = run.has_forgotten and keep is None
        self._delta, self._scales = run.columns[:, 0], lanes.unfold(run.scales[:, 0, 0])

    @cached_property
    def relative(self) -> Floats:
        return self._lanes.unfold(self._delta - self._peaks).T

    @cached_property
    def growth(self) -> Floats:
        peaks = self._lanes.unfold(self._peaks[:, 0])
        return np.where(peaks > FLOOR, self._scales + np.diff(peaks, prepend=0), -np.inf)

    @cached_property
    def psi(self) -> Ints:
        """The book's own step, taken from all the columns of δ."""
        delta, size = self.relative.T[:, :-1], max(512, _BLOCK // self._moves.size)
        delta = self._keep(delta) if self._keep else delta
        psi = np.full(self.relative.T.shape, -1, dtype=np.int16)
        for first in range(0, delta.shape[1], size):
            block = np.s_[:, first : first + size]
            psi[:, 1:][block] = self._best_step(delta[block], self._moves[..., None])[1]
        return psi.T

    @cached_property
    def last(self) -> tuple[Floats, float]:
        column = self._delta[self._lanes.at(self._lanes.length - 1)]
        return column - peak(column), float(self._scales.sum() + column.max())

    def trace(self, last: int) -> Ints | None:
        """The path to state `last`, if that is found sooner than all of ψ would be.

        Each lane traces back from a guess, and again from where its neighbour arrives, until the
        two traces meet.
        """
        lanes, delta, moves = self._lanes, self._delta, self._moves
        allowed = delta.size * (len(moves) + 4) // MAX_PLUS.call_cost
        if "psi" in vars(self) or not self._can_trace or allowed < lanes.steps + MAX_PLUS.memory:
            return None
        path, end = np.full((lanes.steps, lanes.width), -1), (lanes.length - 1) % lanes.steps
        states = np.zeros(lanes.width, dtype=np.intp)
        for done in range(2 * allowed):
            step = ~done % lanes.steps
            if step == lanes.steps - 1:
                states = np.roll(states, -1)
            states = first_best(delta[step] + moves.take(states, 1))
            if step >= end:
                states[-1] = last
            if done % 8 == 0 and (states == path[step]).all():
                return lanes.unfold(path)
            path[step] = states
        return None

    @cached_property
    def _peaks(self) -> Floats:
        return peak(self._delta, axis=1)


def back_trace(psi: Ints, last: int) -> Ints:
    return _follow(np.maximum(psi[1:], 0, order="F"), last)


def _follow(pointers: Ints, last: int) -> Ints:
    """Join the pointers two by two, follow those, then fill in the odd steps."""
    count = len(pointers)
    path = np.empty(count + 1, dtype=np.intp)
    path[-1] = last
    if count:
        flat, evens = pointers.T.ravel(), np.arange(0, count - 1, 2)
        places = np.multiply(pointers.T[:, 1::2], count, dtype=np.intp)
        places += evens
        path[::2] = _follow(flat.take(places).T, pointers[-1, last] if count % 2 else last)
        path[1:-1:2] = flat.take(path[2::2] * count + evens + 1)
    return path
