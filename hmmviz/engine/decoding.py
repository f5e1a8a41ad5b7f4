"""The Viterbi algorithm, and beam search as its lossy cousin."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from .arrays import TIE, Bools, Floats, Ints, blocks, first_best, frozen, is_best, peak
from .encoding import Names, names_of
from .errors import InputError, require_count
from .model import HMM, codes_of
from .posterior import failure, first_dead, into_column
from .recurrences import best_step, log_viterbi, relative
from .scan import Steps, follow, pointers_of, scan
from .semirings import MAX_PLUS

_SHORTEST_SCAN = 12


@dataclass(frozen=True, eq=False)
class Viterbi:
    """The result of `viterbi`. Tables are T × N."""

    model: HMM = field(repr=False)
    codes: Ints = field(repr=False)
    log_probability: float
    """ln P* = ln P(I*, O), the end included."""
    psi: Ints = field(repr=False)
    """The state before i on the best path to i at t; -1 at the start and where δ is 0."""
    relative: Floats = field(repr=False)
    """ln δ measured from the best of its column. Ties are judged on these small numbers."""
    growth: Floats = field(repr=False)
    """How far each column's best ln δ lies from that of the column before."""
    dropped: Bools | None = field(default=None, repr=False)
    """The nodes that a beam gave up."""
    beam: int | None = None
    """The beam's width."""

    @cached_property
    def log_delta(self) -> Floats:
        """ln of the probability of the best path to state i at t, with o_1 … o_t."""
        return frozen(self.relative + self._offsets[:, None])

    @cached_property
    def path(self) -> Ints:
        """I* as state indices."""
        if self.dies_at is not None:
            raise failure(self.model, self.codes, self.dies_at)
        last = int(first_best(self._relative_candidates(len(self.codes)))[0])
        return frozen(follow(pointers_of(self.psi), last))

    @cached_property
    def states(self) -> list[str]:
        """I* as state names."""
        return names_of(self.path, self.model.states)

    @cached_property
    def dies_at(self) -> int | None:
        """The `step` of `ImpossibleSequence`, or None where some path is possible."""
        return None if self.log_probability > -np.inf else first_dead(self.growth)

    @cached_property
    def is_unique(self) -> bool:
        """Whether no other path is as probable as I*."""
        onward = np.vstack([self.model.log_transition.T[self.path[1:]], self.model.log_end])
        return int(is_best(self._kept(slice(None)) + onward, axis=1).sum()) == len(self.path)

    def candidates(self, t: int) -> Floats:
        """ln δ_t-1(j) a_ji as [j, i]. At t = T the one column is the end."""
        return self._relative_candidates(t) + float(self._offsets[t - 1])

    def winners(self, t: int) -> Bools:
        """Which of `candidates(t)` are best, or tied for best."""
        return is_best(self._relative_candidates(t))

    @cached_property
    def _offsets(self) -> Floats:
        return np.cumsum(self.growth)

    def _kept(self, when: int | slice) -> Floats:
        scores: Floats = self.relative[when]
        return scores if self.dropped is None else np.where(self.dropped[when], -np.inf, scores)

    def _relative_candidates(self, t: int) -> Floats:
        return into_column(self.model, self._kept(t - 1), t == len(self.codes))


def viterbi(model: HMM, observations: Names, *, beam: int | None = None) -> Viterbi:
    """The most probable path. Raises `ImpossibleSequence` if there is none.

    A `beam` keeps only that many nodes of each column, and may miss the best path.

    >>> model = HMM([0.6, 0.4], [[0.7, 0.3], [0.4, 0.6]], [[0.9, 0.1], [0.2, 0.8]], symbols="xy")
    >>> viterbi(model, "xyy").path.tolist()
    [0, 1, 1]
    """
    result = decode(model, codes_of(model, observations))
    if result.dies_at is not None:
        raise failure(model, result.codes, result.dies_at)
    if beam is not None:
        require_count("beam", beam, 1)
        result = beam_search(model, result.codes, beam)
        if result.dies_at is not None:
            raise InputError("beam_died")
    return result


def decode(model: HMM, codes: Ints) -> Viterbi:
    """`viterbi` that returns even if no path is possible, with the trellis as far as it goes."""
    delta, psi, growth = best_scores(
        model.log_start, model.log_transition, model.log_emission, codes
    )
    best = float(growth.sum() + (delta[-1] + model.log_end).max())
    return Viterbi(model, codes, best, frozen(psi), frozen(delta), growth)


