"""column_t = (A column_t-1) b(o_t), in lanes. α, β and δ are all this recurrence.

A lane should enter with the column that its neighbour leaves. It enters with a guess, and is run
again from the neighbour's column until the two runs agree, which is soon if the chain forgets its
past. A periodic or never-mixing chain forgets all but the weight of each group of states, and those
are worked out lane by lane. Otherwise the entries are carried by matrices, at N times the
arithmetic. The last resort is one lane after another.
"""

import math
from functools import lru_cache

import numpy as np

from ..arrays import Bools, Floats
from .lanes import Lanes, reach
from .semirings import Move, Semiring

# Columns are compared with the run before once in so many steps.
_COMPARE_EVERY = 16
_NORMALISE_MATRICES_EVERY = 16
# numpy copies rows shorter than its buffer before it works on them, which pays only below this.
_LONG_ROW = 160

# glibc returns free memory once it passes twice the largest block freed so far, and fetching it
# again costs a third of a run. Freeing one large block, untouched, raises that mark for good.
np.empty(4_000_000)


class Recurrence:
    """Fills `columns`. The true ones are these times all the `scales` up to their time.

    Args:
        into: [model, i, j], the move from j into i.
        emitted: [step, model, state, lane].
        afresh: [step, model, 1, lane], where a sequence begins. There each state leads to each at
            no cost, so the start and the end must be part of `emitted`.
        keep: what a beam leaves of a column. No matrix can carry that.
    """

    def __init__(
        self,
        ring: Semiring,
        lanes: Lanes,
        into: Floats,
        emitted: Floats,
        afresh: Bools,
        keep: Move | None = None,
    ) -> None:
        self._ring, self._emitted, self._afresh, move = ring, emitted, afresh, ring.move(into)
        self._move = move if keep is None else lambda column: move(keep(column))
        self._beginnings = set(np.flatnonzero(afresh.any(axis=(1, 2, 3))).tolist())
        self._entries = np.full(emitted.shape[1:], flat(ring, into.shape[1]))
        self.columns, self.scales = np.empty(emitted.shape), np.full(afresh.shape, ring.one)
        self._steps_taken = 0
        self.memory = math.inf
        """After how many steps all lanes had forgotten their guesses, if they did."""
        with np.errstate(all="ignore"):  # where no path is possible
            if lanes.width >= _LONG_ROW:
                np.setbufsize(_LONG_ROW)
            if lanes.reruns and self._settles(lanes.reruns, _links(ring, into, lanes)):
                if not lanes.has_groups:
                    self.memory = self._steps_taken - lanes.steps
                return
            is_cheap = into.shape[1] * ring.move_cost(into) < ring.call_cost
            if lanes.width > 1 and is_cheap and keep is None:
                self._carry_entries()
                if self._settles(reruns=1):
                    return
            for lane in range(lanes.width):
                self._hand_over()
                self._run(slice(lane, lane + 1))

    def _settles(self, reruns: int, links: Move | None = None) -> bool:
        """Run all lanes, and again until each has entered with what its neighbour leaves."""
        self._run()
        for rerun in range(reruns):
            if not self._ring.differ(self.columns[-1, ..., :-1], self._entries[..., 1:]).any():
                return True
            if links and rerun:
                self._weigh_groups(links)
                self._run()
            else:
                self._hand_over()
                if self._run(until_agreed=True):
                    return True
        return False

    def _weigh_groups(self, links: Move) -> None:
        """Hand over from lanes that forget all but the total with which each group enters."""
        ring, entries, exits = self._ring, self._entries, self.columns[-1]
        gains, begins = ring.over(exits, links(entries)), self._afresh.max(axis=0)
        for lane in range(len(entries.T) - 1):
            here = slice(lane, lane + 1)
            column = ring.times(gains[..., here], links(entries[..., here]))
            np.copyto(column, exits[..., here], where=begins[..., here])
            ring.over(column, ring.total(column), entries[..., lane + 1 : lane + 2])

    def _hand_over(self) -> None:
        self._entries[..., 1:] = self.columns[-1, ..., :-1]

    def _run(self, lanes: slice = slice(None), until_agreed: bool = False) -> bool:
        ring, column, last = self._ring, self._entries[..., lanes], len(self.columns) - 1
        move, beginnings = self._move, self._beginnings
        rows = zip(self._emitted[..., lanes], self.columns[..., lanes], strict=True)
        for step, (emitted, stored) in enumerate(rows):
            arriving = self._arriving(column, step, lanes) if step in beginnings else move(column)
            if (last - step) % ring.normalise_every:
                column = ring.times(arriving, emitted, stored)
                continue
            compares = until_agreed and (last - step) % _COMPARE_EVERY == 0
            earlier = stored.copy() if compares else None
            scale = ring.total(ring.times(arriving, emitted, arriving))
            column, self.scales[step, ..., lanes] = ring.over(arriving, scale, stored), scale
            if earlier is not None and not ring.differ(column, earlier).any():
                self._steps_taken += step
                return True
        self._steps_taken += len(self.columns)
        return False

    def _arriving(self, column: Floats, step: int, lanes: slice = slice(None)) -> Floats:
        arriving = self._move(column)
        if step in self._beginnings:
            np.copyto(arriving, self._ring.total(column), where=self._afresh[step, ..., lanes])
        return arriving

    def _carry_entries(self) -> None:
        """Run each lane from every state, which gives a matrix from its entry to its exit."""
        ring, n = self._ring, self._emitted.shape[2]
        carried = np.full((n, *self._entries.shape), ring.zero)
        carried[range(n), :, range(n)] = ring.one
        for step, emitted in enumerate(self._emitted):
            carried = self._arriving(carried, step)
            ring.times(carried, emitted, carried)
            if step % _NORMALISE_MATRICES_EVERY == 0 or step == len(self._emitted) - 1:
                self._normalise(carried)
        exits = self._exits(carried)[0, ..., :-1]
        ring.over(exits, ring.total(exits), self._entries[..., 1:])

    def _exits(self, matrices: Floats) -> Floats:
        """Where each lane ends, as [1, model, state, lane]. The first begins a sequence."""
        ring, exits = self._ring, matrices[:1].copy()
        if (count := matrices.shape[-1]) > 1:
            pairs = ring.chain(matrices[..., :-1:2], matrices[..., 1::2])
            self._normalise(pairs)
            exits[..., 1::2] = self._exits(pairs)
            exits[..., 2::2] = ring.chain(exits[..., 1 : count - 1 : 2], matrices[..., 2::2])
        return exits

    def _normalise(self, matrices: Floats) -> None:
        self._ring.over(matrices, self._ring.total(matrices, (0, 2)), matrices)


def _links(ring: Semiring, into: Floats, lanes: Lanes) -> Move | None:
    """What gives each state at a lane's exit the total of the group that it can have come from."""
    if not lanes.has_groups:
        return None
    return ring.move(np.where(reach(into > ring.zero, lanes.steps), ring.one, ring.zero))


@lru_cache(maxsize=64)
def flat(ring: Semiring, states: int) -> float:
    """The entry of a normalised column in which all states are equal."""
    ones = np.full((states, 1), ring.one)
    return float(ring.over(ones, ring.total(ones))[0, 0])
