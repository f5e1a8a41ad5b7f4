"""Layouts of fixed form: FASTA, tagged text, and the sized lists of Kattis and UMDHMM."""

import re
from itertools import accumulate

from ...engine.errors import InputError
from ...engine.tokens import Alphabet
from .sheet import PAIRS, Sheet


def fasta(text: str) -> Sheet | None:
    """Each record is one sequence, of one symbol a character."""
    text = re.sub(r"(?m)^;.*\n", "", text.lstrip())
    if not re.match(">(?!>)", text) or "\n" not in text:
        return None
    records = re.split(r"(?m)^>.*", text)[1:]
    return Sheet(tuple(tuple("".join(record.split())) for record in records), form="lists")


def tagged_text(text: str, symbols: Alphabet, states: Alphabet) -> Sheet | None:
    """A corpus has only spaces between its words, since a comma is a word too."""
    rows = [tuple(line.split()) for line in text.strip().split("\n")]
    is_listed = any(re.search(r"[^/_][,，]$", word) for row in rows for word in row)
    if (
        is_listed
        or not any(len(row) > 1 for row in rows)
        or text.lstrip()[:2] in ("['", '["', "[[")
    ):
        return None
    sheet = Sheet(tuple(rows), form="spaced")
    has_columns = not symbols.names and "\t" not in text and {*map(len, rows)} <= {0, 2}
    is_plain = 2 * sum(bool(re.search("[,;|]", "".join(row))) for row in rows) < len(rows)
    return tagged(sheet, symbols, states) or (
        sheet if has_columns and is_plain and "[" not in text else None
    )


def tagged(sheet: Sheet, symbols: Alphabet, states: Alphabet) -> Sheet | None:
    """`word/TAG` or `word_TAG`, a sentence a row. Lines above the first such word are a title."""
    rows = [row for row in sheet.cells if row]
    breaks = [
        blanks
        for row, blanks in zip(
            sheet.cells, accumulate(int(not r) for r in sheet.cells), strict=True
        )
        if row
    ]
    for mark in "/_|" if not sheet.column_labels and (states.names or states.find("N")) else "":
        if not any(mark in word for row in rows[-2:] for word in row):
            continue
        halves = [[_halves(word, mark, symbols, states) for word in row] for row in rows]
        first = next((k for k, row in enumerate(halves) if any(row)), len(rows))
        found = [bool(pair) for row in halves[first:] for pair in row]
        is_sure = states.names or 4 * sum(found) > 3 * len(found)
        if (
            not found
            or not is_sure
            or (symbols.names and any(symbols.find(r[0]) for r in rows[:first]))
        ):
            continue
        is_column = sheet.form != "lists" and all(len(row) == 1 for row in rows[first:])
        cells = tuple(
            (str(breaks[k] if is_column else k), *(pair or (word, "")))
            for k in range(first, len(rows))
            for word, pair in zip(rows[k], halves[k], strict=True)
        )
        notes = sheet.notes + tuple(map(" ".join, rows[:first]))
        return Sheet(cells, None, PAIRS, notes)
    return None


def sized(text: str) -> Sheet | None:
    """`rows columns` and that many numbers, or `T=` or a count and that many symbols."""
    found = re.match(r"\s*(?:T *= *)?([1-9]\d{0,8})\s+(?:(\d{1,4})\b(?=\s))?", text)
    words = text[found.end(1) :].split() if found else []
    if found and len(words) == int(found[1]):
        return Sheet((tuple(words),), notes=(text[: found.end(1)].strip(),), reading="sized")
    if found and found[2] and 0 < len(words) - 1 == int(found[1]) * (width := int(found[2])):
        rows = (tuple(words[k : k + width]) for k in range(1, len(words), width))
        return Sheet(tuple(rows), reading="sized")
    if found and "=" in found[0] and "=" not in text[found.end() :]:
        raise InputError("wrong_length", found=len(words), expected=found[1])
    return None


def _halves(word: str, mark: str, symbols: Alphabet, states: Alphabet) -> tuple[str, str] | None:
    cuts = [k for k in range(len(word[:500]) - 2, 0, -1) if word[k] == mark]
    if not cuts or (symbols.names and symbols.find(word)):
        return None
    halves = [(word[:k], word[k + 1 :]) for k in cuts]
    known = [bool(symbols.find(left)) + bool(states.find(right)) for left, right in halves]
    return halves[known.index(max(known))] if any(known) else None
