"""The first screen after training: the curve, the emissions, the verdict and the diagnosis."""

from functools import partial

import streamlit as st

from ...analysis.diagnosis import Finding, diagnose, lost_symbols
from ...analysis.evaluation import largest_error, total_log_likelihood
from ...analysis.experiment import Experiment, MatchedRun
from ...charts import heatmaps, learning
from ...charts.heatmaps import Span
from ...engine.model import HMM
from ...engine.training import Training
from ...engine.viterbi import decode
from ...language.numbers import decimals
from ...problem import edits
from .. import controls
from ..display import chart, plot_data, say
from ..visitor import Adoption, Visitor
from .choices import MOST_ITERATIONS
from .running import train

_EXPECTED = ("start_collapsed", "zeros")
_MOST_PLOTTED = 1_000


def before_training(visitor: Visitor, experiment: Experiment) -> None:
    tr, start = visitor.tr, experiment.starts[0]
    say(
        tr(
            "learn.ready",
            sequences=len(experiment.sequences.each),
            total=len(experiment.sequences.joined),
        )
    )
    left, right = st.columns([2, 3])
    with left:
        axes = (tr("common.from"), tr("common.to"))
        chart(
            heatmaps.table_heatmap(
                start.transition, start.states, start.states, tr("learn.start_a"), axes
            ),
            "start.a",
        )
    with right:
        chart(learning.emission_bars(start, None, tr("learn.start_b"), tr), "start.b")


def show(visitor: Visitor, matched: MatchedRun, runs: list[Training]) -> None:
    tr, experiment, run = visitor.tr, matched.experiment, matched.run
    truth = experiment.truth
    level = (
        None
        if truth is None
        else visitor.memo(
            "learn.truth", experiment, lambda: total_log_likelihood(truth, experiment.sequences)
        )
    )
    left, right = st.columns([2, 3])
    with left:
        chart(learning.likelihood_curve(run, level, tr), "curve")
    with right:
        chart(
            learning.emission_bars(
                matched.model, experiment.comparable_truth, tr("learn.learned_b"), tr
            ),
            "learned.b",
        )
    if not matched.model.symbols:
        observed = experiment.sequences.each[0]
        best = visitor.memo("learn.decoded", matched, lambda: decode(matched.model, observed))
        span = Span(matched.model, observed, range(min(len(observed), _MOST_PLOTTED)))
        plot_data(span, best.path, tr("decoder.viterbi"))
    findings = visitor.memo(
        "learn.findings",
        matched,
        lambda: diagnose(run, experiment.sequences, experiment.plan.settings, runs),
    )
    for finding in findings:
        _finding(visitor, finding)


def verdict(visitor: Visitor, matched: MatchedRun) -> None:
    tr, experiment, run = visitor.tr, matched.experiment, matched.run
    first, last, aic, bic = (
        decimals(float(value), visitor.view.digits)
        for value in (*run.log_likelihoods[[0, -1]], run.aic, run.bic)
    )
    sentence = tr(
        "learn.converged" if run.converged else "learn.not_converged",
        iterations=run.iterations,
        first=first,
        last=last,
    )
    sentence = tr("learn.criteria", sentence=sentence, aic=aic, bic=bic)
    if (comparable := experiment.comparable_truth) is not None:
        sentence = tr(
            "learn.with_error",
            sentence=sentence,
            error=decimals(largest_error(matched.model, comparable), 3),
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        say(sentence)
        adopt = partial(_adopt, visitor, experiment, run.model_at(0), matched.model)
        controls.button(tr("learn.adopt"), "adopt", adopt)


def _finding(visitor: Visitor, finding: Finding) -> None:
    code = finding.code
    with st.container(horizontal=True, vertical_alignment="center"):
        say(
            visitor.tr(f"finding.{code}", **finding.details),
            "faint" if code in _EXPECTED else "warning",
        )
        controls.button(visitor.tr(f"cure.{code}"), f"cure.{code}", partial(_cure, visitor, code))


def _cure(visitor: Visitor, code: str) -> None:
    view = visitor.view.learn
    if code == "worse_optimum":
        view.run = None
        return
    if code in ("identical", "plateau", "collapsed"):
        view.nudge, view.seed = True, view.seed + 1
    elif code in ("unvisited", "zeros"):
        view.open_zeros = True
    elif code == "lost_symbol":
        view.pseudocount = 1.0
    elif code == "limit":
        view.max_iterations = min(MOST_ITERATIONS, 3 * view.max_iterations)
    else:
        view.hold_start = True
    train(visitor)


def _adopt(visitor: Visitor, experiment: Experiment, start: HMM, learned: HMM) -> None:
    def with_pseudocounts() -> HMM:
        (run,) = experiment.trainer([start], pseudocount=1).finish()
        return MatchedRun(experiment, run).model

    if (
        learned.emission_columns == visitor.draft.emission_columns
    ):  # an edit may have come between the screen and the click
        visitor.edit(
            edits.with_model(visitor.draft, learned), about={"start", "transition", "emission"}
        )
        visitor.adoption = Adoption(
            visitor.draft.tables, lost_symbols(start, learned), with_pseudocounts
        )
