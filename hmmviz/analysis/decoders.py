"""Decoders side by side, on one sequence."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np

from ..engine.arrays import Floats, Ints, Observed, in_blocks
from ..engine.emissions import Evidence
from ..engine.forward_backward import Posteriors
from ..engine.logspace import TIE, first_best, is_best
from ..engine.model import HMM
from ..engine.viterbi import Viterbi
from .paths import PathFactors, factors

DECODERS = ("viterbi", "approximate", "column_maxima", "greedy")


@dataclass(frozen=True, eq=False)
class Decoded:
    """One decoder's path and its marks."""

    path: Ints
    expected_right: float
    """Σ_t γ_t(path_t): how many of its states are right on average, given O."""
    accuracy: float | None
    factors: PathFactors

    @property
    def log_probability(self) -> float:
        return self.factors.total


def compare_decoders(
    best: Viterbi, posterior: Posteriors, true_path: Ints | None = None
) -> dict[str, Decoded]:
    """Every decoder's path. Greedy is left out if it runs into a dead end."""
    paths = {**decoder_paths(best, posterior), "truth": true_path}
    return {
        name: marked(path, posterior, true_path) for name, path in paths.items() if path is not None
    }


def decoder_paths(best: Viterbi, posterior: Posteriors) -> dict[str, Ints | None]:
    """The path of each decoder, or None where it finds none."""
    if best.dies_at is not None:
        return dict.fromkeys(DECODERS)
    maxima, greedy = (
        first_best(best.columns.relative, axis=1),
        greedy_path(best.model, best.observed),
    )
    return dict(zip(DECODERS, (best.path, posterior.path, maxima, greedy), strict=True))


def marked(path: Ints, posterior: Posteriors, true_path: Ints | None = None) -> Decoded:
    scored = factors(posterior.model, posterior.observed, path)
    expected = float(posterior.gamma[np.arange(len(path)), path].sum())
    accuracy = None if true_path is None else float(np.mean(path == true_path))
    return Decoded(path, expected, accuracy, scored)


def tied_columns(best: Viterbi) -> list[int]:
    """The steps at which several states share the largest δ."""
    steps: list[int] = np.flatnonzero(
        is_best(best.columns.relative, axis=1).sum(axis=1) > 1
    ).tolist()
    return steps


def leaders(scores: Mapping[str, float]) -> list[str]:
    """The names that share the highest score."""
    return [name for name, score in scores.items() if score >= max(scores.values()) - TIE]


def differences(first: Ints, second: Ints) -> list[int]:
    """The steps at which two paths disagree."""
    steps: list[int] = np.flatnonzero(first != second).tolist()
    return steps


def greedy_path(model: HMM, observed: Observed) -> Ints | None:
    """Always the likeliest next state. None if that runs into a dead end."""
    evidence, _ = model.evidence(observed).levelled()

    def follow(choose: Callable[[Floats], Any]) -> Ints:
        @cache  # symbols repeat, so most steps have been met before
        def onward(state: int, row: int) -> int:
            return int(choose(model.log_transition[state] + evidence.table[row]))

        first = int(first_best(model.log_first + evidence[0]))
        return np.array([*accumulate(evidence.index[1:].tolist(), onward, initial=first)])

    # The plain maximum is far quicker than the tie rule, and nearly always the same.
    path = follow(np.ndarray.argmax)
    moves, later = model.log_transition, Evidence(evidence.table, evidence.index[1:])
    by_rule = in_blocks(lambda now: first_best(moves[path[now]] + later[now], axis=1), len(later))
    if (by_rule != path[1:]).any():
        path = follow(first_best)
    return None if -1 in path else path
