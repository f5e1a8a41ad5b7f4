"""The probability of one given path, factor by factor."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..engine.arrays import Floats, Ints, Observed, in_blocks
from ..engine.errors import InputError
from ..engine.logspace import TIE
from ..engine.model import HMM, Parameter, observed_by
from ..engine.names import Names, encode


class Zero(NamedTuple):
    """A probability of 0 that a path uses at `step`."""

    step: int
    parameter: Parameter


@dataclass(frozen=True, eq=False)
class PathFactors:
    """The logs whose sum is ln P(path, O)."""

    model: HMM
    observed: Observed
    path: Ints
    moves: Floats
    """ln π at the first step, ln a after it."""
    emissions: Floats
    end: float

    @property
    def running(self) -> Floats:
        """The log product up to each step."""
        return np.cumsum(self.moves + self.emissions)

    @property
    def total(self) -> float:
        return float(self.moves.sum() + self.emissions.sum() + self.end)

    @property
    def is_possible(self) -> bool:
        return self.total > -np.inf

    def zeros(self, times: range | None = None) -> Iterator[Zero]:
        """The factors that make the path impossible, in order of time. There can be T of them."""
        times, path = times or range(len(self.path)), self.path.item
        is_zero = np.isneginf(self.moves + self.emissions)[times.start : times.stop]
        columns = self.model.family.columns(self.observed)
        for t in map(int, times.start + np.flatnonzero(is_zero)):
            if self.moves[t] == -np.inf:
                move = Parameter("transition", path(t - 1), path(t))
                yield Zero(t, move if t else Parameter("start", 0, path(t)))
            if self.emissions[t] == -np.inf:
                yield Zero(t, Parameter("emission", path(t), int(columns[t])))
        if self.end == -np.inf and (last := len(self.path) - 1) in times:
            yield Zero(last, Parameter("transition", path(last), len(self.model.states)))


class Detour(NamedTuple):
    """Steps `first` to `last` leave the best path, which is exp(`log_loss`) times as probable."""

    first: int
    last: int
    log_loss: float


def score_path(model: HMM, observations: Names, states: Names) -> float:
    """ln P(states, O), or -inf for an impossible path. Both hold T names."""
    observed = observed_by(model, observations)
    return factors(model, observed, encode(states, model.states, "state")).total


def factors(model: HMM, observed: Observed, path: Ints) -> PathFactors:
    if len(path) != len(observed):
        raise InputError("path_length", found=len(path), expected=len(observed))
    moves = np.append(model.log_first[path[0]], model.log_transition[path[:-1], path[1:]])
    end = float(model.log_end[path[-1]])
    emissions = in_blocks(lambda now: model.evidence(observed[now]).along(path[now]), len(path))
    return PathFactors(model, observed, path, moves, emissions, end)


def detours(mine: PathFactors, best: PathFactors) -> list[Detour]:
    """Each stretch where `mine` differs from `best`, with its cost up to where they rejoin."""
    moves = np.append(best.moves - mine.moves, best.end - mine.end)
    emissions = best.emissions - mine.emissions
    edges = np.flatnonzero(np.diff(mine.path != best.path, prepend=False, append=False))
    found = []
    for first, stop in edges.reshape(-1, 2).tolist():
        loss = float(moves[first : stop + 1].sum() + emissions[first:stop].sum())
        found.append(Detour(first, stop - 1, loss if loss > TIE else 0.0))
    return found
