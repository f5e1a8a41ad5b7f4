"""A problem as it was typed. It may be invalid, so that work in progress is never lost."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..engine.arrays import Floats
from ..engine.errors import InputError
from ..engine.model import HMM, Table
from .cells import Grid, Row, cell_value, grid_text


class Tables(NamedTuple):
    """A model's cells, laid out as in `HMM.rows`: the end is a last column of `transition`."""

    start: Grid
    transition: Grid
    emission: Grid

    @classmethod
    def of(cls, model: HMM) -> "Tables":
        return cls(*(grid_text(rows.tolist()) for _, rows in model.rows()))

    def grid(self, table: Table) -> Grid:
        grid: Grid = getattr(self, table)
        return grid

    @property
    def has_end(self) -> bool:
        return len(self.transition[0]) > len(self.transition)

    def model(self, states: Row, symbols: Row, partial: bool = False) -> HMM:
        start, exits, emission = (numbers(grid, name) for name, grid in self._asdict().items())
        return HMM(
            start[0],
            exits[:, : len(exits)],
            emission,
            states=states,
            symbols=symbols,
            end=exits[:, -1] if self.has_end else None,
            partial=partial,
        )


@dataclass(frozen=True)
class Draft:
    """Everything that a person can type. Its grids always fit its states and symbols."""

    states: Row
    symbols: Row
    tables: Tables
    sequences: Grid = ()
    true_states: Grid | None = None
    title: str = ""
    partial: bool = False
    training_start: Tables | None = None
    graph: tuple[Grid, ...] | None = None
    unread: str | None = None
    """Typed observations that could not be read. They stand in place of `sequences`."""
    true_model: Tables | None = None
    """The model that the sequences were drawn from, where that is known."""
    example: str | None = None
    """The built-in example that this began as. Its names then follow the language."""

    def model(self) -> HMM:
        return self.tables.model(self.states, self.symbols, self.partial)


def numbers(grid: Grid, table: str) -> Floats:
    """The values of a grid's cells. `table` names it in the error."""
    return np.array(
        [[_number(cell, table, i, j) for j, cell in enumerate(row)] for i, row in enumerate(grid)]
    )


def _number(cell: str, table: str, row: int, column: int) -> float:
    if (value := cell_value(cell)) is None:
        code = "not_a_number" if cell.strip() else "empty_cell"
        raise InputError(code, table=table, row=row + 1, column=column + 1, text=cell[:40])
    return float(value)
