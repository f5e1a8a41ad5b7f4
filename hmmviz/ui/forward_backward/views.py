"""The charts under the forward-backward player, one at a time."""

import streamlit as st

from ...charts import beliefs, heatmaps
from ...charts.heatmaps import Span
from .. import controls
from ..current import Current
from ..display import chart, say

_MOST_STEPS_AHEAD = 100


def show(current: Current, span: Span) -> None:
    tr, model, result = current.visitor.tr, current.model, current.posterior
    chosen = current.visitor.view.posterior
    views = ["beliefs", "xi", "forecast"]
    if len(current.observed) == 1:
        views.remove("xi")
    if model.partial or model.has_end:
        views.remove("forecast")
    view = controls.segments(
        chosen, "chart", tr("common.view"), {key: tr(f"posterior.{key}") for key in views}
    )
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
    else:
        _forecast(current, title)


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
    states, symbols = current.posterior.forecast(ahead)
    left, right = st.columns(2)
    with left:
        chart(beliefs.forecast(states, model.states, length, title), "forecast")
    with right:
        times = [str(length + k) for k in range(1, ahead + 1)]
        figure = heatmaps.table_heatmap(
            symbols.T, model.symbols, times, tr("posterior.next_symbols"), ("", "t")
        )
        chart(figure, "forecast.symbols")
    if model.is_rounded:
        say(tr("common.rescaled"), "faint")
