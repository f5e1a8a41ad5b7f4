"""The best few paths, and how much of P(O) they hold."""

from functools import partial

import streamlit as st

from ...analysis.ranking import log_path_count, rank_paths, remainder
from ...charts import paths
from ...charts.heatmaps import Span
from ...language.names import path_text
from ...language.numbers import count
from .. import controls
from ..current import Current
from ..display import CHART_CONFIG, chart, plot_data, say

_MOST_PATHS = 50


def show(current: Current, span: Span) -> None:
    visitor, tr, whole = current.visitor, current.visitor.tr, current.posterior.log_likelihood
    view = visitor.view.compare
    with controls.toolbar():
        k = controls.amount(view, "ranked_count", tr("ranked.how_many"), 1, _MOST_PATHS, width=160)
        ranked = visitor.memo("ranked", (current.key, k), lambda: rank_paths(current.best, k))
        chosen = (
            controls.amount(view, "ranked_chosen", tr("ranked.chosen"), 1, len(ranked), width=160)
            - 1
        )
    possible = visitor.memo(
        "path_count", current.key, lambda: log_path_count(current.model, current.observed)
    )
    say(tr("ranked.summary", count=count(possible), total=current.probability(whole)))
    shares = [current.posterior.log_share(path.path) for path in ranked]
    short = len(current.observed) <= 6
    labels = [
        f"#{rank}  {path_text(path.states) if short else ''}" for rank, path in enumerate(ranked, 1)
    ]

    def choose() -> None:
        for point in st.session_state.get("ranked", {}).get("selection", {}).get("points", ()):
            if point["point_index"] < len(labels):
                view.ranked_chosen = point["point_index"] + 1

    bars = paths.ranked_bars(labels, shares, remainder(shares), chosen, tr)
    st.plotly_chart(
        bars,
        key="ranked",
        on_select=partial(visitor.clicks.append, choose),
        selection_mode="points",
        config=CHART_CONFIG,
    )
    path = ranked[chosen]
    score = current.probability(path.log_probability)
    say(
        tr(
            "ranked.path",
            rank=chosen + 1,
            path=path_text(path.states),
            score=score,
            share=tr.share(shares[chosen]),
        )
    )
    chart(paths.bands(span, {"#1": ranked[0].path, f"#{chosen + 1}": path.path}), "ranked.path")
    plot_data(span, path.path, f"#{chosen + 1}")
