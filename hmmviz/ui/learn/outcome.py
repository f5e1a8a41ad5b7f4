"""The first screen after training: the curve, the emissions, the verdict and the diagnosis."""

from functools import partial

import streamlit as st

from ...charts import heatmaps, learning
from ...engine.diagnosis import Finding, diagnose, lost_symbols
from ...engine.evaluation import largest_error, total_log_likelihood
from ...engine.model import HMM
from ...engine.training import Training
from ...formats import edits
from ...text.numbers import decimals
from .. import controls
from ..markup import chart, say
from ..visitor import Adoption, Visitor
from .choices import MOST_ITERATIONS
from .plan import Matched, Setup
from .session import train

_EXPECTED = ("start_collapsed", "zeros")


def before_training(v: Visitor, setup: Setup) -> None:
    t, start = v.t, setup.starts[0]
    say(t("learn.ready", sequences=len(setup.chain.sequences), total=len(setup.chain.codes)))
    left, right = st.columns([2, 3])
    with left:
        axes = (t("common.from"), t("common.to"))
        chart(
            heatmaps.table_heatmap(
                start.transition, start.states, start.states, t("learn.start_a"), axes
            ),
            "start.a",
        )
    with right:
        chart(learning.emission_bars(start, None, t("learn.start_b"), t), "start.b")


def show(v: Visitor, matched: Matched, runs: list[Training]) -> None:
    t, setup, run = v.t, matched.setup, matched.run
    truth = setup.truth
    level = (
        None
        if truth is None
        else v.memo("learn.truth", setup, lambda: total_log_likelihood(truth, setup.chain))
    )
    left, right = st.columns([2, 3])
    with left:
        chart(learning.likelihood_curve(run, level, t), "curve")
    with right:
        chart(
            learning.emission_bars(matched.model, setup.comparable_truth, t("learn.learned_b"), t),
            "learned.b",
        )
    findings = v.memo(
        "learn.findings", matched, lambda: diagnose(run, setup.chain, setup.plan.settings, runs)
    )
    for finding in findings:
        _finding(v, finding)


def verdict(v: Visitor, matched: Matched) -> None:
    t, setup, run = v.t, matched.setup, matched.run
    heights = {
        name: decimals(float(run.log_likelihoods[k]), 2) for name, k in (("first", 0), ("last", -1))
    }
    sentence = t(
        "learn.converged" if run.converged else "learn.not_converged",
        iterations=run.iterations,
        **heights,
    )
    if (comparable := setup.comparable_truth) is not None:
        sentence = t(
            "learn.with_error",
            sentence=sentence,
            error=decimals(largest_error(matched.model, comparable), 3),
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        say(sentence)
        adopt = partial(_adopt, v, setup, run.model_at(0), matched.model)
        controls.button(t("learn.adopt"), "adopt", adopt)


def _finding(v: Visitor, finding: Finding) -> None:
    code = finding.code
    with st.container(horizontal=True, vertical_alignment="center"):
        say(v.t(f"finding.{code}", **finding.details), "faint" if code in _EXPECTED else "warning")
        controls.button(v.t(f"cure.{code}"), f"cure.{code}", partial(_cure, v, code))


def _cure(v: Visitor, code: str) -> None:
    view = v.view.learn
    if code == "worse_optimum":
        view.run = None
        return
    if code in ("identical", "plateau"):
        view.nudge, view.seed = True, view.seed + 1
    elif code in ("unvisited", "zeros"):
        view.open_zeros = True
    elif code == "lost_symbol":
        view.pseudocount = 1.0
    elif code == "limit":
        view.max_iterations = min(MOST_ITERATIONS, 3 * view.max_iterations)
    else:
        view.hold_start = True
    train(v)


def _adopt(v: Visitor, setup: Setup, start: HMM, learned: HMM) -> None:
    def with_pseudocounts() -> HMM:
        (run,) = setup.trainer([start], pseudocount=1).finish()
        return Matched(setup, run).model

    if learned.symbols == v.draft.symbols:  # an edit may have come between the screen and the click
        v.edit(edits.with_model(v.draft, learned), about={"start", "transition", "emission"})
        v.adoption = Adoption(v.draft.tables, lost_symbols(start, learned), with_pseudocounts)
