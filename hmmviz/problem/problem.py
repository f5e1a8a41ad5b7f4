"""A valid problem, and its file."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..engine.arrays import Ints
from ..engine.errors import InputError, require_type
from ..engine.model import HMM
from ..engine.names import Names, encode_many, names_of
from .cells import Grid, cell_value
from .draft import Draft, Tables
from .file import check_lengths, read_draft, write_draft
from .readers.sequences import read_observations


@dataclass(frozen=True)
class Problem:
    """A model with its observation sequences, as lists of names.

    `true_states`, if given, has the shape of `sequences`.
    """

    model: HMM
    sequences: list[list[str]] = field(default_factory=list)
    true_states: list[list[str]] | None = None
    title: str = ""
    training_start: HMM | None = None
    typed: Draft | None = field(default=None, repr=False, compare=False)
    """The file's own text, which lets `save` write "1/6" again and keep the graph."""

    def __post_init__(self) -> None:
        require_type("model", self.model, HMM)
        vars(self)["sequences"] = _checked(self.sequences, self.model.symbols, "symbol")
        if self.true_states is not None:
            vars(self)["true_states"] = _checked(self.true_states, self.model.states, "state")
        check_lengths(_grid(self.sequences), (self.true_states and _grid(self.true_states)) or None)


def load(path: str | os.PathLike[str]) -> Problem:
    """Read a problem file."""
    return to_problem(read_draft(Path(path).read_bytes()))


def save(problem: Problem, path: str | os.PathLike[str]) -> None:
    """Write a problem file. A probability that was loaded as "1/6" is saved as "1/6"."""
    require_type("problem", problem, Problem)
    Path(path).write_bytes(write_draft(to_draft(problem)).encode())


def to_problem(draft: Draft) -> Problem:
    model, start = draft.model(), None
    if draft.training_start is not None:
        start = training_start(draft)
    sequences, true_states = sequences_in(draft)
    return Problem(
        model,
        [list(sequence) for sequence in sequences],
        None if true_states is None else [list(path) for path in true_states],
        draft.title,
        start,
        draft,
    )


def to_draft(problem: Problem) -> Draft:
    model, start = problem.model, problem.training_start
    if start is not None and (start.states, start.symbols) != (model.states, model.symbols):
        raise InputError("start_names")
    old = problem.typed or Draft(model.states, model.symbols, Tables.of(model))
    is_same_data = (old.states, old.symbols, old.sequences) == (
        model.states,
        model.symbols,
        _grid(problem.sequences),
    )
    return replace(
        old,
        states=model.states,
        symbols=model.symbols,
        tables=_as_typed(model, old.tables),
        partial=model.partial,
        sequences=_grid(problem.sequences),
        true_states=_grid(problem.true_states) if problem.true_states else None,
        title=problem.title,
        training_start=None if start is None else _as_typed(start, old.training_start),
        unread=None,
        true_model=old.true_model if is_same_data else None,
    )


def training_start(draft: Draft) -> HMM:
    try:
        return (draft.training_start or draft.tables).model(draft.states, draft.symbols)
    except InputError as error:
        error.details["in_training_start"] = True
        raise


def sequences_in(draft: Draft, most: int | None = None) -> tuple[Grid, Grid | None]:
    """The draft's sequences and true states. Unread text raises the error that kept it unread."""
    if draft.unread is None:
        return draft.sequences, draft.true_states
    reading = read_observations(draft.unread, draft.symbols, draft.states, most=most)
    return reading.sequences, reading.true_states


def encoded(sequences: Grid, alphabet: Sequence[str], kind: str = "symbol") -> list[Ints]:
    return encode_many(sequences, alphabet, kind) if sequences else []


def _checked(sequences: Names, alphabet: Sequence[str], kind: str) -> list[list[str]]:
    if isinstance(sequences, list | tuple) and not sequences:
        return []
    return [names_of(observed, alphabet) for observed in encode_many(sequences, alphabet, kind)]


def _grid(rows: list[list[str]]) -> Grid:
    return tuple(map(tuple, rows))


def _as_typed(model: HMM, old: Tables | None) -> Tables:
    """The model's cells, in their old spelling wherever that still has the same value."""
    new = Tables.of(model)
    if old is None or [(len(g), len(g[0])) for g in old] != [(len(g), len(g[0])) for g in new]:
        return new

    def spelling(typed: str, exact: str) -> str:
        value = cell_value(typed)
        return typed if value is not None and float(value) == float(exact) else exact

    return Tables(
        *(
            tuple(tuple(map(spelling, *rows)) for rows in zip(*grids, strict=True))
            for grids in zip(old, new, strict=True)
        )
    )
