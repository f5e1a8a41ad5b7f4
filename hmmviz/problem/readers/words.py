"""Splitting typed observations into words, and recognising a word as a name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...engine.errors import InputError
from ...engine.names import nearest_name
from .notation import without_latex, without_print_marks

_OPEN, _CLOSE = r"\[({（【｛", r"\])}）】｝"
_BREAK = rf"\s,;|，、；。→{_OPEN}{_CLOSE}"
_QUOTES = "\"'“”‘’「」`$"
_TOKENS_AN_OBSERVATION = 6  # at most: an index, a symbol, a state, and a separator after each
LONGEST_WORD = 20
_LONGEST_PAIR = 500
_MISSING = ("na", "n/a", "#n/a", "nan", "none", "null", "?")
_FLOAT = re.compile(r"-?[0-9]{1,15}\.[0-9]{0,30}(?:e[-+]?[0-9]{1,2})?")
# What code wraps around a list: `obs = np.array(`, `O: `, `, dtype=int`, `]'; % a comment`.
_WRAPPING = re.compile(
    r"^(?:Name: .{0,80})?dtype: \w+$|^[ \t]*(?P<label>[^\W\d][\w.{} \[\]]{0,30})(?:[=＝:：]|<-)"
    r"|\b(?:np\.|numpy\.)?array(?=\()|\bc(?=\()|\bdtype=[^\s)]+(?=\))"
    r"|(?<=\])'?;?[ \t]*(?:[%#].*)?$|(?<=\d) \.\.\.\n(?= *\d)",
    re.MULTILINE,
)

_LINE_NUMBER = re.compile(r"^ *\(?(\d+)[.):] +(?!\d+\.)(?=\S)", re.MULTILINE)


class Line(NamedTuple):
    """The words of one line, or of one pair of brackets at this `depth`."""

    words: list[str]
    depth: int


class Alphabet:
    """Names, found from the ways that people spell them."""

    def __init__(self, names: Sequence[str], gap: str | None = None) -> None:
        self.names, self.gap = names, None if gap in names else gap
        self._exact = {*names, self.gap} if self.gap else set(names)
        folds = Counter(map(_fold, self._exact))
        self._folded = {_fold(name): name for name in self._exact if folds[_fold(name)] == 1}
        self._numbers = {float(n): n for n in names if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", n)}
        self.by_character = all(len(name) == 1 for name in names)

    def find(self, word: str) -> str | None:
        """The one name that a word stands for."""
        for text in (word, word.strip(_QUOTES), word.strip(_QUOTES).removesuffix(".")):
            if text in self._exact:
                return text
            folded = _fold(text)
            if folded in self._folded:
                return self._folded[folded]
            if _FLOAT.fullmatch(folded) and float(folded) in self._numbers:
                return self._numbers[float(folded)]
        return None

    def pieces(self, word: str) -> list[str]:
        """The word itself if it is a name, or else its parts, which may not be names either."""
        if self.find(word) is not None:
            return [word]
        parts = re.split(r"->|-", word)
        if len(parts) > 1 and all(map(self.find, parts)):
            return parts
        # -1 and 2.5 are one wrong symbol each, not several.
        if self.by_character and not re.fullmatch(r"-[0-9]+|-?[0-9]*\.[0-9]+", word):
            bare = word if set(word) <= self._exact else word.strip(_QUOTES).removesuffix(".")
            if any(map(self.find, set(bare))):
                return list(bare)
        return [word]

    def resembles(self, word: str, alone: bool) -> bool:
        """Whether a word could be a misspelt name, where names stand `alone` or in runs."""
        if is_number(word) or _fold(word) in _MISSING:
            return True
        if len(self._numbers) == len(self.names):
            return 2 * sum(map(str.isdigit, word)) >= len(word)
        if self.by_character and len(word) > 2:
            strange = [char for char in word if not self.find(char)]
            # A run may begin with many of one wrong symbol, such as the N of unread bases.
            return not alone and (2 * len(strange) < len(word) or len(set(strange)) == 1)
        if self.by_character:
            return len(word) == 1 or any(map(self.find, word))
        parts = re.findall(r"\w+", word[:_LONGEST_PAIR])
        if any(name.startswith(word) for name in self.names) or any(map(self.find, parts)):
            return True
        nearest = nearest_name(word, self.names)
        return nearest is not None and abs(len(nearest) - len(word)) <= 2


def is_number(word: str) -> bool:
    return bool(re.fullmatch(r"[-+]?\d+(\.\d*)?", word))


def is_count(labels: Sequence[str]) -> bool:
    """Whether labels only number their rows or columns, from 0 or from 1."""
    return any(list(labels) == [str(k + base) for k in range(len(labels))] for base in (0, 1))


def split_lines(text: str, symbols: Alphabet, states: Alphabet, most: int | None) -> Iterator[Line]:
    """The lines of a text. A list in brackets is one line however it is wrapped."""
    names = [*symbols.names, *states.names]
    if not any(re.search(r"[=＝:：(\[\]\\$%#]|<-", name) for name in names):
        text = without_latex(text) if re.search(r"\\(?:\{|text|math|left)", text) else text
        text = _without_line_numbers(without_print_marks(text))
        text = _WRAPPING.sub(lambda match: _unwrapped(match, symbols), text)
    pattern, depth, divided = _token_pattern(names), 0, 0
    words: list[str] = []
    for count, match in enumerate(pattern.finditer(text)):
        if most is not None and count > _TOKENS_AN_OBSERVATION * most + 100:
            raise InputError("too_many", what="observations", limit=most)
        kind, token = match.lastgroup, match[0]
        if kind == "quoted":
            words += _unquoted(token, pattern, symbols, states)
        elif kind == "word":
            words.append(token)
        elif kind == "arrow" or (token == "\n" and depth):
            continue
        elif token == ";" and (not depth or len(words) - divided < 2):
            divided = len(words)  # only after several words in brackets is it MATLAB's end of a row
        else:
            divided = 0
            if words:
                yield Line(words, depth)
            words, depth = [], max(0, depth + (kind == "open") - (kind == "close"))
    if words:
        yield Line(words, depth)


def tagged(word: str, symbols: Alphabet, states: Alphabet) -> tuple[str, str] | None:
    """The two halves of `word/TAG`, if at least one of them is known."""
    if not states.names or "/" not in word or len(word) > _LONGEST_PAIR or symbols.find(word):
        return None
    cuts = [slash.start() for slash in re.finditer("/", word)]
    halves = [(word[:cut], word[cut + 1 :]) for cut in reversed(cuts)]
    known = [bool(symbols.find(left)) + bool(states.find(right)) for left, right in halves]
    return halves[known.index(max(known))] if any(known) else None


def spelled(word: str) -> str:
    """A word as it must be typed to be read back whole."""
    if re.search(rf"[{_BREAK}{_QUOTES}>=＝:：<]", word):
        return '"' + word.replace('"', '""') + '"'
    return word


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _unwrapped(match: re.Match[str], symbols: Alphabet) -> str:
    words = (match["label"] or "").split()
    could_be_data = len(words) > 1 or match[0].endswith((":", "："))
    return match[0] if could_be_data and any(map(symbols.find, words)) else " "


def _without_line_numbers(text: str) -> str:
    """A numbered list of sequences. numpy's `1. 3. 2.` is none."""
    numbers = _LINE_NUMBER.findall(text)
    counts = numbers == [str(k) for k in range(1, len(numbers) + 1)]
    return _LINE_NUMBER.sub("", text) if counts and len(numbers) > 1 else text


