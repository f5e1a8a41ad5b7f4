"""Starting points for training."""

from collections.abc import Collection

import numpy as np

from .arrays import Observed, shares
from .model import HMM
from .sampling import Seed, random_stream
from .training import holding

_STARTS = 1  # the purpose of these random numbers, apart from those that draw data
# A smaller nudge leaves a symmetric start on its plateau.
_NUDGE = 0.8


def random_starts(
    like: HMM, observed: Observed, count: int, seed: Seed, fixed: Collection[str] = ()
) -> list[HMM]:
    """Random models for this data, with the names, the zeros and the `fixed` tables of `like`."""
    like, generator = like.rescaled(), random_stream(seed, _STARTS)
    # Half the starts favour staying in a state, and half do not: real data has both kinds.
    drawn = (_random(like, observed, generator, k % 2 == 0) for k in range(count))
    return [holding(like, model, fixed) for model in drawn]


def nudged(model: HMM, observed: Observed, seed: Seed, fixed: Collection[str] = ()) -> HMM:
    """The model moved most of the way to a random one."""
    model = model.rescaled()
    target = random_starts(model, observed, 1, seed)[0]
    moved = ((1 - _NUDGE) * rows + _NUDGE * target.table(name) for name, rows in model.rows())
    return holding(model, model.with_rows(*moved), fixed)


def opened(model: HMM, fixed: Collection[str] = ()) -> HMM:
    """The model with a little probability moved into every zero, so that training can use it."""
    filled = model.with_distributions(lambda p: shares(np.where(p > 0, p, 0.1 / p.shape[1])))
    return holding(model, filled, fixed)


def _random(like: HMM, observed: Observed, generator: np.random.Generator, sticky: bool) -> HMM:
    start, exits = (
        generator.uniform(0.2, 1, rows.shape) for rows in (like.start[None], like.exits)
    )
    if sticky:
        exits += 2 * len(exits) * np.eye(*exits.shape)
    start, exits = shares(start * (like.start > 0)), shares(exits * (like.exits > 0))
    return like.with_rows(start, exits, like.family.random_table(generator, observed))
