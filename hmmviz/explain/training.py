"""The arithmetic of one update: each parameter's count, and its division.

Baum-Welch, Viterbi training and counting differ only in how much each state and move is used.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from ..engine import fast
from ..engine.arrays import Floats, Ints
from ..engine.counts import Counts, opening_moves
from ..engine.emissions import with_pseudocount
from ..engine.forward_backward import Posteriors, posteriors
from ..engine.model import HMM, Parameter, Table
from ..engine.numeric import Gaussian, Numeric
from ..engine.sequences import Sequences
from ..engine.training import Settings, maximise, over_all_paths
from ..problem.cells import Grid


class Use(NamedTuple):
    """γ and ξ at the first times of the data, which run through all the sequences end to end."""

    gamma: Floats
    xi: Floats
    """As [t, i, j]. No move leaves the last time of a sequence."""


class Sum(NamedTuple):
    """A γ or a ξ at each of `times`. A prior's are at the first time of each sequence."""

    parameter: Parameter
    times: Ints
    weights: Floats
    """As [model, time]."""


class Division(NamedTuple):
    """parameter = `counted` / `total`, or for a standard deviation its root.

    The count sums `terms`: a γ or a ξ at each of `times`, and for numbers times what it weighs.
    """

    parameter: Parameter
    times: Ints
    weights: Floats
    terms: Floats
    counted: float
    total: float
    value: float
    is_root: bool


def use_given(results: Sequence[Posteriors], width: int) -> Use:
    n, gamma = len(results[0].model.states), np.concatenate([r.gamma[:width] for r in results])
    xi = np.concatenate([[*r.xis(0, width), np.zeros((n, n))] for r in results])
    return Use(gamma[:width], xi[:width])


def uses_under(models: Sequence[HMM], sequences: Sequences, width: int) -> Iterator[Use]:
    size = fast.batch_size(models[0], sequences)
    for batch in (models[k : k + size] for k in range(0, len(models), size)):
        if quick := fast.first_uses(batch, sequences, width):
            yield from (Use(*each) for each in quick)
        else:
            for model in batch:
                yield use_given([posteriors(model, one) for one in sequences.each], width)


def use_along(paths: Sequence[Ints], states: int, width: int) -> Use:
    """A known path uses each state and move wholly, or not at all."""
    each = [np.eye(states)[path[: width + 1]] for path in paths]
    onward = np.concatenate([[*rows[1:], np.zeros(states)] for rows in each])[:width]
    gamma = np.concatenate(each)[:width]
    return Use(gamma, gamma[:, :, None] * onward[:, None, :])


def baum_welch_update(
    model: HMM, results: Sequence[Posteriors], settings: Settings
) -> Iterator[Division]:
    """The M-step that follows from the posteriors of each sequence under `model`."""
    sequences = Sequences([result.observed for result in results])
    counts = over_all_paths([model], sequences)[0].counts
    use, updated = (
        use_given(results, len(sequences.joined)),
        maximise(model, counts, settings.fixed, settings.pseudocount),
    )
    return divisions(model, updated, counts, sequences, use, settings.pseudocount)


def divisions(
    model: HMM, updated: HMM, counts: Counts, sequences: Sequences, use: Use, pseudocount: float = 0
) -> Iterator[Division]:
    """Each parameter of `updated`."""
    divided = {table: fractions(model, counts, table, pseudocount) for table, _ in model.rows()}
    for parameter, times, (weights,) in sums([model], sequences, [use]):
        (table, row, column), terms = parameter, weights
        if not is_chance(model, table):
            numbers, mean = sequences.joined[times], updated.family.table[row, 0]
            terms = weights * ((numbers - mean) ** 2 if column else numbers)
        above, below = divided[table]
        results = above.item(row, column), below.item(row), updated.value(parameter)
        yield Division(parameter, times, weights, terms, *results, is_root(model, parameter))


