"""The approximate algorithm against Viterbi, and every decoder side by side."""

from ...analysis.decoders import (
    Decoded,
    compare_decoders,
    differences,
    leaders,
    marked,
    tied_columns,
)
from ...analysis.paths import Zero
from ...charts import decodings, paths
from ...charts.heatmaps import Span
from ...engine.names import names_of
from ...language.names import path_text
from ...language.numbers import decimals, percent
from ..current import Current
from ..display import Cell, chart, plot_data, say, table

_MOST_ZEROS = 3


def against_viterbi(current: Current, span: Span) -> None:
    tr, model, posterior = current.visitor.tr, current.model, current.posterior
    best, approximate = (marked(path, posterior) for path in (current.best.path, posterior.path))
    plot_data(span, best.path, tr("decoder.viterbi"))
    chart(decodings.over_gamma(span, posterior.gamma, best, approximate, tr), "decodings")
    differing = [step + 1 for step in differences(best.path, approximate.path)]
    key = "agree" if not differing else "differ_once" if len(differing) == 1 else "differ_at"
    say(tr(f"compare.{key}", count=len(differing), steps=differing))
    decoded = {"viterbi": best, "approximate": approximate}
    rows = (
        (tr(f"decoder.{key}"), path_text(names_of(d.path, model.states)), _probability(current, d))
        for key, d in decoded.items()
    )
    table(["", tr("compare.path"), "P(I, O)"], rows)
    if approximate.zeros:
        say(tr("compare.impossible", zeros=zeros_text(approximate.zeros, current)), "error")


def side_by_side(current: Current, span: Span) -> None:
    tr, truth = current.visitor.tr, current.true_path
    key = (current.key, None if truth is None else truth.tobytes())
    decoded = current.visitor.memo(
        "decoders", key, lambda: compare_decoders(current.best, current.posterior, truth)
    )
    named = {tr(f"decoder.{name}"): result for name, result in decoded.items()}
    zeros = {name: result.zeros for name, result in named.items()}
    chart(
        paths.bands(span, {name: result.path for name, result in named.items()}, zeros), "decoders"
    )
    plot_data(span, current.best.path, tr("decoder.viterbi"))
    rivals = {name: result for name, result in named.items() if name != tr("decoder.truth")}
    likeliest = leaders({name: result.log_probability for name, result in rivals.items()})
    surest = leaders({name: result.expected_right for name, result in rivals.items()})
    sentence = tr("decoders.verdict", likeliest=likeliest, surest=surest)
    if truth is not None:
        closest = leaders({name: result.accuracy or 0 for name, result in rivals.items()})
        sentence = tr(
            "decoders.verdict_with_truth", likeliest=likeliest, surest=surest, closest=closest
        )
    say(sentence)
    heads = ["", "P(I, O)", tr("decoders.expected", length=len(current.observed))]
    heads += [tr("decoders.accuracy")] * (truth is not None)
    rows = [
        (name, _probability(current, d), decimals(d.expected_right, 3), percent(d.accuracy or 0))
        for name, d in named.items()
    ]
    table(heads, (row[: len(heads)] for row in rows))
    for name, result in named.items():
        if result.zeros:
            say(
                tr(
                    "decoders.impossible",
                    name=name,
                    zeros=zeros_text(result.zeros, current),
                ),
                "error",
            )
    if tied := tied_columns(current.best):
        say(tr("decoders.tied", steps=[step + 1 for step in tied]), "faint")
    if "greedy" not in decoded:
        say(tr("decoders.greedy_stuck"), "warning")


def zeros_text(zeros: list[Zero], current: Current) -> str:
    """The entries of probability 0 that a path uses."""
    model, tr, texts = current.model, current.visitor.tr, []
    for step, (key, row, column) in zeros[:_MOST_ZEROS]:
        kind: str = key
        if key == "emission":
            name = model.family.labels(current.observed[step : step + 1])[0]
        elif column < len(model.states):
            kind, name = (
                "prior" if key == "start" and not model.start_at else key,
                model.states[column],
            )
        else:
            kind, name = "end" if model.final_states is None else "final", ""
        texts.append(tr(f"zero.{kind}", step=step + 1, row=model.states[row], column=name))
    return tr("common.semicolon").join(texts + ["…"] * (len(zeros) > _MOST_ZEROS))


def _probability(current: Current, decoded: Decoded) -> Cell:
    return Cell(current.probability(decoded.log_probability), "bad" if decoded.zeros else "")
