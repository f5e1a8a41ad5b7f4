"""The server's end of a browser tab. web/tab.js is the other.

The tab is the record, and the server a cache of it. Every run sends the tab a copy of the problem,
the view and the undo history, with the number of the last action in them. A server that doesn't
know the tab asks for that copy, and then takes the later actions, so each applies exactly once.
"""

import time
from dataclasses import asdict
from functools import partial
from secrets import token_hex
from typing import Any, Literal, NotRequired, TypedDict
from urllib.parse import urlencode

import streamlit as st

from ..formats import links
from ..text.catalog import Text
from . import address
from .actions import Action, OpenAddress, read_action
from .components import mount
from .history import History
from .view import View
from .visitor import KEY, Visitor

_COMPONENT, _CONNECTION = "tab", "connection"
_LONGEST_WAIT_SECONDS = 20


class Copy(TypedDict):
    problem: str
    language: str
    view: dict[str, str]
    history: dict[str, list[str]]
    pinned: str | None
    dialog: Literal["import", "share"] | None
    generation: int
    revision: int
    applied: int
    address: str | None
    """None leaves a link that failed in the address bar: a newer hmmviz may open it."""


class Outbox(TypedDict):
    connection: str
    attempt: int
    actions: list[dict[str, Any]]
    copy: NotRequired[Copy | None]


def enter() -> Visitor | None:
    """The visitor with everything that they have done applied, or None until their tab answers."""
    outbox: Outbox | None = (st.session_state.get(_COMPONENT) or {}).get("outbox")
    v: Visitor | None = st.session_state.get(KEY)
    if outbox and outbox["connection"] == st.session_state.get(_CONNECTION):
        actions = list(map(read_action, outbox["actions"]))
        if v is None:
            v = st.session_state[KEY] = _recognise(outbox, actions)
        for action in actions:
            if action.number > v.applied:
                v.applied = action.number
                v.act(partial(action.apply, v), action.seen)
        v.answered = outbox["attempt"]
    if v is not None:
        v.take_clicks()
        _forget_results_on_disconnect(v)
    return v


def ask_for_copy() -> None:
    """Ask, and wait for the rerun that the answer starts. Ending sooner would clear the page."""
    _mount({"connection": st.session_state.setdefault(_CONNECTION, token_hex(4))})
    deadline = time.monotonic() + _LONGEST_WAIT_SECONDS
    while time.monotonic() < deadline and KEY not in st.session_state:
        time.sleep(0.005)


def send_copy(v: Visitor, page: str) -> None:
    copy = Copy(
        problem=v.packed,
        language=v.t.language,
        view=v.view.query(),
        history=asdict(v.history.shortened()),
        pinned=v.memo("pinned", v.pinned, lambda: links.pack(v.pinned) if v.pinned else None),
        dialog=v.dialog,
        generation=v.generation,
        revision=v.revision,
        applied=v.applied,
        address=None if v.bad_address else urlencode(address.query_of(v, page)),
    )
    unsaved = address.lives_only_in_the_tab(v)
    answer = {"connection": v.connection, "answered": v.answered}
    _mount({**answer, "copy": copy, "page": page, "unsaved": unsaved})


def restored(copy: Copy) -> Visitor:
    return Visitor(
        links.unpack(copy["problem"]),
        Text(copy["language"]),
        View.read(copy["view"]),
        History(**copy["history"]),
        None if copy["pinned"] is None else links.unpack(copy["pinned"]),
        copy["dialog"],
        copy["generation"],
        copy["revision"],
        copy["applied"],
    )


def _recognise(outbox: Outbox, actions: list[Action]) -> Visitor:
    if copy := outbox.get("copy"):
        v = restored(copy)
    else:
        opening = next(action for action in actions if isinstance(action, OpenAddress))
        v = address.arrive(opening.parameters, st.context.locale)
        v.applied = opening.number
    v.connection = outbox["connection"]
    return v


def _mount(data: dict[str, Any]) -> None:
    mount("tab", _COMPONENT, data, on_outbox_change=lambda: None)


@st.cache_resource(scope="session", on_release=Visitor.forget_results, show_spinner=False)
def _forget_results_on_disconnect(_visitor: Visitor) -> Visitor:
    """Streamlit keeps a closed tab's state for a while, and results can take hundreds of MB."""
    return _visitor
