"""Starting a training run, and finding the result that belongs to what is on the screen."""

from ...engine.diagnosis import group_by_optimum
from ...engine.errors import InputError
from ...engine.model import HMM
from ...engine.training import Trainer, Training
from ...text.numbers import decimals
from .. import jobs
from ..current import sequences_of
from ..visitor import Visitor
from .plan import Matched, Plan, Setup, most_iterations, prepare


def train(v: Visitor) -> None:
    """Have the page train afresh."""
    v.view.learn.trained, v.view.learn.run = True, None
    v.results.jobs.pop("learn", None)


def setup_of(v: Visitor, plan: Plan, model: HMM) -> Setup:
    """The same object for as long as nothing that it depends on changes."""
    draft = v.draft
    sequences, paths = ([], None) if plan.sample_length else sequences_of(v)
    data = None if plan.sample_length else (draft.sequences, draft.true_states, draft.unread)
    key = (plan, model, data, draft.training_start)
    return v.memo("learn.setup", key, lambda: prepare(plan, draft, model, sequences, paths))


def results(v: Visitor, setup: Setup) -> list[Training]:
    """The runs made for this setup's numbers. Raises if training was asked for and is refused."""
    # Training is seeded, so a server that has forgotten a run makes the same one again.
    if v.view.learn.trained and "learn" not in v.results.jobs:
        n, m = setup.starts[0].emission.shape
        most = most_iterations(n, m, len(setup.chain.codes), len(setup.starts))
        if setup.plan.settings.max_iterations > most:
            raise InputError("too_much_work", iterations=most)
        jobs.begin(v, "learn", setup.numbers, setup.trainer())

    def caption(trainer: Trainer) -> str:
        runs = trainer.results()
        height = decimals(float(runs[-1].log_likelihoods[-1]), 2)
        return v.t("learn.progress", start=len(runs), iteration=runs[-1].iterations, height=height)

    job = jobs.outcome(v, "learn", setup.numbers, caption)
    if job is None:
        return []
    return v.memo("learn.runs", (job, job.progress), job.task.results)


def chosen_run(v: Visitor, setup: Setup, runs: list[Training]) -> Matched:
    """The best run, unless the visitor has picked another."""
    index = v.view.learn.run
    run = runs[index if index is not None and index < len(runs) else group_by_optimum(runs)[0][0]]
    return v.memo("learn.matched", (setup, run), lambda: Matched(setup, run))
