"""What programs print: Markdown, R's vectors and matrices, MATLAB's blocks, pandas's Series."""

import re

from ...engine.errors import InputError
from ...engine.tokens import Alphabet
from .latex import plain
from .sheet import Sheet

_MATLAB_BLOCK = re.compile(
    r"^ *(?:Columns? \d+(?: (?:through|and) \d+)?:?|列 \d+.*) *$", re.MULTILINE
)
_R_LINE = re.compile(r" *\[(\d+)(,?)\] +(?=[^\s\[,;])(.*)")
_FOOTER = re.compile(
    r"Levels: .*|(?:(?:Name|Length|Freq): .{0,80})?dtype: \w+|\[\d+ rows x \d+ columns\]"
)


def unframed(text: str) -> str:
    """Without a code fence, knitr's ##, or a prompt such as Out[3]: or >>."""
    text = re.sub(r"(?m)^```\w* *\n?|^Out ?\[\d+\]: *|^>>>? (?:\w+ *$)?", "", text)
    is_knitted = all(line.startswith(("##", "#>")) for line in text.split("\n") if line.strip())
    return re.sub(r"(?m)^#[#>] ?", "", text) if is_knitted else text


def read(text: str, alphabet: Alphabet) -> Sheet | None:
    lines = [line for line in text.split("\n") if line.strip()]
    notes = (lines.pop(),) if lines and _FOOTER.fullmatch(lines[-1].strip()) else ()

    def cells(line: str) -> tuple[str, ...]:
        return tuple(alphabet.cells(line, by_spaces=True))

    title, *blocks = _MATLAB_BLOCK.split(text)
    if re.search(r"(?m)^ *1\.0+e[-+]\d+ \* *$", text):
        raise InputError("operation")
    if blocks:
        pages = [[cells(line) for line in block.split("\n") if line.strip()] for block in blocks]
        if len(set(map(len, pages))) > 1:
            raise InputError("not_a_table", table="pasted")
        return Sheet(tuple(sum(row, ()) for row in zip(*pages, strict=True)), notes=cells(title))
    numbered = [found for line in lines if (found := _R_LINE.fullmatch(line))]
    if numbered and numbered[0][1] == "1":
        others = [line for line in lines if not _R_LINE.fullmatch(line)]
        rows: dict[str, tuple[str, ...]] = {}
        for found in numbered:  # a wide matrix comes in blocks, and a long vector in lines
            key = found[1] if found[2] else ""
            rows[key] = rows.get(key, ()) + cells(found[3])
        if [found[1] + found[2] for found in numbered].count("1") > 1:
            raise InputError("several_tables")
        above = [cells(line) for line in others if not re.fullmatch(r"( *\[,\d+\])+ *", line)]
        form = "spaced" if above and numbered[0][2] else "list"
        kept = () if form == "spaced" else tuple(map(" ".join, above))
        return Sheet(
            (*above[: len(above) - len(kept)], *rows.values()), None, None, kept + notes, form
        )
    if "dtype" in "".join(notes):
        pairs = [line.rsplit(None, 1) for line in lines if len(line.split()) > 1]
        labels, values = (tuple(pair[k].strip() for pair in pairs) for k in (0, 1))
        return Sheet((values,), None, labels, notes)
    if sum(line.strip().startswith("|") for line in lines) > 1 and not alphabet.find("|"):
        table = (line.strip().removeprefix("|").removesuffix("|") for line in lines)
        split = (re.split(r"(?<!\\)\|", line) for line in table if line.strip("|:-+= "))
        return Sheet(tuple(tuple(map(_markdown_cell, row)) for row in split), form="delimited")
    return Sheet(tuple(map(cells, lines)), notes=notes, form="spaced") if notes else None


def _markdown_cell(cell: str) -> str:
    cell = re.sub(r"^(\*\*|`)(.+)\1$", r"\2", cell.strip()).replace("\\|", "|")
    return plain(cell) if cell.startswith("$") and "\\" in cell else cell.strip("$")
