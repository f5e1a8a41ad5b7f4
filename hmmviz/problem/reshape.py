"""Changes to a draft's shape: its states, symbols, end probabilities and graph."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count

from ..engine.errors import InputError
from ..engine.model import Table, checked_names, sums_to_one
from .cells import Grid, Row, cell_text, cell_value, multiplied, row_sum, transposed
from .draft import Draft, Tables
from .edits import get_grid, renamed_in, replaced, scaled, set_grid, tables_of, type_observations
from .readers.tables import PastedTable, read_cells, require_labels, require_shape
from .readers.words import is_count

Sources = Sequence[int | None]  # for each new row or column, the old one that it continues

END_LABELS = ("end", "stop", "结束", "终止")
_NEW_END = Fraction(1, 10)


def blank(states: Row, symbols: Row) -> Draft:
    """A model in which everything is equally likely."""
    n, m = len(states), len(symbols)
    return Draft(
        states, symbols, Tables((_even(n),), (_even(n),) * n, (_even(m),) * n), (symbols[:3],)
    )


def fresh_names(taken: Sequence[str], prefix: str, how_many: int) -> Row:
    """New names that count on from the last one, or from `prefix` if it ends in no number.

    >>> fresh_names(["box1", "box2"], "S", 2), fresh_names(["hot", "cold"], "S", 1)
    (('box3', 'box4'), ('S3',))
    """
    numbered = re.fullmatch(r"(\D{0,20})([0-9]{1,6})", taken[-1]) if taken else None
    stem, last = (numbered[1], int(numbered[2])) if numbered else (prefix, len(taken))
    names = (f"{stem}{k}" for k in count(last + 1) if f"{stem}{k}" not in taken)
    return tuple(next(names) for _ in range(how_many))


def with_states(draft: Draft, names: Sequence[str], sources: Sources) -> Draft:
    """Add, remove, reorder or rename states. Nothing leads to a new state yet."""
    states = checked_names("states", names)

    def change(tables: Tables) -> Tables:
        exits = [*sources, *([len(draft.states)] if tables.has_end else [])]
        return Tables(
            _columns(tables.start, sources),
            _rows(_columns(tables.transition, exits), sources),
            _rows(tables.emission, sources, tables.emission[-1] if draft.numeric else None),
        )

    removed = {name for k, name in enumerate(draft.states) if k not in sources}
    paths = None  # true states that pass through a removed state can't be true any more
    if draft.true_states and all(map(removed.isdisjoint, draft.true_states)):
        paths = _renamed(draft.true_states, draft.states, states, sources)
    final = draft.final_states
    if final is not None:
        pairs = zip(states, sources, strict=True)
        final = tuple(name for name, k in pairs if k is not None and draft.states[k] in final)
    changed = replace(_both(draft, change), states=states, true_states=paths, final_states=final)
    return _reread(changed)


def with_symbols(draft: Draft, names: Sequence[str], sources: Sources) -> Draft:
    """Add, remove, reorder or rename symbols. A new one has probability 0, unless all are new."""
    if draft.numeric:
        return draft
    symbols = checked_names("symbols", names)

    def change(tables: Tables) -> Tables:
        if all(source is None for source in sources):
            return tables._replace(emission=(_even(len(symbols)),) * len(draft.states))
        return tables._replace(emission=_columns(tables.emission, sources))

    sequences = _renamed(draft.sequences, draft.symbols, symbols, sources)
    return _reread(replace(_both(draft, change), symbols=symbols, sequences=sequences))


_WITH_NAMES = {"states": with_states, "symbols": with_symbols}


def with_alphabet(draft: Draft, found: Row) -> Draft:
    """The draft with the symbols that some data uses. Columns of B that still apply are kept."""
    if set(found) <= set(draft.symbols):
        return draft
    keeps = set(draft.symbols) <= set(found)
    return with_symbols(draft, found, _by_name(draft.symbols if keeps else (), found))


def with_end(draft: Draft, wanted: bool) -> Draft:
    """Switch end probabilities on or off, and scale A to fit. Off after on changes nothing."""

    def change(tables: Tables) -> Tables:
        if tables.has_end == wanted:
            return tables
        return tables._replace(
            transition=tuple(map(_ending if wanted else _endless, tables.transition))
        )

    return _both(draft, change)


def with_name_added(draft: Draft, kind: str) -> Draft:
    names = draft.states if kind == "states" else draft.symbols
    new = fresh_names(names, "S" if kind == "states" else "v", 1)
    return _WITH_NAMES[kind](draft, names + new, [*range(len(names)), None])


def with_name_removed(draft: Draft, kind: str, index: int) -> Draft:
    names = draft.states if kind == "states" else draft.symbols
    kept = [k for k in range(len(names)) if k != index]
    return _WITH_NAMES[kind](draft, [names[k] for k in kept], kept)


def with_name_changed(draft: Draft, kind: str, index: int, name: str) -> Draft:
    names = draft.states if kind == "states" else draft.symbols
    return _WITH_NAMES[kind](draft, replaced(names, index, name), range(len(names)))


def names_for(draft: Draft, name: Table, guess: bool = False) -> tuple[Row | None, Row]:
    """The labels that the rows and columns of a table pasted into this grid may have."""
    if name == "start":
        return None, draft.states
    if name == "transition":
        return draft.states, (*draft.states, *END_LABELS[: tables_of(draft, guess).has_end])
    return draft.states, draft.emission_columns


def with_pasted(draft: Draft, name: Table, guess: bool, row: int, text: str) -> Draft:
    """Paste a whole grid, or one row of it, where that changes no size and no name."""
    old, (rows, columns) = get_grid(draft, name, guess), names_for(draft, name, guess)
    table = read_cells(text, rows, columns)
    if name == "start":
        table = table.as_row(columns)
    elif len(old[0]) == 1 and table.shape == (1, len(old)):  # a list of rates
        return set_grid(draft, name, guess, transposed(table.cells))
    if table.shape == (1, len(old[0])) and table.row_labels is None:
        table = replace(table, cells=replaced(old, row, table.cells[0]))
    require_labels(table, rows, columns)
    require_shape(table, len(old), len(old[0]))
    return set_grid(draft, name, guess, table.cells)


def with_table(draft: Draft, name: Table, table: PastedTable) -> Draft:
    """Put a pasted table in place of π, A or B, resizing the model to fit it."""
    if name == "start":
        table = table.as_row(draft.states)
        if table.shape[0] != 1:
            raise InputError("not_a_list", table=name)
        table = table.matched(None, draft.states)
        draft = _with_fitted_states(draft, table.column_labels, table.shape[1])
        return set_grid(draft, name, False, table.cells)
    n, width = table.shape
    labels = table.row_labels
    if name == "transition":
        if width not in (n, n + 1):
            raise InputError("not_square", found=n, expected=width)
        labels = labels or (table.column_labels and table.column_labels[:n])
        table = replace(table, row_labels=labels)
    draft = _with_fitted_states(draft, labels, n)
    if name == "transition":
        table = _square(table, draft.states)
        draft = with_end(draft, width > n)
    elif draft.numeric:
        require_shape(table, n, len(draft.emission_columns))
    else:
        draft = with_symbols(draft, *_fitted(draft.symbols, table.column_labels, width, "v"))
    return set_grid(draft, name, False, table.matched(draft.states, None).cells)


def _ending(row: Row) -> Row:
    return (*(multiplied(cell, 1 - _NEW_END) for cell in row), cell_text(_NEW_END))


def _endless(row: Row) -> Row:
    end, total = cell_value(row[-1]), row_sum(row)
    if end is None or not 0 <= end < 1:
        return scaled(row[:-1])
    rest = tuple(multiplied(cell, 1 / (1 - end)) for cell in row[:-1])
    # Dividing magnifies the rounding of a row that was only near 1.
    is_spoilt = total is not None and sums_to_one(total) and not sums_to_one(row_sum(rest) or 0)
    return scaled(rest) if is_spoilt else rest


def _even(size: int) -> Row:
    return (cell_text(Fraction(1, size)),) * size


def _columns(grid: Grid, sources: Sources) -> Grid:
    return tuple(tuple("0" if k is None else row[k] for k in sources) for row in grid)


def _rows(grid: Grid, sources: Sources, new: Row | None = None) -> Grid:
    return tuple(new or _even(len(grid[0])) if k is None else grid[k] for k in sources)


def _both(draft: Draft, change: Callable[[Tables], Tables]) -> Draft:
    start = draft.training_start and change(draft.training_start)
    tables = change(draft.tables)
    # The true model outlasts a renaming, but no change of shape.
    truth = draft.true_model if tables == draft.tables else None
    return replace(draft, tables=tables, training_start=start, true_model=truth)


def _renamed(rows: Grid, old: Row, new: Row, sources: Sources) -> Grid:
    # A removed name stays in the data, where the page points it out.
    renaming = {old[k]: name for k, name in zip(sources, new, strict=True) if k is not None}
    return renamed_in(rows, renaming)


def _reread(draft: Draft) -> Draft:
    return draft if draft.unread is None else type_observations(draft, draft.unread)[0]


def _by_name(old: Row, new: Row) -> Sources:
    return [old.index(name) if name in old else None for name in new]


def _fitted(old: Row, labels: Row | None, size: int, prefix: str) -> tuple[Row, Sources]:
    """The names for a pasted table's rows or columns, and where each came from."""
    by_position = [k if k < len(old) else None for k in range(size)]
    if labels is not None and set(labels) & set(old):
        return (
            (old, by_position) if sorted(labels) == sorted(old) else (labels, _by_name(old, labels))
        )
    if labels is not None and not (is_count(labels) and size == len(old)):
        return labels, by_position
    return old[:size] + fresh_names(old, prefix, size - len(old)), by_position


def _with_fitted_states(draft: Draft, labels: Row | None, size: int) -> Draft:
    """A new name takes over a state that the table leaves out, whose other tables would be lost."""
    names, sources = _fitted(draft.states, labels, size, "S")
    spare = (k for k in range(len(draft.states)) if k not in sources)
    return with_states(draft, names, [next(spare, None) if k is None else k for k in sources])


def _square(table: PastedTable, states: Row) -> PastedTable:
    """A's columns in the order of its rows, with the end last."""
    labels = table.column_labels
    if labels is None or (is_count(labels) and not set(labels) >= set(states)):
        return table
    extra = [label for label in labels if label not in states]
    if len(extra) > len(labels) - len(states) or any(x.lower() not in END_LABELS for x in extra):
        raise InputError("unknown_label", name=extra[0], choices=", ".join(states[:12]))
    return table.matched(None, (*states, *extra))
