"""LaTeX: one matrix or tabular, or only its rows. Mathematics becomes what would be typed."""

import re

from ...engine.errors import InputError
from .matlab import is_transposed
from .sheet import Sheet

_TABLE = re.compile(
    r"\\begin\{(\w*matrix\*?|array|tabular)\}(?:\[\w\])?(.*?)\\end\{\1\}", re.DOTALL
)
_GROUP = r"\s*\{(?:[^{}]|\{[^{}]*\})*\}"
_RULES = rf"\\(?:hline|\w+rule(?:\(\w+\))?(?:\{{[-\d]+\}})?|cline{_GROUP}|multicolumn{_GROUP * 2})"
_FACTOR = re.compile(r"(?:[\d*×·]|\\times|\\cdot)[\s(\[]*$")


def read(text: str) -> Sheet | None:
    if "\\begin{" not in text and not ("&" in text and "\\\\" in text):
        return None
    text = re.sub(r"(?<!\\)%.*", "", text)
    if sum(map(text.count, ("matrix}", "{array}", "{tabular}"))) > 2:
        raise InputError("several_tables")
    body, is_turned, found = text, False, _TABLE.search(text)
    if found:
        body = re.sub(f"^{_GROUP}", "", found[2]) if found[1] in ("array", "tabular") else found[2]
        before = re.split(r"\$|\\\[|\n", text[: found.start()])[-1][-200:]
        if found[1] != "tabular" and _FACTOR.search(plain(before)):
            raise InputError("operation")
        is_turned = is_transposed(plain(text[found.end() :][:200]).lstrip(")]."))
    elif "\\begin{" in text:
        raise InputError("unclosed_table")
    lines = re.split(r"\\\\(?:\[\d[^\]]{0,9}\])?|\\cr\b", re.sub(_RULES, "", body))
    rows = (tuple(map(plain, re.split(r"(?<!\\)&", line))) for line in lines if line.strip())
    sheet = Sheet(tuple(rows), form="list" if found and "matrix" in found[1] else "delimited")
    return sheet.turned() if is_turned else sheet


def plain(text: str) -> str:
    r"""
    >>> plain(r"$\left(\frac{1}{2},\ 5\times10^{-1}\right)$, \{\text{red}\}")
    '(1/2, 5e-1), (red)'
    """
    part = r"\s*(\{[^{}]*\}|\d)"
    text = re.sub(rf"\\[dtc]?frac{part}{part}", r"\1/\2", text).replace(r"\pi", "π")
    text = re.sub(r"\s*\\(?:times|cdot)\s*10\^", "e", text)
    text = re.sub(r"\\(?:[,;: ]|q?quad)|~", " ", text.replace(r"\{", "(").replace(r"\}", ")"))
    layout = r"\\(?:text\w*|math\w+|emph|[bi][ft]\b|boldsymbol|displaystyle|left|right|[!\[\]()])"
    return re.sub(r"\\([%&_#$])", r"\1", re.sub(rf"{layout}|[{{}}]|(?<!\\)\$", "", text)).strip()
