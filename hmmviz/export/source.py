"""A problem as Python or MATLAB source."""

import json
import re
import textwrap
from collections.abc import Iterable, Sequence

from ..engine.arrays import Observed
from ..engine.model import HMM
from ..language.messages import Translator
from ..problem.cells import Grid, Row, cell_text, cell_value
from ..problem.draft import Tables


def as_python(model: HMM, typed: Tables, observed: Observed, beam: int | None = None) -> str:
    start, exits, emission = map(_literals, typed)
    n = len(model.states)

    def table(rows: Iterable[Row]) -> str:
        return "[\n" + "".join(f"        [{', '.join(row)}],\n" for row in rows) + "    ]"

    arguments = [
        f"start=[{', '.join(start[0])}]",
        f"transition={table(row[:n] for row in exits)}",
        f"emission={table(emission)}",
        f"states={list(model.states)!r}",
        f"symbols={list(model.symbols)!r}",
        *([f"end=[{', '.join(row[n] for row in exits)}]"] if typed.has_end else []),
        *(["partial=True"] if model.partial else []),
    ]
    return "\n".join(
        [
            "import hmmviz\n\nmodel = hmmviz.HMM(",
            *(f"    {argument}," for argument in arguments),
            ")",
            f"observations = {[model.symbols[k] for k in observed]!r}\n",
            f"best = hmmviz.viterbi(model, observations{f', beam={beam}' if beam else ''})",
            f'print("{"I" if beam else "I*"} =", best.states)',
            f'print("ln {"P(I, O)" if beam else "P*"} =", best.log_probability)',
            'print("ln P(O) =", hmmviz.log_likelihood(model, observations))\n',
        ]
    )


def as_matlab(model: HMM, typed: Tables, observed: Observed, tr: Translator) -> str:
    start, exits, emission = map(_literals, typed)
    n, m = model.emission.shape
    sequence = " ...\n    ".join(textwrap.wrap(" ".join(str(k + 1) for k in observed.tolist()), 90))
    lines = [
        f"states = {_cell_array(model.states)};",
        f"symbols = {_cell_array(model.symbols)};",
        f"p = {_matrix(start)};",
        f"A = {_matrix(row[:n] for row in exits)};",
        f"B = {_matrix(emission)};",
        f"seq = [{sequence}];\n",
        *_comment(tr("matlab.start")),
        f"TRANS = [0 p; zeros({n}, 1) A];",
        f"EMIS = [zeros(1, {m}); B];\n",
    ]
    if typed.has_end:
        lines += [
            *_comment(tr("matlab.end")),
            f"e = {_matrix([tuple(row[n] for row in exits)])};",
            f"TRANS = [TRANS [0; e']; zeros(1, {n + 1}) 1];",
            f"EMIS = [EMIS zeros({n + 1}, 1); zeros(1, {m}) 1];",
            f"seq = [seq {m + 1}];\n",
        ]
    if model.partial:
        lines += _comment(tr("matlab.partial"))
    lines += [
        "best = hmmviterbi(seq, TRANS, EMIS) - 1;",
        f"best = states(best(1:{len(observed)}))",
        "[posterior, logP] = hmmdecode(seq, TRANS, EMIS);",
        f"posterior = posterior(2:{n + 1}, 1:{len(observed)})';",
        "logP\n",
    ]
    return "\n".join(lines)


def _literals(grid: Grid) -> Grid:
    """Cells as source: "1/6" stays a fraction, and "50%" or "0,5" becomes 0.5."""

    def literal(cell: str) -> str:
        is_fraction = re.fullmatch(r"[1-9][0-9]{0,14}/[1-9][0-9]{0,14}", cell)
        return cell if is_fraction else cell_text(float(cell_value(cell) or 0))

    return tuple(tuple(map(literal, row)) for row in grid)


def _matrix(rows: Iterable[Row]) -> str:
    return "[" + ";\n     ".join(" ".join(row) for row in rows) + "]"


def _cell_array(names: Sequence[str]) -> str:
    # A line break would end the quotation, so control characters are spelled out as in JSON.
    safe = (
        re.sub(r"[\x00-\x1f\x85\u2028\u2029]", lambda c: json.dumps(c[0])[1:-1], n) for n in names
    )
    return "{" + ", ".join("'" + name.replace("'", "''") + "'" for name in safe) + "}"


def _comment(text: str) -> list[str]:
    return [f"% {line}" for line in textwrap.wrap(text, 90)]
