"""The controls that make a training plan."""

import streamlit as st

from ...engine.model import HMM
from ...engine.training import TOLERANCE, Settings
from ...formats import limits
from .. import controls, fields
from ..markup import say
from ..visitor import Visitor
from .plan import Plan

MOST_ITERATIONS = 5_000
_MOST_STARTS = 50
_TOLERANCES = (1e-2, 1e-3, TOLERANCE, 1e-6, 1e-8)


def choose(v: Visitor, model: HMM) -> Plan:
    """Lay the main controls out in the current row, and the rest in a pop-up."""
    t, draft, n = v.t, v.draft, len(model.states)
    view = v.view.learn
    sources = ["own"] if model.partial else ["own", "sample"]
    data = controls.select(
        view, "data", t("learn.data"), {key: t(f"learn.data_{key}") for key in sources}, width=205
    )
    length = None
    if data == "sample":
        length = controls.amount(
            view, "sample_length", t("model.length"), 1, limits.OBSERVATIONS, width=90
        )
    kinds = ["random", "typed"] if model.partial else ["current", "random", "typed"]
    usual = (
        "typed"
        if draft.training_start
        else "random"
        if model.partial or data == "sample"
        else "current"
    )
    start = controls.select(
        view,
        "start",
        t("learn.start"),
        {key: t(f"learn.start_{key}") for key in kinds},
        usual,
        width=175,
    )
    if start == "random":
        n = controls.amount(view, "states", t("model.state_count"), 1, limits.STATES, n, width=80)
    starts = controls.amount(view, "starts", t("learn.starts"), 1, _MOST_STARTS, width=80)
    with st.popover(t("learn.settings")):
        settings = _settings(v)
        seed = controls.amount(view, "seed", t("common.seed"), 0, 999_999)
        hold_out = data == "own" and controls.switch(view, "hold_out", t("learn.hold_out"))
        nudge = start != "random" and controls.switch(view, "nudge", t("learn.nudge"))
        open_zeros = start != "random" and controls.switch(view, "open_zeros", t("learn.open"))
    return Plan(length, start, n, starts, seed, settings, hold_out, nudge, open_zeros)


def typed_start(v: Visitor, expanded: bool) -> None:
    with st.expander(v.t("learn.edit_start"), expanded=expanded):
        say(v.t("learn.edit_start_note"), "faint")
        grids = fields.model_grids(v.draft, v.t, guess=True)
        fields.show(v, "editor.training", grids)


def _settings(v: Visitor) -> Settings:
    t, view = v.t, v.view.learn
    with controls.toolbar():
        most = controls.amount(
            view, "max_iterations", t("learn.limit"), 1, MOST_ITERATIONS, width=120
        )
        choices = {value: f"{value:.0e}".replace("e-0", "e-") for value in _TOLERANCES} | {
            0.0: t("learn.no_tolerance")
        }
        tolerance = controls.select(
            view, "tolerance", t("learn.tolerance"), choices, TOLERANCE, width=130
        )
        pseudocount = controls.amount(
            view,
            "pseudocount",
            t("learn.pseudocount"),
            0.0,
            1e6,
            step=0.5,
            format="%g",
            width=120,
        )
    tables = {"start": "π", "transition": "A", "emission": "B"}
    with controls.toolbar():
        fixed = [
            name
            for name, letter in tables.items()
            if controls.switch(view, f"hold_{name}", t("learn.fix", table=letter))
        ]
    return Settings(most, tolerance or None, tuple(fixed), pseudocount)
