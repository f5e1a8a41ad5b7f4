"""What happens on every run, around the page itself."""

from collections.abc import Callable
from contextlib import suppress

import streamlit as st

from ..language.messages import Translator
from ..player import assets
from . import address, lesson_card, tab
from .components import WEB
from .current import PageEnded
from .display import say
from .editor import sidebar
from .visitor import Visitor

_SIDEBAR_WIDTH = 330


def language_of(visitor: Visitor | None) -> Translator:
    return visitor.tr if visitor else address.language_for(st.query_params, st.context.locale)


def show(visitor: Visitor | None, title: str, page: str, body: Callable[[], None]) -> None:
    st.set_page_config(f"{title} · hmmviz", "🎲", "wide", _SIDEBAR_WIDTH)
    styles = assets.bundled(assets.WEB / "theme.css") + assets.bundled(WEB / "app.css")
    st.html(f"<style>{styles}</style>")
    if visitor is None:
        tab.ask_for_copy()
        return
    visitor.shown, visitor.page = visitor.revision, page
    tab.send_copy(visitor, page)
    sidebar.show(visitor, page)
    lesson_card.show(visitor)
    with st.container(key="notices"):
        if visitor.bad_address is not None:
            say(
                visitor.tr("common.bad_address", message=visitor.bad_address.message(visitor.tr)),
                "error",
            )
        for notice in visitor.notices:
            say(notice.text, notice.look)
    with suppress(PageEnded):
        body()
    visitor.results.shed()
