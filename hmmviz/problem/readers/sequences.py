"""A sheet as sequences of observations, perhaps with true states and times. Nothing is dropped."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, groupby, islice

from ...engine.errors import InputError, require_choice
from ...engine.names import gap_word, unknown_name
from ...engine.tokens import Alphabet, is_count, trimmed
from ..cells import Grid, Row, transposed
from ..limits import require_at_most
from . import layouts
from .alphabets import AnyWord, Numbers
from .columns import ROLES, TOTAL, count_headings, proposed_roles, role_named
from .sheet import Ambiguous, Answers, Sheet, settle
from .syntaxes import sheets

_WORDS_AN_OBSERVATION = 12  # at most, with a date and other columns beside it
_LINE_NUMBER = re.compile(r"\(?\d+[.):]")


@dataclass(frozen=True)
class Observations:
    sequences: Grid
    true_states: Grid | None = None
    times: Grid | None = field(default=None, compare=False)
    notes: Row = field(default=(), compare=False)
    table: Sheet | None = field(default=None, compare=False)
    """The columns that they came from, which have these `roles`."""
    roles: Row = field(default=(), compare=False)

    def joined(self) -> "Observations":
        def join(rows: Grid | None) -> Grid:
            return (tuple(chain(*rows)),) if rows else ()

        paths, times = join(self.true_states) or None, join(self.times) or None
        return replace(self, sequences=join(self.sequences), true_states=paths, times=times)


def read_observations(
    text: str,
    symbols: Alphabet,
    states: Alphabet | None = None,
    answers: Answers | None = None,
    most: int | None = None,
) -> Observations:
    states, answers = states or Alphabet(), answers or {}
    if most and next(
        islice(re.finditer(r"\w+|\n", text), _WORDS_AN_OBSERVATION * most, None), None
    ):
        raise InputError("too_many", what="observations", limit=most)
    inner = re.search(r"(?<![\d.])\d+,\d+", text) if isinstance(symbols, Numbers) else None
    if inner and re.search(r"\d, +[-+]?\d", text):
        raise InputError("comma_in_number", text=inner[0][:40])
    text = re.sub(r"(?m)^-DOCSTART-\s.*", "", text)  # CoNLL's mark between documents
    readings: dict[str, Observations] = {}
    faults: list[InputError] = []
    first = None if symbols.find(">") and symbols.names else layouts.fasta(text)
    first = first or layouts.tagged_text(text, symbols, states)
    for sheet in [first] if first else sheets(text, symbols):
        if sheet.reading == "decimal" and not isinstance(symbols, Numbers):
            continue
        try:
            sheet = layouts.tagged(sheet, symbols, states) or sheet
            found = _named(_arranged(sheet, symbols, states, answers), symbols, states, most)
            if sheet.reading != "decimal" or not any(re.search("[,\t;]", n) for n in found.notes):
                readings.setdefault(sheet.reading, found)
        except InputError as error:
            is_question = isinstance(error, Ambiguous) and not readings
            if is_question or error.code in ("ambiguous_number", "too_many"):
                raise
            if sheet.reading != "sized" or "=" in text:
                faults.append(error)
    if "plain" in readings and not re.match(r"\s*T *=", text):
        readings.pop("sized", None)  # that a first observation counts the rest is mere chance
    if not readings:
        raise faults[0] if faults else InputError("no_observations")
    return settle("reading", readings, answers)


def write_observations(found: Observations, symbols: Alphabet, states: Alphabet) -> str:
    """Text that reads back unchanged: plainly if that does, and otherwise as JSON."""
    gap, paths = gap_word(symbols.names), found.true_states
    rows = [[word or gap for word in row] for row in found.sequences]
    pairs = [list(zip(*both, strict=True)) for both in zip(rows, paths or (), strict=bool(paths))]
    lines = [", ".join(row) for row in ([map("/".join, row) for row in pairs] if paths else rows)]
    for text in ("\n".join(lines), "\n".join(f"[{line}]" for line in lines)):
        with suppress(InputError):
            if not rows or read_observations(text, symbols, states) == found:
                return text
    return "\n".join(json.dumps(row, ensure_ascii=False) for row in ([pairs] if paths else rows))


def write_path(path: Sequence[str], states: Row) -> str:
    return write_observations(Observations((tuple(path),)), Alphabet(states), Alphabet())


def _arranged(sheet: Sheet, symbols: Alphabet, states: Alphabet, answers: Answers) -> Observations:
    """The words of each sequence, as they were typed."""
    is_text = sheet.form in ("spaced", "delimited")
    sheet = _below_headings(sheet, symbols, states, answers) if is_text else _upright(sheet)
    rows, header, notes = sheet.cells, sheet.column_labels, sheet.notes
    filled = [row for row in rows if row]
    if not filled:
        raise InputError("no_observations")
    width = len(header or max(filled, key=len))
    if width == 1 and sheet.form != "lists":
        return Observations(_from_a_column(rows, symbols, is_text, answers), notes=notes)
    full = sum(len(row) == width for row in filled)
    is_even = full == len(filled) or (sheet.form == "delimited" and 2 * full > len(filled))
    if header or (sheet.form != "lists" and is_even and (full > 1 or states.find(filled[0][-1]))):
        padded = tuple(row and row + ("",) * (width - len(row)) for row in rows)
        found = _from_columns(Sheet(padded, None, header), symbols, states, answers)
        if header or set(found.roles) != {"observation"}:
            return replace(found, notes=notes)
    each = rows if sheet.form == "lists" else filled
    words = (tuple(symbols.words(row, are_apart=sheet.form != "spaced")) for row in each)
    return Observations(tuple(words), notes=notes)


def _upright(sheet: Sheet) -> Sheet:
    """A flat list as a column, and named lists of observations and states as two."""
    header = sheet.column_labels
    if "state" in map(role_named, sheet.row_labels or ()):
        return sheet.turned()._replace(row_labels=None)
    if sheet.form == "lists" or len(sheet.cells) > 1 or "state" in map(role_named, header or ()):
        return sheet
    cells = transposed((header, *sheet.cells) if header else sheet.cells)
    return sheet._replace(cells=cells, column_labels=header and ("time", "observation"))


def _below_headings(sheet: Sheet, symbols: Alphabet, states: Alphabet, answers: Answers) -> Sheet:
    """The last heading labels the columns if it is as wide as they are, but for an index."""
    rows = [row if len(row) == 1 else tuple(trimmed(row)) for row in sheet.cells]
    while rows and not rows[-1]:
        rows.pop()
    rows = _without_line_numbers(rows)
    count = count_headings(rows, symbols, states, answers) if rows else 0
    headings, rows = [row for row in rows[:count] if row], rows[count:]
    width, header = max(map(len, rows), default=0), None
    if headings and 1 < width <= len(headings[-1]) + rows[-1][0].isdigit():
        is_prose = sheet.form == "spaced" and not any(map(role_named, headings[-1]))
        if len(headings[-1]) <= width + (not is_prose) and (len(rows) > 1 or not is_prose):
            header = ("",) * (width - len(headings[-1])) + headings[-1]
    if header and len(rows) > 1 and TOTAL.fullmatch(rows[-1][0]) and not symbols.find(rows[-1][0]):
        headings.append(rows.pop())
    notes = sheet.notes + tuple(" ".join(filter(None, row)) for row in headings)
    return sheet._replace(cells=tuple(rows), column_labels=header, notes=notes)


def named_rows(rows: Grid, symbols: Alphabet) -> Grid:
    """Each row as one sequence."""
    typed = Observations(tuple(tuple(symbols.words(row, are_apart=True)) for row in rows))
    return _named(typed, symbols, Alphabet(), None).sequences


def _without_line_numbers(rows: list[Row]) -> list[Row]:
    """A numbered list. numpy's `1. 3. 2.` is none."""
    is_numbered = len(rows) > 1 and all(
        len(row) > 1 and _LINE_NUMBER.fullmatch(row[0]) and row[1][-1:] != "." for row in rows
    )
    return [row[1:] for row in rows] if is_numbered else rows


