"""A problem as it was typed. It may be invalid, so that work in progress is never lost."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..engine.arrays import Floats
from ..engine.emissions import Categorical
from ..engine.errors import InputError
from ..engine.model import HMM, Table
from ..engine.numeric import NUMERIC, Numeric
from .cells import Grid, Row, cell_float, grid_text

SYMBOLS = Categorical.name
FAMILIES = (SYMBOLS, *NUMERIC)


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


@dataclass(frozen=True)
class Draft:
    """Everything that a person can type. Its grids always fit its states and symbols."""

    states: Row
    symbols: Row
    tables: Tables
    sequences: Grid = ()
    """A gap is an empty text."""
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

    family: str = SYMBOLS
    """Any other has no symbols, and its sequences hold numbers."""
    start_at: int = 1
    final_states: Row | None = None
    times: Grid | None = None
    """A label for each observation, such as its date."""

    @property
    def numeric(self) -> type[Numeric] | None:
        return NUMERIC.get(self.family)

    @property
    def emission_columns(self) -> Row:
        return self.symbols if self.numeric is None else self.numeric.letters

    @property
    def model_key(self) -> tuple[object, ...]:
        """All that `model` depends on."""
        form = self.partial, self.family, self.start_at, self.final_states
        return self.tables, self.states, self.symbols, form

    def model(self, other: Tables | None = None) -> HMM:
        """The model, or one with the same names and `other` tables, which are never an excerpt."""
        tables = other or self.tables
        if self.numeric is not None:
            _refuse_thousands(tables.emission)
        start, exits, emission = (numbers(grid, name) for name, grid in tables._asdict().items())
        return HMM(
            start[0],
            exits[:, : len(exits)],
            emission if self.numeric is None else self.numeric.of_table(emission),
            states=self.states,
            symbols=self.symbols,
            end=exits[:, -1] if tables.has_end else None,
            partial=self.partial and other is None,
            start_at=self.start_at,
            final_states=self.final_states,
        )


def numbers(grid: Grid, table: str) -> Floats:
    """The values of a grid's cells. `table` names it in the error."""
    return np.array(
        [[_number(cell, table, i, j) for j, cell in enumerate(row)] for i, row in enumerate(grid)]
    )


def _refuse_thousands(grid: Grid) -> None:
    for cell in (cell for row in grid for cell in row):
        if re.fullmatch(r"[-+−]?[1-9][0-9]{0,2}[,，][0-9]{3}", cell):
            whole, decimal = (re.sub("[,，]", mark, cell) for mark in ("", "."))
            raise InputError("ambiguous_number", text=cell, whole=whole, decimal=decimal)


def _number(cell: str, table: str, row: int, column: int) -> float:
    if (value := cell_float(cell)) is None:
        code = "not_a_number" if cell.strip() else "empty_cell"
        raise InputError(code, table=table, row=row + 1, column=column + 1, text=cell[:40])
    return value
