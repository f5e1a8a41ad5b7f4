"""Worked solutions, line by line as a textbook prints them. `markup.py` sets them in type."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ..engine.arrays import Floats
from ..engine.decoding import Viterbi
from ..engine.errors import InputError
from ..engine.model import HMM
from ..engine.posterior import Posteriors
from .catalog import Text
from .latex import tables
from .numbers import probability

MOST_TERMS = 20_000
_PLAIN_DIGITS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


class Block(NamedTuple):
    kind: str
    """"title", "heading" or "text" hold plain text. "math" holds LaTeX, and never a user's name."""
    content: str


def fits(model: HMM, length: int) -> bool:
    return length * len(model.states) ** 2 <= MOST_TERMS


def viterbi_solution(result: Viterbi, title: str, t: Text) -> list[Block]:
    model, delta, length = result.model, result.log_delta, len(result.codes)
    blocks = [
        *_opening(result, title, t("solution.viterbi"), t),
        Block("heading", t("part.initialise")),
    ]
    blocks += _first_column(r"\delta", result, delta)
    kept = delta if result.dropped is None else np.where(result.dropped, -np.inf, delta)
    if result.beam is not None:
        blocks.append(Block("text", t("solution.beam", width=result.beam)))
    if length > 1:
        blocks.append(Block("heading", t("part.recurse")))
        blocks.append(_math(r"\delta_t(i) = \max_j [\delta_{t-1}(j)\, a_{ji}]\, b_i(o_t)"))
        blocks.append(_math(r"\psi_t(i) = \arg\max_j [\delta_{t-1}(j)\, a_{ji}]"))
    for step, i in _later_nodes(result):
        terms = ",\\; ".join(_products(kept[step - 1], model.log_transition[:, i]))
        emission = model.log_emission[i, result.codes[step]]
        best = _times(result.candidates(step)[:, i].max(), emission)
        psi = result.psi[step, i]
        line = (
            rf"\delta_{{{step + 1}}}({i + 1}) = \max\{{{terms}\}} \times {_tex(emission)} = {best}"
        )
        pointer = rf",\quad \psi_{{{step + 1}}}({i + 1}) = {psi + 1}" if psi >= 0 else ""
        blocks.append(_math(f"{line} = {_tex(delta[step, i])}{pointer}"))
        if psi >= 0 and len(tied := np.flatnonzero(result.winners(step)[:, i])) > 1:
            blocks.append(Block("text", t("solution.tie", states=(tied + 1).tolist())))
    finals = ",\\; ".join(_endings(model, kept[-1]))
    path = [int(state) + 1 for state in result.path]
    blocks += [
        Block("heading", t("part.terminate")),
        _math(rf"P^* = \max\{{{finals}\}} = {_tex(result.log_probability)}"),
        _math(rf"i^*_{{{length}}} = {path[-1]}"),
        Block("heading", t("part.trace")),
    ]
    for step in range(length - 1, 0, -1):
        blocks.append(
            _math(rf"i^*_{{{step}}} = \psi_{{{step + 1}}}({path[step]}) = {path[step - 1]}")
        )
    blocks.append(_math("I^* = (" + ",\\; ".join(map(str, path)) + ")"))
    blocks.append(Block("text", t("solution.path", path=t("common.comma").join(result.states))))
    return blocks if result.is_unique else [*blocks, Block("text", t("solution.tied_path"))]


def forward_backward_solution(result: Posteriors, title: str, t: Text) -> list[Block]:
    return [
        *_opening(result, title, t("solution.forward_backward"), t),
        Block("heading", t("solution.forward")),
        *_forward(result),
        Block("heading", t("solution.backward")),
        *_backward(result),
        Block("heading", t("solution.gamma")),
        *_gamma(result),
        Block("text", t("solution.approximate", path=t("common.comma").join(result.states))),
    ]


def _opening(result: Viterbi | Posteriors, title: str, method: str, t: Text) -> Iterator[Block]:
    model, comma = result.model, t("common.comma")
    if not fits(model, len(result.codes)):
        raise InputError("solution_too_long", limit=MOST_TERMS)
    yield Block("title", t("solution.title", method=method, title=title) if title else method)
    yield Block("text", t("solution.states", states=comma.join(_numbered(model.states))))
    used = (
        sorted(set(result.codes.tolist())) if len(model.symbols) > 12 else range(len(model.symbols))
    )
    emission = _matrix("B", model.log_emission[:, list(used)])
    symbols = [model.symbols[k] for k in used]
    # The parts of a split table go by column number.
    columns = _numbered(symbols) if len(emission) > 1 else symbols
    yield Block("text", t("solution.symbols", symbols=comma.join(columns)))
    observed = comma.join(model.symbols[k] for k in result.codes)
    yield Block("text", t("solution.observations", observations=observed))
    yield from _matrix(r"\pi", model.log_start[None])
    yield from _matrix("A", model.log_transition)
    yield from emission
    if model.end is not None:
        yield Block("text", t("solution.end"))
        yield from _matrix("e", model.log_end[None])


