"""A formula as LaTeX, which Markdown takes too."""

import re

_COMMANDS = str.maketrans(
    {
        **{"α": r"\alpha", "β": r"\beta", "γ": r"\gamma", "δ": r"\delta", "ξ": r"\xi"},
        **{"π": r"\pi", "ψ": r"\psi", "Σ": r"\textstyle\sum", "∞": r"\infty"},
        **{"−": "-", "×": r"\times", "*": "^*", "₂": "_2"},
        **{"｛": r"\{", "｝": r"\}", "\u2002": r"\; "},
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