def _token_pattern(names: Sequence[str]) -> re.Pattern[str]:
    awkward = sorted((n for n in names if re.search(f"[{_BREAK}]", n)), key=len, reverse=True)
    # A name such as "," or " " is a separator too, so it counts only where it stands apart.
    whole = "".join(
        (r"(?<!\S)" if re.match(f"[{_BREAK}]", name) else "")
        + rf"(?i:{re.escape(name)})(?:/[^{_BREAK}]+)?(?![^{_BREAK}])|"
        for name in awkward
        if name.strip()
    )
    quoted = rf"""(?:"(?:[^"]|""){{1,500}}"|'[^'\n]{{1,500}}')(?![^{_BREAK}])"""
    return re.compile(
        rf"(?P<quoted>{quoted})|(?P<word>{whole}(?!->(?!\S))[^{_BREAK}]+)"
        rf"|(?P<open>[{_OPEN}])|(?P<close>[{_CLOSE}])|(?P<end>[\n;])|(?P<arrow>->)"
    )


def _unquoted(
    token: str, pattern: re.Pattern[str], symbols: Alphabet, states: Alphabet
) -> list[str]:
    inner = token[1:-1].replace('""', '"')
    if not symbols.names or symbols.find(inner) or states.find(inner):
        return [inner]
    if (pair := tagged(inner, symbols, states)) and symbols.find(pair[0]) and states.find(pair[1]):
        return [inner]
    return [match[0] for match in pattern.finditer(inner) if match.lastgroup in ("word", "quoted")]
