"""A derivation's lines as LaTeX, which Markdown takes too."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product

import numpy as np

from ..explain.derivation import Factor, Lines
from ..explain.notation import Notation, in_numbers

_COMMANDS = str.maketrans(
    {
        **{"α": r"\alpha", "β": r"\beta", "γ": r"\gamma", "δ": r"\delta", "ξ": r"\xi"},
        **{"π": r"\pi", "ψ": r"\psi", "Σ": r"\textstyle\sum", "∞": r"\infty"},
        **{"−": "-", "×": r"\times", "*": "^*", "₂": "_2"},
        **{"λ": r"\lambda", "μ": r"\mu", "σ": r"\sigma"},
    }
)
_PLAIN_DIGITS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def tex(text: str) -> str:
    r"""A formula or a number. It must hold no name of a user's.

    >>> print(tex("ln δ_{1}(2) = 2.5×10⁻⁹"))
    \ln \delta_{1}(2) = 2.5 \times 10^{-9}
    """
    text = re.sub("×10([⁻⁰¹²³⁴-⁹]+)", lambda x: f" × 10^{{{x[1].translate(_PLAIN_DIGITS)}}}", text)
    text = re.sub(r"(?<=[)}\]]) (?=[^\W\d])(?!ln|log)", r"\\, ", text)
    text = text.replace("πA", "π A")
    return re.sub(r"\b(ln|log(?=₂)|max|min|arg)(?![a-z])", r"\\\1", text).translate(_COMMANDS)


def equations(lines: Lines, notation: Notation) -> Iterator[tuple[int, int, str]]:
    """The time, the state and the LaTeX of each line, in order of time."""
    scale, shape = notation.scale, lines.values.shape
    inside, outside = ([_texts(f, notation) for f in fs] for fs in (lines.inside, lines.outside))
    values = notation.values(lines.values)
    combined = notation.values(lines.combined)

    def multiplied(texts: Sequence[str]) -> str:
        return scale.product(map(bracketed, texts)) if len(texts) > 1 else texts[0]

    for k, (row, i) in enumerate(product(*map(range, shape))):
        time, after = lines.times[row], [text(row, i, 0) for text in outside]
        sides = [scale.name(in_numbers(lines.quantity, time, i))]
        if lines.inside:
            sources = range(max(factor.logs.shape[2] for factor in lines.inside))
            terms = [multiplied([text(row, i, j) for text in inside]) for j in sources]
            whole = _operation(lines, terms, notation)
            sides.append(scale.product([whole, *map(bracketed, after)]))
            if after:
                sides.append(multiplied([combined[k], *after]))
        elif lines.operation == "quotient":
            sides.append(scale.quotient(multiplied(after[:-1]), bracketed(after[-1])))
        elif lines.operation == "product":
            formula = scale.formula(*(factor.formula for factor in lines.outside))
            sides.append(in_numbers(formula, time, i))
            if after != [values[k]]:
                sides.append(multiplied(after))
        yield time, i, tex(" = ".join([*sides, values[k]]))


def bracketed(number: str) -> str:
    return f"({number})" if "×" in number else number


def _operation(lines: Lines, terms: list[str], notation: Notation) -> str:
    if lines.operation != "sum":
        return rf"{lines.operation}\{{" + ",\\; ".join(terms) + r"\}"
    if not notation.scale.prefix:
        return f"({' + '.join(terms)})" if lines.outside else " + ".join(terms)
    powers = " + ".join(f"{notation.scale.base}^{{{term}}}" for term in terms)
    return notation.scale.name(f"({powers})")


def _texts(factor: Factor, notation: Notation) -> Callable[[int, int, int], str]:
    texts = np.array(notation.factor(factor), dtype=object).reshape(factor.logs.shape)
    times, states, sources = factor.logs.shape
    return lambda row, i, j: str(texts[row % times, i % states, j % sources])
