"""A model's three tables side by side, with any text in their cells."""

from collections.abc import Callable, Sequence

import streamlit as st

from ...engine.counts import Counts
from ...engine.emissions import with_pseudocount
from ...engine.model import HMM, Parameter, Table
from ...engine.training import Settings
from ...language.messages import Translator
from ...language.numbers import chance, decimals
from ..display import Cell, say, table

_MOST_COLUMNS = 30


def labels(model: HMM, name: Table, tr: Translator) -> tuple[Sequence[str], Sequence[str]]:
    """The names of a table's rows and columns."""
    if name == "transition":
        return model.states, [*model.states, *([] if not model.has_end else [tr("common.end")])]
    return (["π"], model.states) if name == "start" else (model.states, model.symbols)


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
    if max(model.emission.shape) > _MOST_COLUMNS:
        say(tr("common.first_columns", shown=_MOST_COLUMNS), "faint")


def divisions(before: HMM, after: HMM, counts: Counts, settings: Settings, tr: Translator) -> None:
    """Each probability of `after`, with the count and the row's total that gave it."""
    counted = {
        name: with_pseudocount(rows, getattr(counts, name), settings.pseudocount)
        for name, rows in before.rows()
    }

    def cell(parameter: Parameter) -> Cell:
        row = counted[parameter.table][parameter.row]
        how = f"{decimals(row[parameter.column], 3)} / {decimals(row.sum(), 3)}"
        if parameter.table in settings.fixed:
            how = tr("replay.held")
        elif not row.any():
            how = tr("replay.unseen")
        return Cell(chance(after.value(parameter)), detail=how)

    model_tables(after, cell, tr)
