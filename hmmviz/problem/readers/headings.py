"""Which lines of a file of observations are titles and headers, and which column is an index."""

import re
from itertools import pairwise

from ...engine.errors import InputError
from .words import LONGEST_WORD, Alphabet, Line, is_count, is_number, tagged

_MOST_HEADINGS = 10


def split_headings(
    text: str, lines: list[Line], alphabet: Alphabet, tags: Alphabet
) -> tuple[list[Line], list[Line]]:
    """The headings, and the lines of data without their index."""
    if _is_data_frame(text, lines):
        return lines[:1], [Line(line.words[1:], 0) for line in lines[1:]]
    count = _heads_an_index(lines, alphabet) or _count_headings(lines, alphabet, tags)
    return lines[:count], _without_index(lines[count:], alphabet, tags, count > 0)


def _is_known(word: str, alphabet: Alphabet, tags: Alphabet) -> bool:
    if tags.find(word) or tagged(word, alphabet, tags):
        return True
    return all(map(alphabet.find, alphabet.pieces(word[: LONGEST_WORD * 10])))


def _count_headings(lines: list[Line], alphabet: Alphabet, tags: Alphabet) -> int:
    """How many lines at the top are titles or headers, and cannot be mistyped data."""
    last = lines[-1].words
    alone = all(alphabet.find(word) or tags.find(word) or is_number(word) for word in last)
    for count, (words, _) in enumerate(lines[: _MOST_HEADINGS + 1]):
        unknown = [word for word in words if not _is_known(word, alphabet, tags)]
        # Above a single column, a title is told by its length, and may hold an "a" or a "2".
        is_sentence = alone and len(last) == 1 < len(words)
        if len(unknown) < (len(words) / 2 if is_sentence else len(words)):
            return count
        if len(words[0]) > 1 and alphabet.find(words[0]):  # an observation with a remark
            return count
        suspects = [
            word
            for word in unknown
            if len(words) == 1 or not (is_number(word) or (is_sentence and len(word) == 1))
        ]
        if not suspects or any(alphabet.resembles(word, alone) for word in suspects):
            return count
    return 0


def _is_data_frame(text: str, lines: list[Line]) -> bool:
    """Whether this is CSV from pandas or R: an empty corner, a header, and an index column."""
    if not text.startswith((",", '"",')):
        return False
    width = len(lines[0].words) + text.startswith(",")  # R's "" counts as a word already
    return {len(line.words) for line in lines[1:]} == {width} and _is_index(lines[1:])


def _heads_an_index(lines: list[Line], alphabet: Alphabet) -> int:
    """1 if the first line heads numbered lines. Its "t" may also be a symbol."""
    header, rest = lines[0].words, lines[1:]
    if len(rest) < 2 or any(len(line.words) != 2 for line in rest) or not _is_index(rest):
        return 0
    return int(not (is_number(header[0]) or alphabet.find(header[-1])))


def _is_index(lines: list[Line]) -> bool:
    """Whether the lines begin with rising whole numbers. A filtered table's index has gaps."""
    firsts = [line.words[0] for line in lines]
    if any(line.depth for line in lines) or not all(re.fullmatch("[0-9]{1,9}", x) for x in firsts):
        return False
    return all(int(a) < int(b) for a, b in pairwise(firsts))


def _without_index(
    lines: list[Line], alphabet: Alphabet, tags: Alphabet, has_header: bool
) -> list[Line]:
    """Drop a first column that only numbers the lines, as spreadsheets and pandas write it."""
    widths = [len(line.words) for line in lines]
    if len(lines) < 2 or set(widths) not in ({2}, {3}, {1, 2}) or not _is_index(lines):
        return lines
    firsts = [line.words[0] for line in lines]
    could_be_data = all(map(alphabet.find, firsts))
    if not has_header and (could_be_data or not is_count(firsts)):
        return lines
    if could_be_data and widths[0] == 2 and all(tags.find(line.words[-1]) for line in lines):
        return lines
    if 1 in widths:
        raise InputError("missing_observation", position=widths.index(1) + 1)
    if max(widths) == 3 and not is_count(firsts):
        return lines
    rest = [Line(line.words[1:], 0) for line in lines]
    return rest if any(alphabet.find(line.words[0]) for line in rest) else lines
