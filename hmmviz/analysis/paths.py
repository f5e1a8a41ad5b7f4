"""The probability of one given path, factor by factor."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..engine.arrays import Floats, Ints, Observed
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

    def zeros(self) -> list[Zero]:
        """Every factor that makes the path impossible, in order of time."""
        path, last = self.path.tolist(), len(self.path) - 1
        columns = self.model.family.columns(self.observed)
        found = [
            Zero(
                t,
                Parameter("transition", path[t - 1], path[t])
                if t
                else Parameter("start", 0, path[0]),
            )
            for t in np.flatnonzero(np.isneginf(self.moves)).tolist()
        ]
        found += [
            Zero(t, Parameter("emission", path[t], int(columns[t])))
            for t in np.flatnonzero(np.isneginf(self.emissions)).tolist()
        ]
        if self.end == -np.inf:
            found.append(Zero(last, Parameter("transition", path[last], len(self.model.states))))
        return sorted(found, key=lambda zero: zero.step)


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
    return PathFactors(model, observed, path, moves, model.evidence(observed).along(path), end)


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
