"""The best few paths, and how much of P(O) they hold."""

from functools import partial

import streamlit as st

from ...charts import paths
from ...charts.heatmaps import Span
from ...engine.paths import share
from ...engine.ranking import log_path_count, rank_paths, remainder
from ...text.catalog import path_text
from ...text.numbers import count, log_percent, probability
from .. import controls
from ..current import Current
from ..markup import CHART_CONFIG, chart, say

_MOST_PATHS = 50


def show(current: Current, span: Span) -> None:
    v, t, whole = current.v, current.v.t, current.posterior.log_likelihood
    view = v.view.compare
    with controls.toolbar():
        k = controls.amount(view, "ranked_count", t("ranked.how_many"), 1, _MOST_PATHS, width=160)
        ranked = v.memo("ranked", (current.key, k), lambda: rank_paths(current.best, k))
        chosen = (
            controls.amount(view, "ranked_chosen", t("ranked.chosen"), 1, len(ranked), width=160)
            - 1
        )
    possible = v.memo(
        "path_count", current.key, lambda: log_path_count(current.model, current.codes)
    )
    say(t("ranked.summary", count=count(possible), total=probability(whole)))
    shares = [share(path.log_probability, whole) for path in ranked]
    short = len(current.codes) <= 6
    labels = [
        f"#{rank}  {path_text(path.states) if short else ''}" for rank, path in enumerate(ranked, 1)
    ]

    def choose() -> None:
        for point in st.session_state.get("ranked", {}).get("selection", {}).get("points", ()):
            if point["point_index"] < len(labels):
                view.ranked_chosen = point["point_index"] + 1

    bars = paths.ranked_bars(labels, shares, remainder(ranked, whole), chosen, t)
    st.plotly_chart(
        bars,
        key="ranked",
        on_select=partial(v.clicks.append, choose),
        selection_mode="points",
        config=CHART_CONFIG,
    )
    path = ranked[chosen]
    score = probability(path.log_probability)
    say(
        t(
            "ranked.path",
            rank=chosen + 1,
            path=path_text(path.states),
            score=score,
            share=log_percent(shares[chosen]),
        )
    )
    chart(paths.bands(span, {"#1": ranked[0].path, f"#{chosen + 1}": path.path}), "ranked.path")
