"""Data in lines and columns: which lines are headings, and what each column is for."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise

from ...engine.names import nearest_name
from ...engine.tokens import Alphabet, is_count
from ..cells import Row
from .alphabets import AnyWord, Numbers
from .sheet import Answers, settle

TOTAL = re.compile(r"(?i)(row |column |grand )?(sums?|totals?)|σ|合计|总计|行?和")
ROLES = ("observation", "state", "sequence", "time", "ignore")
_ROLE_WORDS = {
    "observation": r"o|obs|observ\w+|visible|emissions?|symbols?|values?|words?|观测\w*|[词字]",
    "state": r"(hidden|true)?[ _.]?states?|hidden|tags?|labels?|pos|path|状态|词性|标[注签]",
    "sequence": r"(seq|sequence|sent|sentence|subject)[ _.#]*(id|no)?|id|run|trial|序列号?",
    "time": r"t|time\w*|date\w*|day|week|month|year|step|index|日期|时[间刻]|年份?|序号",
}
_MOST_HEADINGS, _MOST_COLUMNS = 10, 3


def role_named(label: str) -> str | None:
    named = (role for role, words in _ROLE_WORDS.items() if re.fullmatch(words, label.casefold()))
    return next(named, None)


def count_headings(
    rows: Sequence[Row], symbols: Alphabet, states: Alphabet, answers: Answers
) -> int:
    """How many lines at the top are titles or a header. One that could be a slip is data."""
    last = rows[-1]
    in_runs = any(len(symbols.pieces(cell)) > 1 for cell in last)

    def is_known(word: str) -> bool:
        return bool(states.names and states.find(word)) or None not in map(
            symbols.find, symbols.pieces(word)
        )

    def is_data(count: int, row: Row) -> bool:
        if re.match(r"# \w", " ".join(row)) and "#" not in symbols.names and row[1:] != last[1:]:
            return False
        words = [word for cell in row for word in ([cell] if symbols.find(cell) else cell.split())]
        is_header = 2 * sum(bool(role_named(cell)) and cell != "O" for cell in row) >= len(
            row
        ) and row != ("",)
        if is_header and not all(symbols.names and is_known(word) for word in words):
            return len(row) == len(row[0]) == 1 and symbols.by_character and not is_known(row[0])
        if not words or (not row[0] and is_count(row[1:]) and last[0].isdigit()):
            return row == ("",)
        if isinstance(symbols, AnyWord):
            return _begins_new_symbols(rows[count:], states, answers)
        known = sum(map(is_known, words))
        if 2 * known >= len(words) + (len(last) == 1 < len(words)) or re.match(r"[-+.]?\d", row[0]):
            return True
        if (known and len(row) == len(last) > 1) or (len(words[0]) > 1 and is_known(words[0])):
            return True
        suspects = words if len(words) == 1 else [word for word in words if len(word) > 1]
        return any(_resembles(word, symbols, in_runs) for word in suspects)

    counts = (k for k, row in enumerate(rows[: _MOST_HEADINGS + 1]) if is_data(k, row))
    return next(counts, 0)


def proposed_roles(
    header: Row | None, columns: Sequence[Row], symbols: Alphabet, states: Alphabet
) -> list[Row]:
    """Each way to give the columns roles. With several of observations, each row is a sequence."""
    named = [role_named(label) for label in header or [""] * len(columns)]
    if header and not header[0]:  # the index of pandas or R
        named[0] = "time"
    fitting = [
        [role] if role else _roles_of(column, k == 0, bool(header), symbols, states)
        for k, (role, column) in enumerate(zip(named, columns, strict=True))
    ]
    observed = [k for k, roles in enumerate(fitting) if "observation" in roles]
    observed = [k for k in observed if named[k]] or observed or [len(columns) - 1]
    is_corpus = isinstance(states, AnyWord)
    if is_corpus and len(set(columns[observed[0]])) >= max(len(set(columns[k])) for k in observed):
        observed = observed[:1]
    others = [[role for role in roles if role != "observation"] for roles in fitting]
    found: list[Row] = []
    is_bare = not header or is_count(header[-len(observed) :])
    if len(observed) > 1 and is_bare and not is_corpus:
        found.append(tuple("observation" if k in observed else r[0] for k, r in enumerate(fitting)))
    is_upright = not symbols.names and len(columns) <= _MOST_COLUMNS < len(columns[0]) + 2
    for k in observed:
        rest = [["observation"] if j == k else roles for j, roles in enumerate(others)]
        if found and is_bare and not (is_corpus or is_upright or all(rest)):
            continue
        tags = [j for j, roles in enumerate(rest) if "state" in roles] or [-1]
        for tag, choice in ((tag, choice) for tag in tags for choice in (0, -1)):
            plain = [[r for r in roles if r != "state"] or ["ignore"] for roles in rest]
            found.append(tuple("state" if j == tag else r[choice] for j, r in enumerate(plain)))
    return list(dict.fromkeys(found))


def _roles_of(
    column: Row, is_first: bool, has_header: bool, symbols: Alphabet, states: Alphabet
) -> list[str]:
    def mostly(test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(cell)) for cell in column) >= max(1, sum(map(bool, column)))

    roles = ["observation"] if mostly(lambda cell: symbols.find(cell) is not None and cell) else []
    if is_first and all(re.fullmatch(r"\d{1,9}", cell) for cell in column):
        steps = {int(b) - int(a) for a, b in pairwise(column)}
        is_rising = min(steps, default=1) > 0 and (has_header or len(steps) == 1)
        if is_rising and (
            not all(map(symbols.find, column)) or (not symbols.names and len(column) > 2)
        ):
            return ["time"]
        if is_rising and (has_header or (len(column) > 2 and is_count(column))):
            roles.append("time")
    elif (
        is_first and isinstance(symbols, AnyWord) and all(re.match(r"\d+[-/]\d", c) for c in column)
    ):
        return ["time"]
    roles += ["state"] * mostly(states.find)
    if roles or len(set(column)) == len(column):
        return roles or ["time" if is_first else "ignore"]
    is_grouped = 1 < len(set(column)) == len(list(groupby(column)))
    return ["sequence", "ignore"] if is_grouped and is_first else ["ignore"]


def _begins_new_symbols(rows: Sequence[Row], states: Alphabet, answers: Answers) -> bool:
    """With no names to go by, a first line is in doubt if its words never come again."""
    first, rest = rows[0], [row for row in rows[1:] if row]
    is_table = (
        len(set(map(len, rest))) == 1 and len(rest[0]) <= _MOST_COLUMNS * 4 < 4 * len(rest) + 8
    )
    if is_table and len(first) != len(rest[0]):
        return False
    if not is_table or {cell for row in rest for cell in row} & set(first):
        return True
    if all(re.match(r"[-+.]?\d", row[0]) for row in rest):
        return bool(re.match(r"[-+.]?\d", first[0]))
    return isinstance(states, AnyWord) or settle("header", {"yes": False, "no": True}, answers)


def _resembles(word: str, symbols: Alphabet, in_runs: bool) -> bool:
    """Whether a word could be a misspelt observation."""
    if isinstance(symbols, Numbers) or all(map(str.isdigit, symbols.names)):
        return 2 * sum(map(str.isdigit, word)) >= len(word) and not word.replace(".", "").isdigit()
    if symbols.by_character and len(word) > 2:
        strange = [char for char in word if not symbols.find(char)]
        # A run may begin with many of one wrong symbol, such as the N of unread bases.
        return in_runs and (2 * len(strange) < len(word) or len(set(strange)) == 1)
    if symbols.by_character:
        return len(word) == 1 or any(map(symbols.find, word))
    nearest = nearest_name(word, symbols.names)
    is_part = any(map(symbols.find, re.findall(r"\w+", word[:200])))
    is_start = any(name.startswith(word) for name in symbols.names)
    return is_part or is_start or (nearest is not None and abs(len(nearest) - len(word)) <= 2)
