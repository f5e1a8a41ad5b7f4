"""Inside one run: its values, its replay, its convergence, and its fellow starts."""

import numpy as np
import streamlit as st

from ...analysis.diagnosis import group_by_optimum
from ...analysis.evaluation import per_observation
from ...analysis.experiment import MatchedRun
from ...charts import heatmaps, learning
from ...charts.heatmaps import Span
from ...engine.forward_backward import posteriors
from ...engine.model import TABLES, Parameter, Table
from ...engine.training import Training, over_all_paths
from ...language.numbers import decimals
from .. import controls
from ..display import Cell, chart, say
from ..visitor import Visitor
from .tables import divisions, labels, model_tables, value_text

_MOST_CURVES = 60
_MOST_POINTS = 100
_GAMMA_STEPS = 300
_HELD_OUT_WORK = 20_000_000


def values(visitor: Visitor, matched: MatchedRun, runs: list[Training]) -> None:
    tr, truth = visitor.tr, matched.experiment.comparable_truth
    start = matched.at(0)

    def cell(parameter: Parameter) -> Cell:
        detail = tr("learn.was", value=value_text(start, parameter, fewer=1))
        if truth is not None:
            detail += "\n" + tr("learn.is", value=value_text(truth, parameter, fewer=1))
        return Cell(value_text(matched.model, parameter), detail=detail)

    model_tables(matched.model, cell, tr)
    if matched.experiment.is_matched:
        say(tr("learn.matched"), "faint")


def replay(visitor: Visitor, matched: MatchedRun, runs: list[Training]) -> None:
    tr, experiment, last = visitor.tr, matched.experiment, matched.run.iterations
    k = controls.slider(visitor.view.learn, "iteration", tr("learn.iteration"), 0, last)
    model, settings = matched.at(k), experiment.plan.settings
    left, right = st.columns([2, 3])
    with left:
        chart(
            heatmaps.table_heatmap(model.exits, *labels(model, "transition", tr), "A"), "replay.a"
        )
    with right:
        if model.symbols:
            figure = heatmaps.table_heatmap(model.family.table, model.states, model.symbols, "B")
        else:
            figure = learning.emission_bars(model, None, "B", tr)
        chart(figure, "replay.b")
    observed = experiment.sequences.each[0]
    span = Span(model, observed, range(min(len(observed), _GAMMA_STEPS)))
    title = tr("replay.gamma", height=decimals(float(matched.run.log_likelihoods[k]), 3))
    chart(heatmaps.gamma_heatmap(span, posteriors(model, observed).gamma, title), "replay.gamma")
    if k < last:
        say(
            tr(
                "replay.smoothed" if settings.pseudocount else "replay.division",
                number=k + 1,
                pseudocount=settings.pseudocount,
            )
        )
        (expected,) = over_all_paths([model], experiment.sequences)
        divisions(model, matched.at(k + 1), expected.counts, settings, tr)


def convergence(visitor: Visitor, matched: MatchedRun, runs: list[Training]) -> None:
    tr = visitor.tr
    plots = {
        key: tr(f"convergence.{key}")
        for key in ("transition", "emission", "start", "gain", "held_out")
    }
    plot = controls.segments(visitor.view.learn, "plot", tr("common.view"), plots)
    if plot == "gain":
        chart(learning.gain_curve(matched.run, tr), "gain")
    elif plot == "held_out":
        _held_out(visitor, matched)
    elif plot in TABLES:
        _parameters(visitor, matched, plot)


def restarts(visitor: Visitor, matched: MatchedRun, runs: list[Training]) -> None:
    tr = visitor.tr
    if len(runs) == 1:
        say(tr("restarts.only_one"), "info")
        return
    groups = group_by_optimum(runs)
    chart(learning.restart_curves(runs, groups, tr), "restarts")
    heights = {
        index: tr(
            "restarts.run",
            number=index + 1,
            height=decimals(float(runs[index].log_likelihoods[-1]), 2),
        )
        for group in groups
        for index in group
    }
    with controls.toolbar():
        shown = next(k for k, run in enumerate(runs) if run.objectives is matched.run.objectives)
        controls.select(visitor.view.learn, "run", tr("restarts.shown"), heights, shown, width=260)
        say(tr("restarts.summary", starts=len(runs), optima=len(groups), best=len(groups[0])))


def _parameters(visitor: Visitor, matched: MatchedRun, name: Table) -> None:
    tr, truth = visitor.tr, matched.experiment.comparable_truth
    rows, columns = labels(matched.model, name, tr)
    shown: range | list[int] = range(len(rows))
    if len(rows) * len(columns) > _MOST_CURVES:
        shown = [
            controls.select(
                visitor.view.learn, "plot_row", tr("common.state"), dict(enumerate(rows)), width=200
            )
        ]
    iterations = matched.thinned(_MOST_POINTS)
    history = np.array([matched.at(k).table(name) for k in iterations])
    names = {
        (i, j): tr(f"entry.{name}", row=rows[i], column=column)
        for i in shown
        for j, column in enumerate(columns)
    }
    true = None if truth is None else truth.table(name)
    title = tr("convergence.title" if truth is None else "convergence.title_with_truth")
    chart(learning.parameter_curves(iterations, history, true, names, title, tr), "parameters")


def _held_out(visitor: Visitor, matched: MatchedRun) -> None:
    tr, experiment, held_out = visitor.tr, matched.experiment, matched.experiment.held_out
    if held_out is None:
        say(tr("convergence.no_held_out"), "info")
        return
    work = len(held_out.joined) * len(matched.model.states) ** 2
    iterations = matched.thinned(max(5, min(_MOST_POINTS, _HELD_OUT_WORK // work)))
    scores = visitor.memo(
        "learn.held_out",
        matched,
        lambda: [per_observation(matched.at(k), held_out) for k in iterations],
    )
    trained = (matched.run.log_likelihoods[iterations] / len(experiment.sequences.joined)).tolist()
    chart(learning.held_out_curves(iterations, trained, scores, tr), "held_out")
    best = iterations[int(np.argmax(scores))]
    key = (
        "impossible"
        if scores[-1] == -np.inf
        else "overfits"
        if max(scores) - scores[-1] > 1e-4
        else "generalises"
    )
    say(tr(f"convergence.{key}", iteration=best))
