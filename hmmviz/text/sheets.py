"""δ, ψ, α, β, γ and the decoded paths as CSV, one time step a row."""

from collections.abc import Iterable, Sequence

from ..engine.arrays import Floats, Ints
from ..engine.decoding import Viterbi
from ..engine.encoding import names_of
from ..engine.posterior import Posteriors
from ..formats.spreadsheet import as_csv, log_cell, probability_cell
from .catalog import Text

SHEETS = {"delta": "δ", "psi": "ψ", "alpha": "α", "beta": "β", "gamma": "γ", "paths": "I*"}


def sheet(
    name: str, best: Viterbi, posterior: Posteriors, true_path: Ints | None, t: Text
) -> bytes:
    states = best.model.states
    heads = [f"{SHEETS[name]}({state})" for state in states]
    rows: Iterable[Sequence[str | float]]
    if name == "paths":
        paths = {"viterbi": best.path, "approximate": posterior.path, "truth": true_path}
        known = {key: names_of(path, states) for key, path in paths.items() if path is not None}
        heads, rows = [t(f"decoder.{key}") for key in known], zip(*known.values(), strict=True)
        if best.beam is not None:
            heads[0] = t("beam.width", width=best.beam)
    elif name == "psi":
        rows = (["" if j < 0 else states[j] for j in row] for row in best.psi.tolist())
    elif name == "gamma":
        rows = posterior.gamma.tolist()
    else:
        logs: Floats = getattr(best if name == "delta" else posterior, f"log_{name}")
        heads += [f"ln {head}" for head in heads]
        rows = ([*map(probability_cell, row), *map(log_cell, row)] for row in logs.tolist())
    observed = names_of(best.codes, best.model.symbols)
    return as_csv(
        ["t", t("common.observation"), *heads],
        ([k + 1, observed[k], *row] for k, row in enumerate(rows)),
    )
