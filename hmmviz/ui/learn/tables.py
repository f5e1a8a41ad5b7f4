"""A model's three tables side by side, with any text in their cells."""

from collections.abc import Callable, Sequence

import streamlit as st

from ...engine.counts import Counts
from ...engine.model import HMM, TABLES, Parameter, Table
from ...engine.training import Settings
from ...explain.training import fractions, is_root
from ...language.messages import Translator
from ...language.numbers import chance, decimals, number
from ..display import Cell, say, table
from ..visitor import current_visitor

_MOST_COLUMNS = 30


def labels(model: HMM, name: Table, tr: Translator) -> tuple[Sequence[str], Sequence[str]]:
    """The names of a table's rows and columns."""
    if name == "transition":
        return model.states, [*model.states, *([] if not model.has_end else [tr("common.end")])]
    return (["π"], model.states) if name == "start" else (model.states, model.emission_columns)


def is_chance(model: HMM, parameter: Parameter) -> bool:
    return parameter.table != "emission" or bool(model.symbols)


def value_text(model: HMM, parameter: Parameter, fewer: int = 0) -> str:
    value, digits = model.value(parameter), current_visitor().view.digits - fewer
    return chance(value, digits) if is_chance(model, parameter) else number(value, digits + 1)


def model_tables(model: HMM, cell: Callable[[Parameter], Cell], tr: Translator) -> None:
    with st.container(horizontal=True):
        for name, _ in model.rows():
            rows, columns = labels(model, name, tr)
            shown = range(min(len(columns), _MOST_COLUMNS))
            body = (
                [Cell(row), *(cell(Parameter(name, i, j)) for j in shown)]
                for i, row in enumerate(rows)
            )
            table(["", *columns[:_MOST_COLUMNS]], body, tr(f"editor.{name}"), fit=True)
    if max(model.family.table.shape) > _MOST_COLUMNS:
        say(tr("common.first_columns", shown=_MOST_COLUMNS), "faint")


def divisions(before: HMM, after: HMM, counts: Counts, settings: Settings, tr: Translator) -> None:
    """Each probability of `after`, with the count and the row's total that gave it."""
    counted = {name: fractions(before, counts, name, settings.pseudocount) for name in TABLES}

    def cell(parameter: Parameter) -> Cell:
        above, below = (part[parameter.row] for part in counted[parameter.table])
        top = above[parameter.column]
        counted_text = decimals(top, 3) if is_chance(after, parameter) else number(top)
        how = f"{counted_text} / {decimals(below, 3)}"
        if is_root(after, parameter):
            how = f"√({how})"
        if parameter.table in settings.fixed:
            how = tr("replay.held")
        elif not below:
            how = tr("replay.unseen")
        return Cell(value_text(after, parameter), detail=how)

    model_tables(after, cell, tr)
