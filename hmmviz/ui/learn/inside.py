"""Inside one run: its values, its replay, its convergence, and its fellow starts."""

import numpy as np
import streamlit as st

from ...charts import heatmaps, learning
from ...charts.heatmaps import Span
from ...engine.diagnosis import group_by_optimum
from ...engine.evaluation import expected_counts, per_observation
from ...engine.posterior import posteriors
from ...engine.training import Training
from ...text.numbers import chance, decimals
from .. import controls
from ..markup import Cell, chart, say
from ..visitor import Visitor
from .plan import Matched
from .tables import divisions, labels, model_tables

_MOST_CURVES = 60
_MOST_POINTS = 100
_GAMMA_STEPS = 300
_HELD_OUT_WORK = 20_000_000


def values(v: Visitor, matched: Matched, runs: list[Training]) -> None:
    t, truth = v.t, matched.setup.comparable_truth
    start, learned = dict(matched.at(0).rows()), dict(matched.model.rows())
    true = None if truth is None else dict(truth.rows())

    def cell(name: str, i: int, j: int) -> Cell:
        detail = t("learn.was", value=chance(start[name][i, j], 3))
        if true is not None:
            detail += "\n" + t("learn.is", value=chance(true[name][i, j], 3))
        return Cell(chance(learned[name][i, j]), detail=detail)

    model_tables(matched.model, cell, t)
    if matched.setup.is_matched:
        say(t("learn.matched"), "faint")


def replay(v: Visitor, matched: Matched, runs: list[Training]) -> None:
    t, setup, last = v.t, matched.setup, matched.run.iterations
    k = controls.slider(v.view.learn, "iteration", t("learn.iteration"), 0, last)
    model, settings = matched.at(k), setup.plan.settings
    left, right = st.columns([2, 3])
    with left:
        chart(heatmaps.table_heatmap(model.exits, *labels(model, "transition", t), "A"), "replay.a")
    with right:
        chart(heatmaps.table_heatmap(model.emission, model.states, model.symbols, "B"), "replay.b")
    codes = setup.chain.sequences[0]
    span = Span(model, codes, range(min(len(codes), _GAMMA_STEPS)))
    title = t("replay.gamma", height=decimals(float(matched.run.log_likelihoods[k]), 3))
    chart(heatmaps.gamma_heatmap(span, posteriors(model, codes).gamma, title), "replay.gamma")
    if k < last:
        say(
            t(
                "replay.smoothed" if settings.pseudocount else "replay.division",
                number=k + 1,
                pseudocount=settings.pseudocount,
            )
        )
        counts = expected_counts(model, setup.chain, settings.pseudocount)
        divisions(matched.at(k + 1), counts, t, settings.fixed)


def convergence(v: Visitor, matched: Matched, runs: list[Training]) -> None:
    t = v.t
    plots = {
        key: t(f"convergence.{key}")
        for key in ("transition", "emission", "start", "gain", "held_out")
    }
    plot = controls.segments(v.view.learn, "plot", t("common.view"), plots)
    if plot == "gain":
        chart(learning.gain_curve(matched.run, t), "gain")
    elif plot == "held_out":
        _held_out(v, matched)
    else:
        _parameters(v, matched, plot)


def restarts(v: Visitor, matched: Matched, runs: list[Training]) -> None:
    t = v.t
    if len(runs) == 1:
        say(t("restarts.only_one"), "info")
        return
    groups = group_by_optimum(runs)
    chart(learning.restart_curves(runs, groups, t), "restarts")
    heights = {
        index: t(
            "restarts.run",
            number=index + 1,
            height=decimals(float(runs[index].log_likelihoods[-1]), 2),
        )
        for group in groups
        for index in group
    }
    with controls.toolbar():
        controls.select(v.view.learn, "run", t("restarts.shown"), heights, width=260)
        say(t("restarts.summary", starts=len(runs), optima=len(groups), best=len(groups[0])))


def _parameters(v: Visitor, matched: Matched, name: str) -> None:
    t, truth = v.t, matched.setup.comparable_truth
    rows, columns = labels(matched.model, name, t)
    shown: range | list[int] = range(len(rows))
    if len(rows) * len(columns) > _MOST_CURVES:
        shown = [
            controls.select(
                v.view.learn, "plot_row", t("common.state"), dict(enumerate(rows)), width=200
            )
        ]
    iterations = matched.thinned(_MOST_POINTS)
    history = np.array([dict(matched.at(k).rows())[name] for k in iterations])
    names = {
        (i, j): t(f"entry.{name}", row=rows[i], column=column)
        for i in shown
        for j, column in enumerate(columns)
    }
    true = None if truth is None else dict(truth.rows())[name]
    title = t("convergence.title" if truth is None else "convergence.title_with_truth")
    chart(learning.parameter_curves(iterations, history, true, names, title, t), "parameters")


def _held_out(v: Visitor, matched: Matched) -> None:
    t, setup, held_out = v.t, matched.setup, matched.setup.held_out
    if held_out is None:
        say(t("convergence.no_held_out"), "info")
        return
    work = len(held_out.codes) * len(matched.model.states) ** 2
    iterations = matched.thinned(max(5, min(_MOST_POINTS, _HELD_OUT_WORK // work)))
    scores = v.memo(
        "learn.held_out",
        matched,
        lambda: [per_observation(matched.at(k), held_out) for k in iterations],
    )
    trained = (matched.run.log_likelihoods[iterations] / len(setup.chain.codes)).tolist()
    chart(learning.held_out_curves(iterations, trained, scores, t), "held_out")
    best = iterations[int(np.argmax(scores))]
    key = (
        "impossible"
        if scores[-1] == -np.inf
        else "overfits"
        if max(scores) - scores[-1] > 1e-4
        else "generalises"
    )
    say(t(f"convergence.{key}", iteration=best))
