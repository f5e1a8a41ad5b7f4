"""What a derivation gives with a student's own earlier results, and with each usual mistake."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

import numpy as np

from ..engine.arrays import Floats
from ..engine.logspace import log_sum
from ..engine.model import HMM
from .derivation import Factor, Lines

# Tables of logs by their letter, as [time, state], with NaN where the true value is to stand.
Known = Mapping[str, Floats]


def with_results(lines: Lines, known: Known) -> Lines:
    """The same lines, resting on other earlier results."""

    def changed(factor: Factor) -> Factor:
        if factor.time is None or factor.formula[0] not in known:
            return factor
        table = known[factor.formula[0]][factor.time :][: len(factor.logs)]
        given = (table if factor.state is None else table[:, factor.state]).reshape(
            factor.logs.shape
        )
        return factor._replace(logs=np.where(np.isnan(given), factor.logs, given))

    found = _with_factors(lines, changed)
    if lines.operation == "quotient" and lines.outside[-1].formula[0] == "Σ":
        weights, total = found.outside
        total = total._replace(logs=log_sum(weights.logs, axis=1)[:, None])
        return replace(found, outside=(weights, total))
    return found


def mistaken(lines: Lines, model: HMM, evidence: Floats) -> Iterator[tuple[str, Lines]]:
    """Each mistake that these lines allow, and the lines as it has them."""
    letters = {factor.formula[0] for factor in (*lines.inside, *lines.outside)}
    if lines.operation == "max":
        yield "summed", replace(lines, operation="sum")
    if lines.operation == "sum":
        yield "maximised", replace(lines, operation="max")
    if "b" in letters:
        nothing = np.full_like(evidence[:1], np.nan)
        yield "no_emission", _without(lines, "b")
        yield "earlier_observation", with_results(lines, {"b": np.vstack([nothing, evidence[:-1]])})
        yield "later_observation", with_results(lines, {"b": np.vstack([evidence[1:], nothing])})
    if "a" in letters:
        yield "by_columns", _with_factors(lines, lambda factor: _transposed(factor, model))
        yield "largest_alone" if lines.operation == "max" else "no_transition", _without(lines, "a")
    if "a" in letters and lines.operation == "max":
        yield "largest_first", _with_factors(lines, _only_the_largest)
    for letter, mistake in (("e", "no_end"), ("π", "no_start")):
        if letter in letters:
            yield mistake, _without(lines, letter)
    if lines.operation == "quotient":
        yield "not_divided", replace(lines, operation="product", outside=lines.outside[:-1])


def _with_factors(lines: Lines, change: Callable[[Factor], Factor]) -> Lines:
    inside, outside = (tuple(map(change, factors)) for factors in (lines.inside, lines.outside))
    return replace(lines, inside=inside, outside=outside)


def _without(lines: Lines, letter: str) -> Lines:
    def as_one(factor: Factor) -> Factor:
        is_left_out = factor.formula[0] == letter
        return factor._replace(logs=np.zeros_like(factor.logs)) if is_left_out else factor

    return _with_factors(lines, as_one)


def _transposed(factor: Factor, model: HMM) -> Factor:
    if factor.parameters is None or factor.formula[0] != "a":
        return factor
    _, rows, columns = factor.parameters
    return factor._replace(logs=model.log_transition[columns, rows])


def _only_the_largest(factor: Factor) -> Factor:
    is_largest = factor.logs == factor.logs.max(axis=2, keepdims=True)
    return (
        factor._replace(logs=np.where(is_largest, factor.logs, -np.inf))
        if factor.is_neighbour
        else factor
    )
