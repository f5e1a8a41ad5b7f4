"""What every syntax gives, and how a reader asks instead of guessing."""

import warnings
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

import chardet

from ...engine.errors import InputError, require_choice
from ..cells import Grid, Row, transposed

T = TypeVar("T")
Answers = Mapping[str, str | None]
# The labels of a sheet that was made from pairs of a word and its tag.
PAIRS = ("sequence", "observation", "state")
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252")


class Sheet(NamedTuple):
    """Cells, with optional labels."""

    cells: Grid
    row_labels: Row | None = None
    column_labels: Row | None = None
    notes: Row = ()
    """The lines that were taken for a title, a header or a remark."""
    form: str = "list"
    """A "list" in brackets, one list a row as "lists", or lines: "spaced" or "delimited"."""
    reading: str = "plain"
    """Its name among the sheets that one text could be."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.cells), len(self.cells[0])

    def turned(self) -> "Sheet":
        if len(set(map(len, self.cells))) > 1:
            raise InputError("not_a_table", table="pasted")
        return Sheet(transposed(self.cells), self.column_labels, self.row_labels, *self[3:])


class Ambiguous(InputError):
    """A text has several readings. Giving `argument` one of the `options` settles it."""

    def __init__(self, argument: str, options: Sequence[str]) -> None:
        choices = ", ".join(f'{argument}="{option}"' for option in options)
        super().__init__(f"which_{argument}", settled_by=choices)
        self.argument, self.options = argument, options


def settle(argument: str, readings: Mapping[str, T], answers: Answers) -> T:
    """The reading that was asked for, or the only one."""
    first, *others = readings.values()
    if all(other == first for other in others):
        return first
    if (answer := answers.get(argument)) is None:
        raise Ambiguous(argument, list(readings))
    require_choice(argument, answer, readings)
    return readings[answer]


def encoding_of(data: bytes) -> str | None:
    return chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)["encoding"]


def as_text(data: str | bytes, encoding: str | None = None) -> str:
    if not isinstance(data, str | bytes | bytearray):
        found = type(data).__name__
        raise InputError("wrong_type", name="data", expected="str | bytes", found=found)
    try:
        text = data if isinstance(data, str) else data.decode(encoding or encoding_of(data) or "")
    except (UnicodeError, LookupError):
        raise InputError(
            "not_in_encoding" if encoding else "not_text", name=encoding or ""
        ) from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def warn_of(notes: Sequence[str]) -> None:
    if notes:
        warnings.warn(f"Taken for a title or header, and not for data: {[*notes]}", stacklevel=3)
