"""Forward-backward: α, β and γ step by step, with one chart at a time under them."""

import streamlit as st

from hmmviz.ui import player, remedies
from hmmviz.ui.current import require_current
from hmmviz.ui.display import say
from hmmviz.ui.forward_backward import views as posterior_views
from hmmviz.ui.visitor import current_visitor

visitor = current_visitor()
current = require_current(visitor)

with st.container(horizontal=True, vertical_alignment="center"):
    say(visitor.tr("forward.lead"), "lead")
    scale = player.choose_numbers(visitor)

player.show_hmm(current, "forward-backward")

if impossible := current.solved.impossibility:
    remedies.explain(visitor, impossible, announce=False)
else:
    posterior_views.show(current, player.span(current, "forward-backward"), scale)
