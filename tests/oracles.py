"""Answers from outside the engine: every path in exact fractions, and unscaled log recurrences."""

import itertools
import json
import math
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import numpy as np
from hypothesis import strategies as st

from hmmviz import HMM

# Computed in exact fractions from each book's model. Every entry names its source.
TEXTBOOK = json.loads((Path(__file__).parent / "data" / "textbook.json").read_text("utf-8"))
W = HMM([0.6, 0.4], [[0.7, 0.3], [0.4, 0.6]], [[0.5, 0.4, 0.1], [0.1, 0.3, 0.6]])
NASTY = ["<b>x</b>", "![x](y)", "</script>", "$a_1$", "50% & up", "=1+1", "it's"]


def ln(value):
    return math.log(value) if value else -math.inf


def log(table):
    return np.vectorize(ln, otypes=[float])(table)


@dataclass
class Exact:
    start: list
    transition: list
    emission: list
    end: list | None
    observed: list

    @property
    def model(self):
        return HMM(self.start, self.transition, self.emission, end=self.end)

    def probability(self, path):
        value = self.start[path[0]] * (self.end[path[-1]] if self.end else 1)
        value *= math.prod(self.transition[i][j] for i, j in itertools.pairwise(path))
        return value * math.prod(
            self.emission[i][o] for i, o in zip(path, self.observed, strict=True)
        )

    def ranked(self):
        """The possible paths, best first. Ties go to the first-listed state, last step first."""
        paths = itertools.product(range(len(self.start)), repeat=len(self.observed))
        scored = [(path, self.probability(path)) for path in paths]
        return sorted(
            (item for item in scored if item[1]), key=lambda item: (-item[1], item[0][::-1])
        )


@st.composite
def rows(draw, size):
    """Small whole weights give many zeros and many exact ties."""
    weights = draw(
        st.lists(st.sampled_from([1, 2, 0, 1, 3, 5]), min_size=size, max_size=size).filter(any)
    )
    return [Fraction(weight, sum(weights)) for weight in weights]


@st.composite
def exact_problems(draw, longest=5):
    n, m, has_end = (
        draw(st.sampled_from([2, 3, 1, 3])),
        draw(st.sampled_from([2, 3, 1])),
        draw(st.booleans()),
    )
    exits = [draw(rows(n + has_end)) for _ in range(n)]
    return Exact(
        draw(rows(n)),
        [row[:n] for row in exits],
        [draw(rows(m)) for _ in range(n)],
        [row[n] for row in exits] if has_end else None,
        draw(st.lists(st.integers(0, m - 1), min_size=1, max_size=longest)),
    )


def hard_model(generator, n, m, kind, has_end=False):
    """A random model with "dense" entries, "tenths" that tie, "zeros", or "tiny" entries."""

    def table(count, size):
        weights = generator.integers(1, 4, (count, size)).astype(float)
        if kind == "dense":
            weights = generator.random((count, size)) + 0.01
        if kind in ("zeros", "tiny"):
            small = (
                generator.choice([1e-300, 1e-150, 1e-29, 1e-20, 0], weights.shape)
                if kind == "tiny"
                else 0
            )
            weights = np.where(generator.random(weights.shape) < 0.3, small, weights)
            weights[weights.max(axis=1) < 1, generator.integers(size)] = 1
        return weights / weights.sum(axis=1, keepdims=True)

    exits = table(n, n + has_end)
    return HMM(table(1, n)[0], exits[:, :n], table(n, m), end=exits[:, n] if has_end else None)


def plain_tables(model, observed):
    """ln δ, ψ, ln α and ln β by the unscaled recurrences, one step at a time."""
    a, b = model.log_transition, log(model.emission).T[observed]
    delta, alpha, beta = [model.log_first + b[0]], [model.log_first + b[0]], [model.log_end]
    psi = [np.full(len(a), -1)]
    for emitted in b[1:]:
        candidates = delta[-1][:, None] + a
        delta.append(candidates.max(axis=0) + emitted)
        first = (candidates >= candidates.max(axis=0) - 1e-9).argmax(axis=0)
        psi.append(np.where(delta[-1] > -np.inf, first, -1))
        alpha.append(np.logaddexp.reduce(alpha[-1][:, None] + a, axis=0) + emitted)
    for emitted in b[:0:-1]:
        beta.append(np.logaddexp.reduce(a + emitted + beta[-1], axis=1))
    return np.array(delta), np.array(psi), np.array(alpha), np.array(beta[::-1])
