"""A pasted table: which of its cells are titles, labels and numbers."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ...engine.arrays import Floats
from ...engine.errors import InputError
from ...engine.model import checked_names, sums_to_one
from ...engine.names import nearest_name
from ..cells import Grid, Row, cell_value, row_sum, transposed
from ..draft import numbers
from .plaintext import as_text
from .table_syntax import split_cells
from .words import Alphabet, is_count

Names = Sequence[str] | None
Labels = tuple[bool, bool]  # whether the first row, and the first column, are labels

_TOTAL = re.compile(r"(row |column )?(sums?|totals?)|σ|合计|总计|行?和", re.IGNORECASE)
_FAILED_NUMBER = re.compile(
    r"[-+]?(nan|inf|n/?a)|#.*[!?]|[-+.,/%\d]*\d[-+.,/%\deE]*", re.IGNORECASE
)


@dataclass(frozen=True)
class PastedTable:
    cells: Grid
    row_labels: Row | None = None
    column_labels: Row | None = None
    headings: Row = ()
    """The lines that were taken for a title or a note."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.cells), len(self.cells[0])

    def turned(self) -> "PastedTable":
        return PastedTable(
            transposed(self.cells), self.column_labels, self.row_labels, self.headings
        )

    def as_row(self, columns: Names) -> "PastedTable":
        """A single column as one row in the order of these names, since books print π upright."""
        return self.turned().matched(None, columns) if self.shape[1] == 1 else self

    def matched(self, rows: Names, columns: Names) -> "PastedTable":
        """Rows and columns in the order of these names, where the labels are those names."""
        return _in_order(_in_order(self, rows).turned(), columns).turned()


def read_table(
    data: str | bytes,
    *,
    rows: Iterable[object] | None = None,
    columns: Iterable[object] | None = None,
) -> Floats:
    """The numbers of a table in a text or a file. Its labels are matched to `rows` and `columns`.

    >>> read_table("A = [0.9 0.1; 1/20 95%];").tolist()
    [[0.9, 0.1], [0.05, 0.95]]
    """
    row_names = None if rows is None else checked_names("rows", rows)
    column_names = None if columns is None else checked_names("columns", columns)
    table = read_cells(data, row_names, column_names)
    if row_names is None and len(column_names or ()) > 1:
        table = table.as_row(column_names)
    require_labels(table, row_names, column_names)
    require_shape(table, len(row_names or table.cells), len(column_names or table.cells[0]))
    return numbers(table.cells, "pasted")


def require_labels(table: PastedTable, rows: Names, columns: Names) -> None:
    """Refuse a label that is none of the names, unless the labels only count."""
    for labels, names in ((table.row_labels, rows), (table.column_labels, columns)):
        if not labels or not names or is_count(labels):
            continue
        alphabet = Alphabet(names)
        if strange := [label for label in labels if not alphabet.find(label)]:
            raise InputError("unknown_label", name=strange[0][:60], choices=", ".join(names[:12]))


def require_shape(table: PastedTable, rows: int, columns: int) -> None:
    if table.shape != (rows, columns):
        found, expected = "{} × {}".format(*table.shape), f"{rows} × {columns}"
        raise InputError("wrong_shape", table="pasted", found=found, expected=expected)


def read_cells(
    data: str | bytes,
    rows: Names = None,
    columns: Names = None,
    labels: Labels | None = None,
    blanks: bool = False,
) -> PastedTable:
    """A table of any size, with its cells as typed.

    `labels` answers "labels_or_data". With `blanks`, a cell need not hold a number.
    """
    known = [*(rows or ()), *(columns or ())]
    split = split_cells(as_text(data, known), known, len(columns) if columns else None)
    lines = _trimmed([row for row in split.rows if any(row)])
    if (
        rows
        and all(_is_text(row[-1]) and row[-1] in rows for row in lines[-len(rows) :])
        and _is_fraction(lines[-1][0])
    ):
        lines = [[row[-1], *row[:-1]] for row in lines]  # the labels stand on the right
    body, above, below = _body(lines, split.spaced, Alphabet(known))
    header = above.pop() if above and _is_header(above[-1], body, split.spaced, known) else None
    above = [*split.before, *above]
    if header is None and columns and (index := _naming_line(above, body[-1], columns)) is not None:
        header = above.pop(index)[-len(columns) :]
    table = _labelled(_trimmed(body) if header is None else body, header, rows, columns, labels)
    table = _without_totals(_without_totals(table, known).turned(), known).turned()
    if not blanks:
        numbers(table.cells, "pasted")
    headings = tuple(" ".join(filter(None, row)) for row in above + below)
    table = replace(table.turned() if split.turned else table, headings=headings)
    return table.matched(rows, columns)


