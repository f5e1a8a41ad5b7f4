"""The one number format: exact where that is short, else four significant digits or more."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LN_10 = math.log(10)
DIGITS = 4
_EXACT_DIGITS = 7
_SMALLEST_PLAIN = 0.99995e-4


def number(value: float, digits: int = DIGITS) -> str:
    """
    >>> number(0.130218), number(1 / 6), number(2.5e-9), number(999.96123456)
    ('0.130218', '0.1667', '2.5×10⁻⁹', '1000')
    """
    if value < 0:
        return "−" + number(-value, digits)
    if value == 0 or not math.isfinite(value):
        return {0: "0", math.inf: "∞"}.get(value, "NaN")
    if not _SMALLEST_PLAIN <= value < 1e7:
        return _scientific(math.log(value), digits)
    exact = f"{value:.{_EXACT_DIGITS}g}"
    if abs(float(exact) - value) <= 1e-11 * value:
        return exact
    rounded = f"{value:.1f}" if value >= 10 ** (digits - 1) else f"{value:#.{digits}g}"
    return rounded.removesuffix(".")


def ends(low: float, high: float) -> tuple[str, str]:
    """The ends of a range within 0 and 1, with enough digits to part them from each other and 1.

    >>> ends(0.99996123, 1)
    ('0.99996', '1')
    >>> ends(1 - 5e-9, 1 - 2e-12)
    ('(1 − 5×10⁻⁹)', '(1 − 2×10⁻¹²)')
    """
    values = {low, high, 1.0}
    enough = (d for d in range(DIGITS, 16) if len({f"{x:.{d}g}" for x in values}) == len(values))
    digits = next(enough, 16)

    def text(value: float) -> str:
        return f"(1 − {number(1 - value)})" if 0 < 1 - value < 1e-6 else number(value, digits)

    return text(low), text(high)


def probability(log_value: float, digits: int = DIGITS) -> str:
    """exp(log_value), however far below the range of a float.

    >>> probability(-1395.448921)
    '9.209×10⁻⁶⁰⁷'
    """
    if log_value == -math.inf or abs(log_value) < 30:
        return number(math.exp(log_value), digits)
    return _scientific(log_value, digits)


def count(log_value: float) -> str:
    """A whole number, given its log."""
    return f"{round(math.exp(log_value)):,}" if log_value < 25 else _scientific(log_value)


def decimals(value: float, places: int = 4) -> str:
    """A log score, or anything else that is compared by its difference."""
    text = f"{value:.{places}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text.replace("-", "−").replace("inf", "∞")


def chance(value: float, places: int = 4) -> str:
    """A probability in a narrow cell. Only a true 0 or 1 reads as one.

    >>> chance(0.25), chance(2e-5), chance(0.99998), chance(0)
    ('0.25', '<0.0001', '>0.9999', '0')
    """
    text, unit = decimals(value, places), 10.0**-places
    if text == "0" and value > 0:
        return f"<{decimals(unit, places)}"
    return f">{decimals(1 - unit, places)}" if text == "1" and value < 1 - 1e-12 else text


def percent(share: float) -> str:
    if 0 < share < 0.0005:
        return f"{number(100 * share)}%"
    return "> 99.9%" if 0.9995 <= share < 1 - 1e-12 else f"{decimals(100 * share, 1)}%"


def rough_count(log_value: float) -> str:
    """
    >>> rough_count(math.log(6_317_119)), rough_count(1000)
    ('6,300,000', '10⁴³⁴')
    """
    if log_value > 15 * _LN_10:
        return _power_of_ten(round(log_value / _LN_10))[1:]
    return f"{float(f'{math.exp(log_value):.2g}'):,.0f}"


@dataclass(frozen=True)
class Scale:
    """Shows log scores as probabilities, or as logs. In logs a product becomes a sum."""

    prefix: str = ""
    base: str = ""
    unit: float = 1.0
    times: str = " × "
    digits: int = DIGITS

    def value(self, log_value: float) -> str:
        return (
            decimals(log_value / self.unit, self.digits)
            if self.prefix
            else probability(log_value, self.digits)
        )

    def name(self, symbol: str) -> str:
        return self.prefix + symbol

    def product(self, factors: Iterable[str]) -> str:
        return self.times.join(factors).replace("+ −", "− ")

    def juxtaposed(self, formulas: Iterable[str]) -> str:
        return self.times.replace(" × ", " ").join(formulas)

    def formula(self, *symbols: str) -> str:
        return self.juxtaposed(map(self.name, symbols))

    def quotient(self, top: str, bottom: str) -> str:
        return f"{top} − ({bottom})" if self.prefix else f"{top} / {bottom}"


@dataclass(frozen=True)
class Distances(Scale):
    """Shows the log score -d as the distance d."""

    times: str = " + "
    places: int | None = None

    def value(self, log_value: float) -> str:
        return self.length(0.0 - log_value)

    def length(self, distance: float) -> str:
        return number(distance) if self.places is None else decimals(distance, self.places)


SCALES = {
    "probability": Scale(),
    "ln": Scale("ln ", "e", times=" + "),
    "log2": Scale("log₂ ", "2", math.log(2), " + "),
}
# The distances of a typed graph, and those of a trellis, which are -ln p.
LENGTHS, NATS = Distances(), Distances(places=3)


def scale_of(numbers: str, digits: int) -> Scale:
    return replace(SCALES[numbers], digits=digits)


def _scientific(log_value: float, digits: int = DIGITS) -> str:
    exponent, fraction = divmod(log_value / _LN_10, 1)
    mantissa = f"{10**fraction:.{digits}g}"
    if mantissa == "10":
        mantissa, exponent = "1", exponent + 1
    return mantissa + _power_of_ten(exponent)


@lru_cache(maxsize=64)
def _power_of_ten(exponent: float) -> str:
    return "×10" + str(int(exponent)).translate(_SUPERSCRIPTS)
