"""δ, ψ and the back-trace for many time steps at once."""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats, Ints
from ..emissions import Evidence
from ..logspace import peak
from ..model import HMM
from .scan import Steps, blocks, scan
from .semirings import MAX_PLUS

BestStep = Callable[[Floats, Floats], tuple[Floats, Ints]]


def columns(model: HMM, evidence: Evidence, best_step: BestStep) -> tuple[Floats, Ints, Floats]:
    """The scan gives δ. Then the book's own step is taken from all its columns, to find ψ."""
    moves, table = model.log_transition[..., None], np.ascontiguousarray(evidence.table.T)
    delta, growth = np.empty((len(table), len(evidence))), np.empty(len(evidence))
    psi, first = np.empty(delta.shape, dtype=np.int16), model.log_first + evidence[0]
    delta[:, 0], psi[:, 0], growth[0] = first - peak(first), -1, first.max()
    scan(MAX_PLUS, Steps(moves[..., None] + table[:, None], evidence.index[1:]), delta[:, None])
    for before in blocks(len(evidence) - 1, moves.size):
        now = slice(before.start + 1, before.stop + 1)
        best, psi[:, now] = best_step(delta[:, before], moves)
        best += table.take(evidence.index[now], axis=1)
        best.max(axis=0, out=growth[now])
    return delta.T, psi.T, growth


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
