"""The recurrences in log₂ T rounds of array work, not T rounds.

One time step multiplies a column by the matrix a_ij b_j(o_t). Matrix products can be regrouped:
multiply neighbouring steps, solve the problem of half the length, then fill in the odd columns.
Every product is renormalised, so only each column's direction comes out.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from .semirings import Semiring

# Below these numbers of multiplications a numpy call costs more than its arithmetic, so it pays to
# do more arithmetic in fewer calls.
_SMALL_WORK = 10_000
_TINY_WORK = 1_200
_BLOCK_ENTRIES = 131_072
_SHORTEST_BLOCK = 512


class Steps(NamedTuple):
    """Step matrices `table[i, j, model, k]`, taken in `order`, or as they stand."""

    table: Floats
    order: Ints | None = None

    def pick(self, where: slice) -> Floats:
        if self.order is None:
            return np.ascontiguousarray(self.table[..., where])
        return self.table.take(self.order[where], axis=-1)

    def part(self, first: int, stride: int) -> "Steps":
        if self.order is None:
            return Steps(self.table[..., first::stride])
        return Steps(self.table, self.order[first::stride])

    def transposed(self) -> "Steps":
        return Steps(self.table.swapaxes(0, 1), self.order)


def scan(ring: Semiring, steps: Steps, forward: Floats, backward: Floats | None = None) -> None:
    """Fill `forward[i, model, t]` from its first column, and `backward` from its last."""
    count = forward.shape[-1] - 1
    if count == 0:
        return
    work = forward.size * len(forward) ** 2
    if backward is not None and work <= _SMALL_WORK:
        _both_as_one(ring, steps, forward, backward)
    elif backward is None and work <= _TINY_WORK:
        _by_doubling(ring, steps, forward)
    else:
        _by_halving(ring, steps, forward, backward)


def _by_halving(ring: Semiring, steps: Steps, forward: Floats, backward: Floats | None) -> None:
    count = forward.shape[-1] - 1
    if backward is not None and count % 2:  # the last step has no partner
        _advance(
            ring, backward[..., -1:], steps.part(count - 1, 1).transposed(), backward[..., -2:-1]
        )
    if count > 1:
        evens = None if backward is None else backward[..., ::2]
        scan(ring, _paired(ring, steps, count), forward[..., ::2], evens)
        if backward is not None:
            _advance(
                ring, backward[..., 2::2], steps.part(1, 2).transposed(), backward[..., 1:-1:2]
            )
    _advance(ring, forward[..., :-1:2], steps.part(0, 2), forward[..., 1::2])


def _both_as_one(ring: Semiring, steps: Steps, forward: Floats, backward: Floats) -> None:
    """The backward pass is a forward pass of one more model, transposed and reversed."""
    matrices, models = steps.pick(slice(None)), forward.shape[1]
    both = np.concatenate([matrices, matrices.swapaxes(0, 1)[..., ::-1]], axis=2)
    columns = np.concatenate([forward, backward[..., ::-1]], axis=1)
    scan(ring, Steps(both), columns)
    forward[...], backward[...] = columns[:, :models], columns[:, models:, ::-1]


def _by_doubling(ring: Semiring, steps: Steps, forward: Floats) -> None:
    """Every step becomes the product of the last 2, 4, 8, … steps, until it reaches the start."""
    products, reach = steps.pick(slice(None)).copy(), 1
    while reach < products.shape[-1]:
        products[..., reach:] = _multiply(ring, products[..., :-reach], products[..., reach:])
        reach *= 2
    ring.normalise(ring.contract(forward[:, None, :, :1], products), forward[..., 1:])


def blocks(count: int, entries: int) -> Iterator[slice]:
    """`count` steps of `entries` numbers each, in slices whose arrays stay in the cache."""
    size = max(_SHORTEST_BLOCK, _BLOCK_ENTRIES // entries)
    return (slice(first, min(count, first + size)) for first in range(0, count, size))


def _advance(ring: Semiring, columns: Floats, steps: Steps, out: Floats) -> None:
    for block in blocks(out.shape[-1], steps.table[..., 0].size):
        before = np.ascontiguousarray(columns[:, None, :, block])  # strided, it is far slower
        ring.normalise(ring.contract(before, steps.pick(block)), out[..., block])


def _paired(ring: Semiring, steps: Steps, count: int) -> Steps:
    left, right = slice(0, count - 1, 2), slice(1, None, 2)
    kinds = steps.table.shape[-1]
    if steps.order is None or kinds * kinds > count // 2:
        evens, odds = steps.part(0, 2), steps.part(1, 2)
        products = np.empty((*steps.table.shape[:-1], count // 2))
        for block in blocks(count // 2, products[..., 0].size):
            _multiply(ring, evens.pick(block), odds.pick(block), products[..., block])
        return Steps(products)
    # A long sequence repeats its pairs of symbols, so each pair is multiplied once.
    table = _multiply(ring, steps.table.repeat(kinds, axis=-1), np.tile(steps.table, kinds))
    return Steps(table, steps.order[left] * kinds + steps.order[right])


def _multiply(ring: Semiring, left: Floats, right: Floats, out: Floats | None = None) -> Floats:
    product = ring.contract(left.swapaxes(0, 1)[:, :, None], right[:, None])
    return ring.over(product, ring.total(ring.total(product)), product if out is None else out)
