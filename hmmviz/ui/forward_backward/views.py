"""The charts under the forward-backward player, one at a time."""

import numpy as np
import streamlit as st

from ...charts import beliefs, heatmaps, numbers
from ...charts.heatmaps import Span
from ...engine.numeric import Numeric
from .. import controls, stationary
from ..current import Current
from ..display import chart, say, table

_MOST_STEPS_AHEAD = 100


def show(current: Current, span: Span) -> None:
    tr, model, result = current.visitor.tr, current.model, current.posterior
    chosen = current.visitor.view.posterior
    views = ["beliefs", "xi", "forecast"]
    if len(current.observed) == 1:
        views.remove("xi")
    if model.partial or model.has_end:
        views.remove("forecast")
    predicts = model.family.gaps(current.observed[-1:]).all()
    choices = {key: tr(f"posterior.{key}") for key in views}
    view = controls.segments(chosen, "chart", tr("common.view"), choices, predicts and "forecast")
    title = tr(f"posterior.{view}_title")
    if view == "xi":
        step = controls.amount(chosen, "xi_time", "t", 1, len(current.observed) - 1, width=160)
        axes = (f"t = {step}", f"t = {step + 1}")
        chart(
            heatmaps.table_heatmap(result.xi(step - 1), model.states, model.states, title, axes),
            view,
        )
    elif view == "beliefs":
        with controls.toolbar():
            state = controls.select(
                chosen, "state", tr("common.state"), dict(enumerate(model.states)), width=200
            )
            say(title)
        chart(beliefs.filtering_and_smoothing(span, result.filtered, result.gamma, state, tr), view)
        _filtered(current, span)
    else:
        _forecast(current, title)


def _filtered(current: Current, span: Span) -> None:
    tr, model, result = current.visitor.tr, current.model, current.posterior
    logs = np.column_stack([span.of(result.log_filtered), span.of(result.log_scaling)])
    lines = zip(span.times, model.family.labels(span.of(span.observed)), logs.tolist(), strict=True)
    rows = [[str(t + 1), label, *map(current.probability, row)] for t, label, row in lines]
    heads = ["t", tr("common.observation"), *model.states, tr("posterior.scaling")]
    table(heads, rows, tr("posterior.filtered_table"), fit=True)


def _forecast(current: Current, title: str) -> None:
    tr, model, length = current.visitor.tr, current.model, len(current.observed)
    ahead = controls.amount(
        current.visitor.view.posterior,
        "steps_ahead",
        tr("posterior.ahead"),
        1,
        _MOST_STEPS_AHEAD,
        width=160,
    )
    gaps = model.family.gaps(current.observed)
    # Trailing gaps are a prediction already, so the forecast begins with them.
    known = max(0 if gaps.all() else length - int(gaps[::-1].argmin()), length - _MOST_STEPS_AHEAD)
    states = np.vstack([current.posterior.filtered[known:], current.posterior.forecast(ahead)[0]])
    left, right = st.columns(2)
    with left:
        chart(beliefs.forecast(states, model.states, known, title), "forecast")
    with right:
        if isinstance(model.family, Numeric):
            title = tr("posterior.next_number", time=known + 1)
            figure = numbers.next_observation(model.family, states[0], title)
        else:
            times = [str(known + k + 1) for k in range(len(states))]
            chances, title = model.family.predict(states).T, tr("posterior.next_symbols")
            figure = heatmaps.table_heatmap(chances, model.symbols, times, title, ("", "t"))
        chart(figure, "forecast.symbols")
    stationary.show(current.visitor, model)
    if model.is_rounded:
        say(tr("common.rescaled"), "faint")
