"""Array types."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Bools = NDArray[np.bool_]
# A sequence as its family of emissions encodes it.
Observed = NDArray[Any]

_Array = TypeVar("_Array", bound=NDArray[Any])


def frozen(array: _Array) -> _Array:
    """The same array, read-only."""
    array.setflags(write=False)
    return array


def shares(counts: Floats, otherwise: Floats | float = 0.0) -> Floats:
    """Each row divided by its sum. A row that sums to 0 is taken from `otherwise`."""
    totals = np.add.reduce(counts, -1, keepdims=True)
    if np.count_nonzero(totals) == totals.size:
        rows: Floats = counts / totals
        return rows
    return np.where(totals > 0, counts / np.where(totals > 0, totals, 1), otherwise)
