"""Viterbi: the trellis being pruned, with δ and ψ under it."""

import streamlit as st

from hmmviz.charts import heatmaps
from hmmviz.ui import controls, player, remedies
from hmmviz.ui.current import require_current
from hmmviz.ui.display import chart, say
from hmmviz.ui.visitor import current_visitor

SIDE_BY_SIDE_STEPS = 5

visitor = current_visitor()
tr = visitor.tr
current = require_current(visitor)

with st.container(horizontal=True, vertical_alignment="center"):
    say(tr("viterbi.lead"), "lead")
    widths = {0: tr("beam.off")} | {
        k: tr("beam.width", width=k) for k in range(1, len(current.model.states))
    }
    width = controls.select(
        visitor.view, "beam", tr("beam.label"), widths, label_visibility="collapsed", width=160
    )
    scale = player.choose_numbers(visitor)

player.show_hmm(current, "viterbi")

if impossible := current.solved.impossibility:
    remedies.explain(visitor, impossible, announce=False)

result = current.solved.with_beam(width or None)
span = player.span(current, "viterbi", result.dies_at)
path = result.path if result.dies_at is None else None
short = len(span.times) <= SIDE_BY_SIDE_STEPS
with st.container(key="spoiler"):
    left, right = st.columns(2) if short else (st.container(), st.container())
    with left:
        title = scale.name(tr("beam.delta" if width else "viterbi.delta"))
        chart(heatmaps.score_heatmap(span, result.log_delta, scale, title, path), "delta")
    with right:
        chart(heatmaps.psi_heatmap(span, result.psi, tr("viterbi.psi"), path), "psi")
