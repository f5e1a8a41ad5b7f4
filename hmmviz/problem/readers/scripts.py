"""The parts of a whole problem: from a script, or in a judge's or a toolkit's layout."""

import re
from contextlib import suppress

from ...engine.errors import InputError
from ...engine.tokens import Alphabet
from . import layouts, matlab, printed, python
from .sheet import Sheet

Part = Sheet | str  # a sheet, or text that is yet to be read as one

_SUFFIX = r"(p|probs?|probability|probabilities|matrix|mat|dist|distribution|vector|vec|table)*"
_USUAL_NAMES = {
    "start": r"pi?|π|[ps]0|pi0|delta|(start|starting|init|initial|priors?)(state)?",
    "transition": r"a|t|tr|tpm|trans|transitions?",
    "emission": r"b|em|emis|emiss|emit|emissions?|(obs|observation)(?=prob|mat)",
    "end": r"end|stop",
    "means": r"means?|mu",
    "sds": r"sds?|sigma",
    "rates": r"rates?|lambdas?",
    "states": r"(hidden)?states|statenames|q|s",
    "symbols": r"symbols|alphabet|vocab|vocabulary|v|(possible|all)observations|obs(names|states)",
    "sequences": r"[ox]|obs|observations?|observed|(obs|observations?)?(seq|sequence)s?",
    "lengths": r"lengths",
    "start_at": r"startat",
    "final_states": r"finalstates",
    "partial": r"partial",
}


def parts(text: str) -> dict[str, list[Part]]:
    """What a text gives for each field of a problem, in its order."""
    text = printed.unframed(text)
    found: dict[str, list[Part]] = {}
    for name, part in _rosalind(text) or _kattis(text) or _assignments(text):
        plain = re.sub(
            r"[\W_]", "", re.sub(r"^\w+[.$](?=\w+_$|[ab]$|pi$)|[(\[{].*", "", name.casefold())
        )
        for field, words in _USUAL_NAMES.items():
            if re.fullmatch(f"({words}){_SUFFIX}", plain):
                found.setdefault(field, []).append(part if "(" not in name else "")
    return found


def _assignments(text: str) -> list[tuple[str, Part]]:
    """Whatever is computed is an empty text. A single number, such as T = 3, is only a size."""
    values = python.read(text)
    if values is not None:
        values = values[""] if isinstance(values.get(""), dict) else values  # JSON
        for name, value in values.items():
            values[name] = ""
            with suppress(InputError):
                is_size = isinstance(value, str) and len(name) == 1 and name not in "Oo"
                values[name] = None if is_size else python.sheet_of(value)
        return [(name, part) for name, part in values.items() if part is not None]
    found: list[tuple[str, Part]] = []
    for name, body in matlab.sections(text, Alphabet())[1:]:
        # A list in brackets ends with its line, and the statements after it are no part of it.
        whole = re.match(
            r"\s*[\w.]*[\[({].*?[\])}][^\n\[\]]*?(?:;|$)(?![^\[]*\])", body, re.S | re.M
        )
        if name == "T" and re.match(r"\d+\s", body) and "." not in body:
            found += [("seq", f"T={body}")] * (len(body.split()) > 1)
        elif not re.fullmatch(r"\d+;?\s*", body) or len(name) > 1:
            found.append((name, whole[0] if whole else body.strip().rstrip(";")))
    return found


def _kattis(text: str) -> list[tuple[str, Part]]:
    """A, B, π and perhaps the observations, on a line each that begins with its size."""
    lines = [layouts.sized(line) for line in text.split("\n") if line.strip()]
    sheets = [sheet for sheet in lines if sheet and sheet.reading == "sized"]
    is_whole = len(sheets) == len(lines) in (3, 4) and "=" not in text
    names = ("A", "B", "pi", "seq") if is_whole else ()
    return [(name, sheet._replace(notes=())) for name, sheet in zip(names, sheets, strict=False)]


def _rosalind(text: str) -> list[tuple[str, Part]]:
    """Between lines of dashes: a string and its alphabet, perhaps a path, the states, A and B."""
    blocks = [block.strip("\n") for block in re.split(r"(?m)^-{4,} *$", text)]
    lists = [block for block in blocks if "\n" not in block.strip()]
    lists = lists[1:] if len(lists) > 3 and lists[0].strip().isdigit() else lists  # iterations
    tables = [block for block in blocks if "\n" in block.strip()]
    if len(lists) not in (3, 4) or len(tables) != 2:
        return []
    names = ("seq", "symbols", "states", "A", "B")
    return list(zip(names, [*lists[:2], lists[-1], *tables], strict=True))