def beam_search(model: HMM, codes: Ints, width: int) -> Viterbi:
    """Viterbi that keeps only the `width` best nodes of each column. Width 1 is greedy."""
    emitted = model.log_emission.T[codes]
    delta, psi = np.empty(emitted.shape), np.full(emitted.shape, -1)
    growth, dropped = np.empty(len(codes)), np.empty(emitted.shape, dtype=bool)
    arriving = model.log_start
    for t in range(len(codes)):
        column = arriving + emitted[t]
        growth[t], delta[t] = column.max(), relative(column)
        dropped[t] = _outside_beam(delta[t], width)
        kept = np.where(dropped[t], -np.inf, delta[t])
        if t + 1 < len(codes):
            arriving, psi[t + 1] = best_step(kept, model.log_transition)
    psi[np.isneginf(delta)] = -1
    best = float(growth.sum() + (kept + model.log_end).max())
    return Viterbi(model, codes, best, frozen(psi), frozen(delta), growth, frozen(dropped), width)


def greedy_path(model: HMM, codes: Ints) -> Ints | None:
    """The path of a beam of width 1, found quickly. None if it runs into a dead end."""
    symbols, steps = np.unique(codes, return_inverse=True)
    emitted = model.log_emission[:, symbols]
    onward = first_best(model.log_transition[:, :, None] + emitted, axis=1).tolist()
    path = [int(first_best(model.log_start + emitted[:, steps[0]]))]
    for symbol in steps[1:].tolist():
        path.append(onward[path[-1]][symbol])
    return None if -1 in path else np.array(path)


def lost_at(beam: Viterbi, exact: Viterbi) -> int | None:
    """The step at which a beam dropped the best path, or None if it found one as good."""
    if beam.dropped is None or exact.dies_at is not None:
        return None
    gone = beam.dropped[np.arange(len(exact.path)), exact.path]
    if not gone.any() or beam.log_probability >= exact.log_probability - TIE:
        return None
    return int(gone.argmax())


def best_scores(
    start: Floats, transition: Floats, emission: Floats, codes: Ints
) -> tuple[Floats, Ints, Floats]:
    """`relative`, `psi` and `growth` from log tables, by the loop or the scan."""
    is_scanned = len(start) <= MAX_PLUS.most_states and len(codes) >= _SHORTEST_SCAN
    delta, psi, growth = (_by_scan if is_scanned else _by_loop)(start, transition, emission, codes)
    psi[delta == -np.inf] = -1
    return delta, psi, growth


def _by_loop(
    start: Floats, transition: Floats, emission: Floats, codes: Ints
) -> tuple[Floats, Ints, Floats]:
    emitted = emission.T[codes]
    delta, psi = log_viterbi(start, transition, emitted)
    before = np.take_along_axis(delta[:-1], psi[1:], axis=1)
    arriving = np.vstack([start, before + transition[psi[1:], np.arange(len(start))]])
    return delta, psi, (arriving + emitted).max(axis=1)


def _by_scan(
    start: Floats, transition: Floats, emission: Floats, codes: Ints
) -> tuple[Floats, Ints, Floats]:
    """The scan gives δ. Then `best_step` is taken for many time steps at once, to find ψ."""
    delta, growth = np.empty((len(start), len(codes))), np.empty(len(codes))
    psi, first = np.zeros(delta.shape, dtype=np.int16), start + emission[:, codes[0]]
    delta[:, 0], psi[:, 0], growth[0] = relative(first), -1, first.max()
    steps = Steps(transition[..., None, None] + emission[:, None], codes[1:])
    scan(MAX_PLUS, steps, delta[:, None])
    for before in blocks(len(codes) - 1, transition.size):
        now = slice(before.start + 1, before.stop + 1)
        candidates = delta[:, None, before] + transition[..., None]
        best = candidates.max(axis=0)
        searching, *behind = candidates < best - TIE
        for losers in behind:  # ψ is the number of states listed before the winner
            psi[:, now] += searching
            searching &= losers
        best += emission.take(codes[now], axis=1)
        best.max(axis=0, out=growth[now])
    return delta.T, psi.T, growth


def _outside_beam(column: Floats, width: int) -> Bools:
    weakest = peak(np.sort(column)[-width:][:1])
    inside, tied = column > weakest + TIE, abs(column - weakest) <= TIE
    inside |= tied & (np.cumsum(tied) <= width - inside.sum())
    return ~inside & (column > -np.inf)
