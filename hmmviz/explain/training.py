"""The arithmetic of one update: each parameter's expected count, and its division."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..engine.arrays import Floats, Ints
from ..engine.counts import Counts, opening_moves
from ..engine.emissions import with_pseudocount
from ..engine.forward_backward import Posteriors
from ..engine.model import HMM, Parameter, Table
from ..engine.numeric import Gaussian, Numeric
from ..engine.sequences import Sequences
from ..engine.training import maximise, over_all_paths


class Division(NamedTuple):
    """parameter = Σ `terms` / `total`, or for a standard deviation its root.

    Times run through all the sequences, end to end. A prior's terms are at the time before each.
    """

    parameter: Parameter
    times: Ints
    terms: Floats
    expected: float
    total: float
    value: float
    is_root: bool


def divisions(model: HMM, results: Sequence[Posteriors]) -> Iterator[Division]:
    """The M-step that follows from the posteriors of each sequence under `model`."""
    sequences, n = Sequences([result.observed for result in results]), len(model.states)
    (expected,) = over_all_paths([model], sequences)
    updated = maximise(model, expected.counts, (), 0)
    gamma = np.concatenate([result.gamma for result in results])
    moving = np.delete(np.arange(len(gamma)), sequences.lasts)
    xi = np.array([r.xi(t) for r in results for t in range(len(r.observed) - 1)]).reshape(-1, n, n)
    family, firsts = model.family, sequences.firsts
    columns, present = family.columns(sequences.joined), ~family.gaps(sequences.joined)
    opening = np.array([opening_moves(model, row) for row in gamma[firsts]])
    if not model.start_at:
        moving, xi = np.append(firsts - 1, moving), np.concatenate([opening, xi])

    def summed(table: str, row: int, column: int) -> tuple[Ints, Floats]:
        if table == "start" and model.start_at:
            return firsts, gamma[firsts, column]
        if table == "start":
            return firsts - 1, opening[:, column].sum(axis=1)
        if table == "transition" and column < n:
            return moving, xi[:, row, column]
        if table == "emission" and not model.symbols:
            times, mean = np.flatnonzero(present), updated.family.table[row, 0]
            values = sequences.joined[times]
            return times, gamma[times, row] * ((values - mean) ** 2 if column else values)
        times = sequences.lasts if table == "transition" else np.flatnonzero(columns == column)
        return times, gamma[times, row]

    for table, values in updated.rows():
        above, below = fractions(model, expected.counts, table)
        for row, column in np.ndindex(values.shape):
            parameter = Parameter(table, row, column)
            numbers = float(above[row, column]), float(below[row]), float(values[row, column])
            yield Division(parameter, *summed(*parameter), *numbers, is_root(model, parameter))


def fractions(
    model: HMM, counts: Counts, table: Table, pseudocount: float = 0
) -> tuple[Floats, Floats]:
    """What the M-step divides for each entry of a table, and by what for each row."""
    if table == "emission" and isinstance(model.family, Numeric):
        return model.family.numerators(counts.emission), model.family.weights(counts.emission)
    counted = with_pseudocount(model.table(table), getattr(counts, table), pseudocount)
    return counted, counted.sum(axis=1)


def is_root(model: HMM, parameter: Parameter) -> bool:
    return isinstance(model.family, Gaussian) and parameter[::2] == ("emission", 1)
