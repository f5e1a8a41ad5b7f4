"""δ, ψ and the back-trace for many time steps at once. Arrays are [step, state, lane]."""

from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints
from ..emissions import Evidence
from ..logspace import FLOOR, is_best, peak
from ..model import HMM
from ..sequences import Sequences
from .lanes import quickest_lanes
from .recurrence import Recurrence
from .semirings import MAX_PLUS, Move
from .ways import WaysIn

# ψ is worked out in blocks of this many candidates, which stay in the processor's cache.
_BLOCK = 60_000
_FEW_POINTERS = 80


class LaneColumns:
    """What `viterbi.Columns` holds, each part worked out when it is first asked for."""

    def __init__(
        self,
        model: HMM,
        evidence: Evidence,
        sequences: Sequences,
        keep: Move | None = None,
    ) -> None:
        self._moves, self._keep = model.log_transition, keep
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
        self._memory = run.memory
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
        psi = np.full((len(self._moves), self._lanes.length), -1, dtype=np.int16).T
        psi[1:] = self._pointers
        return psi

    @cached_property
    def last(self) -> tuple[Floats, float]:
        column = self._delta[self._lanes.at(self._lanes.length - 1)]
        return column - peak(column), float(self._scales.sum() + column.max())

    def trace(self, last: int) -> Ints:
        """The path to state `last`."""
        path = None if self._keep or "_pointers" in vars(self) else self._trace_in_lanes(last)
        return _follow(self._pointers, last) if path is None else path

    def _trace_in_lanes(self, last: int) -> Ints | None:
        """The path, if it is found sooner than all of ψ would be.

        Each lane traces back from a guess, and again from where its neighbour arrives, until the
        two traces meet.
        """
        lanes, delta, moves = self._lanes, self._delta, self._moves
        allowed = int(delta.size * (len(moves) + 4) / (2 * MAX_PLUS.call_cost + 3 * delta[0].size))
        if allowed < lanes.steps + self._memory:
            return None
        path, end = np.full((lanes.steps, lanes.width), -1), (lanes.length - 1) % lanes.steps
        states = np.roll(delta[-1].argmax(0), 1)
        for done in range(2 * allowed):
            step = ~done % lanes.steps
            if step == lanes.steps - 1:
                states = np.roll(states, -1)
            candidates = moves.take(states, 1)
            candidates += delta[step]
            states = is_best(candidates).argmax(0)
            if step >= end:
                states[-1] = last
            if done % 8 == 0 and (states == path[step]).all():
                return lanes.unfold(path)
            path[step] = states
        return None

    @cached_property
    def _pointers(self) -> Ints:
        """ψ from the second time on. Where δ is 0, it names any state."""
        lanes, ways, delta = self._lanes, WaysIn(self._moves.T[None]), self._delta[:, None]
        delta = self._keep(delta) if self._keep else delta
        size = max(1, _BLOCK // (ways.sources.size * lanes.width))
        blocks = [ways.best_sources(delta[k : k + size]) for k in range(0, lanes.steps, size)]
        return lanes.unfold(np.concatenate(blocks)[:, 0]).T[:-1]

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
    if count <= _FEW_POINTERS:
        for t in reversed(range(count)):
            path[t] = last = pointers.item(t, last)
    else:
        flat, evens = pointers.T.ravel(), np.arange(0, count - 1, 2)
        places = np.multiply(pointers.T[:, 1::2], count, dtype=np.intp)
        places += evens
        path[::2] = _follow(flat.take(places).T, pointers[-1, last] if count % 2 else last)
        path[1:-1:2] = flat.take(path[2::2] * count + evens + 1)
    return path
