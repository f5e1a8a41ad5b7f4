"""Mounting our own JavaScript. Users' text reaches it only as data."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from ..player import assets
from ..player.scene import as_json
from ..problem.draft import Draft
from .visitor import Visitor

WEB = Path(__file__).with_name("web")
_KEYS = {"player": "player", "generator": "diagram", "training": "training"}
_STYLES = {
    **dict.fromkeys(("fields", "actions", "share"), "fields.css"),
    **dict.fromkeys(("lessons", "card"), "lessons.css"),
}


def mount(
    name: str, key: str, data: dict[str, Any] | bytes, **callbacks: Callable[[], None]
) -> None:
    script = assets.bundled(WEB / f"mount_{name}.js")
    # Registering needs a running server, so it can't be done when the module is imported.
    component = st.components.v2.component(f"hmmviz_{name}", js=script, css=_style(name))
    component(key=key, data=data, **callbacks)  # type: ignore[arg-type]


def mount_player(
    visitor: Visitor,
    kind: str,
    subject: tuple[object, ...],
    key: object,
    scene: Callable[[], object],
    draft: Draft | None = None,
    token: str = "",
) -> None:
    """A player keeps its step while its `subject` stays. The scene is made when `key` changes."""
    page, opening = visitor.opening or (None, "")
    heading = {
        "identity": repr((visitor.generation, kind, *subject)),
        "isStale": draft is not None and draft is not visitor.draft,
        "token": token,
        "opening": opening if page == visitor.page else "",
    }
    body = visitor.memo("scene", (kind, subject, key), lambda: as_json(scene()))
    mount(kind, _KEYS[kind], as_json(heading) + b"\n" + body)


def _style(name: str) -> str | None:
    if name in (*_KEYS, "sheet"):
        return assets.styles(name)
    return assets.bundled(WEB / _STYLES[name]) if name in _STYLES else None
