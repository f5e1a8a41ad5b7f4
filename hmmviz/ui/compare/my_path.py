"""A path of the student's own, factor by factor, against the best one."""

import math
from functools import partial

import streamlit as st

from ...analysis.paths import PathFactors, detours, factors
from ...charts import paths
from ...charts.heatmaps import Span
from ...engine.arrays import Ints
from ...engine.errors import InputError
from ...engine.names import encode, names_of
from ...engine.tokens import Alphabet
from ...problem import limits
from ...problem.readers.sequences import read_observations, write_path
from .. import controls
from ..current import Current
from ..display import Cell, chart, plot_data, say, table
from .decoders import zeros_text

_MOST_PICKERS = 8
_LONGEST_PREFILLED = 5_000
_MOST_DETOURS = 6


def show(current: Current, span: Span) -> None:
    visitor, tr, model = current.visitor, current.visitor.tr, current.model
    suggested = (
        _as_text(current, current.posterior.path)
        if len(current.observed) <= _LONGEST_PREFILLED
        else ""
    )
    view = visitor.view.compare
    text = suggested if view.my_path is None else view.my_path
    st.text_input(tr("mine.label"), **controls.showing(view, "my_path", text))
    if not text.strip():
        return
    try:
        mine = factors(model, current.observed, _read(text, model.states))
    except InputError as error:
        say(error.message(tr), "error")
        return
    if len(mine.path) <= _MOST_PICKERS:
        _pickers(current, mine.path)
    best = factors(model, current.observed, current.best.path)
    _verdict(current, mine, best)
    rows = {tr("mine.mine"): mine.path, tr("decoder.viterbi"): best.path}
    chart(paths.bands(span, rows, {tr("mine.mine"): mine.zeros()}), "mine")
    plot_data(span, mine.path, tr("mine.mine"))
    _factors(current, span, mine, best)


def _read(text: str, states: tuple[str, ...]) -> Ints:
    """State names, or the states' numbers as a textbook writes a path."""

    def read(names: tuple[str, ...]) -> Ints:
        return encode(
            read_observations(text, Alphabet(names), most=limits.OBSERVATIONS)
            .joined()
            .sequences[0],
            names,
            "state",
        )

    try:
        return read(states)
    except InputError as error:
        if not any(map(str.isdigit, states)) and not any(map(str.isalpha, text.split("=")[-1])):
            states = tuple(str(k) for k in range(1, len(states) + 1))
            return _read(text, states)
        raise InputError(error.code.replace("symbol", "state"), **error.details) from None


def _as_text(current: Current, path: Ints) -> str:
    return write_path(names_of(path, current.model.states), current.model.states)


def _pickers(current: Current, path: Ints) -> None:
    choices = dict(enumerate(current.model.states))

    def pick(step: int, state: int) -> None:
        changed = path.copy()
        changed[step] = state
        current.visitor.view.compare.my_path = _as_text(current, changed)

    with controls.toolbar():
        for step, state in enumerate(path.tolist()):
            controls.menu(
                f"mine.{step}", f"t = {step + 1}", choices, state, partial(pick, step), width=112
            )


def _verdict(current: Current, mine: PathFactors, best: PathFactors) -> None:
    tr = current.visitor.tr
    scores = {"mine": current.probability(mine.total), "best": current.probability(best.total)}
    if zeros := mine.zeros():
        say(tr("mine.impossible", zeros=zeros_text(zeros, current), **scores), "error")
        return
    losses = sorted((d for d in detours(mine, best) if d.log_loss), key=lambda d: -d.log_loss)
    say(tr("mine.worse" if losses else "mine.best", **scores))
    for first, last, loss in sorted(losses[:_MOST_DETOURS]):
        steps = str(first + 1) if first == last else f"{first + 1}–{last + 1}"
        say(tr("mine.detour", steps=steps, factor=current.probability(loss)), "warning")


def _factors(current: Current, span: Span, mine: PathFactors, best: PathFactors) -> None:
    tr, model = current.visitor.tr, current.model
    first = "π" if model.start_at else "πA"
    products, best_products = mine.running, best.running

    def cell(log_value: float, detail: str = "") -> Cell:
        return Cell(current.probability(log_value), "bad" if log_value == -math.inf else "", detail)

    symbols = model.family.labels(span.of(mine.observed))
    rows: list[list[str | Cell]] = []
    for k in span.times:
        state, symbol = model.states[mine.path[k]], symbols[k - span.times.start]
        move = f"{model.states[mine.path[k - 1]]} → {state}" if k else f"{first}({state})"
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
    if (model.has_end or model.final_states) and span.times.stop == len(mine.path):
        rows.append([tr("common.end"), "", cell(mine.end), "", cell(mine.total), cell(best.total)])
    table(
        [
            "t",
            tr("common.state"),
            *(tr(f"mine.{key}") for key in ("move", "emission", "product", "best_product")),
        ],
        rows,
    )
