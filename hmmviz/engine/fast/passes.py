"""One forward and one backward pass, for several models over several sequences.

Arrays are [state, model, time], so every operation runs along long contiguous rows.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..arrays import Floats
from ..emissions import Evidence
from ..logspace import FLOOR, log
from ..model import HMM
from ..sequences import Sequences
from .columns import Tables, columns
from .semirings import LOGS, SCALED, Summing

_SAFE_STEP = 1e-30
_SAFE_BOUNDARY = 1e-60
_LARGE_BLOCK = 2_000_000


class Passes:
    """α and β with each column normalised, in the arithmetic `ring`."""

    def __init__(
        self, models: Sequence[HMM], evidence: Sequence[Evidence], sequences: Sequences
    ) -> None:
        # glibc returns free memory once it passes twice the largest block freed so far, and
        # fetching it again costs a third of a training run. An untouched block raises that mark.
        np.empty(_LARGE_BLOCK)
        self.sequences, index = sequences, evidence[0].index
        logs = np.array([each.table for each in evidence]).transpose(2, 0, 1)
        peaks = logs.max(axis=0)
        # Each observation's evidence is measured from its best state, so none underflows whole.
        self.shifts: Floats = peaks.take(index, axis=-1)
        logs = np.subtract(logs, np.maximum(peaks, FLOOR), order="C")
        start, transition, end = (
            np.ascontiguousarray(np.array([getattr(model, name) for model in models]).T)
            for name in ("first", "transition", "endings")
        )
        self.ring: Summing = SCALED
        self.tables = Tables(start, transition.swapaxes(0, 1).copy(), np.exp(logs), end)
        self.emitted = self.tables.evidence.take(index, axis=-1)
        if not self._is_scaling_safe():
            self.ring = LOGS
            self.tables = Tables(*map(log, self.tables))._replace(evidence=logs)
            self.emitted = logs.take(index, axis=-1)
        self.alpha, self.beta = columns(self.ring, self.tables, index, sequences, self.emitted)

    @cached_property
    def predicted(self) -> Floats:
        """P(state at t | the observations before t)."""
        predicted = np.empty(self.alpha.shape)
        moves = self.tables.transition[..., None]
        predicted[..., 1:] = self.ring.contract(self.alpha[:, None, :, :-1], moves)
        predicted[..., self.sequences.firsts] = self.tables.start[..., None]
        return predicted

    @cached_property
    def log_growth(self) -> Floats:
        """ln P(o_t | the observations before t), as [model, time]."""
        return self.ring.as_logs(self.ring.contract(self.predicted, self.emitted)) + self.shifts

    def log_likelihoods(self) -> list[float]:
        """ln P(O) of all the sequences together, for each model."""
        last_columns = self.alpha[..., self.sequences.lasts]
        endings = self.ring.as_logs(self.ring.contract(last_columns, self.tables.end[..., None]))
        totals: list[float] = (self.log_growth.sum(axis=-1) + endings.sum(axis=-1)).tolist()
        return totals

    def expected_use(self) -> list[tuple[Floats, Floats, float]]:
        ring = self.ring
        # ξ_t(i, j) = α_t(i) a_ij weight_t+1(j), and γ_t(j) = predicted_t(j) weight_t(j).
        weight = ring.times(self.emitted, self.beta)
        ring.over(weight, ring.contract(self.predicted, weight), weight)
        gamma = ring.as_probabilities(ring.times(self.predicted, weight))
        weight[..., self.sequences.firsts] = ring.zero  # no move leads to the next sequence
        moves = ring.over_time(self.alpha[..., :-1], weight[..., 1:])
        moves = ring.as_probabilities(ring.times(moves, self.tables.transition))
        return [
            (gamma[:, model].T, moves[..., model], log_likelihood)
            for model, log_likelihood in enumerate(self.log_likelihoods())
        ]

    def _is_scaling_safe(self) -> bool:
        """Whether a state that underflows in a scaled column can never matter later.

        That holds when every state can be re-entered from every other at a bounded cost, and the
        sequences can start and end at a bounded cost. Logs are slower and always right.
        """
        start, transition, _, end = self.tables
        if transition.min() < _SAFE_STEP or self.shifts.min() == -np.inf:
            return False
        firsts, lasts = self.sequences.firsts, self.sequences.lasts
        boundaries = ((start, firsts), (end, lasts), (start * end, firsts[firsts == lasts]))
        return all(
            (weights[..., None] * self.emitted[..., times]).sum(axis=0).min() >= _SAFE_BOUNDARY
            for weights, times in boundaries
            if len(times) and weights.min() < _SAFE_BOUNDARY
        )


class SequenceTables:
    """The T × N tables of one model and one sequence."""

    def __init__(self, passes: Passes, evidence: Evidence) -> None:
        self.passes, self.ring, self.evidence = passes, passes.ring, evidence
        (self.log_likelihood,) = passes.log_likelihoods()

    @property
    def gamma(self) -> Floats:
        joint = self.ring.times(self.passes.alpha, self.passes.beta)
        return self.ring.as_probabilities(self.ring.normalise(joint, joint))[:, 0].T

    @property
    def filtered(self) -> Floats:
        return self.ring.as_probabilities(self.passes.alpha[:, 0].T)

    @cached_property
    def log_alpha(self) -> Floats:
        before = np.concatenate([[0], np.cumsum(self.passes.log_growth[0, :-1])])
        # The evidence goes in as a log: scaled, a tiny one could underflow the product.
        table: Floats = (self.ring.as_logs(self.passes.predicted[:, 0]) + before).T
        return table + self.evidence[:]

    @cached_property
    def log_beta(self) -> Floats:
        ring, passes = self.ring, self.passes
        onward = ring.times(passes.emitted, passes.beta)[:, None, :, 1:]
        earlier = ring.contract(onward, passes.tables.transition.swapaxes(0, 1)[..., None])
        unscaled = np.concatenate([earlier[:, 0], passes.tables.end], axis=1)
        growth = ring.as_logs(ring.total(unscaled)) + passes.shifts[0]
        after = np.cumsum(growth[:0:-1])[::-1]
        table: Floats = ring.as_logs(unscaled) + np.append(after, 0)
        return table.T
