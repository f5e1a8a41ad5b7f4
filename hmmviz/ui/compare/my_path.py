"""A path of the student's own, factor by factor, against the best one."""

import math
from functools import partial

import streamlit as st

from ...charts import paths
from ...charts.heatmaps import Span
from ...engine.arrays import Ints
from ...engine.encoding import encode, names_of
from ...engine.errors import InputError
from ...engine.paths import Factors, detours, factors
from ...formats import limits
from ...formats.sequences import read_observations, write_observations
from ...text.numbers import probability
from .. import controls
from ..current import Current
from ..markup import Cell, chart, say, table
from .decoders import zeros_text

_MOST_PICKERS = 8
_LONGEST_PREFILLED = 5_000
_MOST_DETOURS = 6


def show(current: Current, span: Span) -> None:
    v, t, model = current.v, current.v.t, current.model
    suggested = (
        _as_text(current, current.posterior.path)
        if len(current.codes) <= _LONGEST_PREFILLED
        else ""
    )
    view = v.view.compare
    text = suggested if view.my_path is None else view.my_path
    st.text_input(t("mine.label"), **controls.showing(view, "my_path", text))
    if not text.strip():
        return
    try:
        mine = factors(model, current.codes, _read(text, model.states))
    except InputError as error:
        say(t.error(error), "error")
        return
    if len(mine.path) <= _MOST_PICKERS:
        _pickers(current, mine.path)
    best = factors(model, current.codes, current.best.path)
    _verdict(current, mine, best)
    rows = {t("mine.mine"): mine.path, t("decoder.viterbi"): best.path}
    chart(paths.bands(span, rows, {t("mine.mine"): mine.zeros()}), "mine")
    _factors(current, span, mine, best)


def _read(text: str, states: tuple[str, ...]) -> Ints:
    """State names, or the states' numbers as a textbook writes a path."""

    def read(names: tuple[str, ...]) -> Ints:
        return encode(
            read_observations(text, names, most=limits.OBSERVATIONS).joined().sequences[0], names
        )

    try:
        return read(states)
    except InputError as error:
        if not any(map(str.isdigit, states)) and not any(map(str.isalpha, text.split("=")[-1])):
            states = tuple(str(k) for k in range(1, len(states) + 1))
            return _read(text, states)
        raise InputError(error.code.replace("symbol", "state"), **error.details) from None


def _as_text(current: Current, path: Ints) -> str:
    return write_observations((tuple(names_of(path, current.model.states)),))


def _pickers(current: Current, path: Ints) -> None:
    choices = dict(enumerate(current.model.states))

    def pick(step: int, state: int) -> None:
        changed = path.copy()
        changed[step] = state
        current.v.view.compare.my_path = _as_text(current, changed)

    with controls.toolbar():
        for step, state in enumerate(path.tolist()):
            controls.menu(
                f"mine.{step}", f"t = {step + 1}", choices, state, partial(pick, step), width=112
            )


def _verdict(current: Current, mine: Factors, best: Factors) -> None:
    t = current.v.t
    scores = {"mine": probability(mine.total), "best": probability(best.total)}
    if zeros := mine.zeros():
        say(t("mine.impossible", zeros=zeros_text(zeros, current.model, t), **scores), "error")
        return
    losses = sorted((d for d in detours(mine, best) if d.log_loss), key=lambda d: -d.log_loss)
    say(t("mine.worse" if losses else "mine.best", **scores))
    for first, last, loss in sorted(losses[:_MOST_DETOURS]):
        steps = str(first + 1) if first == last else f"{first + 1}–{last + 1}"
        say(t("mine.detour", steps=steps, factor=probability(loss)), "warning")


def _factors(current: Current, span: Span, mine: Factors, best: Factors) -> None:
    t, model = current.v.t, current.model
    products, best_products = mine.running, best.running

    def cell(log_value: float, detail: str = "") -> Cell:
        return Cell(probability(log_value), "bad" if log_value == -math.inf else "", detail)

    rows: list[list[str | Cell]] = []
    for k in span.times:
        state, symbol = model.states[mine.path[k]], model.symbols[mine.codes[k]]
        move = f"{model.states[mine.path[k - 1]]} → {state}" if k else f"π({state})"
        differs = mine.path[k] != best.path[k]
        rows.append(
            [
                str(k + 1),
                Cell(state + " ≠" * bool(differs), "bad" if differs else ""),
                cell(mine.moves[k], move),
                cell(mine.emissions[k], f"{state}: {symbol}"),
                cell(products[k]),
                cell(best_products[k], model.states[best.path[k]]),
            ]
        )
    if model.end is not None and span.times.stop == len(mine.path):
        rows.append([t("common.end"), "", cell(mine.end), "", cell(mine.total), cell(best.total)])
    table(
        [
            "t",
            t("common.state"),
            *(t(f"mine.{key}") for key in ("move", "emission", "product", "best_product")),
        ],
        rows,
    )