def _from_a_column(rows: Sequence[Row], symbols: Alphabet, is_text: bool, answers: Answers) -> Grid:
    """One sequence, unless each cell holds one. A single 66 among rolls is a slip."""
    cells = [row[0] for row in rows if row]
    runs = [cell for cell in cells if len(symbols.pieces(cell)) > 1]
    if all(map(str.isdigit, runs)) and len(cells) > 1 and max(map(len, cells)) <= 3:
        runs = runs if is_text and runs == cells else []
    if 2 * len(runs) >= len(cells):
        return tuple(tuple(symbols.pieces(cell)) for cell in cells)
    readings = {
        "skip": (tuple(cells),),
        "gap": (tuple(row[0] if row else "" for row in rows),),
        "break": tuple(
            tuple(row[0] for row in run) for is_full, run in groupby(rows, bool) if is_full
        ),
    }
    return readings["skip"] if _is_double_spaced(rows) else settle("blank_lines", readings, answers)


def _is_double_spaced(rows: Sequence[Row]) -> bool:
    return len(rows) > 3 and not any(rows[1::2]) and all(rows[::2])


def _from_columns(
    table: Sheet, symbols: Alphabet, states: Alphabet, answers: Answers
) -> Observations:
    filled = tuple(row for row in table.cells if row)
    if any(len(row) != len(filled[0]) for row in filled):
        raise InputError("not_a_table", table="pasted")
    options = proposed_roles(table.column_labels, transposed(filled), symbols, states)
    if typed := answers.get("roles"):
        options = [tuple(role.strip() for role in typed.split(","))]
        for role in options[0]:
            require_choice("roles", role, ROLES)
        if len(options[0]) != len(filled[0]) or "observation" not in options[0]:
            raise InputError("bad_roles", expected=len(filled[0]))
    readings = {",".join(roles): _by_roles(table, roles) for roles in options}
    return replace(settle("roles", readings, answers), table=table._replace(cells=filled))


