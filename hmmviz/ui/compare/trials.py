"""Every decoder over many samples of the model."""

from collections.abc import Mapping

from ...analysis.trials import Trials, summary
from ...charts import paths
from ...engine.arrays import Floats
from ...language.messages import Translator
from ...language.numbers import percent
from .. import controls, jobs
from ..current import Current
from ..display import chart, say, table
from ..results import Job
from ..visitor import Visitor

MOST_SAMPLES = 1_000
LONGEST_SAMPLE = 10_000
_SHORT = 30


def show(current: Current) -> None:
    visitor, tr, model = current.visitor, current.visitor.tr, current.model
    if model.partial:
        return
    say(tr("trials.name"), "section")
    say(tr("trials.lead"))
    with controls.toolbar():
        usual = min(len(current.observed), 1_000) if not model.has_end else 1_000
        label = tr("model.length" if not model.has_end else "model.cap")
        view = visitor.view.compare
        length = controls.amount(view, "trial_length", label, 1, LONGEST_SAMPLE, usual, width=160)
        count = controls.amount(view, "trial_count", tr("trials.count"), 1, MOST_SAMPLES, width=160)
        seed = controls.amount(view, "trial_seed", tr("common.seed"), 0, 999_999, width=160)
        controls.button(tr("trials.run"), "trials.run", lambda: _run(visitor))
    key = (model.numbers, length, count, seed)
    if view.tried and "trials" not in visitor.results.jobs:
        jobs.begin(visitor, "trials", key, Trials(model, {"true": model}, length, count, seed))
    if model.is_rounded:
        say(tr("common.rescaled"), "faint")
    job: Job[Trials] | None = jobs.outcome(visitor, "trials", key, lambda _: tr("trials.running"))
    if job is not None:
        results = {
            tr(f"decoder.{decoder}"): values
            for (_, decoder), values in job.task.accuracies().items()
        }
        results[tr("decoder.commonest")] = job.task.baseline()
        spread(results, length <= _SHORT or model.has_end, tr)


def _run(visitor: Visitor) -> None:
    visitor.view.compare.tried = True
    visitor.results.jobs.pop("trials", None)


def spread(results: Mapping[str, Floats], whole_paths: bool, tr: Translator) -> None:
    """Each decoder's accuracy on every sample, and its summary."""
    chart(paths.accuracy_spread(results, tr), "spread")
    heads = ["", *(tr(f"trials.{key}") for key in ("mean", "least", "most", "whole"))]
    rows = [[name, *map(percent, summary(values))] for name, values in results.items()]
    width = len(heads) - (not whole_paths)
    samples = len(next(iter(results.values())))
    table(heads[:width], (row[:width] for row in rows), tr("trials.caption", count=samples))
