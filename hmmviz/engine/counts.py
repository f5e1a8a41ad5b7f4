"""How often each start, move and emission occurs, and the model that labelled sequences give."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from .arrays import Floats, Ints
from .emissions import reestimated_rows
from .errors import InputError, require_amount
from .model import HMM, checked_names
from .names import Names, encode_many
from .sequences import Sequences


class Counts(NamedTuple):
    """Laid out like `HMM.rows`."""

    start: Floats
    transition: Floats
    emission: Floats


def tally(model: HMM, sequences: Sequences, gamma: Floats, moves: Floats) -> Counts:
    """The counts, given how much each state holds at each time and how often i leads to j."""
    if model.has_end:
        moves = np.column_stack([moves, gamma[sequences.lasts].sum(axis=0)])
    starts = gamma[sequences.firsts].sum(axis=0, keepdims=True)
    return Counts(starts, moves, model.family.count(sequences.joined, gamma))


def count_paths(model: HMM, sequences: Sequences, paths: Sequence[Ints]) -> Counts:
    """The counts along one known path for each sequence."""
    if len(paths) != len(sequences.each):
        raise InputError("label_count", found=len(paths), expected=len(sequences.each))
    for number, (path, observed) in enumerate(zip(paths, sequences.each, strict=True), 1):
        if len(path) != len(observed):
            raise InputError(
                "path_length", found=len(path), expected=len(observed), in_sequence=number
            )
    n, joined = len(model.states), np.concatenate(paths)
    moves = np.delete(joined[:-1] * n + joined[1:], sequences.lasts[:-1])
    moved = np.bincount(moves, minlength=n * n).reshape(n, n).astype(np.float64)
    return tally(model, sequences, np.eye(n)[:, joined].T, moved)


def from_counts(model: HMM, counts: Counts, pseudocount: float) -> HMM:
    """Each count over its row's total. A row without counts, and any zero, stay as in `model`."""
    return model.with_rows(
        reestimated_rows(model.start[None], counts.start, pseudocount),
        reestimated_rows(model.exits, counts.transition, pseudocount),
        model.family.update(counts.emission, pseudocount),
    )


def estimate(
    sequences: Names,
    true_states: Names,
    *,
    states: Iterable[object],
    symbols: Iterable[object],
    pseudocount: float = 0,
    end: bool = False,
) -> HMM:
    """The model that counting labelled sequences gives. A state never seen gets uniform rows.

    Args:
        sequences: one sequence of names, or a list of them.
        true_states: the state behind each observation, in the same shape.
        states, symbols: the N and M names of the model.
        pseudocount: added to every count.
        end: whether to count end probabilities too.

    >>> estimate("xxy", "AAB", states="AB", symbols="xy").transition.tolist()
    [[0.5, 0.5], [0.5, 0.5]]
    """
    require_amount("pseudocount", pseudocount)
    blank = uniform(checked_names("states", states), checked_names("symbols", symbols), end)
    observed = Sequences(blank.family.encode_many(sequences))
    counts = count_paths(blank, observed, encode_many(true_states, blank.states, "state"))
    return from_counts(blank, counts, float(pseudocount))


def uniform(states: Sequence[str], symbols: Sequence[str], end: bool = False) -> HMM:
    n, m = len(states), len(symbols)
    exit_chance = 1 / (n + end)
    return HMM(
        np.full(n, 1 / n),
        np.full((n, n), exit_chance),
        np.full((n, m), 1 / m),
        states=states,
        symbols=symbols,
        end=np.full(n, exit_chance) if end else None,
    )
