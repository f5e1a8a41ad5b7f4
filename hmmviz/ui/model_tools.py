"""The Model page's tools: names, switches, a blank model and a sampled sequence."""

from dataclasses import replace

import streamlit as st

from ..engine.errors import InputError
from ..engine.sampling import sample
from ..formats import edits, limits, reshape
from ..formats.sequences import Observations
from . import controls, fields
from .markup import say
from .visitor import Visitor


def names(v: Visitor) -> None:
    t, draft = v.t, v.draft
    lists = [
        {"kind": "names", "name": name, "title": t(f"model.{name}"), "names": items}
        for name, items in (("states", draft.states), ("symbols", draft.symbols))
    ]
    fields.show(
        v, "editor.names", [fields.line("TypeTitle", t("model.title"), draft.title), *lists]
    )


def switches(v: Visitor) -> None:
    def set_end(wanted: bool) -> None:
        v.edit(reshape.with_end(v.draft, wanted), about={"transition"})

    def set_excerpt(wanted: bool) -> None:
        v.edit(replace(v.draft, partial=wanted))

    st.toggle(v.t("model.end"), **controls.bound("end", v.draft.tables.has_end, set_end))
    say(v.t("model.end_note"), "faint")
    st.toggle(v.t("model.partial"), **controls.bound("excerpt", v.draft.partial, set_excerpt))


def blank_model(v: Visitor) -> None:
    t, view = v.t, v.view.model
    controls.amount(view, "blank_states", t("model.state_count"), 1, limits.STATES)
    controls.amount(view, "blank_symbols", t("model.symbol_count"), 1, limits.SYMBOLS)

    def create() -> None:
        states = reshape.fresh_names((), "S", max(1, min(view.blank_states, limits.STATES)))
        symbols = reshape.fresh_names((), "v", max(1, min(view.blank_symbols, limits.SYMBOLS)))
        v.open(replace(reshape.blank(states, symbols), graph=v.draft.graph))

    controls.button(t("model.create"), "blank.create", create, primary=True)


def sampler(v: Visitor) -> None:
    t, view = v.t, v.view.model
    try:
        model = v.draft.model()
        model.rescaled()
    except InputError as error:
        say(t.error(error), "faint")
        return
    label, usual = (t("model.length"), 20) if model.end is None else (t("model.cap"), 200)
    controls.amount(view, "sample_length", label, 1, limits.OBSERVATIONS, usual)
    controls.amount(view, "sample_seed", t("common.seed"), 0, 999_999)
    if model.is_rounded:
        say(t("common.rescaled"), "faint")

    def draw() -> None:
        length = min(view.sample_length or usual, limits.OBSERVATIONS)
        drawn = sample(v.draft.model(), length, seed=view.sample_seed)
        labelled = Observations((tuple(drawn.observations),), (tuple(drawn.states),))
        v.edit(edits.with_observations(v.draft, labelled))

    controls.button(t("model.draw"), "sample.draw", draw, primary=True)
