"""Answering a slider's requests for frames. web/frames.js asks, and only this part reruns."""

import time
from collections.abc import Callable
from secrets import token_hex
from typing import Any, TypedDict

import streamlit as st

from ..language.numbers import number
from ..player.dragging import Drag, Frame
from ..player.scene import as_json
from ..player.window import Glance
from .components import mount
from .streamlit_fixes import give_way
from .visitor import Visitor

_KEY = "frames"
# An answer holds as many frames as this allows, and the browser asks again for the rest.
_ANSWER_SECONDS = 0.09
_FEWEST_WORTH_PREPARING = 4


class Request(TypedDict):
    ticket: int
    revision: int
    cell: dict[str, Any]
    """The fields of the action that typing in the cell would send."""
    time: int | None
    numbered: tuple[int, int]
    at: int
    """The stop that the slider is on."""
    have: list[int]


def serve(visitor: Visitor, drag_for: Callable[[dict[str, Any], Glance], Drag | None]) -> None:
    st.fragment(_answer)(visitor, drag_for)


def _answer(visitor: Visitor, drag_for: Callable[[dict[str, Any], Glance], Drag | None]) -> None:
    request: Request | None = (st.session_state.get(_KEY) or {}).get("request")
    answer: dict[str, object] = {"run": token_hex(4)}  # see maxCachedMessageAge in config.toml
    if request is not None and request["revision"] == visitor.revision:
        drag = drag_for(request["cell"], Glance(request["time"], range(*request["numbered"])))
        answer = {"ticket": request["ticket"], **(_more(drag, request) if drag else {})}
    mount("frames", _KEY, as_json(answer), on_request_change=lambda: None)


def _more(drag: Drag, request: Request) -> dict[str, object]:
    """The frames that the browser lacks, the one under its thumb first, and then the marks."""
    have = set(request["have"])
    stops = dict.fromkeys([request["at"], *drag.stops.coarse_to_fine()])
    missing = [stop for stop in stops if stop not in have]
    if not missing:
        return {"marks": [(value, number(value)) for value in drag.marks(give_way)]}
    if not have:  # every tenth stop makes the slider usable
        missing = missing[: 2 + len(stops) // 10]
    frames: dict[int, Frame] = {}
    deadline = time.monotonic() + _ANSWER_SECONDS
    for stop in missing:
        frames[stop] = drag.frame(float(f"{stop * drag.stops.step:.12g}"))
        if time.monotonic() > deadline:
            break
        give_way()
    is_cheap = len(frames) >= min(len(missing), _FEWEST_WORTH_PREPARING)
    return {"frames": frames, "isCheap": is_cheap}
