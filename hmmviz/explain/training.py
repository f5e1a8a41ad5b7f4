"""The arithmetic of one update: each parameter's expected count, and its division."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..engine.arrays import Floats, Ints
from ..engine.forward_backward import Posteriors
from ..engine.model import HMM, Parameter
from ..engine.sequences import Sequences
from ..engine.training import maximise, over_all_paths


class Division(NamedTuple):
    """parameter = Σ `terms` / `total`. Times run through all the sequences, end to end."""

    parameter: Parameter
    times: Ints
    terms: Floats
    expected: float
    total: float
    value: float


def divisions(model: HMM, results: Sequence[Posteriors]) -> Iterator[Division]:
    """The M-step that follows from the posteriors of each sequence under `model`."""
    sequences, n = Sequences([result.observed for result in results]), len(model.states)
    (expected,) = over_all_paths([model], sequences)
    updated = maximise(model, expected.counts, (), 0)
    gamma = np.concatenate([result.gamma for result in results])
    moving = np.delete(np.arange(len(gamma)), sequences.lasts)
    xi = np.array([r.xi(t) for r in results for t in range(len(r.observed) - 1)]).reshape(-1, n, n)
    columns = model.family.columns(sequences.joined)

    def summed(table: str, row: int, column: int) -> tuple[Ints, Floats]:
        if table == "start":
            return sequences.firsts, gamma[sequences.firsts, column]
        if table == "transition" and column < n:
            return moving, xi[:, row, column]
        times = sequences.lasts if table == "transition" else np.flatnonzero(columns == column)
        return times, gamma[times, row]

    for (table, values), counts in zip(updated.rows(), expected.counts, strict=True):
        for row, column in np.ndindex(values.shape):
            numbers = counts[row, column], counts[row].sum(), values[row, column]
            parameter = Parameter(table, row, column)
            yield Division(parameter, *summed(table, row, column), *map(float, numbers))
