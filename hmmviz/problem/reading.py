"""The public readers, and a whole problem put together from the parts that a text has."""

import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from ..engine.errors import InputError
from ..engine.model import checked_names
from ..engine.numeric import NUMERIC
from ..engine.tokens import Alphabet, is_count
from .cells import Grid, Row, cell_text, transposed
from .draft import SYMBOLS, Draft, Tables
from .file import read_draft
from .problem import Problem, to_problem
from .readers import python, scripts
from .readers.alphabets import AnyWord, Numbers
from .readers.scripts import Part
from .readers.sequences import Observations, named_rows, read_observations
from .readers.sheet import Ambiguous, Answers, Sheet, as_text, warn_of
from .readers.syntaxes import sheets
from .readers.tables import checked, matched, read_cells, require_fit


class Corpus(NamedTuple):
    sequences: list[list[str]]
    true_states: list[list[str]]


def read_sequences(
    data: str | bytes,
    symbols: Iterable[object] | None = None,
    *,
    encoding: str | None = None,
    blank_lines: str | None = None,
    roles: str | None = None,
    reading: str | None = None,
) -> list[list[Any]]:
    """The sequences in a text or a file: names of `symbols`, or without those, numbers.

    >>> read_sequences("O = (Red, WHITE, ?)", ["red", "white"])
    [['red', 'white', None]]
    """
    alphabet = Numbers() if symbols is None else Alphabet(checked_names("symbols", symbols))
    answers = {"blank_lines": blank_lines, "roles": roles, "reading": reading}
    found = read_observations(as_text(data, encoding), alphabet, answers=answers)
    warn_of(found.notes)
    kind = float if symbols is None else str
    return [[kind(word) if word else None for word in row] for row in found.sequences]


def read_corpus(
    data: str | bytes,
    *,
    encoding: str | None = None,
    blank_lines: str | None = None,
    roles: str | None = None,
    reading: str | None = None,
) -> Corpus:
    """Labelled text, which brings its own symbols and states.

    >>> read_corpus("dogs/N bark/V")
    Corpus(sequences=[['dogs', 'bark']], true_states=[['N', 'V']])
    """
    answers = {"blank_lines": blank_lines, "roles": roles, "reading": reading}
    found = corpus_in(as_text(data, encoding), answers)
    warn_of(found.notes)
    return Corpus(
        *([list(row) for row in rows or ()] for rows in (found.sequences, found.true_states))
    )


def read_problem(data: str | bytes, *, encoding: str | None = None) -> Problem:
    """A problem file, a script that assigns the tables, or Rosalind's, Kattis's or UMDHMM's layout.

    >>> read_problem("pi = [1 0]; A = [.9 .1; .2 .8]; B = [.5 .5; .1 .9]; O = [2 2 1];").sequences
    [['2', '2', '1']]
    """
    try:
        draft, assumed = problem_in(as_text(data, encoding))
    except Ambiguous as error:
        del error.details["settled_by"]  # no one argument could answer for each of its tables
        raise
    if assumed:
        warnings.warn(str(assumed), stacklevel=2)
    return to_problem(draft)


def corpus_in(text: str, answers: Answers, most: int | None = None) -> Observations:
    found = read_observations(text, AnyWord(), AnyWord(), answers, most)
    if found.true_states is None:
        raise InputError("not_a_corpus")
    return found


def is_problem_file(text: str) -> bool:
    return text.lstrip().startswith("{") and '"format"' in text


def problem_in(text: str) -> tuple[Draft, InputError | None]:
    """The problem, and what had to be assumed."""
    if is_problem_file(text):
        return read_draft(text), None
    parts, first = scripts.parts(text), int(_counts_from_one(text))
    family = next((f for f, kind in NUMERIC.items() if {*kind.parameters} <= {*parts}), SYMBOLS)
    states, exits = _chain(parts, first)
    n = len(states)
    symbols: Row = ()
    if family == SYMBOLS:
        table = _table(parts, "emission", states, _names(parts, "symbols"))
        symbols = _symbols(parts, table, first)
        emission = _fitted(table, states, symbols).cells
    else:
        emission = transposed(tuple(_row(parts, key, states) for key in NUMERIC[family].parameters))
    start, start_at, assumed = (cell_text(Fraction(1, n)),) * n, 1, None
    if "start" in parts:
        start, start_at = _row(parts, "start", states), int(_names(parts, "start_at") != ("0",))
    elif re.search(r"\bhmm(generate|decode|viterbi|train)\(", text):
        start, start_at, assumed = ("1", *["0"] * (n - 1)), 0, InputError("toolbox_start")
    else:
        assumed = InputError("uniform_start")
    draft = Draft(
        states,
        symbols,
        Tables((start,), exits, emission),
        _sequences(parts, symbols, first),
        partial=_names(parts, "partial") == ("True",),
        family=family,
        start_at=start_at,
        final_states=_names(parts, "final_states"),
    )
    return draft, assumed


