"""Shortest path: Viterbi's idea before any probability."""

import math

import streamlit as st

from hmmviz import InputError
from hmmviz.player.graph_scene import length_text, state_names
from hmmviz.player.scenes import hmm_as_graph
from hmmviz.text.catalog import path_text
from hmmviz.text.numbers import count, probability
from hmmviz.ui import controls, player
from hmmviz.ui.current import refuse, require_current
from hmmviz.ui.graph_editor import names_of_graph
from hmmviz.ui.markup import say
from hmmviz.ui.visitor import visitor

v = visitor()
t = v.t

with st.container(horizontal=True, vertical_alignment="center"):
    say(t("graph.lead"), "lead")
    as_hmm = controls.switch(v.view, "hmm_as_graph", t("graph.as_hmm"))

current = require_current(v) if as_hmm else None
try:
    result = hmm_as_graph(current.model, current.codes) if current else player.graph_of(v)
except InputError as error:
    refuse(v, error)

if current:
    shown = len(result.path) - 2
    names = state_names(current.model, shown)
    if shown < len(current.codes):
        say(t("graph.beginning", shown=shown, length=len(current.codes)), "warning")
    player.show_hmm(current, "shortest-path")
else:
    names = names_of_graph(v.draft)
    player.show_graph(v, result)

with st.container(key="spoiler"):
    routes, additions = (count(math.log(total)) if total else "0" for total in result.brute_force())
    say(t("graph.work", additions=result.additions(), routes=routes, brute=additions))
    nodes, length = result.greedy()
    route = path_text([names[layer][node] for layer, node in enumerate(nodes)])
    verdict = (
        "stuck"
        if math.isinf(length)
        else "lucky"
        if math.isclose(length, result.cost)
        else "longer"
    )
    greedy, best = (length_text(value, as_hmm) for value in (length, result.cost))
    say(t(f"graph.greedy_{verdict}", path=route, length=greedy, best=best))
    if current:
        say(t("graph.same_path", length=best, score=probability(-result.cost)))
