"""A sheet as a table of numbers: which lines are titles, which cells labels, and their order."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ...engine.arrays import Floats
from ...engine.errors import InputError
from ...engine.model import checked_names, sums_to_one
from ...engine.names import nearest_name
from ...engine.tokens import Alphabet, is_count, is_gap, trimmed
from ..cells import Grid, Row, cell_value, row_sum
from ..draft import numbers
from .columns import TOTAL
from .sheet import Answers, Sheet, as_text, settle, warn_of
from .syntaxes import sheets

Names = Sequence[str] | None

# Whether the first row, and the first column, are labels.
_LABELS = {"none": (0, 0), "left": (0, 1), "top": (1, 0), "both": (1, 1)}


def read_table(
    data: str | bytes,
    *,
    rows: Iterable[object] | None = None,
    columns: Iterable[object] | None = None,
    encoding: str | None = None,
    labels: str | None = None,
    reading: str | None = None,
) -> Floats:
    """The numbers of a table in a text or a file. Its labels are matched to `rows` and `columns`.

    >>> read_table("A = [0.9 0.1; 1/20 95%];").tolist()
    [[0.9, 0.1], [0.05, 0.95]]
    """
    sides = None if rows is None else checked_names("rows", rows)
    tops = None if columns is None else checked_names("columns", columns)
    table = read_cells(as_text(data, encoding), sides, tops, {"labels": labels, "reading": reading})
    require_fit(table, sides, tops)
    unused = () if tops or not table.column_labels else (" ".join(table.column_labels),)
    warn_of(table.notes + unused)
    return numbers(table.cells, "pasted")


def read_cells(
    text: str, rows: Names, columns: Names, answers: Answers, resizes: bool = False
) -> Sheet:
    """A table with its cells as typed. If it `resizes` the model, its size proves nothing."""
    known = Alphabet([*dict.fromkeys([*(rows or ()), *(columns or ())])])
    found: list[dict[str, Sheet]] = []
    faults = []
    for sheet in sheets(text, known):
        try:
            each = {key: matched(t, rows, columns) for key, t in _readings(sheet, known, columns)}
        except InputError as error:
            faults.append(error)
            continue
        fitting = {key: table for key, table in each.items() if _fits(table, rows, columns)}
        if resizes and not all(_is_named(table, known) for table in fitting.values()):
            fitting = {}
        found.append(fitting or each)
    if not found:
        raise faults[0] if faults else InputError("no_table")
    ranks = [max(_rank(table, rows, columns) for table in each.values()) for each in found]
    best = [each for each, rank in zip(found, ranks, strict=True) if rank == max(ranks)]
    tables = [settle("labels", each, answers) for each in best]
    cells = settle("reading", {table.reading: table.cells for table in tables[::-1]}, answers)
    return next(table for table in tables if table.cells == cells)


def matched(table: Sheet, rows: Names, columns: Names) -> Sheet:
    """Rows and columns in the order of these names, where the labels are those names.

    Books print π upright, so one column is turned if one row is expected.
    """
    if (rows is None and len(columns or ()) > 1 and table.shape[1] == 1) or (
        columns and len(columns) == 1 < len(rows or ()) and table.shape[0] == 1
    ):
        table = table.turned()
    return _in_order(_in_order(table, rows).turned(), columns).turned()


def require_fit(table: Sheet, rows: Names, columns: Names) -> None:
    """Refuse a label that is none of the names, unless the labels only count, and another size."""
    for labels, names in ((table.row_labels, rows), (table.column_labels, columns)):
        if labels and names and not is_count(labels):
            for label in (label for label in labels if not Alphabet(names).find(label)):
                raise InputError("unknown_label", name=label[:60], choices=", ".join(names[:12]))
    expected = len(rows or table.cells), len(columns or table.cells[0])
    if table.shape != expected:
        found, wanted = (" × ".join(map(str, size)) for size in (table.shape, expected))
        raise InputError("wrong_shape", table="pasted", found=found, expected=wanted)


def _readings(sheet: Sheet, known: Alphabet, columns: Names) -> Iterator[tuple[str, Sheet]]:
    """Numbers such as 0 1 2 along an edge may be labels, unless all the cells are whole numbers."""
    if sheet.form in ("list", "lists"):
        yield "none", checked(sheet)
        return
    body, above, below = _body(_without_margins(sheet.cells))
    if all(_is_word(row[-1]) and known.find(row[-1]) for row in body):  # labels on the right
        body, above = ([(row[-1], *row[:-1]) for row in rows] for rows in (body, above))
    is_named = len(body[-1]) > 1 and all(
        _is_word(row[0]) or row[0].isdigit() for row in body[1:] or body
    )
    is_named = is_named and any(
        _is_word(row[0]) and not _is_probability(body[0][0]) for row in body
    )
    header = _header(above, len(body[-1]) - is_named, is_named or sheet.form != "spaced", columns)
    notes = (*sheet.notes, *(" ".join(filter(None, row)) for row in above + below if row != header))
    has_fractions = any(not cell.isdigit() for cell in body[-1][1:] or body[-1])
    faults, count = [], 0
    for key, (top, left) in _LABELS.items():
        rows, heads = body[top:], body[0] if top else header
        if (top and header) or not rows or len(rows[-1]) <= left or (count and not has_fractions):
            continue
        width = len(rows[-1]) - left
        sides, tops = tuple(row[0] for row in rows) if left else None, heads and heads[-width:]
        edges = filter(None, (None if is_named else sides, tops if top else None))
        if (tops and (len(tops) < width or not tops[0])) or not all(
            is_count(edge) or all(map(known.find, edge)) for edge in edges
        ):
            continue
        try:
            table = _even(Sheet(tuple(row[left:] for row in rows), sides, tops, notes))
            table = _without_total(_without_total(table, known).turned(), known).turned()
            is_turned = re.match(r"(?i)to\W+from", heads[0]) if heads else None
            yield (
                key,
                checked(table.turned() if is_turned else table)._replace(reading=sheet.reading),
            )
            count += 1
        except InputError as error:
            faults += [error] if left == is_named else []
    if not count:
        raise faults[0] if faults else InputError("not_a_table", table="pasted")


def _body(lines: list[Row]) -> tuple[list[Row], list[Row], list[Row]]:
    """The rows of numbers, and the lines of words above and below them."""
    numeric = [row for row in lines if any(map(_is_probability, row))] or [
        row for row in lines if cell_value(row[-1]) is not None
    ]
    if not numeric:
        raise InputError("no_table")
    last = numeric[-1]

    def is_data(row: Row) -> bool:
        is_like_the_last = len(row) == len(last) > 1 and _is_word(last[0])
        if is_like_the_last and row[0].isalnum() and not any(map(_is_word, row[1:])):
            return any(row[1:]) or row is not lines[0]
        return any(map(_is_probability, row)) or not any(map(_is_word, row))

    places = [k for k, row in enumerate(lines) if is_data(row)] or [lines.index(last)]
    return lines[places[0] : places[-1] + 1], lines[: places[0]], lines[places[-1] + 1 :]


def _header(above: list[Row], width: int, is_expected: bool, columns: Names) -> Row | None:
    """The last line that ends in the columns' names or near misses, or else one that fits."""
    alphabet = Alphabet(columns or ())
    for row in reversed(above):
        ends = _bare(row[-len(alphabet.names) :])
        if len(ends) == len(alphabet.names) > 1 and all(
            alphabet.find(cell) or nearest_name(cell, alphabet.names) for cell in ends
        ):
            return row
    row = above[-1] if above else ()
    is_full = len(row) in (width, width + 1) and all(row[-width + 1 :]) and len(row) > 1
    return row if is_full and (is_expected or any(map(alphabet.find, row))) else None


