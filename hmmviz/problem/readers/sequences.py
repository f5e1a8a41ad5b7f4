"""Observation sequences as people type, paste and save them. Nothing is ever dropped."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ...engine.errors import InputError
from ...engine.model import checked_names
from ...engine.names import GAP, gap_word, unknown_name
from ..cells import Grid, Row
from ..limits import require_at_most
from .headings import split_headings
from .plaintext import as_text
from .words import LONGEST_WORD, Alphabet, Line, is_number, spelled, split_lines, tagged

_Pair = tuple[str, str | None]  # an observation and its true state, as typed


@dataclass(frozen=True)
class Observations:
    sequences: Grid
    true_states: Grid | None = None
    headings: Row = ()
    """The lines that were taken for a title or a header."""

    def joined(self) -> "Observations":
        def join(rows: Grid) -> Grid:
            return (tuple(name for row in rows for name in row),)

        return Observations(
            join(self.sequences), self.true_states and join(self.true_states), self.headings
        )


def read_sequences(data: str | bytes, symbols: Iterable[object]) -> list[list[Any]]:
    """The sequences in a text or a file, as lists of symbol names. A gap is None.

    >>> read_sequences("O = (Red, WHITE, red)", ["red", "white"])
    [['red', 'white', 'red']]
    """
    reading = read_observations(data, checked_names("symbols", symbols))
    return [[name or None for name in sequence] for sequence in reading.sequences]


def read_observations(
    data: str | bytes, symbols: Sequence[str], states: Sequence[str] = (), most: int | None = None
) -> Observations:
    """Sequences, with true states where they stand in a second column or as `word/TAG`."""
    text, alphabet, tags = (
        as_text(data, symbols),
        Alphabet(symbols, gap_word(symbols)),
        Alphabet(states),
    )
    if (records := _fasta(text, alphabet)) is not None:
        bodies: list[list[_Pair]] = [[(w, None) for w in record.split()] for record in records]
        return Observations(*_named(bodies, alphabet, tags, most))
    lines = list(split_lines(text, alphabet, tags, most))
    if not lines:
        raise InputError("no_observations")
    headings, lines = split_headings(text, lines, alphabet, tags)
    rows = _labelled_column(lines, headings, alphabet, tags)
    if rows is None:
        rows = [[tagged(w, alphabet, tags) or (w, None) for w in line.words] for line in lines]
        if _is_column(lines, alphabet, tags):
            rows = [[row[0] for row in rows]]
    return Observations(
        *_named(rows, alphabet, tags, most), tuple(" ".join(line.words) for line in headings)
    )


def write_observations(sequences: Grid, true_states: Grid | None = None, gap: str = GAP) -> str:
    """Text that `read_observations` reads back unchanged."""
    sequences = tuple(tuple(word or gap for word in row) for row in sequences)
    if true_states is not None:
        pairs = zip(sequences, true_states, strict=True)
        sequences = tuple(tuple(map("/".join, zip(*pair, strict=True))) for pair in pairs)
    spelling = {word: spelled(word) for row in sequences for word in set(row)}
    lines = [", ".join(map(spelling.__getitem__, row)) for row in sequences]
    # Without brackets, short lines could pass for one column, or for two with labels.
    if len(lines) > 1 and max(map(len, sequences)) <= 3:
        lines = [f"[{line}]" for line in lines]
    return "\n".join(lines)


def find_symbols(
    data: str | bytes, states: Sequence[str], by_character: bool = False, most: int | None = None
) -> Row:
    """The alphabet that a text uses. FASTA and long unbroken runs have one symbol a character."""
    text, nothing, tags = as_text(data, states), Alphabet(()), Alphabet(states)
    if (records := _fasta(text, nothing)) is not None:
        text, by_character = " ".join(set("".join(records).upper())), True
    lines = list(split_lines(text, nothing, tags, most))
    if len(lines) > 1 and all(len(x.words) == 2 and tags.find(x.words[1]) for x in lines):
        lines = [Line(line.words[:1], 0) for line in lines]
    words = [(tagged(w, nothing, tags) or (w,))[0] for line in lines for w in line.words]
    if not words:
        raise InputError("no_observations")
    if by_character or len(words) == 1 or len(words[0]) > LONGEST_WORD:
        words = list("".join(words))
    else:
        words = [word for word in words if word != GAP] or words
    spellings = {word.casefold(): word for word in reversed(dict.fromkeys(words))}
    found = [re.sub(r"^(-?\d+)\.0*$", r"\1", word) for word in spellings.values()]
    return tuple(sorted(set(found), key=lambda w: (float(w) if is_number(w) else float("inf"), w)))


def _fasta(text: str, alphabet: Alphabet) -> list[str] | None:
    text = re.sub(r"^;.*\n", "", text.lstrip(), flags=re.MULTILINE)
    if not text.startswith(">") or any(name.startswith(">") for name in alphabet.names):
        return None
    return re.split(r"^>.*", text, flags=re.MULTILINE)[1:]


def _labelled_column(
    lines: list[Line], headings: list[Line], alphabet: Alphabet, tags: Alphabet
) -> list[list[_Pair]] | None:
    """One observation and one state a line, in either order."""
    if len(lines) > 1 and all(
        len(words) > 2 and any(tags.find(w) and not alphabet.find(w) for w in words)
        for words, _ in lines
    ):
        raise InputError("extra_columns")
    if not tags.names or any(len(line.words) != 2 or line.depth for line in lines):
        return None
    pairs = [(line.words[0], line.words[1]) for line in lines]
    for order in (pairs, [(second, first) for first, second in pairs]):
        if 2 * sum(bool(tags.find(state)) for _, state in order) <= len(order):
            continue
        if all(alphabet.find(state) for _, state in order) and not headings:
            if len(lines) == 1 or not all(tags.find(state) for _, state in order):
                return None
            raise InputError("labels_or_symbols")
        return [list(order)]
    return None


def _is_column(lines: list[Line], alphabet: Alphabet, tags: Alphabet) -> bool:
    if any(len(line.words) > 1 or line.depth == 1 for line in lines):
        return False
    words = [line.words[0] for line in lines]
    runs = {w for w in set(words) if not tagged(w, alphabet, tags) and len(alphabet.pieces(w)) > 1}
    places = [index for index, word in enumerate(words) if word in runs]
    if 0 < 2 * len(places) < len(words):
        # One "66" in a column of single rolls is a slip, and no reason to make many sequences.
        raise unknown_name("symbol", words[places[0]], places[0] + 1, alphabet.names)
    return not runs


def _named(
    rows: list[list[_Pair]], alphabet: Alphabet, tags: Alphabet, most: int | None
) -> tuple[Grid, Grid | None]:
    find, pieces = lru_cache(None)(alphabet.find), lru_cache(None)(alphabet.pieces)
    labelled = any(state is not None for row in rows for _, state in row)
    sequences, paths, total = [], [], 0
    for number, row in enumerate(rows, 1):
        words = [piece for word, _ in row for piece in ([word] if labelled else pieces(word))]
        total += len(words)
        require_at_most("observations", total, total if most is None else most)
        try:
            if not words:
                raise InputError("no_observations")
            sequences.append(_found(words, list(map(find, words)), alphabet, "symbol"))
            if labelled:
                states = [state or "" for _, state in row]
                if "" in states:
                    raise InputError("missing_label", position=states.index("") + 1)
                paths.append(_found(states, list(map(tags.find, states)), tags, "state"))
        except InputError as error:
            if len(rows) > 1:
                error.details["in_sequence"] = number
            raise
    return tuple(sequences), tuple(paths) if labelled else None


def _found(words: list[str], names: list[str | None], alphabet: Alphabet, kind: str) -> Row:
    if None in names:
        index = names.index(None)
        raise unknown_name(kind, words[index], index + 1, alphabet.names)
    return tuple("" if name == alphabet.gap else name for name in names if name is not None)
