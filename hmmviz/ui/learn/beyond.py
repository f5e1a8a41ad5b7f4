"""Beyond the run: the other two ways to learn, and decoding fresh samples."""

from ...engine.batch import Tables
from ...engine.comparing import Trials
from ...engine.counting import count_paths, count_rows, from_counts, uniform
from ...engine.evaluation import accuracy, total_log_likelihood
from ...engine.model import HMM
from ...engine.training import Trainer, Training, along_best_paths
from ...text.numbers import chance, decimals, percent
from .. import controls, jobs
from ..compare.trials import LONGEST_SAMPLE, MOST_SAMPLES, spread
from ..markup import Cell, say, table
from ..results import Job
from ..visitor import Visitor
from .plan import Matched, Setup
from .tables import divisions, model_tables


def other_methods(v: Visitor, matched: Matched, runs: list[Training]) -> None:
    t, setup = v.t, matched.setup
    start = matched.run.model_at(0)
    key = setup.numbers, start.numbers
    jobs.ensure(v, "viterbi_training", key, lambda: setup.trainer([start], along_best_paths))
    job: Job[Trainer] | None = jobs.outcome(
        v, "viterbi_training", key, lambda _: t("methods.running")
    )
    if job is None:
        return
    hard = Matched(setup, job.task.results()[0])
    models = {
        "baum_welch": (matched.model, str(matched.run.iterations)),
        "viterbi": (hard.model, str(hard.run.iterations)),
    }
    counted = _counted(setup)
    if counted is not None:
        models["counting"] = (counted[0], "—")
    if setup.truth is not None:
        models["truth"] = (setup.truth, "—")
    rows = v.memo(
        "learn.methods",
        (job, job.progress, matched, t),
        lambda: [
            [t(f"methods.{name}"), steps, *_marks(model, setup)]
            for name, (model, steps) in models.items()
        ],
    )
    table(["", t("methods.iterations"), "ln P(O)", t("methods.accuracy")], rows)
    say(t("methods.viterbi_note"), "heading")
    values = dict(hard.model.rows())
    model_tables(hard.model, lambda name, i, j: Cell(chance(values[name][i, j])), t)
    if counted is None:
        say(t("methods.no_labels"), "info")
    else:
        say(t("methods.counting_note"), "heading")
        divisions(counted[0], count_rows(counted[1], counted[0].end is not None), t)


def experiment(v: Visitor, matched: Matched, runs: list[Training]) -> None:
    t, truth, seed = v.t, matched.setup.comparable_truth, matched.setup.plan.seed
    if truth is None:
        say(t("experiment.no_truth"), "info")
        return
    with controls.toolbar():
        label = t("model.length" if truth.end is None else "model.cap")
        length = controls.amount(v.view.learn, "test_length", label, 1, LONGEST_SAMPLE, width=160)
        count = controls.amount(
            v.view.learn, "test_count", t("trials.count"), 1, MOST_SAMPLES, width=160
        )
    key = matched.model.numbers, truth.numbers, length, count, seed
    models = {"learned": matched.model, "true": truth}
    jobs.ensure(v, "experiment", key, lambda: Trials(truth, models, length, count, seed))
    job: Job[Trials] | None = jobs.outcome(v, "experiment", key, lambda _: t("trials.running"))
    if job is None:
        return
    found = job.task.accuracies()
    say(
        t(
            "experiment.first",
            **{name: percent(float(found[name, "viterbi"][0])) for name in models},
        )
    )
    results = {
        f"{t(f'learn.{name}')} · {t(f'decoder.{decoder}')}": found[name, decoder]
        for decoder in ("viterbi", "approximate")
        for name in models
    }
    spread({**results, t("decoder.commonest"): job.task.baseline()}, False, t)


def _counted(setup: Setup) -> tuple[HMM, Tables] | None:
    if setup.true_paths is None:
        return None
    first = setup.starts[0]
    blank = uniform(setup.state_names, first.symbols, first.end is not None)
    counts = count_paths(blank, setup.chain, setup.true_paths)
    return from_counts(blank, counts, setup.plan.settings.pseudocount)


def _marks(model: HMM, setup: Setup) -> list[str]:
    height = decimals(total_log_likelihood(model, setup.chain), 2)
    if setup.true_paths is None or model.states != setup.state_names:
        return [height, "—"]
    return [height, percent(accuracy(model, setup.chain, setup.true_paths))]
