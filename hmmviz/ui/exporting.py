"""The share dialog: a link, the problem file, the offline player, and the answers."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import streamlit as st

from ..engine.errors import InputError
from ..text import latex, markup, solution, source
from ..text.sheets import SHEETS, sheet
from . import address, player
from .components import mount
from .current import Current, current_of
from .markup import say
from .visitor import Visitor


def dialog(v: Visitor, page: str) -> None:
    t = v.t
    labels = {**t.section("link"), **t.section("actions")}
    linkable = not address.lives_only_in_the_tab(v)
    mount("share", "share", {"linkable": linkable, "labels": labels})
    with suppress(InputError):  # the reason is on the page behind the dialog
        _download(t("share.offline"), "trellis.html", player.offline_file(v, page))
    try:
        current = current_of(v)
        if (impossible := current.impossibility) is not None:
            raise impossible
        beam = current.beam_on(page)
        if beam is not None and current.beam(beam).dies_at is not None:
            raise InputError("beam_died")
    except InputError as error:
        say(t("share.no_answers", message=t.error(error)), "faint")
        return
    _answers(current, beam)


def _answers(current: Current, beam: int | None) -> None:
    v, model, codes = current.v, current.model, current.codes
    t, posterior, title = v.t, current.posterior, v.draft.title
    best = current.best if beam is None else current.beam(beam)
    if beam is not None:
        say(t("share.beam", width=beam), "info")
    say(t("share.solution"), "heading")
    if solution.fits(model, len(codes)):
        solutions = {
            "viterbi": partial(solution.viterbi_solution, best, title, t),
            "forward_backward": partial(solution.forward_backward_solution, posterior, title, t),
        }
        with st.container(horizontal=True):
            for name, blocks in solutions.items():
                for kind, ending, typeset in (
                    ("Markdown", "md", markup.as_markdown),
                    ("LaTeX", "tex", latex.as_latex),
                ):
                    label = f"{t(f'share.{name}')} · {kind}"
                    _download(label, f"{name}.{ending}", partial(_typeset, typeset, blocks))
    else:
        say(t("error.solution_too_long", limit=solution.MOST_TERMS), "faint")
    say(t("share.tables"), "heading")
    with st.container(horizontal=True):
        for name, letter in SHEETS.items():
            label = t("share.paths") if name == "paths" else letter
            _download(
                label, f"{name}.csv", partial(sheet, name, best, posterior, current.true_path, t)
            )
    say(t("share.source"), "heading")
    with st.container(horizontal=True):
        _download(
            "Python", "model.py", partial(source.as_python, model, v.draft.tables, codes, beam)
        )
        label = "MATLAB" if beam is None else t("share.matlab_without_beam")
        _download(label, "model.m", partial(source.as_matlab, model, v.draft.tables, codes, t))


def _typeset(
    typeset: Callable[[list[solution.Block]], str], blocks: Callable[[], list[solution.Block]]
) -> str:
    return typeset(blocks())


def _download(label: str, name: str, make: Callable[[], str | bytes]) -> None:
    """The file is made only when the button is pressed."""
    st.download_button(
        label,
        make,
        name,
        "application/octet-stream",
        key=f"download.{name}",
        on_click="ignore",
    )
