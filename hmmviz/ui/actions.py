"""What our own controls in the browser ask for. web/tab.js numbers and delivers these.

An action names states and symbols as the screen showed them at revision `seen`, so it finds its
cell whatever has happened since.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, Literal
from urllib.parse import parse_qsl

import streamlit as st

from ..engine.errors import InputError
from ..examples import GRAPH
from ..formats import edits, graphs, limits, reshape
from ..formats.changes import NAMED_BY
from . import address
from .visitor import ImportForm, NameKind, TypedCell, Visitor

_LEAD_IN = 2  # time steps shown before the one that was asked for


@dataclass(frozen=True)
class Action(ABC):
    number: int
    seen: int

    @abstractmethod
    def apply(self, v: Visitor) -> None: ...


@dataclass(frozen=True)
class TypeInCell(Action):
    table: str
    guess: bool
    row: str | None
    """None in π, which has one row."""
    column: str | None
    """None for the end probability."""
    text: str
    pasted: bool = False

    def apply(self, v: Visitor) -> None:
        cell = self._cell(v)
        if self.pasted:
            self._paste(v, cell.row)
        else:
            v.edit(edits.set_cell(v.draft, *cell, self.text))
            v.last_cell = cell

    def _cell(self, v: Visitor) -> TypedCell:
        row = 0 if self.row is None else v.index_of("states", self.row, self.seen)
        if self.column is not None:
            kind: NameKind = "symbols" if self.table == "emission" else "states"
            column = v.index_of(kind, self.column, self.seen)
        else:
            column = len(v.draft.states) if edits.tables_of(v.draft, self.guess).has_end else None
        if row is None or column is None:
            raise InputError("cell_gone", text=self.text[:40])
        return TypedCell(self.table, self.guess, row, column)

    def _paste(self, v: Visitor, row: int) -> None:
        """What fits goes straight in. The import dialog shows anything else first."""
        text = limits.checked_table(self.text)
        try:
            v.edit(reshape.with_pasted(v.draft, self.table, self.guess, row, text))
        except InputError:
            if self.guess:
                raise
            v.dialog, v.import_form = "import", ImportForm(self.table, text)


@dataclass(frozen=True)
class TypeDistance(Action):
    layer: int
    row: int
    column: int
    text: str
    pasted: bool = False

    def apply(self, v: Visitor) -> None:
        graph = v.draft.graph or GRAPH
        if not graphs.has_cell(graph, self.layer, self.row, self.column):
            raise InputError("cell_gone", text=self.text[:40])
        if self.pasted:
            graph = graphs.with_pasted(graph, self.layer, self.row, limits.checked_table(self.text))
        else:
            graph = graphs.with_distance(graph, self.layer, self.row, self.column, self.text)
        v.edit(replace(v.draft, graph=graph))


@dataclass(frozen=True)
class TypeGraphSizes(Action):
    text: str

    def apply(self, v: Visitor) -> None:
        graph = graphs.resized(v.draft.graph or GRAPH, graphs.read_sizes(self.text))
        v.edit(replace(v.draft, graph=graph))


@dataclass(frozen=True)
class TypeObservations(Action):
    text: str

    def apply(self, v: Visitor) -> None:
        draft, headings = edits.type_observations(v.draft, self.text)
        v.edit(draft)
        if headings:
            v.tell("info", v.t("import.headings", lines=list(headings)))


@dataclass(frozen=True)
class TypeTitle(Action):
    text: str

    def apply(self, v: Visitor) -> None:
        v.edit(replace(v.draft, title=self.text))


@dataclass(frozen=True)
class AddName(Action):
    names: NameKind

    def apply(self, v: Visitor) -> None:
        v.edit(reshape.with_name_added(v.draft, self.names))


@dataclass(frozen=True)
class RemoveName(Action):
    names: NameKind
    name: str

    def apply(self, v: Visitor) -> None:
        if (index := v.index_of(self.names, self.name, self.seen)) is not None:
            v.edit(reshape.with_name_removed(v.draft, self.names, index), NAMED_BY[self.names])


@dataclass(frozen=True)
class Rename(Action):
    names: NameKind
    name: str
    text: str

    def apply(self, v: Visitor) -> None:
        if (index := v.index_of(self.names, self.name, self.seen)) is None:
            raise InputError("cell_gone", text=self.text[:40])
        v.edit(reshape.with_name_changed(v.draft, self.names, index, self.text.strip()))


@dataclass(frozen=True)
class Undo(Action):
    def apply(self, v: Visitor) -> None:
        v.undo()


@dataclass(frozen=True)
class Redo(Action):
    def apply(self, v: Visitor) -> None:
        v.redo()


@dataclass(frozen=True)
class OpenDialog(Action):
    dialog: Literal["import", "share"]

    def apply(self, v: Visitor) -> None:
        v.dialog, v.import_form = self.dialog, ImportForm(v.import_form.kind)


@dataclass(frozen=True)
class OpenAddress(Action):
    query: str

    @property
    def parameters(self) -> dict[str, str]:
        return dict(parse_qsl(self.query.removeprefix("?"), keep_blank_values=True))

    def apply(self, v: Visitor) -> None:
        address.follow(v, self.parameters, st.context.locale)


@dataclass(frozen=True)
class MoveWindow(Action):
    time: int

    def apply(self, v: Visitor) -> None:
        v.view.first_time = max(0, self.time - _LEAD_IN) + 1


def read_action(message: dict[str, Any]) -> Action:
    """The browser names an action by its class."""
    kinds = {kind.__name__: kind for kind in Action.__subclasses__()}
    return kinds[message["kind"]](**{key: item for key, item in message.items() if key != "kind"})