def _is_text(cell: str) -> bool:
    return bool(cell) and cell_value(cell) is None and not _FAILED_NUMBER.fullmatch(cell)


def _is_fraction(cell: str) -> bool:
    return cell_value(cell) is not None and not cell.isdigit()


def _trimmed(lines: list[list[str]]) -> list[list[str]]:
    """Without the empty columns that a spreadsheet or Markdown leaves at either side."""
    filled = [[k for k, cell in enumerate(row) if cell] for row in lines]
    if not lines:
        raise InputError("no_table")
    wide = [row for row in filled if len(row) > 1] or filled  # a title may stand further left
    first, last = min(row[0] for row in wide), max(row[-1] for row in wide)
    return [
        row[first : last + 1] if first <= places[0] <= last else [row[places[0]]]
        for row, places in zip(lines, filled, strict=True)
    ]


def _body(
    lines: list[list[str]], spaced: bool, known: Alphabet
) -> tuple[list[list[str]], list[list[str]], list[list[str]]]:
    """The rows of numbers, and the lines of text above and below them."""
    numeric = [row for row in lines if row[-1] and not _is_text(row[-1])]
    if not numeric:
        numeric = [row for row in lines if any(map(_is_fraction, row))] or lines[-1:]
    typical = max(reversed(numeric), key=lambda row: sum(map(_is_fraction, row)))

    def is_words(row: list[str]) -> bool:
        if not any(map(_is_text, row)):
            return False
        if sum(map(bool, row)) == 1:
            return len(typical) > 1 or not re.search(r"\d[.,/]|[.,/]\d", row[0])
        if spaced and _is_text(row[0]) and not _is_text(typical[0]) and not known.find(row[0]):
            # "Table 10.1" is a title, and "O.5 0.5" a mistyped row.
            is_word = len(row[0].encode()) > 2 and row[0].rstrip(".:").isalpha()
            return is_word or not any(map(_is_fraction, row))
        if re.fullmatch(r"\d+\.", row[0]) and all(map(_is_text, row[1:])):
            return True  # a numbered title
        if any(map(_is_fraction, row)):
            return False
        return any(map(_is_text, row[1:])) and (not row[0].isdigit() or bool(known.find(row[0])))

    first = next((k for k, row in enumerate(lines) if not is_words(row)), None)
    if first is None:
        raise InputError("no_table")
    stop = len(lines)
    while len(typical) > 1 and _is_note(lines[stop - 1], known) and stop - 1 > first:
        stop -= 1
    return lines[first:stop], lines[:first], lines[stop:]


def _is_note(row: list[str], known: Alphabet) -> bool:
    if len(row) > 1 and row[0].isalnum() and row[0].isascii() and not any(row[1:]):
        return False  # a labelled row that was left empty
    return _is_text(row[0]) and not known.find(row[0]) and all(_is_text(c) for c in row if c)


def _is_header(row: list[str], body: list[list[str]], spaced: bool, known: list[str]) -> bool:
    width, filled = len(body[-1]), sum(map(bool, row))
    if len(row) not in (width - 1, width) or (filled == 1 and width > 2):
        return False
    if filled == 1 and row[-1] == "":
        return False
    if any(map(Alphabet(known).find, row)) or (_is_text(body[-1][0]) and filled > 1):
        return True
    return (filled > 1 and not spaced) or (len(row) == 2 and not row[0])


def _naming_line(above: list[list[str]], data: list[str], columns: Sequence[str]) -> int | None:
    """The last line that ends in the columns' names, or near misses, whatever precedes them."""
    alphabet, width = Alphabet(columns), len(columns)
    if len(data) != width and (len(data) != width + 1 or _is_fraction(data[0])):
        return None
    for index, row in reversed(list(enumerate(above))):
        if len(row) >= width > 1 and all(
            alphabet.find(cell) or nearest_name(cell, columns) for cell in row[-width:]
        ):
            return index
    return None


