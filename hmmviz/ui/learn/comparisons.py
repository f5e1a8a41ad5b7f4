"""Beyond the run: the other two ways to learn, and decoding fresh samples."""

from dataclasses import replace

from ...analysis.evaluation import accuracy, total_log_likelihood
from ...analysis.experiment import Experiment, MatchedRun
from ...analysis.trials import Trials
from ...engine.counts import Counts, blank_like, count_paths, from_counts
from ...engine.model import HMM
from ...engine.training import Trainer, Training, along_best_paths
from ...language.numbers import decimals, percent
from .. import controls, jobs
from ..compare.trials import LONGEST_SAMPLE, MOST_SAMPLES, spread
from ..display import Cell, say, table
from ..results import Job
from ..visitor import Visitor
from .tables import divisions, model_tables, value_text


def other_methods(visitor: Visitor, matched: MatchedRun, runs: list[Training]) -> None:
    tr, experiment = visitor.tr, matched.experiment
    start = matched.run.model_at(0)
    key = experiment.numbers, start.numbers
    jobs.ensure(
        visitor, "viterbi_training", key, lambda: experiment.trainer([start], along_best_paths)
    )
    job: Job[Trainer] | None = jobs.outcome(
        visitor, "viterbi_training", key, lambda _: tr("methods.running")
    )
    if job is None:
        return
    hard = MatchedRun(experiment, job.task.results()[0])
    models = {
        "baum_welch": (matched.model, str(matched.run.iterations)),
        "viterbi": (hard.model, str(hard.run.iterations)),
    }
    counted = _counted(experiment)
    if counted is not None:
        models["counting"] = (counted[1], "—")
    if experiment.truth is not None:
        models["truth"] = (experiment.truth, "—")
    rows = visitor.memo(
        "learn.methods",
        (job, job.progress, matched, tr),
        lambda: [
            [tr(f"methods.{name}"), steps, *_marks(model, experiment)]
            for name, (model, steps) in models.items()
        ],
    )
    table(["", tr("methods.iterations"), "ln P(O)", tr("methods.accuracy")], rows)
    say(tr("methods.viterbi_note"), "heading")

    model_tables(hard.model, lambda parameter: Cell(value_text(hard.model, parameter)), tr)
    if counted is None:
        say(tr("methods.no_labels"), "info")
    else:
        say(tr("methods.counting_note"), "heading")
        divisions(*counted, replace(experiment.plan.settings, fixed=()), tr)


def fresh_data(visitor: Visitor, matched: MatchedRun, runs: list[Training]) -> None:
    tr, truth, seed = visitor.tr, matched.experiment.comparable_truth, matched.experiment.plan.seed
    if truth is None:
        say(tr("experiment.no_truth"), "info")
        return
    with controls.toolbar():
        label = tr("model.length" if not truth.has_end else "model.cap")
        length = controls.amount(
            visitor.view.learn, "test_length", label, 1, LONGEST_SAMPLE, width=160
        )
        count = controls.amount(
            visitor.view.learn, "test_count", tr("trials.count"), 1, MOST_SAMPLES, width=160
        )
    key = matched.model.numbers, truth.numbers, length, count, seed
    models = {"learned": matched.model, "true": truth}
    jobs.ensure(visitor, "experiment", key, lambda: Trials(truth, models, length, count, seed))
    job: Job[Trials] | None = jobs.outcome(
        visitor, "experiment", key, lambda _: tr("trials.running")
    )
    if job is None:
        return
    found = job.task.accuracies()
    say(
        tr(
            "experiment.first",
            **{name: percent(float(found[name, "viterbi"][0])) for name in models},
        )
    )
    results = {
        f"{tr(f'learn.{name}')} · {tr(f'decoder.{decoder}')}": found[name, decoder]
        for decoder in ("viterbi", "approximate")
        for name in models
    }
    spread({**results, tr("decoder.commonest"): job.task.baseline()}, False, tr)


def _counted(experiment: Experiment) -> tuple[HMM, HMM, Counts] | None:
    """The blank model, the counted one, and the counts."""
    if experiment.true_paths is None:
        return None
    first = experiment.starts[0]
    blank = blank_like(first, experiment.state_names, experiment.sequences.joined)
    counts = count_paths(blank, experiment.sequences, experiment.true_paths)
    return blank, from_counts(blank, counts, experiment.plan.settings.pseudocount), counts


def _marks(model: HMM, experiment: Experiment) -> list[str]:
    height = decimals(total_log_likelihood(model, experiment.sequences), 2)
    if experiment.true_paths is None or model.states != experiment.state_names:
        return [height, "—"]
    return [height, percent(accuracy(model, experiment.sequences, experiment.true_paths))]
