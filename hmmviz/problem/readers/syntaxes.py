"""Which syntax a text is in. Delimited lines take what all the others decline."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress

from ...engine.errors import InputError
from ...engine.tokens import Alphabet
from . import latex, layouts, matlab, printed, python
from .sheet import Sheet

_SIZE = re.compile(r"(?i)[nmkt]|n_?\w+|length")
_COUNT = re.compile(r"\d+;? *(\n|$)")


def sheets(text: str, alphabet: Alphabet) -> Iterator[Sheet]:
    """Every sheet that a text could be."""
    text = printed.unframed(text)
    if sheet := latex.read(text):
        yield sheet
        return
    if re.search(r"\\(?:\{|text|math|left|pi|[dt]?frac)|\)\s*\^\{", text) and "|" not in text:
        text = text if any("\\" in name for name in alphabet.names) else latex.plain(text)
    values = {
        name: value
        for name, value in (python.read(text) or {}).items()
        if not (isinstance(value, str) and _SIZE.fullmatch(name))
    }
    if values and None not in values.values():
        yield _stacked([(name, python.sheet_of(value)) for name, value in values.items()])
        if not re.search(r"\d,\d", text) or re.search(r"\w\(", text):  # no comma could be decimal
            return
    if sheet := layouts.sized(text):
        yield sheet
    yield from _after_names(text, alphabet)
    yield from _unnamed(text, alphabet)


def _after_names(text: str, alphabet: Alphabet) -> Iterator[Sheet]:
    """`A = …` names all that follows it, and several names label a row each."""
    (_, before), *named = matlab.sections(text, alphabet)
    named = [(k, body) for k, body in named if not _SIZE.fullmatch(k) or not _COUNT.match(body)]
    options = [list(_unnamed(body, alphabet)) for _, body in named]
    if not named or re.search(r"\d[./]\d|\t", before.rstrip("\n").rsplit("\n")[-1]):
        return
    notes = tuple(filter(None, map(str.strip, before.split("\n"))))
    if any(
        map(alphabet.find, [*named[0][0].split()[1:], *named[0][0].split()[:-1], *before.split()])
    ):
        return  # these could be data, or the labels of columns
    if len(named) > 1:
        options = [[_stacked([(k, each[0]) for (k, _), each in zip(named, options, strict=True)])]]
    yield from (sheet._replace(notes=notes + sheet.notes) for sheet in options[0])


def _unnamed(text: str, alphabet: Alphabet) -> Iterator[Sheet]:
    if sheet := printed.read(text, alphabet):
        yield sheet
        return
    start = re.search(r"(?m)^[ \t]*(?:[\w.]*\((?=\[)|[\[{［【（]|\((?!\d+\) *[^\W\d]))", text)
    if start and not alphabet.find(start[0].strip()[-1]):
        above = tuple(_lines(text[: start.start()].strip(), alphabet, "plain").cells)
        lists = list(matlab.read(text[start.start() :], alphabet))
        for each in lists:
            yield each._replace(cells=above + each.cells, form="spaced") if any(above) else each
        if lists:
            return
    yield from matlab.read_rows(text, alphabet)
    yield _lines(text, alphabet, "plain")
    if re.search(r"\d,\d", text):
        yield _lines(text, alphabet, "decimal")


def _lines(text: str, alphabet: Alphabet, reading: str) -> Sheet:
    """A delimiter that most lines have makes it CSV. Otherwise each line speaks for itself."""
    lines = re.sub(r"\Asep=.\n|(?<=\d)(?: (%)| ?(/) ?(?=\d))", r"\1\2", text).split("\n")
    filled = [line for line in lines if line.strip()]
    for mark in "\t;," if reading == "plain" and not alphabet.find(" ") else "":
        is_declared = mark in alphabet.names
        if not is_declared and 3 * sum(mark in line for line in filled) > 2 * len(filled) > 2:
            with suppress(csv.Error):
                found = csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True)
                cells = tuple(tuple(cell.strip() for cell in row) for row in found)
                return Sheet(cells, form="delimited")
    rows = [tuple(alphabet.cells(line, reading == "decimal")) for line in lines]
    widest = max(range(len(rows)), key=lambda k: (len(rows[k]), k))
    is_spaced = list(rows[widest]) == alphabet.cells(lines[widest], by_spaces=True)
    rows = [("",) if line == '""' else row for line, row in zip(lines, rows, strict=True)]
    return Sheet(tuple(rows), form="spaced" if is_spaced else "delimited", reading=reading)


def _stacked(named: list[tuple[str, Sheet]]) -> Sheet:
    """Several names, with a row each, are the labelled rows of one table."""
    if len(named) == 1:
        return named[0][1]
    rows = [[row for row in sheet.cells if row] for _, sheet in named]
    if any(len(each) != 1 for each in rows):
        raise InputError("several_tables")
    labels = tuple(re.sub(r"^\w+\((.+)\)$", r"\1", name) for name, _ in named)
    names = labels if all(map(str.strip, labels)) else None
    return Sheet(tuple(row for (row,) in rows), names, form="lists")
