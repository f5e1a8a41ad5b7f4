"""Which surviving paths lead nowhere, and where the others merge."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..engine.arrays import Bools, Ints
from ..engine.logspace import TIE
from ..engine.shortest_path import ShortestPath
from ..engine.viterbi import Viterbi


@dataclass(frozen=True, eq=False)
class Survivors:
    """Pruned columns of nodes, counted from 0."""

    standing: Bools
    """As [column, node]: whether paths may go on from the node."""
    kept: Bools
    """As [column - 1, node, source]: whether that edge won, or tied."""

    @property
    def pointers(self) -> Ints:
        """The first of the kept edges into each node, or -1."""
        first = np.where(self.kept.any(axis=2), self.kept.argmax(axis=2), -1)
        return np.concatenate([np.full((1, self.standing.shape[1]), -1), first])

    @cached_property
    def reach(self) -> Ints:
        """The last column that some survivor through each node gets to; -1 if it never stood."""
        columns, height = self.standing.shape
        reach = np.where(self.standing, np.arange(columns)[:, None], -1).ravel().tolist()
        before, node, source = np.nonzero(self.kept)
        children, parents = (before + 1) * height + node, before * height + source
        for child, parent in zip(children[::-1].tolist(), parents[::-1].tolist(), strict=True):
            if reach[child] > reach[parent]:
                reach[parent] = reach[child]
        return np.array(reach).reshape(columns, height)

    @property
    def fades(self) -> Ints:
        """The column that shows each node to be a dead end, or -1."""
        return np.where(self.standing & (self.reach < len(self.reach) - 1), self.reach + 1, -1)

    @cached_property
    def merged(self) -> Ints:
        """After each column, the latest column in which all survivors share one node, or -1."""
        columns = np.arange(len(self.reach))
        runner_up = np.sort(self.reach)[:, -2] if self.reach.shape[1] > 1 else -1
        latest = np.full(len(columns) + 1, -1)
        np.maximum.at(latest, np.maximum(runner_up + 1, columns), columns)
        return np.maximum.accumulate(latest[:-1])

    @property
    def trunk(self) -> Ints:
        """The node of each column whose survivors last longest."""
        nodes: Ints = self.reach.argmax(axis=1)
        return nodes


def survivors_of(result: Viterbi, times: range) -> Survivors:
    standing = result.kept[times.start : times.stop] > -np.inf
    return Survivors(standing, result.winners(times[1:]))


def survivors_of_graph(result: ShortestPath) -> Survivors:
    """Of every layer but the last, each padded to the size of the largest."""
    layers, height = result.distances[:-1], max(map(len, result.distances))
    standing = np.zeros((len(layers), height), dtype=bool)
    kept = np.zeros((len(layers) - 1, height, height), dtype=bool)
    for layer, distances in enumerate(layers):
        standing[layer, : len(distances)] = distances < np.inf
        if layer:
            kept[layer - 1, : len(distances), : len(layers[layer - 1])] = result.winners[
                layer - 1
            ].T
    return Survivors(standing, kept)


def lost_at(beam: Viterbi, exact: Viterbi) -> int | None:
    """The time at which a beam dropped the best path, or None if it found one as good."""
    if beam.beam is None or exact.dies_at is not None:
        return None
    gone = beam.kept[np.arange(len(exact.path)), exact.path] == -np.inf
    if not gone.any() or beam.log_probability >= exact.log_probability - TIE:
        return None
    return int(gone.argmax())