def _without_margins(cells: Grid) -> list[Row]:
    """Without the empty rows and columns around a table. A title may stand further left."""
    rows = [row for row in cells if any(row)]
    wide = [row for row in rows if sum(map(bool, row)) > 1] or rows
    first = min((next(k for k, cell in enumerate(row) if cell) for row in wide), default=0)
    stop = max((len(trimmed(row)) for row in wide), default=0)
    return [row[first:stop] if any(row[first:stop]) else (max(row),) for row in rows]


def _even(table: Sheet) -> Sheet:
    for number, row in enumerate(table.cells, 1):
        if len(row) != (width := len(table.cells[0])):
            raise InputError("ragged", table="pasted", row=number, found=len(row), expected=width)
    return table


def checked(table: Sheet) -> Sheet:
    if not table.cells or not table.cells[0]:
        raise InputError("no_table")
    numbers(_even(table).cells, "pasted")
    return table


def _fits(table: Sheet, rows: Names, columns: Names) -> bool:
    try:
        require_fit(table, rows, columns)
    except InputError:
        return False
    return True


def _is_named(table: Sheet, known: Alphabet) -> bool:
    return all(map(known.find, (*(table.row_labels or ()), *(table.column_labels or ()))))


def _rank(table: Sheet, rows: Names, columns: Names) -> tuple[bool, bool, bool]:
    """What tells 0,5 as one number from 0,5 as two: the size, and that these are probabilities."""
    lines = table.turned().cells if table.shape[1] == 1 else table.cells
    are_chances = all(0 <= (cell_value(cell) or 0) <= 1 for row in lines for cell in row)
    add_up = are_chances and all(sums_to_one(row_sum(row) or 0) for row in lines)
    return are_chances, _fits(table, rows, columns), add_up


def _is_word(cell: str) -> bool:
    is_number = (
        is_gap(cell)
        or cell_value(cell) is not None
        or re.fullmatch(r"\w[.,]\d+|-?[Ii]nf|#.*[!?]", cell)
    )
    return not is_number and any(map(str.isalpha, cell))


def _is_probability(cell: str) -> bool:
    return 0 < (cell_value(cell) or 0) < 1


def _without_total(table: Sheet, known: Alphabet) -> Sheet:
    labels = table.row_labels
    if labels and len(labels) > 1 and TOTAL.fullmatch(labels[-1]) and not known.find(labels[-1]):
        return table._replace(cells=table.cells[:-1], row_labels=labels[:-1])
    return table


def _bare(labels: Row) -> Row:
    """depmixS4 writes "from" or "to" before every name."""
    for prefix in ("from", "to"):
        if len(labels) > 1 and all(re.match(f"{prefix}[A-Z]", label) for label in labels):
            return tuple(label.removeprefix(prefix) for label in labels)
    return labels


def _in_order(table: Sheet, names: Names) -> Sheet:
    if table.row_labels is None:
        return table
    alphabet = Alphabet(names or ())
    labels = checked_names("labels", (alphabet.find(x) or x for x in _bare(table.row_labels)))
    order = alphabet.order(labels) or range(len(labels))
    cells = tuple(table.cells[k] for k in order)
    return table._replace(cells=cells, row_labels=tuple(labels[k] for k in order))
