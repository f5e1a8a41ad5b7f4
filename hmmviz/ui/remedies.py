"""An error on the page, with the one-click remedies that apply to it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import streamlit as st

from ..engine.errors import ImpossibleSequence, InputError
from ..formats import edits
from ..formats.cells import cell_value
from ..formats.draft import Draft
from . import controls
from .markup import say
from .visitor import Visitor

Remedy = tuple[str, Callable[[Draft], Draft]]  # a key of the "remedy" messages, and its edit

_SUM_ERRORS = ("start_sum", "row_sum", "row_sum_with_end", "transposed")


def explain(v: Visitor, error: InputError, announce: bool = True) -> None:
    if announce:
        say(v.t.error(error), "info" if error.code == "no_observations" else "error")
    remedies = list(_for_sums(v, error) if error.code in _SUM_ERRORS else _for_names(v, error))
    adopted = v.adoption
    if (
        isinstance(error, ImpossibleSequence)
        and adopted is not None
        and adopted.tables == v.draft.tables
        and error.details["symbol"] in adopted.lost_symbols
    ):
        say(v.t("learn.gave_zero", symbol=error.details["symbol"]), "warning")
        remedies.append(
            ("pseudocounts", lambda d: edits.with_model(d, adopted.with_pseudocounts()))
        )
    if remedies:
        with st.container(horizontal=True):
            for k, (key, change) in enumerate(remedies):
                action = partial(_apply, v, v.draft, change)
                controls.button(v.t(f"remedy.{key}"), f"remedy.{key}", action, primary=k == 0)


def _apply(v: Visitor, offered_for: Draft, change: Callable[[Draft], Draft]) -> None:
    if (v.draft.states, v.draft.symbols) == (offered_for.states, offered_for.symbols):
        v.edit(change(v.draft))


def _for_names(v: Visitor, error: InputError) -> Iterator[Remedy]:
    """Typed text is corrected where it stands, but a long sequence can't be edited."""
    if v.draft.unread is None and error.code == "unknown_state":
        yield "drop_true_states", lambda draft: replace(draft, true_states=None)
    if v.draft.unread is None and error.code == "unknown_symbol":
        yield "drop_unknown", edits.without_unknown_symbols


def _for_sums(v: Visitor, error: InputError) -> Iterator[Remedy]:
    guess = "in_training_start" in error.details
    table, row = str(error.details["table"]), int(str(error.details["row"])) - 1
    if error.code == "transposed":
        yield "transpose", lambda draft: edits.transpose(draft, table, guess)
    cells, last = edits.get_grid(v.draft, table, guess)[row], v.last_cell
    if last and last[:3] == (table, guess, row) and len(cells) > 1:
        keep = last.row, last.column
        if (cell_value(cells[last.column]) or 0) <= 1:
            yield "balance", lambda draft: edits.rescale(draft, table, guess, keep)
    yield "rescale", lambda draft: edits.rescale(draft, table, guess)
    if not guess and float(str(error.details["total"])) < 1:
        yield "excerpt", lambda draft: replace(draft, partial=True)
