"""Several sequences, end to end."""

from collections.abc import Sequence

import numpy as np

from .arrays import Ints, Observed


class Sequences:
    """`joined` holds them all, and `firsts` and `lasts` say where each begins and ends in it."""

    def __init__(self, each: Sequence[Observed]) -> None:
        self.each = each
        self.joined: Observed = each[0] if len(each) == 1 else np.concatenate(each)
        lengths = np.array([len(observed) for observed in each])
        self.lasts: Ints = np.cumsum(lengths) - 1
        self.firsts: Ints = self.lasts - lengths + 1
        self.longest = int(lengths.max())
