"""Every decoder over many samples of the model."""

from collections.abc import Mapping

from ...charts import paths
from ...charts.heatmaps import Span
from ...engine.arrays import Floats
from ...engine.comparing import Trials, summary
from ...text.catalog import Text
from ...text.numbers import percent
from .. import controls, jobs
from ..current import Current
from ..markup import chart, say, table
from ..results import Job
from ..visitor import Visitor

MOST_SAMPLES = 1_000
LONGEST_SAMPLE = 10_000
_SHORT = 30


def show(current: Current, span: Span) -> None:
    v, t, model = current.v, current.v.t, current.model
    if model.partial:
        say(t("error.partial_model"), "info")
        return
    with controls.toolbar():
        usual = min(len(current.codes), 1_000) if model.end is None else 1_000
        label = t("model.length" if model.end is None else "model.cap")
        view = v.view.compare
        length = controls.amount(view, "trial_length", label, 1, LONGEST_SAMPLE, usual, width=160)
        count = controls.amount(view, "trial_count", t("trials.count"), 1, MOST_SAMPLES, width=160)
        seed = controls.amount(view, "trial_seed", t("common.seed"), 0, 999_999, width=160)
        controls.button(t("trials.run"), "trials.run", lambda: _run(v), primary=True)
    key = (model.numbers, length, count, seed)
    if view.tried and "trials" not in v.results.jobs:
        jobs.begin(v, "trials", key, Trials(model, {"true": model}, length, count, seed))
    if model.is_rounded:
        say(t("common.rescaled"), "faint")
    job: Job[Trials] | None = jobs.outcome(v, "trials", key, lambda _: t("trials.running"))
    if job is not None:
        results = {
            t(f"decoder.{decoder}"): values
            for (_, decoder), values in job.task.accuracies().items()
        }
        results[t("decoder.commonest")] = job.task.baseline()
        spread(results, length <= _SHORT or model.end is not None, t)


def _run(v: Visitor) -> None:
    v.view.compare.tried = True
    v.results.jobs.pop("trials", None)


def spread(results: Mapping[str, Floats], whole_paths: bool, t: Text) -> None:
    """Each decoder's accuracy on every sample, and its summary."""
    chart(paths.accuracy_spread(results, t), "spread")
    heads = ["", *(t(f"trials.{key}") for key in ("mean", "least", "most", "whole"))]
    rows = [[name, *map(percent, summary(values))] for name, values in results.items()]
    width = len(heads) - (not whole_paths)
    samples = len(next(iter(results.values())))
    table(heads[:width], (row[:width] for row in rows), t("trials.caption", count=samples))
