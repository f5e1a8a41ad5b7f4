"""Viterbi: the trellis being pruned, with δ and ψ under it."""

import streamlit as st

from hmmviz.charts import heatmaps
from hmmviz.ui import controls, player, remedies
from hmmviz.ui.current import require_current
from hmmviz.ui.markup import chart, say
from hmmviz.ui.visitor import visitor

SIDE_BY_SIDE_STEPS = 5

v = visitor()
t = v.t
current = require_current(v)

with st.container(horizontal=True, vertical_alignment="center"):
    say(t("viterbi.lead"), "lead")
    widths = {0: t("beam.off")} | {
        k: t("beam.width", width=k) for k in range(1, len(current.model.states))
    }
    width = controls.select(
        v.view, "beam", t("beam.label"), widths, label_visibility="collapsed", width=160
    )
    scale = player.choose_numbers(v)

player.show_hmm(current, "viterbi")

if impossible := current.impossibility:
    remedies.explain(v, impossible, announce=False)

result = current.beam(width) if width else current.best
span = player.span(current, "viterbi", result.dies_at)
path = result.path if result.dies_at is None else None
short = len(span.times) <= SIDE_BY_SIDE_STEPS
with st.container(key="spoiler"):
    left, right = st.columns(2) if short else (st.container(), st.container())
    with left:
        title = scale.name(t("beam.delta" if width else "viterbi.delta"))
        chart(heatmaps.score_heatmap(span, result.log_delta, scale, title, path), "delta")
    with right:
        chart(heatmaps.psi_heatmap(span, result.psi, t("viterbi.psi"), path), "psi")
