"""Forward-backward: α, β and γ step by step, with one chart at a time under them."""

from functools import partial

import streamlit as st

from hmmviz.ui import player, remedies
from hmmviz.ui.current import current_of, last_good
from hmmviz.ui.display import say
from hmmviz.ui.forward_backward import views
from hmmviz.ui.visitor import current_visitor

visitor = current_visitor()

with st.container(horizontal=True, vertical_alignment="center"):
    say(visitor.tr("forward.lead"), "lead")
    player.choose_numbers(visitor)

draft, current = last_good(visitor, partial(current_of, visitor))
player.show_hmm(current, "forward-backward")

if impossible := current.solved.impossibility:
    remedies.explain(visitor, impossible, announce=False)
elif draft is visitor.draft:
    with st.container(key="spoiler"):
        views.show(current, player.span(current, "forward-backward"))
