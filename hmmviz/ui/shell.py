"""What happens on every run, around the page itself."""

from collections.abc import Callable
from contextlib import suppress

import streamlit as st

from ..player import assets
from ..text.catalog import Text
from . import address, sidebar, tab
from .components import WEB
from .current import PageEnded
from .markup import say
from .visitor import Visitor

_SIDEBAR_WIDTH = 330


def language_of(v: Visitor | None) -> Text:
    return v.t if v else address.language_for(st.query_params, st.context.locale)


def show(v: Visitor | None, title: str, page: str, body: Callable[[], None]) -> None:
    st.set_page_config(f"{title} · hmmviz", "🎲", "wide", _SIDEBAR_WIDTH)
    styles = assets.bundled(assets.WEB / "theme.css") + assets.bundled(WEB / "app.css")
    st.html(f"<style>{styles}</style>")
    if v is None:
        tab.ask_for_copy()
        return
    v.shown = v.revision
    tab.send_copy(v, page)
    sidebar.show(v, page)
    with st.container(key="notices"):
        if v.bad_address is not None:
            say(v.t("common.bad_address", message=v.t.error(v.bad_address)), "error")
        for notice in v.notices:
            say(notice.text, notice.look)
    with suppress(PageEnded):
        body()
