"""Array types."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Bools = NDArray[np.bool_]
# A sequence as its family of emissions encodes it.
Observed = NDArray[Any]

_Array = TypeVar("_Array", bound=NDArray[Any])
_BLOCK_ROWS = 4_096


def frozen(array: _Array) -> _Array:
    """The same array, read-only."""
    array.setflags(write=False)
    return array


def in_blocks(rows_at: Callable[[slice], _Array], length: int) -> NDArray[Any]:
    """`rows_at` all times. A few at a time stay in the cache, and need no table of T × N."""
    starts = range(0, max(1, length), _BLOCK_ROWS)
    return np.concatenate([rows_at(slice(t, min(length, t + _BLOCK_ROWS))) for t in starts])


def shares(counts: Floats, otherwise: Floats | float = 0.0) -> Floats:
    """Each row divided by its sum. A row that sums to 0 is taken from `otherwise`."""
    totals = np.add.reduce(counts, -1, keepdims=True)
    if np.count_nonzero(totals) == totals.size:
        rows: Floats = counts / totals
        return rows
    return np.where(totals > 0, counts / np.where(totals > 0, totals, 1), otherwise)
