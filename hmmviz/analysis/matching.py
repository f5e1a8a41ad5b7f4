"""Learned states come in no particular order, so they are matched to the true ones first."""

from collections.abc import Sequence

import numpy as np

from ..engine.arrays import Floats, Ints
from ..engine.model import HMM
from ..engine.sequences import Sequences
from ..engine.training import expected_uses


def match_states(learned: HMM, truth: HMM) -> Ints:
    """For each true state, the learned state most like it. Both have the same number."""
    emitting = 2 * truth.family.distances(learned.family)
    # Sorted rows of A do not depend on the order of states, and tell equal emitters apart.
    moving = abs(np.sort(truth.transition)[:, None] - np.sort(learned.transition)).sum(axis=-1)
    return assignment(emitting + 0.1 * moving)


def match_labels(learned: HMM, sequences: Sequences, true_path: Ints) -> Ints:
    """For each true state, the learned state that holds most γ where that state is true."""
    ((gamma, _, _),) = expected_uses([learned], sequences)
    return assignment(-np.array([gamma[true_path == k].sum(axis=0) for k in range(gamma.shape[1])]))


def reordered(model: HMM, order: Ints, like: HMM) -> HMM:
    """The same model with its states listed in `order`, and with the names of `like`."""
    return like.with_rows(*reordered_rows([rows for _, rows in model.rows()], order))


def reordered_rows(rows: Sequence[Floats], order: Ints) -> tuple[Floats, Floats, Floats]:
    start, exits, emission = rows
    columns = np.append(order, np.arange(len(order), exits.shape[1]))
    return start[:, order], exits[order[:, None], columns], emission[order]


def assignment(costs: Floats) -> Ints:
    """The column for each row that makes the total cost least, in N³ steps (Hungarian method)."""
    n = len(costs)
    reduced = costs - costs.min()
    owner = np.full(n, -1)  # the row that holds each column
    for row in range(n):
        # Dijkstra over columns: the cheapest chain of displacements that ends in a free column.
        distance, previous = reduced[row].copy(), np.full(n, -1)
        settled = np.zeros(n, dtype=bool)
        while owner[column := int(np.where(settled, np.inf, distance).argmin())] >= 0:
            settled[column] = True
            onward = distance[column] + reduced[owner[column]]
            better = ~settled & (onward < distance)
            distance[better], previous[better] = onward[better], column
        # Shift prices so that held cells cost 0 and no cell costs less.
        slack = distance[column] - distance[settled]
        reduced[:, settled] += slack
        reduced[owner[settled]] -= slack[:, None]
        reduced[row] -= distance[column]
        while column >= 0:
            owner[column] = owner[previous[column]] if previous[column] >= 0 else row
            column = int(previous[column])
    return np.argsort(owner)
