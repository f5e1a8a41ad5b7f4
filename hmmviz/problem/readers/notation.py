"""What LaTeX, R and numpy write around numbers and names, in tables and sequences alike."""

import re

from ...engine.errors import InputError

_R_FIRST = re.compile(r"^ *\[1(,?)\] +(?=[^\s\[,;])", re.MULTILINE)


def without_latex(text: str) -> str:
    r"""Mathematics as it would be typed plainly.

    >>> without_latex(r"$\left(\frac{1}{2},\ 5\times10^{-1}\right)$, \{\text{red}\}")
    '(1/2, 5e-1), (red)'
    """
    part = r"\s*(\{[^{}]*\}|\d)"
    text = re.sub(rf"\\[dtc]?frac{part}{part}", r"\1/\2", text)
    text = re.sub(r"\s*\\(?:times|cdot)\s*10\^", "e", text)
    text = re.sub(r"\\(?:[,;: ]|q?quad)|~", " ", text.replace(r"\{", "(").replace(r"\}", ")"))
    layout = r"\\(?:text\w*|math\w+|boldsymbol|displaystyle|left|right|[!\[\]()])"
    text = re.sub(rf"{layout}|[{{}}]|(?<!\\)\$", "", text)
    return re.sub(r"\\([%&_#$])", r"\1", text).strip()


def without_print_marks(text: str) -> str:
    """Without the `np.int64(…)` of a printed list, and R's [1], [1,] and [,1]."""
    text = re.sub(r"\bnp\.(?:float\d+|int\d+|str_)\(([^()]{1,200})\)", r"\1", text)
    commas = _R_FIRST.findall(text)
    if "," in commas:
        if len(commas) > 1:  # a wide matrix, printed in blocks of columns
            raise InputError("several_tables")
        return re.sub(r"\[(?:\d+,|,\d+)\]", "", text)
    return re.sub(r"\n *\[\d+\]", "", _R_FIRST.sub("", text)) if commas else text
