"""Setting homework: a new problem at a click, and a set for a whole class."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from ...engine.errors import InputError
from ...explain.exercises import MOST_STATES, MOST_SYMBOLS, exercise
from ...explain.homework import MOST_STEPS, Homework
from ...export.worksheet import MOST_STUDENTS, class_set, homework_of
from ...problem.problem import to_draft
from .. import controls
from ..display import say
from ..visitor import Visitor


def show(visitor: Visitor, task: str) -> None:
    tr, view = visitor.tr, visitor.view.practice
    place = st.container(width="content")
    with st.popover(tr("task.set")):
        sizes = _sizes(visitor, task)
        say(tr("task.class_note"), "faint")
        with controls.toolbar():
            students = controls.amount(
                view, "students", tr("task.students"), 1, MOST_STUDENTS, width=110
            )
            seed = controls.amount(view, "seed", tr("common.seed"), 0, 999_999, width=110)
            _download(visitor, task, students, seed, sizes)
    with place:
        controls.button(
            tr("task.another"), "exercise", partial(_another, visitor, task, sizes), True
        )


def _sizes(visitor: Visitor, task: str) -> dict[str, Any]:
    tr, view, draft = visitor.tr, visitor.view.practice, visitor.draft
    amount = partial(controls.amount, view, width=110)
    is_long = task == "baum-welch"  # one update has many more blanks
    with controls.toolbar():
        sizes: dict[str, Any] = {
            "steps": amount("steps", tr("task.steps"), 2, MOST_STEPS, 4 - is_long)
        }
        if not view.own_names:
            sizes["states"] = amount("states", tr("model.state_count"), 2, MOST_STATES, 3 - is_long)
            sizes["symbols"] = amount(
                "symbols", tr("model.symbol_count"), 2, MOST_SYMBOLS, 3 - is_long
            )
    if controls.switch(view, "own_names", tr("task.own_names")):
        sizes |= {"states": draft.states, "symbols": draft.symbols or 3}
    return sizes


def _download(visitor: Visitor, task: str, students: int, seed: int, sizes: dict[str, Any]) -> None:
    tr = visitor.tr

    def first() -> Homework:
        return homework_of(exercise(task, seed=seed, **sizes), task)

    try:
        visitor.memo("class_set", (task, sizes), first)
    except InputError as error:
        say(error.message(tr), "error")
        return
    # A download is not told of a number that is still being typed, and a plain button is.
    wanted, place = (task, students, seed, sizes), st.empty()
    if visitor.class_set != wanted and not place.button(tr("task.prepare"), key="class_set"):
        return
    visitor.class_set = wanted
    place.download_button(
        tr("task.download", count=students),
        lambda: class_set(task, students, seed=seed, language=tr.language, **sizes).zipped(),
        "class-set.zip",
        "application/zip",
        on_click="ignore",
        type="primary",
    )


def _another(visitor: Visitor, task: str, sizes: dict[str, Any]) -> None:
    view = visitor.view.practice
    problem = exercise(task, seed=view.seed, **sizes)
    visitor.open(replace(to_draft(problem), graph=visitor.draft.graph))
    visitor.view.practice = replace(view, seed=view.seed + 1)
