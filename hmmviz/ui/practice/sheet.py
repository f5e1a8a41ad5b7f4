"""The practice sheet on its page. Python is told her entries, and says what follows from them."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from ...explain.homework import TASKS, Homework
from ...explain.notation import Notation
from ...export import html
from ...language.numbers import scale_of
from ...player.practice import SheetScene, following, sheet_scene
from ...player.scene import as_json
from ..components import mount
from ..current import current_of
from ..visitor import Visitor

_KEY = "sheet"


def show(visitor: Visitor) -> None:
    st.fragment(_sheet)(*_prepared(visitor))


def offline_file(visitor: Visitor) -> Callable[[], str]:
    return partial(html.page, _prepared(visitor)[1], visitor.draft.title or "hmmviz", "sheet")


def _prepared(visitor: Visitor) -> tuple[Homework, SheetScene]:
    current, view = current_of(visitor), visitor.view
    task = view.practice.task if view.practice.task in TASKS else TASKS[0]
    scale = scale_of("probability" if task == "filtering" else view.numbers, view.digits)

    def prepare() -> tuple[Homework, SheetScene]:
        homework = Homework(current.solved, task, Notation(scale, current.draft.tables))
        return homework, sheet_scene(homework, visitor.tr)

    return visitor.memo(
        "sheet", (current.key, current.draft.tables, task, scale, visitor.tr), prepare
    )


def _sheet(homework: Homework, scene: SheetScene) -> None:
    sent = (st.session_state.get(_KEY) or {}).get("entries") or {}
    follows = (
        following(homework, sent["values"]) if sent.get("identity") == scene["identity"] else {}
    )
    answer = {"ticket": sent.get("ticket"), "follows": follows}
    mount("sheet", _KEY, as_json(answer) + b"\n" + as_json(scene), on_entries_change=lambda: None)
