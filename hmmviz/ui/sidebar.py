"""The editor beside every page."""

from dataclasses import replace
from functools import partial

import streamlit as st

from ..engine.errors import InputError
from ..examples import NAMES
from ..formats import edits
from ..formats.sequences import Observations, write_observations
from ..text.catalog import LANGUAGES
from ..text.translation import example_name, local_example
from . import address, controls, exporting, fields, graph_editor, importing
from .components import mount
from .current import sequences_of
from .markup import say
from .visitor import Visitor

_LONGEST_EDITABLE = 5_000
_MOST_IN_MENU = 200


def show(v: Visitor, page: str) -> None:
    with st.sidebar:
        _actions(v, page)
        if page == "shortest-path" and not v.view.hmm_as_graph:
            graph_editor.show(v)
        _examples(v)
        _sequences(v)
        draft = v.draft
        key = (draft.tables, draft.states, draft.symbols, draft.partial, v.t)
        grids = v.memo("grids", key, lambda: fields.model_grids(draft, v.t))
        fields.show(v, "editor.model", [_observations(v), *grids])
        if draft.partial:
            say(v.t("editor.partial"), "faint")


def _actions(v: Visitor, page: str) -> None:
    t = v.t
    controls.buttons("language", t("editor.language"), LANGUAGES, t.language, v.speak)
    actions = {
        "labels": t.section("actions"),
        "revision": v.revision,
        "canUndo": bool(v.history.past),
        "canRedo": bool(v.history.future),
        "unsaved": address.lives_only_in_the_tab(v),
    }
    mount("actions", "actions", actions)
    if v.dialog is not None:
        dismiss = partial(v.clicks.append, v.close_dialog)
        st.dialog(t(f"{v.dialog}.title"), width="medium", on_dismiss=dismiss)(_dialog)(v, page)


def _dialog(v: Visitor, page: str) -> None:
    v.take_clicks()  # a control in a dialog reruns only this function
    if v.dialog == "import":
        importing.dialog(v)
    else:
        exporting.dialog(v, page)


def _examples(v: Visitor) -> None:
    t, name = v.t, example_name(replace(v.draft, graph=None), v.t)
    controls.menu(
        "example",
        t("editor.example"),
        {key: t(f"example.{key}.title") for key in NAMES},
        name,
        then=lambda key: v.open(replace(local_example(key, t), graph=v.draft.graph)),
        required=True,
        placeholder=t("editor.pick_example"),
        label_visibility="collapsed",
    )
    with st.container(key="spoiler-notice"):
        if name:
            say(t(f"example.{name}.notice"), "faint")
        elif v.draft.title:
            say(v.draft.title, "faint")


def _sequences(v: Visitor) -> None:
    draft, t = v.draft, v.t
    if (count := len(draft.sequences)) < 2:
        return
    label = t("editor.sequence", count=count)
    with controls.toolbar():
        if count > _MOST_IN_MENU:
            controls.amount(v.view, "sequence", label, 1, count)
        else:
            previews = (
                " ".join(sequence[:6]) + " …" * (len(sequence) > 6) for sequence in draft.sequences
            )
            choices = {k: f"{k}: {text}" for k, text in enumerate(previews, 1)}
            controls.select(v.view, "sequence", label, choices)
        controls.button(t("editor.join"), "join", partial(_join, v))


def _join(v: Visitor) -> None:
    if v.draft.sequences:
        joined = Observations(v.draft.sequences, v.draft.true_states).joined()
        v.edit(edits.with_observations(v.draft, joined))


def _observations(v: Visitor) -> fields.Section:
    draft, t = v.draft, v.t
    total, text, hint = sum(map(len, draft.sequences)), draft.unread, t("editor.observations_hint")
    if total > _LONGEST_EDITABLE:
        text, hint = "", t("editor.observations_long", count=total)
    elif text is None:
        text = write_observations(draft.sequences, draft.true_states)
    try:
        sequences_of(v)
        wrong = False
    except InputError:
        wrong = True
    title = t("editor.observations_labelled" if draft.true_states else "editor.observations")
    return {
        "kind": "text",
        "action": {"kind": "TypeObservations"},
        "title": title,
        "text": text,
        "hint": hint,
        "wrong": wrong,
    }