def _numbered(names: Iterable[str]) -> list[str]:
    return [f"{i} = {name}" for i, name in enumerate(names, 1)]


def _first_column(name: str, result: Viterbi | Posteriors, table: Floats) -> Iterator[Block]:
    model = result.model
    products = _products(model.log_start, model.log_emission[:, result.codes[0]])
    for i, (product, value) in enumerate(zip(products, table[0], strict=True), 1):
        yield _math(rf"{name}_1({i}) = \pi_{{{i}}}\, b_{{{i}}}(o_1) = {product} = {_tex(value)}")


def _forward(result: Posteriors) -> Iterator[Block]:
    model, alpha = result.model, result.log_alpha
    yield from _first_column(r"\alpha", result, alpha)
    yield _math(r"\alpha_t(i) = [\textstyle\sum_j \alpha_{t-1}(j)\, a_{ji}]\, b_i(o_t)")
    for step, i in _later_nodes(result):
        terms = " + ".join(_products(alpha[step - 1], model.log_transition[:, i]))
        emission = model.log_emission[i, result.codes[step]]
        total = _times(result.arriving(step)[i], emission)
        yield _math(
            rf"\alpha_{{{step + 1}}}({i + 1}) = ({terms}) \times {_tex(emission)}"
            f" = {total} = {_tex(alpha[step, i])}"
        )
    finals = " + ".join(_endings(model, alpha[-1]))
    yield _math(rf"P(O \mid \lambda) = {finals} = {_tex(result.log_likelihood)}")


def _backward(result: Posteriors) -> Iterator[Block]:
    model, beta, length = result.model, result.log_beta, len(result.codes)
    for i, value in enumerate(beta[-1], 1):
        yield _math(rf"\beta_{{{length}}}({i}) = {_tex(value)}")
    yield _math(r"\beta_t(i) = \textstyle\sum_j a_{ij}\, b_j(o_{t+1})\, \beta_{t+1}(j)")
    for step in range(length - 1, 0, -1):
        emission = model.log_emission[:, result.codes[step]]
        for i, moves in enumerate(model.log_transition):
            terms = " + ".join(_products(moves, emission, beta[step]))
            yield _math(rf"\beta_{{{step}}}({i + 1}) = {terms} = {_tex(beta[step - 1, i])}")
    terms = " + ".join(_products(model.log_start, model.log_emission[:, result.codes[0]], beta[0]))
    yield _math(rf"P(O \mid \lambda) = {terms} = {_tex(result.log_likelihood)}")


def _gamma(result: Posteriors) -> Iterator[Block]:
    yield _math(r"\gamma_t(i) = \alpha_t(i)\, \beta_t(i) / P(O \mid \lambda)")
    for step in range(len(result.codes)):
        products = _products(result.log_alpha[step], result.log_beta[step])
        for i, (product, value) in enumerate(zip(products, result.log_gamma(step), strict=True), 1):
            whole = _factor(result.log_likelihood)
            yield _math(rf"\gamma_{{{step + 1}}}({i}) = {product} / {whole} = {_tex(value)}")


def _later_nodes(result: Viterbi | Posteriors) -> Iterable[tuple[int, int]]:
    return ((t, i) for t in range(1, len(result.codes)) for i in range(len(result.model.states)))


def _endings(model: HMM, column: Floats) -> list[str]:
    return _products(column) if model.end is None else _products(column, model.log_end)


def _products(*columns: Floats) -> list[str]:
    return [_times(*factors) for factors in zip(*columns, strict=True)]


def _times(*log_values: float) -> str:
    return r" \times ".join(map(_factor if len(log_values) > 1 else _tex, log_values))


def _factor(log_value: float) -> str:
    text = _tex(log_value)
    return f"({text})" if "times" in text else text


def _tex(log_value: float) -> str:
    return re.sub(
        "×10(.+)",
        lambda power: rf" \times 10^{{{power[1].translate(_PLAIN_DIGITS)}}}",
        probability(log_value),
    )


def _matrix(name: str, logs: Floats) -> list[Block]:
    return [_math(part) for part in tables(name, [list(map(_tex, row)) for row in logs])]


def _math(latex: str) -> Block:
    return Block("math", latex)
