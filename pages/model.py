"""Model: the state diagram, and the tools that change a model's shape."""

import streamlit as st

from hmmviz import InputError
from hmmviz.charts.diagram import shown_transitions, state_diagram
from hmmviz.ui import remedies, stationary
from hmmviz.ui.current import model_of
from hmmviz.ui.display import chart, say
from hmmviz.ui.model import tools as model_tools
from hmmviz.ui.visitor import current_visitor

visitor = current_visitor()
tr = visitor.tr

with st.container(horizontal=True, vertical_alignment="center"):
    say(tr("model.lead"), "lead")
    with st.popover(tr("model.blank")):
        model_tools.blank_model(visitor)
    with st.popover(tr("model.sample")):
        model_tools.sampler(visitor)

picture, tools = st.columns([7, 3])
with picture:
    try:
        model = model_of(visitor)
    except InputError as error:
        remedies.explain(visitor, error)
    else:
        chart(state_diagram(model, tr), "diagram")
        if len(shown_transitions(model)) < (model.transition > 0).sum():
            say(tr("model.likeliest_only"), "faint")
        stationary.show(visitor, model)
with tools:
    model_tools.names(visitor)
    model_tools.final_states(visitor)
    model_tools.switches(visitor)
