"""Problems worth doing by hand.

A seed must give the same problem in every release, and tests hold that. So the random numbers come
from SHA-256 and not from numpy, whose streams may change.
"""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import count, islice, pairwise

import numpy as np

from ..engine.errors import InputError, require_choice, require_count
from ..engine.forward_backward import posteriors
from ..engine.logspace import is_best, log
from ..engine.model import HMM, checked_names
from ..engine.viterbi import decode
from ..problem.problem import Problem
from .homework import MOST_STEPS, TASKS

MOST_STATES, MOST_SYMBOLS = 6, 8
_MOST_TRIES = 5_000


def exercise(
    task: str = "viterbi",
    *,
    seed: int,
    states: int | Iterable[object] = 3,
    symbols: int | Iterable[object] = 3,
    steps: int = 4,
) -> Problem:
    """A problem in tenths, with one best path and no ties. A seed always gives the same one.

    For "viterbi", the best path also changes state, and differs from the largest δ of each column.

    Args:
        task: as for `worked_solution`.
        seed: a whole number.
        states, symbols: how many, or their names.
        steps: the number of observations.
    """
    require_choice("task", task, TASKS)
    require_count("seed", seed, 0)
    rows = _names("states", states, [f"S{k + 1}" for k in range(MOST_STATES)])
    columns = _names("symbols", symbols, list("abcdefgh"))
    _require_between("steps", steps, MOST_STEPS)
    n, m = len(rows), len(columns)
    draws = _draws(f"{task} {int(seed)} {n} {m} {int(steps)}")
    for _ in range(_MOST_TRIES):
        start, moves = _tenths(draws, n), [_tenths(draws, n) for _ in rows]
        emission = [_tenths(draws, m) for _ in rows]
        observed = [draw % m for draw in islice(draws, steps)]
        model = HMM(start, moves, emission, states=rows, symbols=columns)
        if _is_worth_doing(task, model, observed):
            return Problem(model, [[columns[k] for k in observed]])
    raise InputError("no_exercise")


def _names(kind: str, given: int | Iterable[object], usual: list[str]) -> tuple[str, ...]:
    if isinstance(given, Iterable):
        names = checked_names(kind, given)
        _require_between(kind, len(names), len(usual))
        return names
    _require_between(kind, given, len(usual))
    return tuple(usual[:given])


def _require_between(name: str, value: int, most: int) -> None:
    require_count(name, value, 2)
    if value > most:
        raise InputError("exercise_size", kind=name, limit=most)


def _draws(seed: str) -> Iterator[int]:
    for k in count():
        yield int.from_bytes(sha256(f"{seed} {k}".encode()).digest()[:8])


def _tenths(draws: Iterator[int], size: int) -> list[float]:
    """A row without zeros: the line from 0 to 1, cut at some of its tenths."""
    places = list(range(1, 10))
    cuts = sorted(places.pop(next(draws) % len(places)) for _ in range(size - 1))
    return [(b - a) / 10 for a, b in pairwise([0, *cuts, 10])]


def _is_worth_doing(task: str, model: HMM, sequence: list[int]) -> bool:
    """The usual mistakes must show: a symmetric A, say, would forgive reading it by columns."""
    emission, observed = model.family.table, np.array(sequence)
    is_alike = len(np.unique(emission, axis=0)) < len(emission)
    if is_alike or len(set(sequence)) == 1 or (model.transition == model.transition.T).all():
        return False
    best = decode(model, observed)
    maxima = is_best(best.log_delta, axis=1)
    if maxima.sum() > len(observed) or best.winners(range(1, len(observed))).sum(axis=2).max() > 1:
        return False
    if task == "viterbi":
        return bool((maxima.argmax(axis=1) != best.path).any() and np.ptp(best.path))
    return bool(is_best(log(posteriors(model, observed).gamma), axis=1).sum() == len(observed))
