"""MATLAB, and the looser notation of books and printouts: `name = …`, and lists in brackets.

A semicolon or a new line ends a row. A transpose sign may follow, and any other operation is
refused.
"""

import re
from collections.abc import Iterator

from ...engine.errors import InputError
from ...engine.tokens import Alphabet, rows_of
from .sheet import Sheet

_WIDE = str.maketrans("（）［］【】｛｝＝：", "()[][]{}=:")
_COMMENT = re.compile(
    r"(?<!\d)(?<!\d )%.*|(?<=\d )%(?= *[^\W\d]).*|(?<=[,;\] ])(?:#|//)(?:\s.*|$)|\.\.\.[ \t]*\n",
    re.MULTILINE,
)
_NAME = re.compile(
    r"""(?:^|(?<=;))[ \t]*(\[.{1,60}\]|"?[^\W\d](?:[\w.()\[\]{} ]|[,:](?=[\w:, ]*\))){0,40}?"?) *"""
    r"(?:=|<-|:(?![\w:]*\)))",
    re.MULTILINE,
)
_LIST = re.compile(r"(?:[\w.]{0,20}(?=\(\[))?([\[({].*[\])}])(.*)", re.DOTALL)
_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
TRANSPOSE = re.compile(r"\s*(?:\.?['’′ᵀ]|\.T\b|\^(?:\\\w\w )?(?:[Tt]|\\top|\\intercal|\\prime))")


def sections(text: str, alphabet: Alphabet) -> list[tuple[str, str]]:
    """Each name with the text after it. What precedes the first has the name ""."""
    if any(re.search(r"[=:%#\[\](){}（）：]", name) for name in alphabet.names):
        return [("", text)]
    text = re.sub(r"(?m)^\$(\w+) *$", r"\1 =", text.translate(_WIDE))  # as R prints a list
    first, *rest = _NAME.split(_COMMENT.sub("", text))
    named = zip(rest[::2], rest[1::2], strict=True)
    return [("", first), *((name.strip('" '), body.strip(" \t")) for name, body in named)]


def read(text: str, alphabet: Alphabet) -> Iterator[Sheet]:
    """The sheets that one list could be: a comma may be decimal, and a line may only be wrapped."""
    found = _LIST.fullmatch(re.sub(r",\s*dtype=[^\s)]+", "", text.translate(_WIDE).strip()))
    if found is None:
        if re.match(r"\s*[\[({][\s\[({]*[-\d.]", text) and not re.match(r"\s*\(\d+\)", text):
            raise InputError("unclosed_table")
        return
    body, is_turned = found[1], is_transposed(found[2])
    if re.search(r"\w", TRANSPOSE.sub("", found[2], count=1)):
        return
    if sum(map(body.count, "[({")) != sum(map(body.count, "])}")):
        raise InputError("unclosed_table")
    if re.search(r"[^\s,，;\[\](){}]", _INNERMOST.sub("", body)):
        raise InputError("operation")
    groups = [re.sub(r" ?/ ?", "/", group) for group in _INNERMOST.findall(body)]
    wrapped = [part for group in groups for part in group.replace("\n", " ").split(";")]
    rows = re.split(r"[;\n]", groups[0]) if len(groups) == 1 else wrapped
    readings = {"plain": rows, "decimal": rows, "wrapped": wrapped}
    if len({len(alphabet.cells(row.strip(", "))) for row in rows if row.strip()}) > 1:
        readings = readings if ";" in body else {"plain": wrapped}
    for reading, lines in readings.items():
        lines = [line.strip().removesuffix(",") for line in lines if line.strip()]
        cells = tuple(tuple(alphabet.cells(line, reading == "decimal")) for line in lines)
        is_one = len(groups) == 1 or re.match(r"[\[({]\s*[\[({]", body)
        sheet = Sheet(cells, form="list" if is_one else "lists", reading=reading)
        if cells:
            yield sheet.turned() if is_turned else sheet


def read_rows(text: str, alphabet: Alphabet) -> Iterator[Sheet]:
    """Rows with semicolons between them, and no brackets."""
    rows = [row for line in text.strip().split("\n") for row in rows_of(line, alphabet)]
    if len(rows) > text.strip().count("\n") + 1:
        yield Sheet(tuple(tuple(alphabet.cells(row)) for row in rows), form="lists")


def is_transposed(rest: str) -> bool:
    """Whether a transpose sign follows a table. Anything else applied to it is refused."""
    sign = TRANSPOSE.match(rest)
    if re.match(r"[ \t]*(?:\^|\.?[-+*/×@]|\\(?:times|cdot))", rest[sign.end() if sign else 0 :]):
        raise InputError("operation")
    return sign is not None