def _by_roles(table: Sheet, roles: Row) -> Observations:
    """A blank line ends a labelled sentence, as in CoNLL. Beside times or numbers it is nothing."""
    places = {role: [k for k, each in enumerate(roles) if each == role] for role in ROLES}
    rows = [row for row in table.cells if row]
    if len(places["observation"]) > 1:
        wide = (tuple(trimmed([row[k] for k in places["observation"]])) for row in rows)
        return Observations(tuple(wide), roles=roles)
    groups: dict[object, list[Row]] = {}
    name = ""
    breaks, may_break = 0, not (places["time"] or _is_double_spaced(table.cells))
    for row in table.cells:
        breaks += may_break and not row and not places["sequence"]
        if row:  # an empty name goes on with the sequence above
            name = "".join(row[k] for k in places["sequence"]) or name
            groups.setdefault((breaks, name), []).append(row)

    def taken(role: str, count: int = 1) -> Grid | None:
        joined = (
            tuple(" ".join(r[k] for k in places[role][:count]) for r in g) for g in groups.values()
        )
        return tuple(joined) if places[role] else None

    times = taken("time", 3)
    times = None if times and all(map(is_count, times)) else times
    return Observations(taken("observation") or (), taken("state"), times, roles=roles)


def _named(
    typed: Observations, symbols: Alphabet, states: Alphabet, most: int | None
) -> Observations:
    total = sum(map(len, typed.sequences))
    require_at_most("observations", total, most or total)
    is_labelled = typed.true_states and (states.names or isinstance(states, AnyWord))
    sequences, paths = [], []
    for number, words in enumerate(typed.sequences, 1):
        try:
            sequences.append(_found(words, symbols, "symbol"))
            if typed.true_states and is_labelled:
                paths.append(_found(typed.true_states[number - 1], states, "state"))
        except InputError as error:
            if len(typed.sequences) > 1:
                error.details["in_sequence"] = number
            raise
    return replace(typed, sequences=tuple(sequences), true_states=tuple(paths) or None)


def _found(words: Row, alphabet: Alphabet, kind: str) -> Row:
    names = list(map(alphabet.find, words))
    if not words:
        raise InputError("no_observations")
    if None in names:
        index = names.index(None)
        if isinstance(alphabet, Numbers):
            raise InputError("not_numeric", position=index + 1, text=words[index][:40])
        raise unknown_name(kind, words[index], index + 1, alphabet.names)
    if kind == "state" and "" in names:
        raise InputError("missing_label", position=names.index("") + 1)
    return tuple(name or "" for name in names)
