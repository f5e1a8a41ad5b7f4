"""The engine's CPU time over hmmlearn's faster mode, on a seeded grid of sizes and models.

`python -m benchmarks.grid SEED` draws other sizes, and `--rows` prints every model.
"""

import argparse
import logging
import statistics
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

import hmmviz

from .models import FAMILIES, HARD_CHAINS, USUAL_CHAINS, peer, random_model
from .timing import cpu_time

STATE_BANDS = ((2, 3), (4, 7), (8, 15), (16, 29), (30, 50))
ITERATIONS = 5
ROUNDS = 3


class Row(NamedTuple):
    chain: str
    family: str
    states: int
    length: int

    def __str__(self) -> str:
        return f"{self.chain}, {self.family}, N={self.states}, T={self.length:,}"


def rows(
    chains: Sequence[str], families: Sequence[str], lengths: tuple[int, int], seed: int
) -> Iterator[Row]:
    generator = np.random.default_rng(seed)
    for (fewest, most), chain, family in product(STATE_BANDS, chains, families):
        length = int(np.exp(generator.uniform(*np.log(lengths))))
        yield Row(chain, family, int(generator.integers(fewest, most + 1)), length)


def ratios(row: Row) -> list[float]:
    """For γ, Baum-Welch and the Viterbi path."""
    model = random_model(row.states, row.length, row.chain, row.family)
    observed = hmmviz.sample(model, row.length, seed=1).observed
    column = (observed.astype(int) if row.family == "counts" else observed)[:, None]
    other = peer(model, "scaling")
    pairs: list[tuple[Callable[[], object], Callable[[], object]]] = [
        (
            lambda: hmmviz.forward_backward(model, observed).gamma,
            lambda: other.predict_proba(column),
        ),
        (
            lambda: hmmviz.baum_welch(model, observed, max_iterations=ITERATIONS, tolerance=None),
            lambda: peer(model, "scaling", ITERATIONS).fit(column),
        ),
        (lambda: hmmviz.viterbi(model, observed).path, lambda: other.decode(column)),
    ]
    return [
        statistics.median(cpu_time(ours, 0.02) / cpu_time(theirs, 0.02) for _ in range(ROUNDS))
        for ours, theirs in pairs
    ]


def report(name: str, grid: Iterator[Row], every_row: bool) -> None:
    found = []
    for row in grid:
        found.append(ratios(row))
        if every_row:
            print(f"  {row}:", *(f"{ratio:.2f}" for ratio in found[-1]), flush=True)
    cells = (f"{statistics.geometric_mean(r):.2f} ({max(r):.1f})" for r in zip(*found, strict=True))
    print(f"| {name} | {len(found)} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int, nargs="?", default=0)
    parser.add_argument("--rows", action="store_true")
    options = parser.parse_args()
    logging.getLogger("hmmlearn").setLevel(logging.ERROR)
    long, seed = (10_000, 70_000), options.seed
    print(
        "| Geometric mean (worst) | Models | γ | Baum-Welch | Viterbi path |\n|---|---|---|---|---|"
    )
    with threadpool_limits(1), np.errstate(all="ignore"):
        report("mixing, sticky, sparse", rows(USUAL_CHAINS, FAMILIES, long, seed), options.rows)
        for chain in HARD_CHAINS:
            report(chain, rows([chain], FAMILIES[:1], long, seed), options.rows)
        for low, high in ((3, 12), (13, 300), (300, 10_000)):
            short = rows(USUAL_CHAINS, FAMILIES[:1], (low, high), seed)
            report(f"T = {low} to {high:,}", short, options.rows)


if __name__ == "__main__":
    main()