def _labelled(
    body: list[list[str]],
    header: list[str] | None,
    rows: Names,
    columns: Names,
    labels: Labels | None,
) -> PastedTable:
    if header is None and len(body) > 1 and _is_plainly_header(body, columns):
        header, body = body[0], body[1:]
    _require_even(body)
    firsts = [row[0] for row in body]
    named = len(body[0]) > 1 and any(map(_is_text, firsts)) and not any(map(_is_fraction, firsts))
    if header is not None and (len(header) < len(body[0]) or not header[0]):
        named = True
    options = [
        (top, side)
        for top in ([False, True] if header is None and len(body) > 1 else [False])
        for side in ([True] if named else [False, True] if len(body[0]) > 1 else [False])
        if (not top or _could_label(body[0][side:], columns))
        and (named or not side or _could_label(firsts[top:], rows))
    ]
    if labels is not None:
        options = [
            (
                labels[0] and header is None and len(body) > 1,
                named or (labels[1] and len(body[0]) > 1),
            )
        ]
    top, side = _choose(options, body, rows, columns)
    if top:
        header, body = body[0], body[1:]
    width = len(body[0]) - side
    return PastedTable(
        tuple(tuple(row[side:]) for row in body),
        tuple(row[0] for row in body) if side else None,
        None if header is None else tuple(header[-width:]),
    )


def _is_plainly_header(body: list[list[str]], columns: Names) -> bool:
    """A first row of numbers is a header if its corner is missing, empty or a word."""
    first, second = body[:2]
    if len(first) == len(second) - 1:
        labelled = _is_text(second[0]) or _could_label([row[0] for row in body[1:]], None)
        return labelled and _could_label(first, columns)
    cornered = not first[0] or (
        _is_text(first[0]) and not _is_text(second[0]) and second[0].isdigit()
    )
    return cornered and _could_label(first[1:], columns)


def _require_even(body: list[list[str]]) -> None:
    width = Counter(map(len, body)).most_common(1)[0][0]
    labelled = _is_text(body[0][0]) and width > 1
    for number, row in enumerate(body, 1):
        if len(row) != width:
            found, expected = len(row) - labelled, width - labelled
            raise InputError("ragged", table="pasted", row=number, found=found, expected=expected)


def _could_label(cells: Sequence[str], names: Names) -> bool:
    return is_count(cells) or (names is not None and sorted(cells) == sorted(names))


def _fits(shape: tuple[int, int], rows: Names, columns: Names) -> bool:
    return all(
        names is None or len(names) == size
        for names, size in zip((rows, columns), shape, strict=True)
    )


def _choose(options: list[Labels], body: list[list[str]], rows: Names, columns: Names) -> Labels:
    """Whether numbers such as 0 1 or 1 2 3 along the edges are labels. The first option says no."""
    fitting = [o for o in options if _fits((len(body) - o[0], len(body[0]) - o[1]), rows, columns)]
    if len(fitting or options) == 1:
        return (fitting or options)[0]
    options = fitting or options
    top, side = options[0]
    cells = [tuple(row[side:]) for row in body[top:]]
    totals = [row_sum(row) or 0 for row in cells]
    could_be_header = any(option[0] for option in options)
    if all(map(sums_to_one, totals)) and (len(cells) == len(cells[0]) or not could_be_header):
        return options[0]
    if len(cells) == 1 or (
        not any(_is_fraction(cell) for row in cells for cell in row) and min(totals) > 1
    ):
        return options[0]  # whole numbers throughout are counts or distances
    raise InputError("labels_or_data")


def _without_totals(table: PastedTable, known: list[str]) -> PastedTable:
    labels = table.row_labels
    if labels and len(labels) > 1 and _TOTAL.fullmatch(labels[-1]) and labels[-1] not in known:
        return replace(table, cells=table.cells[:-1], row_labels=labels[:-1])
    return table


def _in_order(table: PastedTable, names: Names) -> PastedTable:
    labels = table.row_labels
    if labels is None:
        return table
    alphabet = Alphabet(names or ())
    found = [alphabet.find(label) or label for label in labels]
    checked_names("labels", found)
    if names is None or sorted(found) != sorted(names):
        return table
    cells = tuple(table.cells[found.index(name)] for name in names)
    return replace(table, cells=cells, row_labels=tuple(names))
