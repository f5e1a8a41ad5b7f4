"""What went wrong in a training run, and which runs found the same optimum."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..engine.arrays import Bools
from ..engine.model import HMM
from ..engine.sequences import Sequences
from ..engine.stopping import ALIKE, IDENTICAL
from ..engine.training import Settings, Training, over_all_paths

_SAME_OPTIMUM = 0.1  # in ln P(O): a likelihood ratio that no one would act on
_COLLAPSED = 0.999


class Finding(NamedTuple):
    code: str
    details: dict[str, object]


def diagnose(
    run: Training, sequences: Sequences, settings: Settings, others: Sequence[Training] = ()
) -> list[Finding]:
    """Only the findings that apply to `run`, the gravest first."""
    start, learned = run.model_at(0), run.model
    visits = over_all_paths([learned], sequences)[0].counts.emission.sum(axis=1)
    found = list(_alike(run, visits > 0)) if "emission" not in settings.fixed else []
    if (unvisited := np.flatnonzero(visits == 0)).size:
        found.append(Finding("unvisited", {"names": [start.states[i] for i in unvisited]}))
    if lost := lost_symbols(start, learned):
        found.append(Finding("lost_symbol", {"names": lost}))
    best = max(float(other.objectives[-1]) for other in (run, *others))
    if (gap := best - float(run.objectives[-1])) > _SAME_OPTIMUM and run.converged:
        found.append(Finding("worse_optimum", {"gap": gap}))
    if not run.converged and run.iterations == settings.max_iterations:
        found.append(Finding("limit", {"iterations": run.iterations}))
    zeros = sum(int((rows == 0).sum()) for name, rows in start.rows() if name not in settings.fixed)
    if zeros:
        found.append(Finding("zeros", {"count": zeros}))
    if len(sequences.each) == 1 and start.start.max() < _COLLAPSED <= learned.start.max():
        found.append(Finding("start_collapsed", {}))
    return found


def lost_symbols(start: HMM, learned: HMM) -> list[str]:
    """The symbols that some state could emit before training, and none can after."""
    lost = _emittable(start) & ~_emittable(learned)
    return [learned.symbols[k] for k in np.flatnonzero(lost)]


def group_by_optimum(runs: Sequence[Training]) -> list[list[int]]:
    """The indices of the runs that ended at each height, the best run of the best group first."""
    heights = [float(run.objectives[-1]) for run in runs]
    groups: list[list[int]] = []
    for index in sorted(range(len(runs)), key=lambda k: -heights[k]):
        if groups and heights[groups[-1][0]] - heights[index] <= _SAME_OPTIMUM:
            groups[-1].append(index)
        else:
            groups.append([index])
    return groups


def _emittable(model: HMM) -> Bools:
    reached: Bools = model.start > 0
    for _ in model.states:
        reached = reached | (reached @ model.transition > 0)
    emittable: Bools = reached @ model.emission > 0
    return emittable


def _alike(run: Training, visited: Bools) -> Iterator[Finding]:
    pairs = np.triu(np.outer(visited, visited), k=1)
    before, after = (model.family.distances(model.family) for model in (run.models[0], run.model))
    for code, bound in (("identical", IDENTICAL), ("plateau", ALIKE)):
        stuck = np.argwhere(pairs & (before <= 2 * bound) & (after <= bound))
        if stuck.size:
            yield Finding(code, {"names": [run.model.states[i] for i in stuck[0]]})
            return
