"""Counts and measurements as people type them: numbers between commas or spaces, `?` for a gap.

Each line or pair of brackets is a sequence, unless there is only one number a line. A first line
without a number is a title, and `12/calm` gives a true state.
"""

import re
import unicodedata
from collections.abc import Sequence

from ...engine.errors import InputError
from ...engine.names import GAP_WORDS, unknown_name
from ...engine.numeric import Numeric
from ..cells import Row
from ..limits import require_at_most
from .plaintext import as_text
from .sequences import Observations
from .words import Alphabet, Line, split_lines

_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
_GAPS = {word.casefold() for word in GAP_WORDS} | {"none", "null"}
# In "1,5 2,5" and "1,120; 963" the commas may be inside the numbers.
_INNER_COMMA = re.compile(r"[0-9.]*[0-9],[0-9][0-9.]*")
_OTHER_SEPARATOR = re.compile(r"[0-9]( *[;\t] *| +|, +)[-+]?[0-9]")
_MOST_COLUMNS = 3


def read_numbers(
    data: str | bytes, family: type[Numeric], states: Sequence[str], most: int | None = None
) -> Observations:
    text = as_text(data, states)
    if (inner := _INNER_COMMA.search(text)) and _OTHER_SEPARATOR.search(text):
        raise InputError("comma_in_number", text=inner[0][:40])
    tags = Alphabet(states)
    lines = list(split_lines(text, Alphabet(()), tags, most))
    has_title = len(lines) > 1 and not any(map(_is_value, lines[0].words))
    headings, rows = lines[:has_title], _rows(lines[has_title:])
    if most is not None:
        require_at_most("observations", sum(map(len, rows)), most)
    halves = [[word.partition("/") for word in row] for row in rows]
    sequences = tuple(tuple(_plain(value) for value, _, _ in row) for row in halves)
    family.encode_many(sequences)  # raises the error, with its position
    paths = None
    if any(slash for row in halves for _, slash, _ in row):
        paths = tuple(_states([state for *_, state in row], tags) for row in halves)
    return Observations(sequences, paths, tuple(" ".join(line.words) for line in headings))


def _rows(lines: list[Line]) -> list[list[str]]:
    if len(lines) > 1 and not any(line.depth == 1 for line in lines):
        widths = {len(line.words) for line in lines}
        if widths == {1}:
            return [[line.words[0] for line in lines]]
        if max(widths) <= _MOST_COLUMNS:
            raise InputError("columns_of_numbers")
    return [line.words for line in lines]


def _plain(word: str) -> str:
    text = unicodedata.normalize("NFKC", word).replace("−", "-")
    if text.casefold() in _GAPS:
        return ""
    # Python would take 10² for 102 and 1_0 for 10. Quoted, they are refused.
    is_number = _NUMBER.fullmatch(text) and not re.search("[⁰¹²³⁴-⁹]", word)
    return text if is_number else word if word.isalpha() else repr(word)


def _is_value(word: str) -> bool:
    return bool(re.match(r"[-+−.]*\d", word)) or not _plain(word.partition("/")[0])


def _states(words: list[str], tags: Alphabet) -> Row:
    found = {word: tags.find(word) for word in set(words)}
    for position, word in enumerate(words, 1):
        if not word:
            raise InputError("missing_label", position=position)
        if found[word] is None:
            raise unknown_name("state", word, position, tags.names)
    return tuple(found[word] or "" for word in words)
