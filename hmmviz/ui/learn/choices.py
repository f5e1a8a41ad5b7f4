"""The controls that make a training plan."""

import streamlit as st

from ...analysis.experiment import Plan
from ...engine.model import HMM
from ...engine.training import TOLERANCE, Settings
from ...problem import limits
from .. import controls
from ..display import say
from ..editor import fields
from ..visitor import Visitor

MOST_ITERATIONS = 5_000
_MOST_STARTS = 50
_TOLERANCES = (1e-2, 1e-3, TOLERANCE, 1e-6, 1e-8)


def choose(visitor: Visitor, model: HMM) -> Plan:
    """Lay the main controls out in the current row, and the rest in a pop-up."""
    tr, draft, n = visitor.tr, visitor.draft, len(model.states)
    view = visitor.view.learn
    sources = ["own"] if model.partial else ["own", "sample"]
    data = controls.select(
        view, "data", tr("learn.data"), {key: tr(f"learn.data_{key}") for key in sources}, width=205
    )
    length = None
    if data == "sample":
        length = controls.amount(
            view, "sample_length", tr("model.length"), 1, limits.OBSERVATIONS, width=90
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
        tr("learn.start"),
        {key: tr(f"learn.start_{key}") for key in kinds},
        usual,
        width=175,
    )
    if start == "random":
        n = controls.amount(view, "states", tr("model.state_count"), 1, limits.STATES, n, width=80)
    starts = controls.amount(view, "starts", tr("learn.starts"), 1, _MOST_STARTS, width=80)
    with st.popover(tr("learn.settings")):
        settings = _settings(visitor)
        seed = controls.amount(view, "seed", tr("common.seed"), 0, 999_999)
        controls.digits()
        hold_out = data == "own" and controls.switch(view, "hold_out", tr("learn.hold_out"))
        nudge = start != "random" and controls.switch(view, "nudge", tr("learn.nudge"))
        open_zeros = start != "random" and controls.switch(view, "open_zeros", tr("learn.open"))
    return Plan(length, start, n, starts, seed, settings, hold_out, nudge, open_zeros)


def typed_start(visitor: Visitor, expanded: bool) -> None:
    with st.expander(visitor.tr("learn.edit_start"), expanded=expanded):
        say(visitor.tr("learn.edit_start_note"), "faint")
        grids = fields.model_grids(visitor.draft, visitor.tr, guess=True)
        fields.show(visitor, "editor.training", grids)


def _settings(visitor: Visitor) -> Settings:
    tr, view = visitor.tr, visitor.view.learn
    with controls.toolbar():
        most = controls.amount(
            view, "max_iterations", tr("learn.limit"), 1, MOST_ITERATIONS, width=120
        )
        choices = {value: f"{value:.0e}".replace("e-0", "e-") for value in _TOLERANCES} | {
            0.0: tr("learn.no_tolerance")
        }
        tolerance = controls.select(
            view, "tolerance", tr("learn.tolerance"), choices, TOLERANCE, width=130
        )
        pseudocount = controls.amount(
            view,
            "pseudocount",
            tr("learn.pseudocount"),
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
            if controls.switch(view, f"hold_{name}", tr("learn.fix", table=letter))
        ]
    return Settings(most, tolerance or None, tuple(fixed), pseudocount)