def sums(
    models: Sequence[HMM],
    sequences: Sequences,
    uses: Sequence[Use],
    most: tuple[int, int] | None = None,
) -> Iterator[Sum]:
    """What each parameter sums under each model, within the first `most` rows and columns."""
    model, n, size = models[0], len(models[0].states), most[0] if most else None
    gamma = np.array([use.gamma[:, :size] for use in uses])
    xi = np.array([use.xi[:, :size] for use in uses])
    length, family = gamma.shape[1], model.family
    observed = sequences.joined[:length]
    firsts, lasts = (times[times < length] for times in (sequences.firsts, sequences.lasts))
    moving = np.delete(np.arange(length), lasts)
    columns, present = family.columns(observed), np.flatnonzero(~family.gaps(observed))
    priors = () if model.start_at else zip(models, uses, strict=True)
    opening = np.array([[opening_moves(m, g) for g in use.gamma[firsts]] for m, use in priors])

    def summed(table: Table, row: int, column: int) -> tuple[Ints, Floats]:
        if table == "start" and model.start_at:
            return firsts, gamma[:, firsts, column]
        if table == "start":
            return firsts, opening[:, :, column].sum(axis=-1)
        if table == "transition" and column < n and model.start_at:
            return moving, xi[:, moving, row, column]
        if table == "transition" and column < n:
            moves = opening[:, :, row, column], xi[:, moving, row, column]
            return np.append(firsts, moving), np.hstack(moves)
        times = (columns == column).nonzero()[0] if model.symbols else present
        times = lasts if table == "transition" else times
        return times, gamma[:, times, row]

    for table, values in model.rows():
        for row, column in product(*map(range, corner(table, values, most).shape)):
            yield Sum(Parameter(table, row, column), *summed(table, row, column))


def corner(table: Table, values: Floats, most: tuple[int, int] | None) -> Floats:
    """The first `most` rows and columns. π's columns are states, like the others' rows."""
    rows, columns = most or values.shape
    return values[:rows, : rows if most and table == "start" else columns]


def fractions(
    model: HMM, counts: Counts, table: Table, pseudocount: float = 0
) -> tuple[Floats, Floats]:
    """What the M-step divides for each entry of a table, and by what for each row."""
    if table == "emission" and isinstance(model.family, Numeric):
        return model.family.numerators(counts.emission), model.family.weights(counts.emission)
    counted = with_pseudocount(model.table(table), getattr(counts, table), pseudocount)
    return counted, counted.sum(axis=1)


def sum_formula(parameter: Parameter, model: HMM) -> str:
    """What is summed for a parameter's count."""
    table, i, k = parameter.table, parameter.row + 1, parameter.column + 1
    if table == "start":
        return f"Σ γ_{{{model.start_at}}}({k})"
    if table == "transition":
        return f"Σ_{{t}} ξ_{{t}}({i}, {k})" if k <= len(model.states) else f"Σ γ_{{T}}({i})"
    if model.symbols:
        return f"Σ_{{t: o = v{k}}} γ_{{t}}({i})"
    return f"Σ_{{t}} γ_{{t}}({i}) " + (f"(o_{{t}} − μ_{{{i}}})²" if k > 1 else "o_{t}")


def is_chance(model: HMM, table: Table) -> bool:
    return table != "emission" or bool(model.symbols)


def is_root(model: HMM, parameter: Parameter) -> bool:
    """A standard deviation is the root of its quotient."""
    is_second = (parameter.table, parameter.column) == ("emission", 1)
    return is_second and isinstance(model.family, Gaussian)


def as_fractions(
    model: HMM, counts: Counts, table: Table, pseudocount: float, otherwise: Grid
) -> Grid:
    """Rows of whole counts as "3/9", which still shows the counts. Other rows stay as they are."""
    above, below = fractions(model, counts, table, pseudocount)
    return tuple(
        tuple(f"{count:.0f}/{total:.0f}" if count else "0" for count in row)
        if is_chance(model, table) and total and not (row % 1).any()
        else typed
        for row, total, typed in zip(above, below, otherwise, strict=True)
    )
