"""The design of a training experiment: its data, its starts, and how its states are matched."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..engine.arrays import Ints, Observed
from ..engine.counts import Counts, blank_like
from ..engine.errors import InputError
from ..engine.model import HMM
from ..engine.sampling import sample_data
from ..engine.sequences import Sequences
from ..engine.starts import nudged, opened, random_starts
from ..engine.training import (
    EStep,
    Settings,
    Trainer,
    Training,
    along,
    along_best_paths,
    holding,
    over_all_paths,
)
from .evaluation import hold_out
from .matching import match_labels, match_states, reordered, reordered_rows

METHODS = ("baum-welch", "viterbi", "counting")


@dataclass(frozen=True)
class Plan:
    sample_length: int | None
    """None trains on the problem's own sequences."""
    start: str
    """"current", "random" or "typed"."""
    states: int
    starts: int
    seed: int
    settings: Settings
    hold_out: bool = False
    nudge: bool = False
    open_zeros: bool = False
    method: str = METHODS[0]
    count_ends: bool = False


@dataclass(frozen=True, eq=False)
class Experiment:
    plan: Plan
    starts: list[HMM]
    sequences: Sequences
    held_out: Sequences | None
    true_paths: list[Ints] | None
    state_names: tuple[str, ...]
    """The names that `true_paths` refers to."""
    truth: HMM | None
    """The model that the data was drawn from, where that is known."""

    def trainer(self, starts: list[HMM] | None = None, **changes: float) -> Trainer:
        settings = replace(self.plan.settings, **changes)  # type: ignore[arg-type]
        expect: EStep = along_best_paths if self.plan.method == "viterbi" else over_all_paths
        if self.plan.method == "counting":
            settings, expect = replace(settings, max_iterations=1), along(self.true_paths or [])
        return Trainer(starts or self.starts, self.sequences, settings, expect)

    @cached_property
    def numbers(self) -> tuple[object, ...]:
        """All that training depends on. Names are not part of it, so results outlast a language."""
        labels = self.true_paths if self.plan.method == "counting" else None
        arrays = self.sequences.joined, self.sequences.lasts, *(labels or ())
        data = b"".join(array.tobytes() for array in arrays)
        return self.plan, data, [start.numbers for start in self.starts]

    @property
    def comparable_truth(self) -> HMM | None:
        """The truth, if the trained models have as many states."""
        return self.truth if len(self.starts[0].states) == len(self.state_names) else None

    @property
    def is_matched(self) -> bool:
        """Whether learned states can be matched to true ones."""
        known = self.truth is not None or self.true_paths is not None
        # Final states are told apart from the start, so their order is not free.
        is_free = self.starts[0].final_states is None
        return known and is_free and len(self.starts[0].states) == len(self.state_names)

    def order(self, run: Training) -> Ints:
        """The order of the learned states that fits the true ones best.

        States that the user has told apart stay in place: those of the model itself, and any that a
        held table or a zero distinguishes.
        """
        start, same = run.models[0], np.arange(len(run.model.states))
        is_own = self.plan.start == "current" and start.numbers == self.starts[0].numbers
        if not self.is_matched or is_own or self.plan.method == "counting":
            return same
        if self.truth is not None:
            order = match_states(run.model, self.truth)
        else:
            order = match_labels(run.model, self.sequences, np.concatenate(self.true_paths or []))
        moved, fixed = reordered(start, order, start), self.plan.settings.fixed
        is_free = all(
            (
                rows == moved.table(name)
                if name in fixed
                else (rows > 0) == (moved.table(name) > 0)
            ).all()
            for name, rows in start.rows()
        )
        return order if is_free else same


class MatchedRun:
    """A run whose states are in the order of the true ones, and have their names."""

    def __init__(self, experiment: Experiment, run: Training) -> None:
        like = experiment.starts[0]  # the run may have been made under other names
        self.experiment, self.run = experiment, run
        self._order = experiment.order(run)
        self._like = replace(like, states=experiment.state_names) if experiment.is_matched else like
        self.model = self.at(run.iterations)

    @property
    def is_reordered(self) -> bool:
        return bool((np.diff(self._order) < 0).any())

    @cached_property
    def named(self) -> Training:
        """The run's two ends, with the states' names and order."""
        last = self.run.iterations
        models = [self.at(0), *self.run.models[1:last], self.model][: last + 1]
        return replace(self.run, models=models, counts=[self.counts_at(last)])

    def at(self, iteration: int) -> HMM:
        return reordered(self.run.model_at(iteration), self._order, self._like)

    def counts_at(self, iteration: int) -> Counts:
        return Counts(*reordered_rows(self.run.counts[iteration], self._order))

    def thinned(self, most: int) -> list[int]:
        """At most this many iterations, closer together early on, where most happens."""
        last = self.run.iterations
        if last < most:
            return list(range(last + 1))
        return sorted({round(last * (k / (most - 1)) ** 2) for k in range(most)})


def design(
    plan: Plan,
    model: HMM,
    first_start: HMM,
    each: list[Observed],
    paths: list[Ints] | None,
    truth: HMM | None,
) -> Experiment:
    """`each`, `paths` and `truth` are the problem's own. A plan that samples replaces them."""
    held_out: list[Observed] = []
    if plan.sample_length is not None:
        drawn, truth = sample_data(model, plan.sample_length, plan.seed), model.rescaled()
        each, paths = [one.observed for one in drawn], [one.path for one in drawn]
    if not each:
        raise InputError("no_observations")
    if plan.hold_out:
        whole = model.has_end or model.final_states is not None
        each, held_out = hold_out(each, whole)
        paths = paths and hold_out(paths, whole)[0]
    kept = Sequences(held_out) if held_out else None
    sequences = Sequences(each)
    if plan.method == "counting" and paths is None:
        raise InputError("no_labels")
    starts = _starts(plan, first_start, sequences.joined)
    return Experiment(plan, starts, sequences, kept, paths, model.states, truth)


def starts_of_size(model: HMM, observed: Observed, states: int, count: int, seed: int) -> list[HMM]:
    """Random models of the same kind, with this many states."""
    is_same = states == len(model.states) and model.final_states is not None
    names = model.states if is_same else [f"S{k + 1}" for k in range(states)]
    return random_starts(blank_like(model, names, observed), observed, count, seed)


def _starts(plan: Plan, model: HMM, observed: Observed) -> list[HMM]:
    fixed = plan.settings.fixed
    if plan.method == "counting":
        blank = blank_like(model, model.states, observed, plan.count_ends)
        if fixed and blank.has_end != model.has_end:
            raise InputError("held_without_end")
        return [holding(model.rescaled(), blank, fixed) if fixed else blank]
    if plan.start == "random":
        if fixed and plan.states != len(model.states):
            raise InputError("held_other_size")
        if fixed:
            like = opened(model.rescaled(), fixed)
            return random_starts(like, observed, plan.starts, plan.seed, fixed)
        return starts_of_size(model, observed, plan.states, plan.starts, plan.seed)
    first = opened(model.rescaled(), fixed) if plan.open_zeros else model.rescaled()
    others = random_starts(first, observed, plan.starts - 1, plan.seed + 1, fixed)
    return [nudged(first, observed, plan.seed, fixed) if plan.nudge else first, *others]
