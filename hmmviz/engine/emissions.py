"""What states emit. Inference sees only the evidence that a family gives for a sequence."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Self

import numpy as np

from .arrays import Floats, Ints, Observed, shares
from .logspace import log
from .names import Names, encode, encode_many, names_of


@dataclass(frozen=True, eq=False)
class Evidence:
    """ln b_i(o_t) = `table[index[t], i]`. An observation that is repeated has only one row."""

    table: Floats
    index: Ints

    def __len__(self) -> int:
        return len(self.index)

    def __getitem__(self, times: int | slice) -> Floats:
        """ln b_i(o_t) for every state i, at one time or as T × N."""
        return self.table.take(self.index[times], axis=0)

    def along(self, path: Ints) -> Floats:
        """ln b of a path's state at each time."""
        return self.table[self.index, path]


class Family(ABC):
    """One distribution of the observation for each state."""

    @property
    @abstractmethod
    def table(self) -> Floats:
        """The parameters, one row a state."""

    @abstractmethod
    def encode(self, observations: Names) -> Observed: ...

    @abstractmethod
    def encode_many(self, sequences: Names) -> list[Observed]: ...

    @abstractmethod
    def labels(self, observed: Observed) -> list[str]:
        """The observations as text."""

    @abstractmethod
    def evidence(self, observed: Observed) -> Evidence: ...

    @abstractmethod
    def columns(self, observed: Observed) -> Ints:
        """The column of `table` that is b_i(o_t) at each time, or -1 where b is no one entry."""

    @abstractmethod
    def count(self, observed: Observed, gamma: Floats) -> Floats:
        """The E-step's sums for each state, where `gamma` (T × N) weighs the observations."""

    @abstractmethod
    def update(self, counts: Floats, pseudocount: float) -> Floats:
        """The M-step: the `table` that fits the counts best. A state without counts stays."""

    @abstractmethod
    def sample(self, path: Ints, generator: np.random.Generator) -> Observed: ...

    @abstractmethod
    def random_table(self, generator: np.random.Generator) -> Floats:
        """A starting point for training."""

    @abstractmethod
    def distances(self, other: Self) -> Floats:
        """How far each of these states lies from each of the other's, from 0 to 1."""


@dataclass(frozen=True, eq=False)
class Categorical(Family):
    """Symbols, with the probabilities B. A sequence is encoded as positions among `symbols`."""

    probabilities: Floats
    symbols: tuple[str, ...]

    @property
    def table(self) -> Floats:
        return self.probabilities

    def encode(self, observations: Names) -> Observed:
        return encode(observations, self.symbols)

    def encode_many(self, sequences: Names) -> list[Observed]:
        return encode_many(sequences, self.symbols)

    def labels(self, observed: Observed) -> list[str]:
        return names_of(observed, self.symbols)

    def evidence(self, observed: Observed) -> Evidence:
        return Evidence(log(self.probabilities.T), observed)

    def columns(self, observed: Observed) -> Ints:
        return observed

    def count(self, observed: Observed, gamma: Floats) -> Floats:
        """Σ γ_t(i) over the times at which o_t is symbol k."""
        return np.array([np.bincount(observed, weights, len(self.symbols)) for weights in gamma.T])

    def update(self, counts: Floats, pseudocount: float) -> Floats:
        return reestimated_rows(self.probabilities, counts, pseudocount)

    def sample(self, path: Ints, generator: np.random.Generator) -> Observed:
        observed, draws = np.empty(len(path), dtype=np.intp), generator.random(len(path))
        for state, limits in enumerate(thresholds(self.probabilities)):
            here = path == state
            observed[here] = limits.searchsorted(draws[here], side="right")
        return observed

    def random_table(self, generator: np.random.Generator) -> Floats:
        return shares(generator.uniform(0.2, 1, self.table.shape) * (self.table > 0))

    def distances(self, other: Self) -> Floats:
        """Total variation."""
        apart: Floats = abs(self.table[:, None] - other.table).sum(axis=-1) / 2
        return apart


def with_pseudocount(rows: Floats, counts: Floats, pseudocount: float) -> Floats:
    """A zero among `rows` is the model's structure, so it gets none."""
    return counts + pseudocount * (rows > 0) if pseudocount else counts


def reestimated_rows(rows: Floats, counts: Floats, pseudocount: float) -> Floats:
    """Each row of counts divided by its sum. A row with no counts stays as it was."""
    return shares(with_pseudocount(rows, counts, pseudocount), rows)


def thresholds(rows: Floats) -> Floats:
    """Where each entry's part of the line from 0 to 1 ends."""
    # Dividing by the last sum makes it exactly 1, so a trailing zero can never be drawn.
    sums = np.cumsum(rows, axis=-1)
    return sums / sums[..., -1:]
