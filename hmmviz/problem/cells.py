"""One typed number: 0.5, .5, 0,5, 50%, 1/2, 5e-1 or ０．５."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

Row = tuple[str, ...]
Grid = tuple[Row, ...]

_DECIMAL = r"[-+]?(?:[0-9]{1,40}\.?[0-9]{0,60}|\.[0-9]{1,60})(?:[eE][-+]?[0-9]{1,3})?"
_NUMBER = re.compile(rf"({_DECIMAL})\s*(?:/\s*({_DECIMAL})|(%))?")
_PLAIN = re.compile(r"[0-9]{1,9}\.[0-9]{1,30}(?:e-[0-9]{2})?")
_LOOKALIKES = str.maketrans({",": ".", "。": ".", "−": "-", "⁄": "/"})
_TIMES_TEN = re.compile(r"\s*[×x*]\s*10\^?(?=-)")
_LONGEST_FRACTION = 1000


@lru_cache(maxsize=4096)
def cell_value(text: str) -> Fraction | None:
    """The exact value, or None if the text is not a number that a float can hold."""
    plain = unicodedata.normalize("NFKC", text[:250]).strip().translate(_LOOKALIKES)
    # "10⁻³" and "1½" would turn into other numbers when their small digits are made plain.
    if re.search(r"[0-9][⁰¹²³⁴-⁹¼-¾⅐-⅞]", text):
        return None
    match = _NUMBER.fullmatch(_TIMES_TEN.sub("e", plain))
    if match is None:
        return None
    divisor = Fraction(match[2] or (100 if match[3] else 1))
    if divisor == 0:
        return None
    value = Fraction(match[1]) / divisor
    return value if value == 0 or 5e-324 <= abs(value) <= 1e300 else None


def cell_float(text: str) -> float | None:
    """The nearest float. A large table is mostly plain decimals, which need no exact value."""
    if _PLAIN.fullmatch(text):
        return float(text)
    return None if (value := cell_value(text)) is None else float(value)


def cell_text(value: float | Fraction) -> str:
    """A float in full. A fraction exactly if that is short, else to fifteen digits."""
    if value == int(value):
        return str(int(value))
    if not isinstance(value, Fraction):
        return repr(float(value))
    rounded = f"{float(value):.15g}"
    short = Fraction(rounded) != value and value.denominator <= _LONGEST_FRACTION
    return str(value) if short else rounded


def multiplied(cell: str, factor: Fraction) -> str:
    """A cell times a factor, spelt as it was typed. The inverse factor brings the same text back.

    >>> [multiplied(cell, Fraction(9, 10)) for cell in ("1/2", "0.333", "50%", ",50", "4e-6")]
    ['9/20', '0.2997', '45.0%', ',450', '3.6e-6']
    """
    value, above, below = cell_value(cell), factor.numerator, factor.denominator
    if not value or factor == 1:
        return cell
    if fraction := re.fullmatch(r"([0-9]+)(\s*/\s*)([0-9]+)", cell):
        top, bottom = int(fraction[1]), int(fraction[3])
        if top % below == 0 and bottom % above == 0:
            return f"{top // below}{fraction[2]}{bottom // above}"
        if below == 10:
            return f"{top * above}{fraction[2]}{bottom * below}"
    elif decimal := re.fullmatch(r"([0-9]*)([.,]?)([0-9]*)(\s*%|[eE]-[0-9]+)?", cell):
        # Decimal arithmetic keeps trailing zeros: 0.50 × 0.9 = 0.450, and 0.450 / 0.9 = 0.50.
        digits = Decimal(f"{decimal[1]}.{decimal[3]}")
        is_tenths = below == 10
        product = digits * (Decimal(above) / 10) if is_tenths else digits / (Decimal(below) / above)
        text = f"{product:f}".replace(".", decimal[2] or ".") + (decimal[4] or "")
        if cell_value(text) == value * factor:
            return text if decimal[1] else text.removeprefix("0")
    return cell_text(value * factor)


def grid_text(rows: Iterable[Iterable[float]]) -> Grid:
    return tuple(tuple(map(cell_text, row)) for row in rows)


def row_sum(row: Row) -> float | None:
    """The sum of a row, or None if one of its cells is not a number."""
    values = [value for cell in row if (value := cell_float(cell)) is not None]
    return sum(values) if len(values) == len(row) else None


def transposed(grid: Grid) -> Grid:
    return tuple(zip(*grid, strict=True))
