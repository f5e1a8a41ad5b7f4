"""The columns of α and β, by whichever of three equal methods is quickest for the sizes."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..sequences import Sequences
from .scan import Steps, scan
from .semirings import Summing

# One round of numpy calls takes about as long as this many multiplications inside one.
_ROUND = 20_000
_FEWEST_SIDE_BY_SIDE = 6


class Tables(NamedTuple):
    """Several models, with states first. `evidence` is [state, model, distinct observation]."""

    start: Floats
    transition: Floats
    evidence: Floats
    end: Floats


def columns(
    ring: Summing, tables: Tables, index: Ints, sequences: Sequences, emitted: Floats
) -> tuple[Floats, Floats]:
    """α and β as [state, model, time], each column normalised. `emitted` is b(o_t) likewise."""
    n, alpha, beta = len(emitted), np.empty(emitted.shape), np.empty(emitted.shape)
    scans = n <= ring.most_states
    if len(sequences.each) >= _FEWEST_SIDE_BY_SIDE and (
        not scans or max(map(len, sequences.each)) * _ROUND < emitted.size * n * n
    ):
        _side_by_side(ring, tables, sequences, emitted, alpha, beta)
    elif scans:
        ring.normalise(ring.times(tables.start, emitted[..., 0]), alpha[..., 0])
        ring.normalise(tables.end, beta[..., -1])
        with np.errstate(invalid="ignore"):  # 0/0 arises for pairs of symbols that never occur
            scan(ring, _steps(ring, tables, index, sequences), alpha, beta)
    else:
        for model in range(emitted.shape[1]):
            start, moves, end = (tables[k][..., model].copy() for k in (0, 1, 3))
            for first, last in zip(sequences.firsts, sequences.lasts, strict=True):
                part = np.s_[:, model, first : last + 1]
                rows = emitted[part].T.copy()
                alpha[part] = ring.times(_arriving(ring, start, moves, rows), rows).T
                beta[part] = _arriving(ring, end, moves.T, rows[::-1])[::-1].T
        ring.normalise(alpha, alpha), ring.normalise(beta, beta)
    return alpha, beta


def _side_by_side(
    ring: Summing,
    tables: Tables,
    sequences: Sequences,
    emitted: Floats,
    alpha: Floats,
    beta: Floats,
) -> None:
    """Many short sequences take their first steps together, then their second steps, and so on."""
    start, transition, _, end = (table[..., None] for table in tables)
    order = np.argsort(sequences.firsts - sequences.lasts)  # longest first
    firsts, lasts = sequences.firsts[order], sequences.lasts[order]
    ahead, behind = start, ring.normalise(end)
    for t in range(lasts[0] - firsts[0] + 1):
        going = int(np.count_nonzero(lasts - firsts >= t))
        now, then = firsts[:going] + t, lasts[:going] - t
        column = ring.normalise(ring.times(ahead[..., :going], emitted.take(now, axis=-1)))
        alpha[..., now] = column
        ahead = ring.contract(column[:, None], transition)
        beta[..., then] = behind[..., :going]
        column = ring.times(behind[..., :going], emitted.take(then, axis=-1))
        behind = ring.normalise(ring.contract(column[:, None], transition.swapaxes(0, 1)))


def _steps(ring: Summing, tables: Tables, index: Ints, sequences: Sequences) -> Steps:
    table, order = ring.times(tables.transition[..., None], tables.evidence), index[1:]
    if len(sequences.each) > 1:
        # Between two sequences the step is: end here, start afresh, emit.
        restart = ring.times(tables.end[:, None], tables.start)[..., None]
        table = np.concatenate([table, ring.times(restart, tables.evidence)], axis=-1)
        order = order.copy()
        order[sequences.lasts[:-1]] += tables.evidence.shape[-1]
    return Steps(table, order)


def _arriving(ring: Summing, first: Floats, moves: Floats, emitted: Floats) -> Floats:
    """What reaches each state before it emits, one step at a time. Run backward, that is β."""
    arriving = np.empty(emitted.shape)
    arriving[0] = first
    for t in range(1, len(emitted)):
        arriving[t] = ring.advance(ring.times(arriving[t - 1], emitted[t - 1]), moves)
    return arriving
