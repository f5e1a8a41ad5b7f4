"""Mounting our own JavaScript. Users' text reaches it only as data."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from ..player import assets

WEB = Path(__file__).with_name("web")
_STYLES = {
    "player": assets.WEB / "player.css",
    **dict.fromkeys(("fields", "actions", "share"), WEB / "fields.css"),
}


def mount(
    name: str, key: str, data: dict[str, Any] | bytes, **callbacks: Callable[[], None]
) -> None:
    script = assets.bundled(WEB / f"mount_{name}.js")
    style = assets.bundled(_STYLES[name]) if name in _STYLES else None
    # Registering needs a running server, so it can't be done when the module is imported.
    component = st.components.v2.component(f"hmmviz_{name}", js=script, css=style)
    component(key=key, data=data, **callbacks)  # type: ignore[arg-type]