def _chain(parts: dict[str, list[Part]], first: int) -> tuple[Row, Grid]:
    """The states, and A with any end probabilities as its last column."""
    listed = _names(parts, "states")
    table = _table(parts, "transition", listed, listed)
    n, tops = len(table.cells), table.column_labels or ()
    named = listed if listed and len(listed) == n else table.row_labels or tops[:n]
    states = checked_names("states", named or _count(n, first))
    if table.shape[1] == n + 1:
        end = next((top for top in tops if not Alphabet(states).find(top)), "end")
        return states, _fitted(table, states, (*states, end)).cells
    cells = _fitted(table, states, states).cells
    ends = [_row(parts, "end", states)] if "end" in parts else []
    return states, transposed((*transposed(cells), *ends))


def _counts_from_one(text: str) -> bool:
    """Python and Kattis count from 0. MATLAB, R, UMDHMM and the books count from 1."""
    is_python = python.read(text) is not None and "<-" not in text
    return "=" in text.replace("<-", "=") and not is_python


def _count(size: int, first: int) -> Row:
    return tuple(map(str, range(first, first + size)))


def _table(
    parts: dict[str, list[Part]], field: str, rows: Row | None, columns: Row | None
) -> Sheet:
    found = parts.get(field, [])
    if not found:
        raise InputError("missing_table", table=field)
    if "" in found:
        raise InputError("computed_table", table=field)
    tables = [
        read_cells(part, rows, columns, {}) if isinstance(part, str) else checked(part)
        for part in found[:1] + [each for each in found[1:] if not _is_derived(each)]
    ]
    if any(table.cells != tables[0].cells for table in tables):
        raise InputError("table_twice", table=field)
    return tables[0]


def _is_derived(part: Part) -> bool:
    """MATLAB's toolbox wants TRANS = [0 p; zeros(n, 1) A], which adds nothing to p and A."""
    return isinstance(part, str) and "zeros(" in part


def _fitted(table: Sheet, rows: Row | None, columns: Row) -> Sheet:
    table = matched(table, rows, columns)
    require_fit(table, rows, columns)
    return table


def _row(parts: dict[str, list[Part]], field: str, states: Row) -> Row:
    table = _table(parts, field, None, states)
    if table.column_labels and len(table.column_labels) < len(states):  # a dict leaves out zeros
        absent = tuple(state for state in states if state not in table.column_labels)
        table = Sheet((table.cells[0] + ("0",) * len(absent),), None, table.column_labels + absent)
    return _fitted(table, None, states).cells[0]


def _lists(parts: dict[str, list[Part]], field: str) -> list[Grid]:
    """The cells of each value that is written out."""
    found = []
    for part in filter(None, parts.get(field, [])):
        with suppress(InputError):
            if not isinstance(part, str) or not re.match(r"\s*[A-Za-z]\w+\(", part):
                sheet = next(sheets(part, Alphabet())) if isinstance(part, str) else part
                rows = tuple(tuple(c.strip("'") for c in row) for row in sheet.cells if row)
                found.append(transposed(rows) if {*map(len, rows)} == {1} else rows)
    return found


def _names(parts: dict[str, list[Part]], field: str) -> Row | None:
    rows = (grid[0] for grid in _lists(parts, field) if len(set(grid[0])) == len(grid[0]))
    return next(rows, None)


def _symbols(parts: dict[str, list[Part]], emission: Sheet, first: int) -> Row:
    size, seen = emission.shape[1], [row for grid in _lists(parts, "sequences") for row in grid]
    listed = _names(parts, "symbols")
    listed = tuple(listed[0]) if listed and len(listed) == 1 < size else listed
    words = [row for row in seen if len(set(row)) == len(row) == size and not row[0].isdigit()]
    if names := listed or emission.column_labels or (words[0] if len(seen) > 1 and words else None):
        return checked_names("symbols", names)
    numbers = {word for row in seen for word in row if word.isdigit()}
    if any(word.isalpha() and Alphabet().find(word) is None for row in seen for word in row):
        raise InputError("unnamed_symbols")
    return _count(size, 0 if "0" in numbers else 1 if str(size) in numbers else first)


def _sequences(parts: dict[str, list[Part]], symbols: Row, first: int) -> Grid:
    """Whole numbers that are no symbols' names are their positions."""
    grids = _lists(parts, "sequences")
    grids = [grid for grid in grids if grid != (symbols,)] or grids
    alphabet, found = Alphabet(symbols) if symbols else Numbers(), []
    for grid in dict.fromkeys(grids):
        words = {word for row in grid for word in row if alphabet.find(word) != ""}
        known = alphabet
        if (
            symbols
            and all(map(str.isdigit, words))
            and not is_count(symbols)
            and not all(map(alphabet.find, words))
        ):
            known = Alphabet(_count(len(symbols), 0 if "0" in words else first))
        names = dict(zip(known.names, symbols, strict=True))
        found += [tuple(names.get(word, word) for word in row) for row in named_rows(grid, known)]
    for lengths, *_ in _lists(parts, "lengths"):  # hmmlearn joins its sequences
        if len(found) == 1 and all(map(str.isdecimal, lengths)):
            stops = [0, *accumulate(map(int, lengths))]
            found = (
                [found[0][a:b] for a, b in pairwise(stops)] if stops[-1] == len(found[0]) else found
            )
    return tuple(filter(None, found))
