"""Splitting a pasted table into cells: LaTeX, MATLAB or numpy, or delimited lines."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from ...engine.errors import InputError
from ..cells import cell_value
from .notation import without_latex, without_print_marks

_WIDE = str.maketrans("，、；：（）［］【】｛｝＝｜\u3000\xa0", ",,;:()[][]{}=|  ")
_ENVIRONMENT = re.compile(
    r"\\begin\{(\w*matrix\*?|array|tabular)\}(?:\[\w\])?(.*?)\\end\{\1\}", re.DOTALL
)
_BRACKETED = re.compile(
    r"^(?![ \t]*\(\d+\)[ \t]*[^\W\d]{2})[ \t]*(?:[^=\n\t]{0,40}(?:[=:]|<-)[ \t]*)?"
    r"(?:(?:\w+\.)?(?:array|asarray|matrix|mat|tensor|c)(?=\())?"
    r"(?P<body>[\[({])[ \t\[({]*(?:$|[%#]|['\"]?[-+.\d])",
    re.MULTILINE,
)
_TRANSPOSE = re.compile(r"\s*(?:\.?['’′ᵀ]|\.T\b|\^(?:\\\w\w )?(?:[Tt]|\\top|\\intercal|\\prime))")
_FACTOR = re.compile(r"[\d*×·][\s(\[]*$|\\(?:times|cdot)[\s(\[]*$")
_NAMED = re.compile(r"([^=:\t|,;]{1,60})[=:][ ]*([-+.\d][-+.,;/%\deE ]*)")
_DECIMAL_COMMA = re.compile(r"[01],\d+(?:[eE]-\d+)?|\d+,\d+%")


class Cells(NamedTuple):
    rows: list[list[str]]
    spaced: bool = False
    """Whether spaces divide the cells, so that a title looks like a row of labels."""
    turned: bool = False
    """Whether the text ends in a transpose sign."""
    before: Sequence[list[str]] = ()
    """The words of each line before an opening bracket."""


def split_cells(text: str, names: Sequence[str], width: int | None) -> Cells:
    """The cells of each row. `names` may hold spaces, and `width` settles what 0,1 means."""
    if not any(name != name.translate(_WIDE) for name in names):
        text = text.translate(_WIDE)
    if "\\begin{" in text:
        return _latex(text)
    is_maths = re.search(r"(?:\)|\\right.)\s*\^|\\(?:left|pi|[dt]?frac)", text) and "|" not in text
    text = without_latex(text) if is_maths else without_print_marks(text)
    if opening := _BRACKETED.search(text):
        before = [line for line in text[: opening.start()].split("\n") if line.strip()]
        if any(map(_has_fraction, before[-1:])):
            raise InputError("several_tables")
        return _bracketed(text[opening.start("body") :])._replace(before=list(map(_listed, before)))
    lines = [line for line in text.split("\n") if line.strip() and not line.rstrip().endswith("=")]
    if any("=" in name or ":" in name for name in names):
        return _delimited(lines, names, width)
    return _with_names(lines, names, width)


def _with_names(lines: list[str], names: Sequence[str], width: int | None) -> Cells:
    """`pi = 0.2, 0.8` names a whole table, but `Rain: 0.7 0.3` or `P(Sun) = 0.4` names a row."""
    if any(len(re.findall(r"[=:] *[\d.]", line)) > 1 for line in lines):
        raise InputError("named_cells")
    found = {k: match for k, line in enumerate(lines) if (match := _NAMED.fullmatch(line.strip()))}
    labels = {k: re.sub(r"^\w+\((.+)\)$", r"\1", match[1].strip()) for k, match in found.items()}
    if len(found) > 1 or (len(lines) > 1 and set(labels.values()) & set(names) and 0 not in found):
        rows = [
            [labels[k], *_listed(found[k][2])] if k in found else _listed(line)
            for k, line in enumerate(lines)
        ]
        return Cells(rows, spaced=True)
    for k, match in found.items():
        if "=" in lines[k] or len(_listed(match[2])) > 1:  # "Example: 10.2" is a title
            lines = [*lines[:k], match[2], *lines[k + 1 :]]
    return _delimited(lines, names, width)


def _is_turned(rest: str) -> bool:
    """Whether a transpose sign follows a table. Anything else applied to it is refused."""
    sign = _TRANSPOSE.match(rest)
    if re.match(r"[ \t]*(?:\^|\.?[*/×]|\\(?:times|cdot))", rest[sign.end() if sign else 0 :]):
        raise InputError("operation")
    return sign is not None


def _has_fraction(line: str) -> bool:
    return bool(re.match(r"[\s\d.,;/]*\d[./]\d[\s\d.,;/]*$", line[:200]))


def _latex(text: str) -> Cells:
    text = re.sub(r"(?<!\\)%.*", "", text)
    if sum(map(text.count, ("matrix}", "{array}", "{tabular}"))) > 2:
        raise InputError("several_tables")
    if (found := _ENVIRONMENT.search(text)) is None:
        raise InputError("unclosed_table")
    body = found[2]
    if found[1] in ("array", "tabular"):
        body = re.sub(r"^\s*\{(?:[^{}]|\{[^{}]*\})*\}", "", body)
    body = re.sub(r"\\(?:hline|toprule|midrule|bottomrule|cline\{.{0,9}?\})", "", body)
    lines = re.split(r"\\\\(?:\[\d[^\]]{0,9}\])?|\\cr\b", body)
    rows = [[without_latex(cell) for cell in re.split(r"(?<!\\)&", line)] for line in lines]
    if found[1] != "tabular" and _FACTOR.search(
        without_latex(re.split(r"\$|\\\[|\n", text[: found.start()])[-1][-200:])
    ):
        raise InputError("operation")
    rest = without_latex(text[found.end() : found.end() + 200]).lstrip(")].")
    return Cells(rows, turned=_is_turned(rest))


def _bracketed(text: str) -> Cells:
    text = re.sub(r"(?<!\d)%.*|#.*|//.*", "", text)
    text = re.sub(r"\.\.\.[ \t]*\n|,\s*dtype=[\w.'\"]+", " ", text)
    last = max(map(text.rfind, "])}"))
    if sum(map(text.count, "[({")) != sum(map(text.count, "])}")):
        raise InputError("unclosed_table")
    body, rest = text[: last + 1], text[last + 1 :]
    turned = _is_turned(rest)
    if "=" in body or re.search(r"\d", rest):
        raise InputError("several_tables")
    groups = re.findall(r"[\[({]([^\[\](){}]*)[\])}]", body)
    if re.search(r"[^\s,;\[\](){}]", re.sub(r"[\[({][^\[\](){}]*[\])}]", "", body)):
        raise InputError("unclosed_table")
    lines = groups if len(groups) > 1 else re.split(r"[;\n]", "".join(groups))
    rows = [_listed(line) for line in lines if line.strip()]
    return Cells(rows, turned=turned)


def _listed(line: str) -> list[str]:
    line = re.sub(r" ?/ ?", "/", line.strip().removesuffix(",").strip())
    words = line.split()
    if len(words) > 1 and _has_decimal_commas(words):
        return words
    return [cell.strip("'\"") for cell in re.split(r"\s*,\s*|\s+", " ".join(words))]


def _has_decimal_commas(words: list[str]) -> bool:
    return all(_DECIMAL_COMMA.fullmatch(word) for word in words if "," in word)


def _delimited(lines: list[str], names: Sequence[str], width: int | None) -> Cells:
    numeric = [line for line in lines if re.search(r"\d[\s\"|,;%*]{0,50}$", line[-60:])] or lines
    if not numeric:
        raise InputError("no_table")
    last = numeric[-1]
    if "\t" in last.strip(" "):
        return Cells(_by_csv(lines, "\t"))
    if "|" in last:
        rows = [re.split(r"(?<!\\)\|", line.strip()) for line in lines if line.strip("|:-+ ")]
        return Cells([[_markdown_cell(cell) for cell in row] for row in rows])
    if ";" in last:
        pieces = [piece for line in lines for piece in line.split(";") if piece.strip()]
        if (
            cell_value(pieces[-1] if pieces else "") is None
            and len(_listed(last.rstrip("; ").split(";")[-1])) > 1
        ):
            return Cells([_listed(piece) for piece in pieces], spaced=True)  # MATLAB, no brackets
        return Cells(_by_csv(lines, ";"))
    if any("," in line for line in numeric[-2:]) and not _commas_are_decimal(numeric[-2:], width):
        return Cells(_by_csv(lines, ","))
    spaced = sorted((name for name in names if " " in name.strip()), key=len, reverse=True)
    word = re.compile("".join(rf"{re.escape(name)}(?!\S)|" for name in spaced) + r"\S+")
    lines = [re.sub(r"(?<=\d) ?/ ?(?=\d)", "/", re.sub(r"(?<=\d) %", "%", line)) for line in lines]
    return Cells([word.findall(line) for line in lines], spaced=True)


def _commas_are_decimal(lines: list[str], width: int | None) -> bool:
    words = [word for line in lines for word in line.split()]
    if not _has_decimal_commas(words):
        return False
    # "0,1" alone on its line is a row of an identity matrix, unless one column is expected.
    return width == 1 or not all(re.fullmatch(r"[01],[01]", line.strip()) for line in lines)


def _by_csv(lines: list[str], delimiter: str) -> list[list[str]]:
    try:
        rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        return [[cell.strip() for cell in row] for row in rows]
    except csv.Error:
        raise InputError("no_table") from None


def _markdown_cell(cell: str) -> str:
    cell = re.sub(r"^(\*\*|`)(.+)\1$", r"\2", cell.strip()).replace("\\|", "|")
    is_maths = cell.startswith("$") and cell_value(without_latex(cell)) is not None
    return without_latex(cell) if is_maths else cell
